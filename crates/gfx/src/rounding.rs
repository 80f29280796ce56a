//! Rounding that the processor can do for many numbers at once, which `round() as u32` is not.

/// The whole number that is nearest to a `level` from 0 to 2²³. A half goes to the even side.
#[inline]
pub(crate) fn round(level: f32) -> u32 {
    // A float past 2²³ has no bits left for a fraction, so this sum rounds, and its low bits are
    // the answer.
    (level + 8_388_608.0).to_bits() & 0x7f_ffff
}

/// The whole number in `0..=top` that is nearest to `level`, for any `top` below 2²³.
#[inline]
pub fn nearest(level: f32, top: f32) -> u32 {
    let level = if level > 0.0 { level } else { 0.0 };
    round(if level < top { level } else { top })
}
