//! Deciding which way a normal map's green is taken to point.

use std::fmt;
use std::path::Path;

use texture::Green;

use crate::names::Name;

/// Which way green is taken to point, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GreenChoice {
    /// The user or the file format says so.
    Given(Green),
    /// Only this way makes the normals those of a surface.
    ByPixels(Green),
    /// The file's name says so.
    ByName(Green),
    /// Nothing tells.
    Assumed(Green),
}

impl GreenChoice {
    /// The user's word comes first, then the pixels, then the name.
    pub fn new(given: Option<Green>, by_pixels: Option<Green>, path: &Path) -> Self {
        let known = given.map(Self::Given).or(by_pixels.map(Self::ByPixels));
        known.or_else(|| Name::of(path).green.map(Self::ByName)).unwrap_or(Self::Assumed(Green::Up))
    }

    /// The way that was chosen.
    pub fn green(self) -> Green {
        let (Self::Given(green)
        | Self::ByPixels(green)
        | Self::ByName(green)
        | Self::Assumed(green)) = self;
        green
    }
}

impl fmt::Display for GreenChoice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let why = match self {
            Self::Given(_) => "as given",
            Self::ByPixels(_) => "by its pixels",
            Self::ByName(_) => "by its name",
            Self::Assumed(_) => "assumed, as neither its pixels nor its name tell",
        };
        write!(f, "green {} ({why})", self.green())
    }
}
