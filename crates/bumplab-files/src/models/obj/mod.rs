//! Wavefront OBJ with its MTL material libraries.
//!
//! The reader is our own because tangents depend on what the libraries that we tried get wrong or
//! drop: smoothing groups, quads, and faces that lack `vt` or `vn`.

mod flaws;
mod map_line;
mod mtl;
mod normals;
mod numbering;
mod parts;
mod polygon;
mod rename;
mod statements;
pub mod words;

use std::path::{Path, PathBuf};

use nalgebra::Vector3;

use super::change::Repairs;
use super::error::{Result, Unrepairable, find_room};
use super::linked::{folder_of, text};
use super::model::Model;
use super::origin::local_origin;
use mtl::Library;
pub use statements::{ABSENT, Contents, Corner, Setting};

pub fn parse(bytes: &[u8], path: &Path) -> Result<Model> {
    let text = checked_text(bytes)?;
    let mut contents = Contents::parse(&text, None)?;
    let origin = far_origin(&contents);
    if origin.is_some() {
        drop(contents);
        contents = Contents::parse(&text, origin)?;
    }
    if contents.faces.is_empty() {
        return Err(contents.flaws.why_no_faces(&text));
    }
    let mut model = Model { origin: origin.unwrap_or_default(), ..model_of(&mut contents, path)? };
    model.notes.extend(contents.flaws.notes(&text));
    model.damage = contents.flaws.damage(&text);
    if contents.settings.iter().any(|(_, setting)| *setting == Setting::NotFaces) {
        model.notes.push("its points, lines and curves are left out".into());
    }
    let mut names = model
        .images
        .iter()
        .map(|image| &image.name)
        .chain(&model.missing)
        .chain(model.parts.iter().map(|part| &part.name));
    if names.any(|name| name.contains(char::REPLACEMENT_CHARACTER)) {
        model.notes.push("its names are not UTF-8, so some of their letters are lost".into());
    }
    Ok(model)
}

/// The model of some faces, with the materials that their settings name. PLY and STL hold less than
/// OBJ does, so they take this way too.
pub fn model_of(contents: &mut Contents, path: &Path) -> Result<Model> {
    find_room(contents.corners.len() - 2 * contents.faces.len())?;
    let mut library = library(contents, path)?;
    let has_own_normals = normals::fill_in(contents);
    let (mut parts, instances) = parts::assemble(contents, &mut library)?;
    parts.iter_mut().for_each(|part| part.lacked_normals = !has_own_normals);
    Ok(Model { parts, instances, ..library.into_model() })
}

/// The material libraries that change, with their new bytes.
pub fn repaired(bytes: Vec<u8>, path: &Path, repairs: Repairs) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    if repairs.tangents.is_some() {
        return Err(Unrepairable::NoPlaceForTangents.into());
    }
    let library = library(&Contents::parse(&checked_text(&bytes)?, None)?, path)?;
    rename::renamed(&library.bump_names, &repairs.images)
}

fn checked_text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>> {
    // A triangle takes some 80 bytes of text.
    find_room(bytes.len() / 80)?;
    Ok(text(bytes))
}

fn library(contents: &Contents, path: &Path) -> Result<Library> {
    let mut library = Library::default();
    for (_, setting) in &contents.settings {
        if let Setting::Library(names) = setting {
            library.load(folder_of(path), names)?;
        }
    }
    Ok(library)
}

/// The [`local_origin`] of the faces. A few corners are enough to show that a model needs none.
fn far_origin(Contents { corners, positions, .. }: &Contents) -> Option<Vector3<f64>> {
    let of_every = |step: usize| {
        let corners = corners.iter().step_by(step);
        local_origin(corners.map(|corner| positions[corner.position as usize].coords.cast()))
    };
    of_every(1 + corners.len() / 1000).and_then(|_| of_every(1))
}
