//! Slopes beside a hole: a texel whose height is NaN.

use crate::slope::Window;

/// Fills the holes among a texel's neighbours from the plane through the others, so that the
/// slope beside a hole comes from the texels that are there.
#[inline(always)]
pub(crate) fn fill_holes(window: Window) -> Window {
    let [[top_left, top, top_right], [left, middle, right], [low_left, low, low_right]] = window;
    let or = |height: f32, guess: f32| if height.is_nan() { guess } else { height };
    let side = |height, opposite| or(height, or(2.0 * middle - opposite, middle));
    let (left, right) = (side(left, right), side(right, left));
    let (top, low) = (side(top, low), side(low, top));
    let corner = |height, beside: f32, above: f32| or(height, beside + (above - middle));
    [
        [corner(top_left, left, top), top, corner(top_right, right, top)],
        [left, middle, right],
        [corner(low_left, left, low), low, corner(low_right, right, low)],
    ]
}
