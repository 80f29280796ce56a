//! Buffer views that are compressed with meshopt.
//!
//! They are decoded when the file is opened, and kept beside it. The document itself stays
//! compressed, so an edit leaves them as they are.

use bytemuck::Pod;
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter as filters;
use rayon::prelude::*;
use serde_json::Value;

use super::document::Document;
use super::extensions::meshopt_of;
use super::json::Fields;
use crate::models::error::{Result, contained, find_bytes, malformed, quoted, require};

/// A compressed view whose sizes make sense.
struct Packed<'a> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    mode: &'a str,
    filter: &'a str,
}

impl Document {
    pub(super) fn decode_meshopt(&mut self) -> Result<()> {
        if self.json.list("bufferViews").iter().all(|view| meshopt_of(view).is_none()) {
            return Ok(());
        }
        // This refuses too many triangles before any is decoded.
        self.places()?;
        let views = self.each("bufferViews", |_, view| self.packed(view))?;
        let sizes = views.iter().flatten().map(|packed| packed.count * packed.stride);
        // A view is copied once on its way through a filter.
        find_bytes(sizes.fold(0, usize::saturating_add).saturating_mul(2))?;
        let decode = |(index, packed): (usize, &Option<Packed>)| {
            let bytes = packed.as_ref().map(|packed| contained("meshopt", || packed.decode()));
            bytes.transpose().map_err(|problem| problem.at(format!("bufferViews[{index}]")))
        };
        let decoded: Vec<_> = views.par_iter().enumerate().map(decode).collect();
        self.decoded_views = decoded.into_iter().collect::<Result<_>>()?;
        Ok(())
    }

    fn packed<'a>(&'a self, view: &'a Value) -> Result<Option<Packed<'a>>> {
        let Some((_, json)) = meshopt_of(view) else { return Ok(None) };
        let (bytes, mode, filter) = (self.range(json)?, json.text("mode"), json.text("filter"));
        let (count, stride) = (json.needed("count")?, json.needed("byteStride")?);
        // The densest streams spend 2 bits on a byte of 256 vertices, or a byte on a triangle.
        let (suits_stride, most) = match mode {
            "ATTRIBUTES" => {
                (stride % 4 == 0 && (4..=256).contains(&stride), 1024 * bytes.len() / stride.max(1))
            }
            "TRIANGLES" => (matches!(stride, 2 | 4) && count % 3 == 0, 3 * bytes.len()),
            "INDICES" => (matches!(stride, 2 | 4), bytes.len()),
            other => return Err(malformed!("the meshopt mode {} is unknown", quoted(other))),
        };
        require!(suits_stride, "{count} elements of {stride} bytes do not suit the mode {mode}");
        require!(
            count <= most,
            "a count of {count} is more than {} bytes of meshopt data can hold",
            bytes.len()
        );
        Ok(Some(Packed { bytes, count, stride, mode, filter }))
    }
}

impl Packed<'_> {
    fn decode(&self) -> Result<Vec<u8>> {
        let Self { bytes, count, stride, mode, filter } = *self;
        let mut out = vec![0; count * stride];
        let is_sound = match (mode, stride) {
            ("ATTRIBUTES", _) => decode_vertex_buffer(&mut out, count, stride, bytes).is_ok(),
            ("TRIANGLES", 2) => {
                as_words(&mut out, |to: &mut [u16]| decode_index_buffer(to, bytes)).is_ok()
            }
            ("TRIANGLES", _) => {
                as_words(&mut out, |to: &mut [u32]| decode_index_buffer(to, bytes)).is_ok()
            }
            (_, 2) => as_words(&mut out, |to: &mut [u16]| decode_index_sequence(to, bytes)).is_ok(),
            (_, _) => as_words(&mut out, |to: &mut [u32]| decode_index_sequence(to, bytes)).is_ok(),
        };
        require!(is_sound, "its meshopt data are damaged");
        match (mode, filter, stride) {
            (_, "" | "NONE", _) => {}
            ("ATTRIBUTES", "OCTAHEDRAL", 4) => as_words(&mut out, filters::decode_filter_oct8),
            ("ATTRIBUTES", "OCTAHEDRAL", 8) => as_words(&mut out, filters::decode_filter_oct16),
            ("ATTRIBUTES", "QUATERNION", 8) => as_words(&mut out, filters::decode_filter_quat),
            ("ATTRIBUTES", "EXPONENTIAL", _) => as_words(&mut out, filters::decode_filter_exp),
            ("ATTRIBUTES", "COLOR", 4) => filters::decode_filter_color8(&mut out),
            ("ATTRIBUTES", "COLOR", 8) => as_words(&mut out, filters::decode_filter_color16),
            _ => {
                return Err(malformed!(
                    "the filter {} does not suit {mode} of {stride} bytes",
                    quoted(filter)
                ));
            }
        }
        Ok(out)
    }
}

/// Lets `work` change little-endian bytes as wider numbers, wherever they are aligned.
fn as_words<T: Pod, R>(bytes: &mut [u8], work: impl FnOnce(&mut [T]) -> R) -> R {
    let swap = |bytes: &mut [u8]| {
        if cfg!(target_endian = "big") {
            bytes.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
        }
    };
    swap(bytes);
    let mut words: Vec<T> = bytemuck::pod_collect_to_vec(bytes);
    let result = work(&mut words);
    bytes.copy_from_slice(bytemuck::cast_slice(&words));
    swap(bytes);
    result
}
