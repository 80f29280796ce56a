//! A material's maps, before and after their images are read.

use std::path::PathBuf;
use std::sync::Arc;

use bumplab_maps::Finding;
use texture::{Grid, Normal, Sampler};

/// An image, which materials may share, and the way to read it. Its top row is at v = 1.
#[derive(Clone, Debug)]
pub struct Map {
    /// The image. It has at least one texel.
    pub texels: Texels,
    /// Its filter and wrap rules.
    pub sampler: Sampler,
    /// For a bump map, multiplies its slopes: glTF's `scale` and MTL's `-bm`. For an occlusion
    /// map, how much of it counts, from 0 to 1.
    pub strength: f32,
}

/// The image of a [`Map`], in the form that suits what it holds.
#[derive(Clone, Debug)]
pub enum Texels {
    /// A model names it, and it is not decoded yet. Nothing is drawn with it.
    Linked(Arc<LinkedImage>),
    /// sRGB bytes, and alpha.
    Colours(Arc<Grid<[u8; 4]>>),
    /// Green-up normals in tangent space.
    Normals(Arc<Grid<Normal>>),
    /// One number for each texel, such as its height.
    Numbers(Arc<Grid<f32>>),
    /// Occlusion, roughness and metal as plain bytes, in the order of [`Role::ORM`](crate::Role::ORM). A map reads
    /// only the one of its own role.
    Orm(Arc<Grid<[u8; 3]>>),
}

/// An image that a model names or holds.
#[derive(Clone, Debug, PartialEq)]
pub struct LinkedImage {
    /// What the model calls it.
    pub name: String,
    /// Where its bytes are.
    pub source: ImageSource,
}

/// Where the bytes of a [`LinkedImage`] are.
#[derive(Clone, Debug, PartialEq)]
pub enum ImageSource {
    /// In a file that exists.
    File(PathBuf),
    /// In the model itself.
    Embedded(Vec<u8>),
    /// Nowhere on this computer.
    Missing,
}

/// A [`Map`] whose texels are known to be of the type `T`.
#[derive(Debug)]
pub struct Texture<'a, T> {
    /// The image.
    pub grid: &'a Arc<Grid<T>>,
    /// Its filter and wrap rules.
    pub sampler: Sampler,
}

impl<T> Clone for Texture<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Texture<'_, T> {}

impl<T> Texture<'_, T> {
    /// Equal for textures that share their image and read it alike, as long as the image lives.
    pub fn key(self) -> (usize, Sampler) {
        (Arc::as_ptr(self.grid).addr(), self.sampler)
    }
}

impl Map {
    /// A map that repeats, and is filtered trilinearly.
    pub fn new(texels: impl Into<Texels>) -> Self {
        Self { texels: texels.into(), sampler: Sampler::default(), strength: 1.0 }
    }

    /// Its image, if that is not decoded yet.
    pub fn linked(&self) -> Option<&Arc<LinkedImage>> {
        let Texels::Linked(image) = &self.texels else { return None };
        Some(image)
    }

    /// The map, if it holds colours.
    pub fn colours(&self) -> Option<Texture<'_, [u8; 4]>> {
        let Texels::Colours(grid) = &self.texels else { return None };
        Some(Texture { grid, sampler: self.sampler })
    }

    /// The map, if it holds normals.
    pub fn normals(&self) -> Option<Texture<'_, Normal>> {
        let Texels::Normals(grid) = &self.texels else { return None };
        Some(Texture { grid, sampler: self.sampler })
    }

    /// The map, if it holds numbers.
    pub fn numbers(&self) -> Option<Texture<'_, f32>> {
        let Texels::Numbers(grid) = &self.texels else { return None };
        Some(Texture { grid, sampler: self.sampler })
    }

    /// The map, if it holds occlusion, roughness or metal.
    pub fn orm(&self) -> Option<Texture<'_, [u8; 3]>> {
        let Texels::Orm(grid) = &self.texels else { return None };
        Some(Texture { grid, sampler: self.sampler })
    }

    /// Its width and height, once its image is decoded.
    pub fn size(&self) -> Option<[usize; 2]> {
        use texture::Rows;
        match &self.texels {
            Texels::Linked(_) => None,
            Texels::Colours(grid) => Some(grid.size()),
            Texels::Normals(grid) => Some(grid.size()),
            Texels::Numbers(grid) => Some(grid.size()),
            Texels::Orm(grid) => Some(grid.size()),
        }
    }
}

impl Texels {
    /// Equal for maps that share their image, as long as the image lives.
    pub fn address(&self) -> usize {
        match self {
            Self::Linked(image) => Arc::as_ptr(image).addr(),
            Self::Colours(grid) => Arc::as_ptr(grid).addr(),
            Self::Normals(grid) => Arc::as_ptr(grid).addr(),
            Self::Numbers(grid) => Arc::as_ptr(grid).addr(),
            Self::Orm(grid) => Arc::as_ptr(grid).addr(),
        }
    }
}

impl LinkedImage {
    /// Whether it is missing because its name is a pattern for UDIM tiles, such as
    /// `skin.<UDIM>.png`, which stands for one file in each unit square of the UVs.
    pub fn is_udim_pattern(&self) -> bool {
        const TOKENS: [&str; 8] =
            ["<udim>", "<uvtile>", "(udim)", "{udim}", "$udim", "_mapid_", "<u>", "<tile>"];
        let name = self.name.to_lowercase();
        self.source == ImageSource::Missing && TOKENS.iter().any(|token| name.contains(token))
    }

    /// What is wrong if it is missing, and the way out.
    pub fn missing_finding(&self) -> Option<Finding> {
        let (problem, advice) = if self.is_udim_pattern() {
            (
                "stands for a set of UDIM tiles, which neither bumplab nor glTF can use",
                Self::UDIM_ADVICE,
            )
        } else {
            ("is missing", "put the file where the model says, or beside the model")
        };
        let problem = format!("the texture {:?} {problem}", self.name);
        let finding = Finding::fault("missing-texture", problem).advise(advice);
        (self.source == ImageSource::Missing).then_some(finding)
    }

    /// The way out of [`is_udim_pattern`](Self::is_udim_pattern).
    pub const UDIM_ADVICE: &str =
        "give each of the UDIM tiles a material of its own, or bake them into one image";
}

impl From<LinkedImage> for Texels {
    fn from(image: LinkedImage) -> Self {
        Self::Linked(image.into())
    }
}

impl From<Grid<[u8; 4]>> for Texels {
    fn from(grid: Grid<[u8; 4]>) -> Self {
        Self::Colours(grid.into())
    }
}

/// Colours with no alpha are opaque.
impl From<Grid<[u8; 3]>> for Texels {
    fn from(grid: Grid<[u8; 3]>) -> Self {
        grid.map(|[red, green, blue]| [red, green, blue, 255]).into()
    }
}

impl From<Grid<Normal>> for Texels {
    fn from(grid: Grid<Normal>) -> Self {
        Self::Normals(grid.into())
    }
}

impl From<Grid<f32>> for Texels {
    fn from(grid: Grid<f32>) -> Self {
        Self::Numbers(grid.into())
    }
}
