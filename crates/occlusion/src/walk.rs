//! Where to look for the horizon: straight walks away from a texel, in ever longer strides.

use nalgebra::Vector2;
use texture::Grid;

/// The number of walks. They are evenly spread round the compass.
pub const DIRECTIONS: usize = 16;
/// Each stop is about this much further out than the last, since far things must be large to matter.
const GROWTH: f32 = 1.2;
/// How many times the height of the whole relief a walk is long. Whatever lies beyond could hide
/// at most 1 / (1 + 12²) of the sky, which is 0.7%.
const REACH: f32 = 12.0;

/// A point of a walk. It lies on a row or a column, so between just two texels.
pub struct Stop {
    /// The steps to those texels, to the right and down.
    pub between: [[isize; 2]; 2],
    /// How far it lies from the first of them towards the second.
    pub share: f32,
    /// From the start of the walk, in texels.
    pub distance: f32,
}

/// The stops of each walk, which are the same for all texels of a map.
pub fn walks(heights: &Grid<f32>, depth: f32) -> Vec<Vec<Stop>> {
    let [lowest, highest] = height::range(heights.texels());
    let longest = heights.width().max(heights.height()) as f32;
    let reach = (REACH * (highest - lowest) * depth.abs()).min(longest).max(1.0);
    // The tangent of a sixteenth of a turn.
    let lean = std::f32::consts::SQRT_2 - 1.0;
    let quarter = [[1.0, 0.0], [1.0, lean], [1.0, 1.0], [lean, 1.0]];
    let strides = quarter.into_iter().flat_map(|[x, y]| [[x, y], [-y, x], [-x, -y], [y, -x]]);
    strides.map(|stride| walk(stride.into(), reach)).collect()
}

/// `stride` leads to the next row or column.
fn walk(stride: Vector2<f32>, reach: f32) -> Vec<Stop> {
    let (mut stops, mut strides) = (Vec::new(), 1.0_f32);
    while strides <= reach {
        let step = stride * strides;
        let (before, after) = (step.map(f32::floor), step.map(f32::ceil));
        stops.push(Stop {
            between: [before, after].map(|texel| [texel.x as isize, texel.y as isize]),
            share: (step - before).max(),
            distance: step.norm(),
        });
        strides = (strides * GROWTH).floor().max(strides + 1.0);
    }
    stops
}
