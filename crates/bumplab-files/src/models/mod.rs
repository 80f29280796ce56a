//! Reading and writing meshes and their materials.
//!
//! [`read`] turns OBJ, glTF, PLY and STL alike into a [`Model`]. A [`Document`] is a glTF file as it stands,
//! for an edit that must lose nothing, and [`repaired`] makes such an edit in place.

mod change;
mod error;
mod faces;
mod finder;
mod gltf;
mod linked;
mod model;
mod normal;
mod obj;
mod origin;
mod ply;
mod stl;
mod uv_layout;
mod write;

use std::path::{Path, PathBuf};

use crate::extension::extension;
pub use change::{NewImage, Repairs, TangentRepair};
pub use error::{MAX_TRIANGLES, ModelError, Problem, Unrepairable};
pub use gltf::{Container, Document, Edit};
pub use linked::{is_png_or_jpeg, media_type};
pub use model::Model;
pub use write::{MeshFormat, write_mesh, write_mesh_at};

/// Whether a file's name says that it is OBJ, glTF, GLB, PLY or STL.
pub fn is_model(path: &Path) -> bool {
    is_gltf(path) || reader(path).is_some()
}

/// Whether a file's name says that it is glTF or GLB. Only these hold tangents, and say how their
/// maps are stored.
pub fn is_gltf(path: &Path) -> bool {
    Container::of(path).is_some()
}

type Reader = fn(&[u8], &Path) -> Result<Model, Problem>;

/// The reader of any other format than glTF.
fn reader(path: &Path) -> Option<Reader> {
    Some(match extension(path).as_str() {
        "obj" => obj::parse,
        "ply" => ply::parse,
        "stl" => stl::parse,
        _ => return None,
    })
}

/// Reads a model with its buffers or material libraries. Its images are only found, not read.
pub fn read(path: &Path) -> Result<Model, ModelError> {
    parse(linked::read_file(path).map_err(|error| Problem::from(error).in_file(path))?, path)
}

/// Reads a model from the bytes of the file at `path`.
pub fn parse(bytes: Vec<u8>, path: &Path) -> Result<Model, ModelError> {
    match reader(path) {
        Some(parse) => parse(&bytes, path).map_err(|problem| problem.in_file(path)),
        None => Document::parse(bytes, path)?.model(),
    }
}

/// The same as [`read`], for a mesh that is to be baked from. glTF calls for flat faces where a file
/// has no normals, but here it is welded and smooth, as in the other formats.
pub fn read_sculpt(path: &Path) -> Result<Model, ModelError> {
    if !is_gltf(path) {
        return read(path);
    }
    let mut document = Document::open(path)?;
    document.smooths_sculpts = true;
    document.model()
}

/// The files that change if a model is repaired in place, with their new bytes. It writes nothing.
///
/// The model keeps its form and all else in it, and a `.bin` file is never changed, since another
/// model may share it. The model is sound after any number of the files have been written in this
/// order, provided that each [`NewImage::File`] was written first.
pub fn repaired(path: &Path, repairs: Repairs) -> Result<Vec<(PathBuf, Vec<u8>)>, ModelError> {
    let repair = if is_gltf(path) { gltf::repaired } else { obj::repaired };
    let bytes = linked::read_file(path).map_err(Problem::from);
    bytes.and_then(|bytes| repair(bytes, path, repairs)).map_err(|problem| problem.in_file(path))
}
