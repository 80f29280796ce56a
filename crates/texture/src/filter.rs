//! The formulas for reading between texels and between levels.

use nalgebra::Vector2;

use crate::{Linear, Wrap};

/// How a texture is read at a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// A magnified texel is a square, as pixel art wants. From afar this is trilinear.
    Nearest,
    /// The four texels around the point, in the full-size texture however far away it is.
    Bilinear,
    /// Bilinear in the two mip levels whose texels are nearest to a pixel in size.
    #[default]
    Trilinear,
}

/// A filter, and what lies beyond the edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampler {
    /// The rules along u and along v.
    pub wrap: [Wrap; 2],
    /// The filter.
    pub filter: Filter,
}

/// The piece of a texture that one pixel covers: a parallelogram, given by its two sides in UV.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Footprint {
    /// The change in UV for one pixel across the picture.
    pub across: Vector2<f32>,
    /// The change in UV for one pixel down the picture.
    pub down: Vector2<f32>,
}

impl Footprint {
    /// Its [`mip_level`] on a texture of this width and height.
    #[inline(always)]
    pub fn level(self, size: [f32; 2]) -> f32 {
        let size = Vector2::from(size);
        mip_level(self.across.component_mul(&size), self.down.component_mul(&size))
    }
}

/// Where a coordinate in 0..=1 falls among `size` texels, counted so that their centres are the
/// whole numbers. The texture's edge, 0, lies half a texel before the first centre.
#[inline(always)]
pub fn texel_position(coordinate: f32, size: f32) -> f32 {
    coordinate * size - 0.5
}

/// The coordinate of the centre of the texel in which a coordinate in 0..=1 falls.
#[inline(always)]
pub(crate) fn nearest_centre(coordinate: f32, size: f32) -> f32 {
    ((coordinate * size).floor().min(size - 1.0) + 0.5) / size
}

/// The value a share `t` of the way from `a` to `b`.
#[inline(always)]
pub fn lerp<T: Linear>(a: T, b: T, t: f32) -> T {
    a * (1.0 - t) + b * t
}

/// The value a share `x` of the way across, and `y` of the way down, a square of four texel
/// centres: `a` and `b` above `c` and `d`.
#[inline(always)]
pub fn bilinear<T: Linear>([[a, b], [c, d]]: [[T; 2]; 2], x: f32, y: f32) -> T {
    lerp(lerp(a, b, x), lerp(c, d, x), y)
}

/// The mip level whose texels are as large as a pixel, given the texels that a step of one pixel
/// covers across and down the picture. It is negative where the texture is magnified.
#[inline(always)]
pub fn mip_level(across: Vector2<f32>, down: Vector2<f32>) -> f32 {
    let (across, down) = (across.norm_squared(), down.norm_squared());
    0.5 * rough_log2(if across > down { across } else { down })
}

/// Brings `level` into `0..=last`, and splits it into a whole level and a share of the next one.
#[inline(always)]
pub(crate) fn split_level(level: f32, last: f32) -> (f32, f32) {
    let level = if level > 0.0 { level } else { 0.0 };
    let level = if level < last { level } else { last };
    (level.floor(), level - level.floor())
}

/// A float's bits are its logarithm, exactly at powers of two and within 0.09 between them.
#[inline(always)]
fn rough_log2(x: f32) -> f32 {
    x.to_bits() as i32 as f32 / 8_388_608.0 - 127.0
}
