//! What a surface is made of.

use std::sync::Arc;

use height::{HeightField, normal_from_slope};
use nalgebra::{Vector2, Vector3};
use texture::{Grid, Normal, Sampler, Texel};

/// An image, which parts may share, and the way to read it. Its top row is at v = 1.
#[derive(Clone, Debug)]
pub struct Map<T> {
    /// The image. It has at least one texel.
    pub grid: Arc<Grid<T>>,
    /// Its filter and wrap rules.
    pub sampler: Sampler,
}

impl<T> Map<T> {
    /// A map that repeats, and is filtered trilinearly.
    pub fn new(grid: impl Into<Arc<Grid<T>>>) -> Self {
        Self { grid: grid.into(), sampler: Sampler::default() }
    }
}

/// A height map with its scale.
#[derive(Clone, Debug)]
pub struct Relief {
    /// 1 lies on the surface, and 0 lies `depth` below it.
    pub heights: Map<f32>,
    /// The distance from black to white, in the scene's units.
    pub depth: f32,
}

impl Relief {
    /// The lowest and the highest height, between which rays are followed.
    pub fn range(&self) -> [f32; 2] {
        // Read as integers, with the negative ones turned round, floats keep their order and can be
        // compared a vector at a time.
        let ordered = |bits: i32| bits ^ (bits >> 31 & i32::MAX);
        let (mut low, mut high) = (i32::MAX, i32::MIN);
        for height in self.heights.grid.texels() {
            let rank = ordered(height.to_bits() as i32);
            (low, high) = (low.min(rank), high.max(rank));
        }
        [low, high].map(|rank| f32::from_bits(ordered(rank) as u32))
    }

    /// The relief as a normal map, for a surface on which the texture is about `texture_width` wide.
    pub fn normals(&self, texture_width: f32) -> ReliefNormals {
        let Map { grid, sampler } = &self.heights;
        let size = Vector2::new(grid.width() as f32, grid.height() as f32);
        // Any depth would do, since it is divided out again. The true one wastes no bits.
        let texels = (self.depth / texture_width * (size.x * size.y).sqrt()).abs().clamp(0.5, 1e5);
        let normals = HeightField::new(&**grid, texels, sampler.wrap).map_slopes(
            #[inline(always)]
            |slope| Normal::pack(normal_from_slope(slope)),
        );
        let map = Map { grid: normals.into(), sampler: *sampler };
        ReliefNormals { map, per_depth: size / texels }
    }
}

/// The normals of a [`Relief`], which still have to be fitted to the surface: see
/// [`shade::stretched_normal`].
#[derive(Clone, Debug)]
pub struct ReliefNormals {
    /// Its normals at some one scale.
    pub map: Map<Normal>,
    /// Times the relief's depth, this is the width and height of the texture at that scale.
    pub per_depth: Vector2<f32>,
}

/// The colour and the bumps of a surface. Its maps may differ in size.
#[derive(Clone, Debug)]
pub struct Material {
    /// In linear light. It multiplies the colour map and the vertex colours.
    pub colour: Vector3<f32>,
    /// sRGB bytes, and alpha.
    pub colour_map: Option<Map<[u8; 4]>>,
    /// Where the colour map's alpha (0 to 1) is below this, there is a hole. `None` ignores alpha.
    pub alpha_cutoff: Option<f32>,
    /// Green-up normals in tangent space. Without it, normals come from the relief.
    pub normal_map: Option<Map<Normal>>,
    /// Multiplies the x and y of the normal map, as in glTF.
    pub normal_scale: f32,
    /// What parallax and displacement read.
    pub relief: Option<Relief>,
    /// The brightness of the highlight. 0 is matt.
    pub gloss: f32,
    /// Whether triangles are also seen from behind.
    pub double_sided: bool,
}

impl Default for Material {
    /// Smooth light grey, with a faint highlight.
    fn default() -> Self {
        Self {
            colour: Vector3::repeat(0.6),
            colour_map: None,
            alpha_cutoff: None,
            normal_map: None,
            normal_scale: 1.0,
            relief: None,
            gloss: 0.15,
            double_sided: false,
        }
    }
}
