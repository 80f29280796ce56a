//! Undoing the terraces that rounding to 8 bits cuts into a smooth slope.
//!
//! Ripples are taken out at one scale after another, from neighbouring texels to distant ones,
//! wherever they are small enough for rounding to have made them.

use texture::{Grid, Wrap};

use crate::border::height_at;

/// Smooths heights that were rounded to steps of `level`, which is 1/255 for an 8-bit map.
pub fn smooth_terraces(stored: &Grid<f32>, wrap: [Wrap; 2], level: f32) -> Grid<f32> {
    let (width, height) = (stored.width(), stored.height());
    let mut heights = stored.clone();
    for gap in gaps([width, height]) {
        for [right, down] in [[gap as isize, 0], [0, gap as isize]] {
            heights = Grid::from_fn(width, height, |x, y| {
                let place = |i| [x as isize + i * right, y as isize + i * down];
                ease_terrace([-2, -1, 0, 1, 2].map(|i| height_at(&heights, wrap, place(i))), level)
            });
        }
    }
    Grid::from_fn(width, height, |x, y| near_stored(heights.get(x, y), stored.get(x, y), level))
}

/// The middle one of five evenly spaced heights, less the ripple that rounding to steps of `level`
/// may have left in it. A slope or an even curve has no ripple, and an edge has too much.
#[inline]
pub fn ease_terrace([a, b, middle, d, e]: [f32; 5], level: f32) -> f32 {
    let bend = (b - middle) + (d - middle);
    let ripple = ((a - middle) + (e - middle) - 4.0 * bend) / 16.0;
    // Terraces ripple by up to a quarter of a level. Half as much again is a real shape.
    let allowance = 0.75 * level - 2.0 * ripple.abs();
    // Moving no further than the bend keeps the flat ground beside an edge flat.
    let change = smaller(ripple.abs(), smaller(bend.abs(), allowance));
    if change > 0.0 { middle - change.copysign(ripple) } else { middle }
}

/// Brings `height` to within half a level of the stored one, where the true height must lie.
#[inline]
pub(crate) fn near_stored(height: f32, stored: f32, level: f32) -> f32 {
    smaller(stored + level / 2.0, -smaller(level / 2.0 - stored, -height))
}

/// Like `f32::min`, but one instruction, and NaN if `b` is.
#[inline]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The spacings of the five heights. The same surface has wider terraces on a wider map, and a tiny
/// map has no room for wide ones.
pub(crate) fn gaps([width, height]: [usize; 2]) -> impl Iterator<Item = usize> {
    let widest = if width > 2048 { 16 } else { 8.min(3 * (width.max(height) - 1) / 4) };
    [1, 2, 4, 8, 16].into_iter().filter(move |&gap| gap <= widest)
}
