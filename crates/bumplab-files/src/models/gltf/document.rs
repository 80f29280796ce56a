//! A glTF file as it stands, and the codes that reading and writing share.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::extension::extension;

/// A glTF file with its buffers.
#[derive(Clone, Debug, Default)]
pub struct Document {
    pub(super) json: Value,
    /// Each entry of `buffers`.
    pub(super) buffers: Vec<Buffer>,
    /// The plain bytes of each entry of `bufferViews` that is compressed. Empty if none is.
    pub(super) decoded_views: Vec<Option<Vec<u8>>>,
    /// The chunks of a GLB file that follow those two, with their headers.
    pub(super) other_chunks: Vec<u8>,
    /// The file that it came from, where its relative URIs start.
    pub(super) path: PathBuf,
    /// Whether its JSON had bytes that are no letters, and so cannot be written as it was.
    pub(super) lost_letters: bool,
    /// Whether it is to replace that file, and go on naming the same `.bin` files.
    pub(super) is_in_place: bool,
    /// Whether a primitive with no normals is smoothed, where glTF would have it flat.
    pub(crate) smooths_sculpts: bool,
}

#[derive(Clone, Debug)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    pub home: Home,
}

/// Where a file keeps a buffer.
#[derive(Clone, Debug, PartialEq)]
pub enum Home {
    /// In a GLB file's binary chunk.
    Chunk,
    DataUri,
    File(PathBuf),
    /// It only stands for the place that compressed data would be decoded to.
    Nowhere,
}

/// The two forms of a glTF file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// JSON.
    Gltf,
    /// JSON and a buffer in one binary file.
    Glb,
}

impl Container {
    /// The form that a file's name asks for.
    pub fn of(path: &Path) -> Option<Self> {
        let forms = [("gltf", Self::Gltf), ("glb", Self::Glb)];
        forms.into_iter().find(|&(own, _)| own == extension(path)).map(|pair| pair.1)
    }
}

/// The first bytes of a GLB file, and the types of its two chunks.
pub const MAGIC: &[u8; 4] = b"glTF";
pub const JSON_CHUNK: &[u8; 4] = b"JSON";
pub const BINARY_CHUNK: &[u8; 4] = b"BIN\0";

/// A sampler's code for square texels.
pub const NEAREST: usize = 9728;
/// A sampler's codes for the ways to wrap.
pub const WRAPS: [(usize, texture::Wrap); 3] =
    [(10497, texture::Wrap::Repeat), (33071, texture::Wrap::Clamp), (33648, texture::Wrap::Mirror)];

/// glTF's v runs down the image and ours runs up. This is the only difference: tangents and their
/// handedness are the same in both.
pub fn flip_v(uv: nalgebra::Point2<f32>) -> nalgebra::Point2<f32> {
    nalgebra::Point2::new(uv.x, 1.0 - uv.y)
}
