#![doc = include_str!("../README.md")]

mod curvature;
pub mod fast;
mod walk;

pub use curvature::{curvature, curvature_grey, mean_curvature};

use texture::{Grid, Wrap, lerp};

use crate::walk::{DIRECTIONS, Stop, walks};

/// The share of the sky's light that reaches each texel: 1 in the open, and less in a hollow.
/// Each part of the sky counts by the cosine of its angle from straight up.
///
/// Black is 0 and lies `depth` texel widths below white, which is 1. `wrap` is the rule across
/// and the rule down. NaN is a hole, which hides nothing and is itself open.
/// [`fast::occlusion`] gives the same map many times sooner.
pub fn occlusion(heights: &Grid<f32>, depth: f32, wrap: [Wrap; 2]) -> Grid<f32> {
    let walks = walks(heights, depth);
    Grid::from_fn(heights.width(), heights.height(), |x, y| {
        let height_at = |[right, down]: [isize; 2]| {
            let column = wrap[0].index(x as isize + right, heights.width());
            heights.get(column, wrap[1].index(y as isize + down, heights.height()))
        };
        let slices = walks.iter().map(|walk| open_sky(horizon(walk, depth, height_at)));
        slices.sum::<f32>() / DIRECTIONS as f32
    })
}

/// The steepest slope up to any stop of a walk. `height_at` takes a step from where it starts.
fn horizon(walk: &[Stop], depth: f32, height_at: impl Fn([isize; 2]) -> f32) -> f32 {
    let (here, mut steepest) = (height_at([0, 0]), 0.0);
    for stop in walk {
        let there = lerp(height_at(stop.between[0]), height_at(stop.between[1]), stop.share);
        steepest = steeper(steepest, (there - here) * (depth / stop.distance));
    }
    steepest
}

/// The share of its light that a slice of the sky still gives, where the horizon has this slope.
/// A horizon below the level hides nothing.
#[inline(always)]
pub fn open_sky(slope: f32) -> f32 {
    let slope = steeper(0.0, slope);
    // The squared cosine of the horizon's angle, whose tangent is the slope.
    1.0 / (1.0 + slope * slope)
}

/// The greater of two slopes. That of a hole is NaN, and never wins.
#[inline(always)]
fn steeper(so_far: f32, slope: f32) -> f32 {
    if slope > so_far { slope } else { so_far }
}
