//! Why a page cannot be made.

/// No common GPU takes a map with a longer side.
pub const LONGEST_SIDE: usize = 16_384;

/// A map or a mesh is too large for a browser.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum TooLarge {
    /// A map has a side that no common GPU takes.
    #[error("the {role} map is {}x{}, past the {LONGEST_SIDE} a side that a GPU takes", size[0], size[1])]
    Side {
        /// What the map is for.
        role: &'static str,
        /// Its columns and rows.
        size: [usize; 2],
    },
    /// An array is longer than a browser's longest string.
    #[error("a map or a mesh takes over 500 MiB, which no browser reads")]
    Text,
}
