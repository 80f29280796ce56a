//! The heights beyond the edge of a map.

use texture::{Grid, Wrap};

/// The height of texel (x, y), which may lie outside the map. Past a [`Wrap::Clamp`] edge the
/// slope carries on. Further out than the map is long, there are holes.
pub fn height_at(heights: &Grid<f32>, wrap: [Wrap; 2], [x, y]: [isize; 2]) -> f32 {
    let (width, height) = (heights.width(), heights.height());
    along_line(y, height, wrap[1], |y| along_line(x, width, wrap[0], |x| heights.get(x, y)))
}

/// The height at any place along a row or a column of `size` texels.
fn along_line(place: isize, size: usize, wrap: Wrap, height: impl Fn(usize) -> f32) -> f32 {
    let inside = 0..size as isize;
    if inside.contains(&place) {
        return height(place as usize);
    }
    let index = wrap.index(place, size);
    // As far inside the border as `place` is outside it.
    let inner = 2 * index as isize - place;
    match wrap {
        Wrap::Repeat | Wrap::Mirror => height(index),
        Wrap::Clamp if inside.contains(&inner) => {
            extrapolate(height(index), height(inner as usize))
        }
        Wrap::Clamp => f32::NAN,
    }
}

/// Beyond a border the ground climbs as much again as it did from `inner` up to the border.
/// Repeating the border's own height would halve the slope there.
#[inline]
pub(crate) fn extrapolate(border: f32, inner: f32) -> f32 {
    border + (border - inner)
}
