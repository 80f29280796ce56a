//! Why a model cannot be read or repaired.

use std::io;
use std::path::{Path, PathBuf};

use bumplab_maps::memory::has_room;

/// The most triangles that a model may have, counting every copy that its scene shows.
pub const MAX_TRIANGLES: usize = 50_000_000;

/// A [`Problem`], and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("cannot {} {}: {problem}", problem.verb(), path.display())]
pub struct ModelError {
    /// The model's file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a model.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// The system cannot read the file.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// The file breaks the rules of its format. The text says where and how.
    #[error("{0}")]
    Malformed(String),
    /// It names this file as a buffer, which may be anything of the user's.
    #[error("{0} may not be the model's own")]
    ForeignBuffer(String),
    /// This material library is in an encoding that makes two names alike.
    #[error("{} is not UTF-8, so its materials cannot be told apart", .0.display())]
    NotUtf8(PathBuf),
    /// It is past [`MAX_TRIANGLES`].
    #[error("it has {0} triangles, and the limit is {MAX_TRIANGLES}")]
    TooLarge(usize),
    /// Working on it would take this many bytes, which the system refuses.
    #[error("it needs about {} MiB more memory than can be had", .0.div_ceil(1 << 20))]
    Memory(usize),
    /// It is sound, but cannot be changed as asked.
    #[error(transparent)]
    Unrepairable(#[from] Unrepairable),
}

/// Why a model cannot be changed in place with nothing lost.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrepairable {
    /// Tangents were asked of another format than glTF.
    #[error("only glTF has a place for tangents")]
    NoPlaceForTangents,
    /// The image with this index is not one of the model's bump maps.
    #[error("its image {0} is not a bump map")]
    NotABumpMap(usize),
    /// Bytes were given for a file, a file for bytes, or either for an image that is missing.
    #[error("an image inside it must stay inside, and one in a file must stay in a file")]
    OtherForm,
    /// The new file does not lie beside the old.
    #[error("a new map must lie in the folder of the old one")]
    OtherFolder,
    /// The new file's name cannot be written in the model.
    #[error("it cannot hold the new map's name")]
    UnwritableName,
    /// The new image's format has no place in its texture.
    #[error("its texture has no place for the new map's format")]
    NoPlaceForFormat,
    /// It requires this extension, which may depend on anything that a repair changes.
    #[error("it requires the unknown extension {}", quoted(.0))]
    UnknownExtension(String),
    /// Its JSON has bytes that could not be written back.
    #[error("its JSON is not UTF-8, so some of its letters would be lost")]
    NotUtf8,
}

pub(super) type Result<T, E = Problem> = std::result::Result<T, E>;

impl ModelError {
    /// The way out, where there is one.
    pub fn advice(&self) -> Option<&'static str> {
        Some(match self.problem {
            Problem::ForeignBuffer(_) => "make it a .bin file in the model's folder",
            Problem::NotUtf8(_) => "save it and its OBJ file as UTF-8",
            Problem::Memory(_) => "allow more memory, or split the model",
            Problem::Io(_)
            | Problem::Malformed(_)
            | Problem::TooLarge(_)
            | Problem::Unrepairable(_) => return None,
        })
    }

    /// Whether it did not fit in memory, so that it may when nothing else is being worked on.
    pub fn lacks_memory(&self) -> bool {
        match &self.problem {
            Problem::Io(error) => error.kind() == io::ErrorKind::OutOfMemory,
            problem => matches!(problem, Problem::Memory(_)),
        }
    }
}

impl Problem {
    fn verb(&self) -> &'static str {
        if matches!(self, Self::Unrepairable(_)) { "repair" } else { "read" }
    }

    /// The error of the model at `path`.
    pub fn in_file(self, path: &Path) -> ModelError {
        ModelError { path: path.to_owned(), problem: self }
    }

    /// Says where in the file the problem lies.
    pub(super) fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Malformed(cause) => malformed!("{place}: {cause}"),
            other => other,
        }
    }
}

pub(super) fn within_limit(triangles: usize) -> Result<()> {
    if triangles > MAX_TRIANGLES { Err(Problem::TooLarge(triangles)) } else { Ok(()) }
}

/// Refuses now unless there is memory to work on so many triangles: an allocation that fails later
/// ends the program without a message.
pub(super) fn find_room(triangles: usize) -> Result<()> {
    find_bytes(triangles.saturating_mul(200))
}

/// The same, for so many bytes.
pub(super) fn find_bytes(bytes: usize) -> Result<()> {
    has_room(bytes).then_some(()).ok_or(Problem::Memory(bytes))
}

/// Runs a library that decodes a `format`. If the data make it panic, that is one unreadable file.
pub(super) fn contained<T>(format: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    crate::guard::catching(decode).map_err(|_| malformed!("its {format} data are damaged"))?
}

/// The start of a piece of the user's file, fit to stand in a message.
pub(super) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}

/// A [`Problem::Malformed`], from the arguments of `format!`.
macro_rules! malformed {
    ($($text:tt)*) => { $crate::models::error::Problem::Malformed(format!($($text)*)) };
}

/// Returns a [`Problem::Malformed`] unless a condition holds.
macro_rules! require {
    ($condition:expr, $($text:tt)*) => {
        if !$condition {
            return Err($crate::models::error::malformed!($($text)*));
        }
    };
}

pub(super) use {malformed, require};
