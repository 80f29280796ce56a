//! What can go wrong with an image.

use std::io;
use std::path::{Path, PathBuf};

use bumplab_maps::memory::Oversize;

/// An image could not be read, held or written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something is wrong with the image, or with the name that it is to have.
    #[error("{} {cause}", path.display())]
    Image {
        /// Its file.
        path: PathBuf,
        /// What is wrong.
        cause: Cause,
    },
    /// Its file could not be written.
    #[error(transparent)]
    Output(#[from] crate::output::Error),
}

/// What is wrong with an image. Each text follows the name of its file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    /// The system would not give the file's bytes.
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    /// The file has no bytes.
    #[error("is empty")]
    Empty,
    /// The bytes are in no format that we read.
    #[error("is not an image that bumplab reads")]
    Unknown,
    /// The file is Git LFS's stand-in for the real one.
    #[error("is a Git LFS pointer, not the image itself")]
    LfsPointer,
    /// The format is known, but the bytes break its rules or stop early.
    #[error("is damaged or cut short ({format}: {detail})")]
    Damaged {
        /// The format's name.
        format: &'static str,
        /// The decoder's own words.
        detail: String,
    },
    /// The file uses a rare part of its format.
    #[error("is a kind of {format} that bumplab cannot read ({detail})")]
    Unsupported {
        /// The format's name.
        format: &'static str,
        /// The part.
        detail: String,
    },
    /// The library that decodes its format panicked.
    #[error("made the {format} decoder fail ({detail})")]
    Panicked {
        /// The format's name.
        format: &'static str,
        /// The panic's message.
        detail: String,
    },
    /// It holds these layers, and nothing says which is meant.
    #[error("has several layers, and none is plainly the picture: {}", .0.join(", "))]
    Layers(Vec<String>),
    /// A headerless file has this many bytes, which no square has.
    #[error("has a size of {0} bytes, which makes no square of 16-bit heights")]
    NotSquare(u64),
    /// The image is too large.
    #[error(transparent)]
    Oversize(#[from] Oversize),
    /// An output's name ends in no format that we write.
    #[error("names no format that bumplab writes")]
    Unwritable,
    /// The output's format cannot hold this.
    #[error("cannot hold {0}")]
    BeyondFormat(&'static str),
}

impl Error {
    /// The way out, where there is one.
    pub fn advice(&self) -> Option<&'static str> {
        let cause = match self {
            Self::Image { cause, .. } => cause,
            Self::Output(error) => return error.advice(),
        };
        Some(match cause {
            Cause::Unreadable(_) => return None,
            Cause::Empty | Cause::Damaged { .. } => "save or copy it again",
            Cause::Unknown => "save it as PNG, JPEG, TGA, BMP, WebP, TIFF, EXR or RAW",
            Cause::LfsPointer => "fetch it with `git lfs pull`",
            Cause::Unsupported { .. } | Cause::Panicked { .. } => "save it as PNG",
            Cause::Layers(_) => "save the layer that you want as a file of its own",
            Cause::NotSquare(_) => {
                "a RAW file must be whole and square; save other shapes as 16-bit PNG"
            }
            Cause::Oversize(oversize) => oversize.advice(),
            Cause::Unwritable => "end it in .png, .tga, .tif or .exr",
            Cause::BeyondFormat(_) => "end its name in .png or .exr",
        })
    }
}

impl Cause {
    /// The error of the file at `path`.
    pub fn of(self, path: &Path) -> Error {
        Error::Image { path: path.to_owned(), cause: self }
    }

    pub(super) fn damaged(format: &'static str, detail: impl ToString) -> Self {
        Self::Damaged { format, detail: detail.to_string().trim().trim_end_matches('.').into() }
    }

    pub(super) fn unsupported(format: &'static str, detail: impl ToString) -> Self {
        Self::Unsupported { format, detail: detail.to_string() }
    }
}
