//! glTF 2.0 and GLB.
//!
//! The JSON stays a `Value` and the buffers stay bytes. The `gltf` crate drops what it does not
//! know when it writes, and an edit must keep every extension, known or not.

mod accessor;
mod append;
mod build;
mod document;
mod edit;
mod json;
mod materials;
mod open;
mod primitive;
mod save;
mod scene;
mod uri;

pub use document::{Container, Document};
pub use edit::Edit;
