//! A material's folder, whose files stand in for the maps that are not given.

use std::path::{Path, PathBuf};

use bumplab_files::images::{is_image, is_unreadable_image};
use bumplab_maps::{FileSet, Role, SetError};

use super::options::{Amount, Subject};
use crate::error::{Error, Result};
use crate::observer::{Observer, Remark};

/// The subject with the files of its `material` in place of that.
pub fn unfolded(subject: &Subject, observer: &dyn Observer) -> Result<Subject> {
    let mut unfolded = subject.clone();
    let Some(path) = unfolded.material.take() else { return Ok(unfolded) };
    let FileSet { mut maps, opacity, unused } = file_set(&path)?;
    maps.retain(|role, _| subject.shows_finish() || !Role::FINISH.contains(role));
    // Either kind of bump map stands for the whole shape, as it does on a model.
    if subject.normal.is_some() || subject.height.is_some() {
        maps.retain(|role, _| !matches!(role, Role::Normal | Role::Height));
    }
    let tell = |file: &PathBuf, name| observer.remark(Remark::TakenAs(file.clone(), name));
    let file = |role: Role| maps.get(&role).inspect(|file| tell(file, role.name())).cloned();
    let amount = |role| file(role).map(Amount::File);
    let unfolded = Subject {
        colour: unfolded.colour.or_else(|| file(Role::Colour)),
        normal: unfolded.normal.or_else(|| file(Role::Normal)),
        height: unfolded.height.or_else(|| file(Role::Height)),
        occlusion: unfolded.occlusion.or_else(|| amount(Role::Occlusion)),
        roughness: unfolded.roughness.or_else(|| amount(Role::Roughness)),
        metallic: unfolded.metallic.or_else(|| amount(Role::Metallic)),
        emission: unfolded.emission.or_else(|| file(Role::Emission)),
        opacity: unfolded.opacity.or_else(|| opacity.inspect(|file| tell(file, "opacity"))),
        ..unfolded
    };
    if !unused.is_empty() {
        observer.remark(Remark::NotTaken(path, unused));
    }
    Ok(unfolded)
}

/// The files of the material in a folder, or of the one that a file belongs to.
fn file_set(path: &Path) -> Result<FileSet> {
    let chosen = path.is_file().then_some(path);
    let folder = chosen.map_or(path, |file| file.parent().unwrap_or(file));
    let among = |folder: &Path| Ok::<_, Error>(FileSet::among(&images_in(folder)?, chosen));
    let (mut set, within) = (among(folder)?, folder.join("textures"));
    // Poly Haven keeps its maps one folder down.
    if set == Err(SetError::NoMaps) && chosen.is_none() && within.is_dir() {
        set = among(&within)?;
    }
    set.map_err(|cause| match cause {
        SetError::NoMaps => Error::NoMaterial(path.to_owned()),
        SetError::Several(files) => Error::SeveralMaterials(path.to_owned(), files),
    })
}

/// The images that bumplab can read, in the order of their names. Without any, it is the others,
/// whose reader will say what is wrong with them.
fn images_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let failed = |cause| Error::Folder { path: folder.to_owned(), cause };
    let mut files = Vec::new();
    for entry in folder.join(".").read_dir().map_err(failed)? {
        let name = entry.map_err(failed)?.file_name();
        let is_hidden = name.as_encoded_bytes().starts_with(b".");
        files.extend(Some(folder.join(name)).filter(|path| !is_hidden && path.is_file()));
    }
    files.sort();
    let any_readable = files.iter().any(|path| is_image(path));
    files.retain(
        |path| if any_readable { is_image(path) } else { is_unreadable_image(path).is_some() },
    );
    Ok(files)
}
