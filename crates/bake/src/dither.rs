//! Rounding to bytes without leaving terraces in a gentle curve.

/// What to add to the level of texel (x, y) before it is rounded: between −½ and ½. Each square of
/// 8 × 8 texels gets 64 evenly spaced amounts, in the order of Bayer (1973). So where the level is
/// 130.25, a quarter of them round up to 131, and their mean is right.
#[inline]
pub fn dither(x: usize, y: usize) -> f32 {
    let rank = (0..3).fold(0, |rank, bit| 4 * rank + 2 * ((x ^ y) >> bit & 1) + (y >> bit & 1));
    (rank as f32 + 0.5) / 64.0 - 0.5
}
