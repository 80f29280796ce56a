//! What a TGA file says about itself, as version 2.0 of its specification lays it out.

/// The bytes of the header.
pub const HEADER: usize = 18;
/// The end of a file of version 2.0. Before it stand the places of its two optional areas.
pub const SIGNATURE: &[u8; 18] = b"TRUEVISION-XFILE.\0";

/// The fields to carry. The default is a file that has none.
#[derive(Default)]
pub struct Fields {
    /// The text of up to 255 bytes that follows the header.
    pub id: Vec<u8>,
    /// Where on a screen the picture goes.
    pub origin: [u8; 4],
    /// Whether the file ends in [`SIGNATURE`].
    pub has_footer: bool,
    /// The extension area, which names the author, the software and so on. It may be empty.
    pub extension: Vec<u8>,
}
