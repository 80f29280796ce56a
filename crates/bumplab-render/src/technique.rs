//! The ways to show bumps.

/// A way to show bumps. A part that lacks the map for one gets the best that it can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    /// Colour only, on the smooth mesh.
    Texture,
    /// Normals are tilted, so that the light shows the bumps.
    Normal,
    /// The view ray is also followed into the height map, so that bumps hide each other.
    Parallax,
    /// The mesh is cut into small triangles, and their corners are moved.
    Displace,
}

impl Technique {
    /// From the cheapest to the most faithful.
    pub const ALL: [Self; 4] = [Self::Texture, Self::Normal, Self::Parallax, Self::Displace];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Texture => "texture",
            Self::Normal => "normal",
            Self::Parallax => "parallax",
            Self::Displace => "displace",
        }
    }
}
