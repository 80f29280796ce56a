//! Wavefront OBJ with its MTL material libraries.
//!
//! The reader is our own because tangents depend on what the libraries that we tried get wrong or
//! drop: smoothing groups, quads, and faces that lack `vt` or `vn`.

mod mtl;
mod normals;
mod numbering;
mod parts;
mod polygon;
mod statements;

use std::path::Path;

use statements::{Contents, Setting};

use super::error::{Result, find_room, require};
use super::linked::{folder_of, text};
use super::model::Model;

pub fn parse(bytes: &[u8], path: &Path) -> Result<Model> {
    // A triangle takes some 80 bytes of text.
    find_room(bytes.len() / 80)?;
    let mut contents = Contents::parse(&text(bytes))?;
    require!(!contents.faces.is_empty(), "it has no faces");

    find_room(contents.corners.len() - 2 * contents.faces.len())?;

    let mut library = mtl::Library::default();
    for (_, setting) in &contents.settings {
        if let Setting::Library(names) = setting {
            library.load(folder_of(path), names)?;
        }
    }
    let has_own_normals = normals::fill_in(&mut contents);
    let (mut parts, instances) = parts::assemble(&contents, &mut library)?;
    parts.iter_mut().for_each(|part| part.lacked_normals = !has_own_normals);

    let mut model = Model { parts, instances, ..library.model };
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
