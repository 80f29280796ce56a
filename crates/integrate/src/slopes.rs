//! A normal map, read as the slopes of a surface.

use nalgebra::{Vector2, Vector3};

/// A wall has no slope that a number can hold. This stops at a tilt of about 85°.
const LEAST_Z: f32 = 0.09;

/// How far the surface under a green-up normal rises in one texel to the right, and in one texel
/// down the picture.
#[inline]
pub fn slope(normal: Vector3<f32>) -> Vector2<f32> {
    let z = if normal.z > LEAST_Z { normal.z } else { LEAST_Z };
    Vector2::new(-normal.x, normal.y) * (1.0 / z)
}

/// How much the slopes spread out from a texel, given those of its four neighbours: slopes to the
/// right for `left` and `right`, slopes downwards for `above` and `below`. It is positive in a hollow.
#[inline]
pub fn divergence(left: f32, right: f32, above: f32, below: f32) -> f32 {
    ((right - left) + (below - above)) / 2.0
}

/// Splits a run of normals into their slopes to the right and their slopes downwards.
#[inline(always)]
pub(crate) fn split(normals: &[Vector3<f32>], right: &mut [f32], down: &mut [f32]) {
    for ((&normal, right), down) in normals.iter().zip(right).zip(down) {
        let slope = slope(normal);
        (*right, *down) = (slope.x, slope.y);
    }
}
