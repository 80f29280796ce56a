//! Finding out before the work whether there is memory for it. An allocation that fails in the
//! middle ends the program without a message.

use std::path::{Path, PathBuf};

/// The most pixels that an image may have.
pub const MAX_PIXELS: u64 = 1 << 30;

/// Room for the small things that follow a large one.
const HEADROOM: usize = 16 << 20;

/// Whether the system would give this many bytes now.
pub fn has_room(bytes: usize) -> bool {
    // The memory is reserved and given back without being touched, which takes microseconds.
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes.saturating_add(HEADROOM.min(bytes)));
    std::hint::black_box(&mut trial);
    reserved.is_ok()
}

/// Why an image of some size cannot be worked on. The text follows the name of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Oversize {
    /// It is past [`MAX_PIXELS`].
    #[error("is {}x{}, past the limit of {MAX_PIXELS} pixels", size[0], size[1])]
    Pixels {
        /// Its columns and rows.
        size: [usize; 2],
    },
    /// The system would not give the memory.
    #[error("is {}x{} and needs {} MiB more memory than can be had", size[0], size[1], bytes.div_ceil(1 << 20))]
    Memory {
        /// Its columns and rows.
        size: [usize; 2],
        /// What was asked for.
        bytes: usize,
    },
}

impl Oversize {
    /// The error of the file at `path`.
    pub fn of(self, path: &Path) -> NoRoom {
        NoRoom { path: path.to_owned(), cause: self }
    }

    /// The way out.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Pixels { .. } => "cut it into tiles",
            Self::Memory { .. } => "allow more memory, or cut it into tiles",
        }
    }
}

/// An image is too large to work on.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{} {cause}", path.display())]
pub struct NoRoom {
    /// Its file.
    pub path: PathBuf,
    /// The limit that it is past.
    pub cause: Oversize,
}

/// Checks the limit on pixels, and that `bytes` for each of them can be had now.
pub fn check_room(size @ [width, height]: [usize; 2], bytes: usize) -> Result<(), Oversize> {
    if (width as u64).saturating_mul(height as u64) > MAX_PIXELS {
        return Err(Oversize::Pixels { size });
    }
    let bytes = (width * height).saturating_mul(bytes);
    has_room(bytes).then_some(()).ok_or(Oversize::Memory { size, bytes })
}

/// `count` zeroed values for each pixel. Pages are only taken as they are written to.
pub fn zeroed<T: bytemuck::Zeroable>(size: [usize; 2], count: usize) -> Result<Vec<T>, Oversize> {
    check_room(size, count * size_of::<T>())?;
    let length = size[0] * size[1] * count;
    let bytes = length * size_of::<T>();
    bytemuck::try_zeroed_vec(length).map_err(|()| Oversize::Memory { size, bytes })
}
