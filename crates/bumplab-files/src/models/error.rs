//! Why a model cannot be read.

use std::io;
use std::path::{Path, PathBuf};

use bumplab_maps::memory::has_room;

/// The most triangles that a model may have, counting every copy that its scene shows.
pub const MAX_TRIANGLES: usize = 50_000_000;

/// A [`Problem`], and the file that has it.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {problem}", path.display())]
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
    /// The geometry is packed by the named glTF extension.
    #[error("its meshes are compressed with {0}")]
    Compressed(String),
    /// It is past [`MAX_TRIANGLES`].
    #[error("it has {0} triangles, and the limit is {MAX_TRIANGLES}")]
    TooLarge(usize),
    /// Working on it would take this many bytes, which the system refuses.
    #[error("it needs about {} MiB more memory than can be had", .0 >> 20)]
    Memory(usize),
}

pub(super) type Result<T, E = Problem> = std::result::Result<T, E>;

impl ModelError {
    /// The way out, where there is one.
    pub fn advice(&self) -> Option<&'static str> {
        Some(match self.problem {
            Problem::ForeignBuffer(_) => "make it a .bin file in the model's folder",
            Problem::NotUtf8(_) => "save it and its OBJ file as UTF-8",
            Problem::Compressed(_) => "export it again without compression",
            Problem::Memory(_) => "allow more memory, or split the model",
            Problem::Io(_) | Problem::Malformed(_) | Problem::TooLarge(_) => return None,
        })
    }
}

impl Problem {
    pub(super) fn in_file(self, path: &Path) -> ModelError {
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
    let bytes = triangles.saturating_mul(200);
    has_room(bytes).then_some(()).ok_or(Problem::Memory(bytes))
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
