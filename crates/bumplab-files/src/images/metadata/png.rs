//! The ancillary chunks of a PNG file.

use bumplab_maps::{Channels, Layout, Precision};

/// One chunk.
pub struct Chunk {
    pub name: [u8; 4],
    pub data: Vec<u8>,
    /// Whether it comes after the pixels. No editor may move a chunk across them.
    pub follows_pixels: bool,
}

/// The chunks to carry, with what they were written for.
pub struct Chunks {
    pub list: Vec<Chunk>,
    /// The file's channels, where a palette counts as RGB.
    pub channels: Channels,
    /// The size of its samples, unless they are greys of under 8 bits.
    pub precision: Option<Precision>,
}

impl Chunks {
    /// Those that are still true of an image of this layout.
    pub fn true_of(&self, layout: Layout) -> impl Iterator<Item = &Chunk> {
        let same_colours = self.channels.has_colour() == layout.channels.has_colour();
        let same_precision = self.precision == Some(layout.precision);
        self.list.iter().filter(move |chunk| match &chunk.name {
            b"iCCP" => same_colours,
            b"bKGD" => same_colours && same_precision,
            b"sBIT" => self.channels == layout.channels && same_precision,
            _ => true,
        })
    }
}
