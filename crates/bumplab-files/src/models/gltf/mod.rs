//! glTF 2.0 and GLB.
//!
//! The JSON stays a `Value` and the buffers stay bytes. The `gltf` crate drops what it does not
//! know when it writes, and an edit must keep every extension, known or not.

mod accessor;
mod append;
mod build;
mod document;
mod draco;
mod edit;
mod extensions;
mod json;
mod materials;
mod meshopt;
mod morph;
mod nodes;
mod open;
mod primitive;
mod refill;
mod repair;
mod save;
mod scene;
mod textures;
mod uri;
mod vertex_data;

pub use document::{Container, Document};
pub use edit::Edit;
pub use repair::repaired;
