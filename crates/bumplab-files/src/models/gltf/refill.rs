//! Giving a buffer view other bytes, and closing the gap that its old ones leave.

use std::ops::Range;

use serde_json::Value;

use super::document::{Document, Home};
use super::json::Fields;
use crate::models::error::{Result, find_bytes};

/// What follows a gap moves by a multiple of this, so that it stays aligned for any number.
const ALIGNMENT: usize = 8;

impl Document {
    /// Tells whether it could: a view into a `.bin` file has to stay as it is.
    pub(super) fn refill_view(&mut self, view: usize, bytes: &[u8]) -> Result<bool> {
        let json = self.entry("bufferViews", view)?;
        self.range(json)?;
        let buffer = json.needed("buffer")?;
        let old = range_in(json, buffer).unwrap_or_default();
        if !matches!(self.buffers[buffer].home, Home::Chunk | Home::DataUri)
            || !json["extensions"].is_null()
        {
            return Ok(false);
        }
        find_bytes(self.buffers[buffer].bytes.len() + bytes.len())?;

        let mut json = self.json["bufferViews"][view].take();
        let mut is_shared = false;
        each_range(&mut self.json, buffer, &mut |_, other| {
            is_shared |= other.start < old.end && old.start < other.end;
        });
        if !is_shared {
            let gap = old.len() / ALIGNMENT * ALIGNMENT;
            self.buffers[buffer].bytes[old.clone()].fill(0);
            self.buffers[buffer].bytes.drain(old.start..old.start + gap);
            each_range(&mut self.json, buffer, &mut |json, other| {
                if other.start >= old.end && gap > 0 {
                    json["byteOffset"] = (other.start - gap).into();
                }
            });
        }
        self.append(buffer, &mut json, bytes);
        self.json["bufferViews"][view] = json;
        Ok(true)
    }
}

/// The bytes of `buffer` that an object points to, as a buffer view and meshopt's extension do.
fn range_in(json: &Value, buffer: usize) -> Option<Range<usize>> {
    let start = json.whole("byteOffset").ok()?.unwrap_or(0);
    let end = start + json.needed("byteLength").ok()?;
    (json.needed("buffer").ok()? == buffer).then_some(start..end)
}

/// Visits every such object in the JSON.
fn each_range(json: &mut Value, buffer: usize, visit: &mut dyn FnMut(&mut Value, Range<usize>)) {
    if let Some(range) = range_in(json, buffer) {
        visit(json, range);
    }
    match json {
        Value::Array(entries) => entries.iter_mut().for_each(|v| each_range(v, buffer, visit)),
        Value::Object(fields) => fields.values_mut().for_each(|v| each_range(v, buffer, visit)),
        _ => {}
    }
}
