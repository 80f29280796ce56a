#![doc = include_str!("../README.md")]

mod canvas;
mod line;
mod rounding;
mod rows;

pub use canvas::Canvas;
pub use rounding::nearest;
use rounding::round;
pub use rows::{fill_bands, fill_rows, vectorised};

/// A colour: red, green and blue, each from 0 to 255.
pub type Rgb = [u8; 3];

/// Rounds a level to the nearest byte. Levels below 0 or above 255 stop at those ends.
#[inline]
pub fn to_byte(level: f32) -> u8 {
    // `max` also turns NaN, the result of 0 / 0, into 0.
    let not_negative = level.max(0.0);
    let clamped = not_negative.min(255.0);
    round(clamped) as u8
}

/// Rounds three levels to a colour.
#[inline]
pub fn to_rgb(levels: impl Into<[f32; 3]>) -> Rgb {
    let [red, green, blue] = levels.into();
    [to_byte(red), to_byte(green), to_byte(blue)]
}

/// The test pattern: a white diagonal on black, crossed by a red line.
pub fn check_pattern() -> Canvas {
    let mut canvas = Canvas::new(64, 64, [0, 0, 0]);
    canvas.line(0, 0, 63, 63, [255, 255, 255]);
    canvas.line(0, 32, 63, 32, [255, 0, 0]);
    canvas
}
