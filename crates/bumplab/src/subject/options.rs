//! What the user says of a shape and its maps.

use std::fmt;
use std::path::PathBuf;

use bumplab_maps::Role;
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

/// A quantity from 0 to 1 on a surface.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    /// The same everywhere.
    Number(f32),
    /// A grey map, or one that packs occlusion, roughness and metal.
    File(PathBuf),
}

/// A shape, and the maps to put on it. With no maps, a built-in shape wears bricks.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The shape.
    pub shape: Shape,
    /// A folder of one material's maps, or one of those maps. Their names tell which is which, and
    /// each stands in for a map below that is not given.
    pub material: Option<PathBuf>,
    /// A colour map.
    pub colour: Option<PathBuf>,
    /// A normal map. Heights are worked out from it where they are needed and not given.
    pub normal: Option<PathBuf>,
    /// A height map, in which white is high.
    pub height: Option<PathBuf>,
    /// The share of the surrounding light that reaches the surface.
    pub occlusion: Option<Amount>,
    /// From 0, a mirror, to 1, matt.
    pub roughness: Option<Amount>,
    /// 1 for bare metal.
    pub metallic: Option<Amount>,
    /// A map of the light that the surface gives off.
    pub emission: Option<PathBuf>,
    /// A map that is black where there is no surface.
    pub opacity: Option<PathBuf>,
    /// Which way the normal map's green points, if its pixels are not to decide.
    pub green: Option<Green>,
    /// How far black lies below white. `None` is what fits the normal map, or else the default.
    pub depth: Option<Depth>,
    /// Whether the height map's white is low.
    pub invert: bool,
    /// How many times the maps are tiled each way.
    pub repeat: f32,
    /// The brightness of a plain highlight. With one, only colours and bumps are drawn, in the
    /// simple light of step 13.
    pub gloss: Option<f32>,
    /// Whether to show the bumps alone: in one colour, and under a low light.
    pub clay: bool,
    /// Whether texels show as sharp squares.
    pub nearest: bool,
}

impl Subject {
    /// A shape as it is.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            material: None,
            colour: None,
            normal: None,
            height: None,
            occlusion: None,
            roughness: None,
            metallic: None,
            emission: None,
            opacity: None,
            green: None,
            depth: None,
            invert: false,
            repeat: 1.0,
            gloss: None,
            clay: false,
            nearest: false,
        }
    }

    /// The files of the maps that are given.
    pub(crate) fn maps(&self) -> impl Iterator<Item = &PathBuf> {
        let files = [&self.colour, &self.normal, &self.height, &self.emission, &self.opacity];
        files.into_iter().flatten().chain(self.orm_files().map(|(_, path)| path))
    }

    /// What is given for each role of [`Role::ORM`].
    pub(crate) fn amounts(&self) -> impl Iterator<Item = (Role, &Amount)> {
        let amounts = Role::ORM.into_iter().zip([&self.occlusion, &self.roughness, &self.metallic]);
        amounts.filter_map(|(role, amount)| Some((role, amount.as_ref()?)))
    }

    /// Those of them that are files.
    pub(crate) fn orm_files(&self) -> impl Iterator<Item = (Role, &PathBuf)> {
        self.amounts().filter_map(|(role, amount)| match amount {
            Amount::File(path) => Some((role, path)),
            Amount::Number(_) => None,
        })
    }

    /// Whether it is a built-in shape for which no map is given.
    pub(crate) fn wears_bricks(&self) -> bool {
        !self.shape.is_model() && self.maps().next().is_none()
    }

    /// Whether the finish of its model or its folder shows.
    pub(crate) fn shows_finish(&self) -> bool {
        self.gloss.is_none() && !self.clay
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
