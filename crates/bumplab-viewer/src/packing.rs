//! Arrays as text in a page, with no loss. `unpack` in scripts/page.js reads them.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use bytemuck::Pod;
use flate2::{Compression, write::ZlibEncoder};
use serde_json::{Value, json};

use crate::error::TooLarge;

/// The longest string that Chromium can hold, rounded down.
const LONGEST_TEXT: usize = 500 << 20;
/// Above this many bytes, time matters more than the last tenth of the size.
const LARGE: usize = 1 << 20;

/// An array, ready for the page.
pub struct Packed {
    stride: usize,
    deflated: Vec<u8>,
}

/// Takes byte 0 of every record, then byte 1, and so on, each as its change from the record
/// before. Neighbouring texels and vertices are alike, so those changes deflate well.
pub fn pack<T: Pod>(records: &[T]) -> Result<Packed, TooLarge> {
    let (bytes, stride) = (bytemuck::cast_slice::<T, u8>(records), size_of::<T>());
    let effort = if bytes.len() > LARGE { Compression::fast() } else { Compression::default() };
    let mut deflater = ZlibEncoder::new(Vec::new(), effort);
    let mut changes = vec![0; records.len()];
    for plane in 0..stride {
        let mut last = 0;
        for (change, record) in changes.iter_mut().zip(bytes.chunks_exact(stride)) {
            (*change, last) = (record[plane].wrapping_sub(last), record[plane]);
        }
        deflater.write_all(&changes).expect("memory takes every byte");
    }
    let deflated = deflater.finish().expect("memory takes every byte");
    if deflated.len() / 3 * 4 > LONGEST_TEXT {
        return Err(TooLarge::Text);
    }
    Ok(Packed { stride, deflated })
}

impl Packed {
    /// Adds the array to `html` as a data block, and gives the JSON by which a script finds it.
    pub fn write(&self, id: &str, html: &mut String) -> Value {
        *html += &format!("<script type=\"application/octet-stream\" id=\"live-{id}\">");
        BASE64.encode_string(&self.deflated, html);
        *html += "</script>\n";
        json!({"id": id, "stride": self.stride})
    }
}
