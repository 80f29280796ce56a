//! The formats that we write.

use std::path::Path;

use bumplab_maps::memory::check_room;
use bumplab_maps::{Layout, Precision};

use crate::extension::extension;
use crate::images::error::{Cause, Error};

/// A format that we write. All of them are lossless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// 8 or 16 bits.
    Png,
    /// 8 bits.
    Tga,
    /// 8 bits, 16 bits or float.
    Tiff,
    /// Float.
    Exr,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Result<Self, Error> {
        match extension(path).as_str() {
            "png" => Ok(Self::Png),
            "tga" => Ok(Self::Tga),
            "tif" | "tiff" => Ok(Self::Tiff),
            "exr" => Ok(Self::Exr),
            _ => Err(Cause::Unwritable.of(path)),
        }
    }

    /// The precision nearest to `wanted` that this format holds.
    pub fn nearest(self, wanted: Precision) -> Precision {
        match self {
            Self::Png => wanted.min(Precision::Sixteen),
            Self::Tga => Precision::Eight,
            Self::Tiff => wanted,
            Self::Exr => Precision::Float,
        }
    }

    pub(super) fn check_size(self, layout: Layout) -> Result<(), Cause> {
        let row_bytes = layout.row_samples() * layout.precision.bytes();
        match self {
            Self::Tga if layout.width.max(layout.height) > usize::from(u16::MAX) => {
                Err(Cause::BeyondFormat("a side of more than 65535 pixels"))
            }
            Self::Tiff if (row_bytes + 8) as u64 * layout.height as u64 > (1 << 32) - 1025 => {
                Err(Cause::BeyondFormat("more than 4 GiB"))
            }
            _ => Ok(check_room([layout.width, layout.height], 0)?),
        }
    }
}
