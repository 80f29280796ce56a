//! Bumps that a filter averages away come back as roughness (Toksvig, 2005).

use nalgebra::{Vector2, Vector3};
use texture::{Footprint, Grid, Rows, Wrap, mip_level};

/// How far some unit normals scatter, as a mean squared slope, from the length of their mean.
#[inline(always)]
pub fn spread(mean_length: f32) -> f32 {
    2.0 * (1.0 - mean_length).max(0.0) / mean_length.max(1e-6)
}

/// The roughness of a surface with unseen bumps of this [`spread`] on it, which is at most 1.
#[inline(always)]
pub fn roughened(roughness: f32, spread: f32) -> f32 {
    let alpha = roughness * roughness;
    // Slopes that have nothing to do with each other add up by their squares.
    (alpha * alpha + spread).min(1.0).sqrt().sqrt()
}

/// The mip level in which to measure the spread of a long footprint: that of a square of the same
/// area, on a texture of this width and height.
#[inline(always)]
pub fn area_level(footprint: Footprint, size: [f32; 2]) -> f32 {
    let Footprint { across, down } = footprint;
    let area = (across.x * down.y - across.y * down.x) * size[0] * size[1];
    0.5 * mip_level(Vector2::new(area, 0.0), Vector2::zeros())
}

/// A roughness map for some unit `normals`: each texel's own `roughness(x, y)`, [`roughened`] by
/// the spread of the 3 × 3 normals around it. A normal of NaN is a hole, and does not count.
pub fn roughness_map(
    normals: &impl Rows<Vector3<f32>>,
    wrap: [Wrap; 2],
    roughness: impl Fn(usize, usize) -> f32 + Sync,
) -> Grid<f32> {
    let size = normals.size();
    let around = |middle: usize, axis: usize| {
        [(-1, 1.0), (0, 2.0), (1, 1.0)]
            .map(|(step, weight)| (wrap[axis].index(middle as isize + step, size[axis]), weight))
    };
    Grid::from_fn(size[0], size[1], |x, y| {
        let (mut sum, mut weights, columns) = (Vector3::zeros(), 0.0, around(x, 0));
        for (row, row_weight) in around(y, 1) {
            for (column, column_weight) in columns {
                let (normal, weight) = (normals.at(column, row), row_weight * column_weight);
                if !normal.sum().is_nan() {
                    sum += normal * weight;
                    weights += weight;
                }
            }
        }
        roughened(roughness(x, y), if weights > 0.0 { spread(sum.norm() / weights) } else { 0.0 })
    })
}
