//! Which samples a triangle covers, found row by row from where its edges cross the row.
//!
//! A row starts at the first centre from its left edge, and stops before the first centre from its
//! right one. That is the top-left rule of [`covers`](crate::covers), with no test for each sample.

use std::ops::Range;

use crate::pixels::{ScreenPoint, centre, centres};

/// Calls `fill(y, columns)` for each of the `rows` that the triangle crosses.
#[inline(always)]
pub fn scan(
    [a, b, c]: [ScreenPoint; 3],
    rows: &Range<usize>,
    width: usize,
    mut fill: impl FnMut(usize, Range<usize>),
) {
    let sorted = |p: ScreenPoint, q: ScreenPoint| if p[1] <= q[1] { (p, q) } else { (q, p) };
    let (a, b) = sorted(a, b);
    let (b, bottom) = sorted(b, c);
    let (top, middle) = sorted(a, b);
    // An edge is always followed downwards, so both of its triangles find the very same crossings.
    let edge = |from: ScreenPoint, to: ScreenPoint| (from, (to[0] - from[0]) / (to[1] - from[1]));
    let (long, upper, lower) = (edge(top, bottom), edge(top, middle), edge(middle, bottom));
    for y in centres(top[1], bottom[1], rows) {
        let [_, centre] = centre([0, y]);
        let crossing = |(from, slope): (ScreenPoint, f64)| from[0] + (centre - from[1]) * slope;
        let (upper, lower) = (crossing(upper), crossing(lower));
        let (one, other) = (crossing(long), if centre < middle[1] { upper } else { lower });
        let (left, right) = if one < other { (one, other) } else { (other, one) };
        fill(y, centres(left, right, &(0..width)));
    }
}
