//! Filtering a footprint that is long and thin, as on a floor seen from low down.

use nalgebra::{Point2, Vector2};

use crate::{Footprint, Linear, mip_level};

/// A footprint that is longer than this many times its width is blurred across.
pub const MOST_TAPS: f32 = 8.0;

/// A row of trilinear samples, or taps, that covers a footprint.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Taps {
    /// The footprint's longer side, in UV.
    pub along: Vector2<f32>,
    /// A whole number from 1.
    pub count: f32,
    /// The mip level whose texels are as large as the footprint is wide.
    pub level: f32,
}

/// The mean of `trilinear(uv, level)` along a footprint, on a texture of this width and height.
/// A mean of normals has yet to be [`renormalise`](crate::renormalise)d.
pub fn anisotropic<V: Linear + Default>(
    uv: Point2<f32>,
    footprint: Footprint,
    size: [f32; 2],
    trilinear: impl Fn(Point2<f32>, f32) -> V,
) -> V {
    let taps = taps(footprint, size);
    let tap = |number: usize| trilinear(uv + tap_offset(taps, number as f32), taps.level);
    (0..taps.count as usize).fold(V::default(), |sum, number| sum + tap(number))
        * (1.0 / taps.count)
}

/// As many taps as the footprint is times longer than wide. It is never under a texel wide.
#[inline(always)]
pub fn taps(footprint: Footprint, size: [f32; 2]) -> Taps {
    let in_texels = |side: Vector2<f32>| Vector2::new(side.x * size[0], side.y * size[1]);
    let (across, down) = (in_texels(footprint.across), in_texels(footprint.down));
    let is_across = across.norm_squared() > down.norm_squared();
    let along = if is_across { footprint.across } else { footprint.down };
    let length = in_texels(along).norm().max(1e-9);
    let width = ((across.x * down.y - across.y * down.x).abs() / length).max(length / MOST_TAPS);
    let count = (length / width.max(1.0) + 0.5).floor().max(1.0);
    Taps { along, count, level: mip_level(Vector2::new(width, 0.0), Vector2::zeros()) }
}

/// The step in UV from the middle of the footprint to the tap with this number, from 0.
#[inline(always)]
pub fn tap_offset(taps: Taps, number: f32) -> Vector2<f32> {
    taps.along * ((number + 0.5) / taps.count - 0.5)
}
