//! How sharply a surface bends: outwards on a bump or an edge, and inwards in a hollow.

use height::{Kernel, Window, gradient, height_at};
use texture::{Grid, Wrap};

/// The mean curvature in the middle of 3 × 3 heights that stand one unit apart. It is 1 / r on a
/// ball of radius r, half of that on a rod, 0 on any plane, and negative in a bowl.
#[inline]
pub fn mean_curvature(window: Window) -> f32 {
    let [[top_left, top, top_right], [left, middle, right], [low_left, low, low_right]] = window;
    let slope = gradient(window, Kernel::Central.weights());
    // How fast the slopes change: across, up the picture, and each along the other.
    let across = (left - middle) + (right - middle);
    let up = (top - middle) + (low - middle);
    let twist = ((top_right - top_left) - (low_right - low_left)) / 4.0;
    let bend = (1.0 + slope.y * slope.y) * across + (1.0 + slope.x * slope.x) * up
        - 2.0 * slope.x * slope.y * twist;
    let stretch = 1.0 + slope.norm_squared();
    -bend / (2.0 * stretch * stretch.sqrt())
}

/// The grey of a curvature map, from 0 to 1. Flat is 0.5, a ball whose radius is `length` is 0.75,
/// and such a bowl is 0.25. Sharper bends come ever nearer to white and black.
#[inline]
pub fn curvature_grey(mean_curvature: f32, length: f32) -> f32 {
    let bend = mean_curvature * length;
    0.5 + (0.5 - 0.5 / (1.0 + bend.abs())).copysign(bend)
}

/// The [`mean_curvature`] of each texel, in lengths of one texel. It is measured between texels
/// that are `spacing` apart, and is 0 where one of those is a hole. The other arguments are those
/// of [`occlusion`](crate::occlusion).
pub fn curvature(heights: &Grid<f32>, depth: f32, wrap: [Wrap; 2], spacing: usize) -> Grid<f32> {
    let spacing = spacing.max(1) as isize;
    let around = |middle: usize| [-spacing, 0, spacing].map(|step| middle as isize + step);
    Grid::from_fn(heights.width(), heights.height(), |x, y| {
        // The window is shrunk to a spacing of 1, which makes it bend that much more sharply.
        let shrunk = |x, y| height_at(heights, wrap, [x, y]) * (depth / spacing as f32);
        let window = around(y).map(|y| around(x).map(|x| shrunk(x, y)));
        let curvature = mean_curvature(window) / spacing as f32;
        if curvature.is_nan() { 0.0 } else { curvature }
    })
}
