//! Reading and writing meshes and their materials.
//!
//! [`read`] turns OBJ and glTF alike into a [`Model`]. A [`Document`] is a glTF file as it stands,
//! for an edit that must lose nothing.

mod error;
mod gltf;
mod linked;
mod model;
mod normal;
mod obj;
mod uv_layout;
mod write;

use std::path::Path;

use crate::extension::extension;
pub use error::{MAX_TRIANGLES, ModelError, Problem};
pub use gltf::{Container, Document, Edit};
pub use linked::{is_png_or_jpeg, media_type};
pub use model::Model;
pub use write::{MeshFormat, write_mesh};

/// Whether a file's name says that it is OBJ, glTF or GLB.
pub fn is_model(path: &Path) -> bool {
    is_obj(path) || Container::of(path).is_some()
}

/// Whether a file's name says that it is OBJ.
pub fn is_obj(path: &Path) -> bool {
    extension(path) == "obj"
}

/// Reads a model with its buffers or material libraries. Its images are only found, not read.
pub fn read(path: &Path) -> Result<Model, ModelError> {
    parse(linked::read_file(path).map_err(|error| Problem::from(error).in_file(path))?, path)
}

/// Reads a model from the bytes of the file at `path`.
pub fn parse(bytes: Vec<u8>, path: &Path) -> Result<Model, ModelError> {
    if is_obj(path) {
        obj::parse(&bytes, path).map_err(|problem| problem.in_file(path))
    } else {
        Document::parse(bytes, path)?.model()
    }
}
