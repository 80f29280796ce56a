//! The changes that can be asked of a model in place.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::error::{Result, Unrepairable};
use super::linked::folder_of;
use crate::output::identity;

/// What [`repaired`](super::repaired) is to change.
#[derive(Clone, Debug, Default)]
pub struct Repairs {
    /// Which of a glTF file's tangents to compute.
    pub tangents: Option<TangentRepair>,
    /// Bump maps to replace, each by its index in [`Model::images`](super::Model::images).
    pub images: Vec<(usize, NewImage)>,
}

/// Which tangents to compute, by MikkTSpace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TangentRepair {
    /// Those that are missing or invalid.
    Missing,
    /// All of them.
    All,
}

/// What takes the place of a bump map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NewImage {
    /// The bytes of a PNG file, for an image that the model holds.
    Png(Vec<u8>),
    /// Another file in the same folder, for an image that the model names. It need not exist yet.
    File(PathBuf),
}

impl NewImage {
    /// The name to write where the last part of a name led to the file `old`.
    pub(super) fn name_beside(&self, old: Option<&Path>) -> Result<&OsStr> {
        let (Self::File(new), Some(old)) = (self, old) else {
            return Err(Unrepairable::OtherForm.into());
        };
        let is_beside = identity(folder_of(new)) == identity(folder_of(old));
        Ok(new.file_name().filter(|_| is_beside).ok_or(Unrepairable::OtherFolder)?)
    }
}
