//! Where the pixels lie. Pixel (x, y) is the square from there to (x + 1, y + 1).

use std::ops::Range;

/// A point of the picture, in pixels from its top left corner. Products of two `f32` are exact in
/// `f64`, so no sliver is misjudged.
pub type ScreenPoint = [f64; 2];

/// The middle of a pixel.
#[inline(always)]
pub fn centre([x, y]: [usize; 2]) -> ScreenPoint {
    // The processor turns an `i32` into a float in one step, and a `usize` in several.
    [x as i32 as f64 + 0.5, y as i32 as f64 + 0.5]
}

/// The first column, or row, whose centre lies at or after `edge`.
#[inline(always)]
pub fn first_centre_from(edge: f64) -> f64 {
    (edge - 0.5).ceil()
}

/// The columns, or rows, among `within` whose centres lie from `low` up to but not at `high`.
#[inline(always)]
pub fn centres(low: f64, high: f64, within: &Range<usize>) -> Range<usize> {
    let index = |edge| {
        let (first, last) = (within.start as i32 as f64, within.end as i32 as f64);
        let centre = first_centre_from(edge);
        let centre = if centre > first { centre } else { first };
        // A whole number plus 2⁵² has that number for its low bits: see `gfx::nearest`.
        (if centre < last { centre } else { last } + 4_503_599_627_370_496.0).to_bits() as u32
            as usize
    };
    index(low)..index(high)
}

/// The columns and the rows of a picture of `size` whose centres lie in the box around some points.
#[inline(always)]
pub fn bounding_box(points: &[ScreenPoint], size: [usize; 2]) -> [Range<usize>; 2] {
    [extent(points, 0, size[0]), extent(points, 1, size[1])]
}

#[inline(always)]
fn extent(points: &[ScreenPoint], axis: usize, length: usize) -> Range<usize> {
    let (mut low, mut high) = (f64::MAX, f64::MIN);
    for point in points {
        low = if low < point[axis] { low } else { point[axis] };
        high = if high > point[axis] { high } else { point[axis] };
    }
    centres(low, high, &(0..length))
}
