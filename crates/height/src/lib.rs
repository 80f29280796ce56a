#![doc = include_str!("../README.md")]

mod blur;
mod border;
mod depth;
pub mod fast;
mod holes;
mod photo;
mod slope;
mod spread;
mod terraces;
mod tiling;

pub use blur::{blur, blur_margin};
pub use border::height_at;
pub use depth::{Depth, DepthError};
pub use fast::{HeightField, Photo, range, shrunk, stretch};
pub use photo::{Scales, contrast, luminance, photo_heights, texel_scale};
pub use slope::{Kernel, Window, gradient, normal_from_slope};
pub use spread::spread;
pub use terraces::{ease_terrace, smooth_terraces};
pub use tiling::tiling;

use nalgebra::{Vector2, Vector3};
use texture::{Grid, Wrap};

use crate::holes::fill_holes;

/// The green-up unit normals of a height map. Black is 0, white is 1, and NaN is a hole: a texel
/// with no height, such as the transparent background of a cut-out picture. Black lies `depth`
/// texel widths below white.
///
/// `wrap` is the rule across and the rule down. At a [`Wrap::Clamp`] edge the slope carries on.
/// [`HeightField`] gives the same normals faster, and can smooth them.
pub fn normals(heights: &Grid<f32>, depth: f32, wrap: [Wrap; 2]) -> Grid<Vector3<f32>> {
    Grid::from_fn(heights.width(), heights.height(), |x, y| {
        let slope = slope_at(heights, depth, wrap, Kernel::Central, [x as isize, y as isize]);
        normal_from_slope(slope)
    })
}

/// The slope at texel (x, y), to the right and up the picture, from the heights of its eight
/// neighbours. A hole is flat.
pub fn slope_at(
    heights: &Grid<f32>,
    depth: f32,
    wrap: [Wrap; 2],
    kernel: Kernel,
    [x, y]: [isize; 2],
) -> Vector2<f32> {
    let row = |y| [x - 1, x, x + 1].map(|x| height_at(heights, wrap, [x, y]));
    let window = [row(y - 1), row(y), row(y + 1)];
    if window[1][1].is_nan() {
        return Vector2::zeros();
    }
    gradient(fill_holes(window), kernel.weights()) * depth
}
