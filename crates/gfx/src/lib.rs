#![doc = include_str!("../README.md")]

mod canvas;
mod line;
mod rows;

pub use canvas::Canvas;
pub use rows::{fill_bands, fill_rows, vectorised};

/// A colour: red, green and blue, each from 0 to 255.
pub type Rgb = [u8; 3];

/// Rounds a level to the nearest byte. Levels outside 0..=255 stop at the ends, and NaN gives 0.
#[inline]
pub fn to_byte(level: f32) -> u8 {
    nearest(level, 255.0) as u8
}

/// Rounds three levels to a colour.
#[inline]
pub fn to_rgb(levels: impl Into<[f32; 3]>) -> Rgb {
    let [red, green, blue] = levels.into();
    [to_byte(red), to_byte(green), to_byte(blue)]
}

/// The whole number in `0..=top` that is nearest to `level`, for any `top` below 2²³.
#[inline]
pub fn nearest(level: f32, top: f32) -> u32 {
    let level = if level > 0.0 { level } else { 0.0 };
    let level = if level < top { level } else { top };
    // A float past 2²³ has no bits left for a fraction, so this sum rounds, and its low bits are
    // the answer. Unlike `round() as u32`, the processor can do it for a whole vector at once.
    (level + 8_388_608.0).to_bits() & 0x7f_ffff
}

/// The test pattern: a white diagonal on black, crossed by a red line.
pub fn check_pattern() -> Canvas {
    let mut canvas = Canvas::new(64, 64, [0, 0, 0]);
    canvas.line(0, 0, 63, 63, [255, 255, 255]);
    canvas.line(0, 32, 63, 32, [255, 0, 0]);
    canvas
}
