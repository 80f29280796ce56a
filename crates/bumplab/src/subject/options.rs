//! What the user says of a shape and its maps.

use std::fmt;
use std::path::PathBuf;

use height::Depth;
use texture::Green;

/// A built-in shape, which lies about the origin and reaches to about 1, or a model.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A square that faces +z. It takes the proportions of its maps.
    Plane,
    /// A ball.
    Sphere,
    /// A cube that wears the maps once on each face.
    Cube,
    /// A ring.
    Torus,
    /// An OBJ, glTF, GLB, PLY or STL file, which brings its own maps.
    Model(PathBuf),
}

/// A shape, and the maps to put on it. With no maps, a built-in shape wears bricks.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The shape.
    pub shape: Shape,
    /// A colour map.
    pub colour: Option<PathBuf>,
    /// A normal map. Heights are worked out from it where they are needed and not given.
    pub normal: Option<PathBuf>,
    /// A height map, in which white is high.
    pub height: Option<PathBuf>,
    /// Which way the normal map's green points, if its pixels are not to decide.
    pub green: Option<Green>,
    /// How far black lies below white. `None` is what fits the normal map, or else the default.
    pub depth: Option<Depth>,
    /// Whether the height map's white is low.
    pub invert: bool,
    /// How many times the maps are tiled each way.
    pub repeat: f32,
    /// The brightness of the highlight, if not the usual one.
    pub gloss: Option<f32>,
    /// Whether texels show as sharp squares.
    pub nearest: bool,
}

impl Subject {
    /// A shape as it is.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            colour: None,
            normal: None,
            height: None,
            green: None,
            depth: None,
            invert: false,
            repeat: 1.0,
            gloss: None,
            nearest: false,
        }
    }

    /// The files of the maps that are given.
    pub(crate) fn maps(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.colour, &self.normal, &self.height].into_iter().flatten()
    }
}

impl Shape {
    /// The shapes that need no file.
    pub const BUILT_IN: [Self; 4] = [Self::Plane, Self::Sphere, Self::Cube, Self::Torus];

    pub(crate) fn is_model(&self) -> bool {
        matches!(self, Self::Model(_))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Plane => "plane",
            Self::Sphere => "sphere",
            Self::Cube => "cube",
            Self::Torus => "torus",
            Self::Model(path) => return path.display().fmt(f),
        })
    }
}
