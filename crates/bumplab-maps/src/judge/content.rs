//! The classifier's verdict.

use std::fmt;

use texture::Green;

use crate::normals::Encoding;

/// What an image holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    /// Normals in tangent space.
    Normals(Storage),
    /// Directions, but not gathered around any axis.
    ObjectSpace,
    /// One value for each pixel: greys, even if they are saved as RGB, or one channel alone.
    Grey,
    /// Anything else: a photo, a sprite or a colour map.
    Colour,
}

/// How a normal map is stored, as far as its pixels show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Storage {
    /// How a pixel holds a vector.
    pub encoding: Encoding,
    /// `None` where the pixels cannot tell.
    pub green: Option<Green>,
    /// Whether that is because its fine detail says one thing and its large shapes another.
    pub scales_disagree: bool,
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Normals(_) => "a tangent-space normal map",
            Self::ObjectSpace => "an object-space normal map",
            Self::Grey => "a grey image such as a height map, not a normal map",
            Self::Colour => "a colour image, not a normal map",
        })
    }
}
