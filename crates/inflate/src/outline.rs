//! Where the outline runs, and how hard it holds the membrane down.

use nalgebra::Vector4;
use texture::Grid;

/// Whether a texel with this alpha belongs to the shape.
#[inline]
pub fn is_inside(alpha: f32) -> bool {
    alpha >= 0.5
}

/// How much the neighbours of texel (x, y) count: left, right, above and below. The texel must be
/// inside. Past the border of the picture there is no neighbour, and so no outline either.
#[inline]
pub fn weights_at(alpha: &Grid<f32>, x: usize, y: usize) -> Vector4<f32> {
    let towards = |other_x: usize, other_y: usize| {
        let is_there = other_x < alpha.width() && other_y < alpha.height();
        if is_there { weight(alpha.get(x, y), alpha.get(other_x, other_y)) } else { 0.0 }
    };
    let [left, above] = [x, y].map(|place| place.wrapping_sub(1));
    Vector4::new(towards(left, y), towards(x + 1, y), towards(x, above), towards(x, y + 1))
}

/// One over the distance to a neighbour, or to the outline if that comes first. The outline runs
/// where alpha passes a half, so a smoothed edge places it to a fraction of a texel.
#[inline]
fn weight(alpha: f32, neighbour: f32) -> f32 {
    const NEAREST: f32 = 0.05;
    if is_inside(neighbour) {
        1.0
    } else {
        1.0 / ((alpha - 0.5) / (alpha - neighbour)).max(NEAREST)
    }
}
