//! The lowest and the highest height of a map.

use rayon::prelude::*;
use texture::Grid;

/// The range of no heights at all, which any height widens.
const EMPTY: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

/// The lowest and the highest of some heights. Holes do not count, so where there are only holes
/// the first number is above the second.
pub fn range(heights: &[f32]) -> [f32; 2] {
    const LANES: usize = 16;
    let widen = |[low, high]: [f32; 2], [a, b]: [f32; 2]| {
        [if a < low { a } else { low }, if b > high { b } else { high }]
    };
    let parts = heights.par_chunks(1 << 16).map(|part| {
        // Separate extremes for each lane let the processor compare a whole vector at once.
        let [mut lows, mut highs] = EMPTY.map(|start| [start; LANES]);
        let (groups, rest) = part.as_chunks::<LANES>();
        for group in groups {
            for lane in 0..LANES {
                [lows[lane], highs[lane]] = widen([lows[lane], highs[lane]], [group[lane]; 2]);
            }
        }
        let lanes = lows.into_iter().zip(highs).map(<[f32; 2]>::from);
        lanes.chain(rest.iter().map(|&height| [height; 2])).fold(EMPTY, widen)
    });
    parts.reduce(|| EMPTY, widen)
}

/// Stretches heights to run from 0 to 1, and tells how far apart their ends were. Level ground
/// ends up at a half, and holes stay holes.
pub fn stretch(heights: &mut Grid<f32>) -> f32 {
    let [low, high] = range(heights.texels());
    // Anything less is rounding.
    let span = if high - low > 1e-5 { high - low } else { 0.0 };
    let (scale, floor) = if span > 0.0 { (1.0 / span, 0.0) } else { (0.0, 0.5) };
    let width = heights.width();
    gfx::fill_rows(
        heights.texels_mut(),
        width,
        #[inline(always)]
        |_, row| row.iter_mut().for_each(|height| *height = (*height - low) * scale + floor),
    );
    span
}
