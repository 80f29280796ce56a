//! Cutting a triangle at the near plane. What lies behind the eye has no place in the picture.

use crate::camera::Projected;
use crate::pixels::ScreenPoint;

/// Whether a corner lies on the hidden side of the near plane, whose nearness is `nearest`.
#[inline(always)]
pub fn is_cut(corner: Projected, nearest: f32) -> bool {
    (corner.nearness > nearest) | (corner.shrink < 0.0)
}

/// The part of a triangle beyond the near plane, as none, one or two triangles (Sutherland and
/// Hodgman, 1974). Only their outlines are needed, since weights come from the whole triangle.
pub fn clip([a, b, c]: [Projected; 3], nearest: f32) -> Vec<[ScreenPoint; 3]> {
    let mut outline = Vec::new();
    for (from, to) in [(a, b), (b, c), (c, a)] {
        match (is_cut(from, nearest), is_cut(to, nearest)) {
            (false, false) => outline.push(from.point()),
            (false, true) => outline.extend([from.point(), crossing(from, to, nearest)]),
            (true, false) => outline.push(crossing(to, from, nearest)),
            (true, true) => {}
        }
    }
    (2..outline.len()).map(|last| [outline[0], outline[last - 1], outline[last]]).collect()
}

/// Where the edge from a corner that is kept to one that is cut passes through the near plane.
fn crossing(kept: Projected, cut: Projected, nearest: f32) -> ScreenPoint {
    // This is zero on the near plane, and changes evenly along an edge in the world.
    let clearance = |corner: Projected| {
        (f64::from(nearest) - f64::from(corner.nearness)) / f64::from(corner.shrink)
    };
    let share = clearance(kept) / (clearance(kept) - clearance(cut));
    let weights = [(1.0 - share) / f64::from(kept.shrink), share / f64::from(cut.shrink)];
    let mix = |axis: usize| kept.point()[axis] * weights[0] + cut.point()[axis] * weights[1];
    [0, 1].map(|axis| mix(axis) / (weights[0] + weights[1]))
}
