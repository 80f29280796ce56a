//! Step 1.

use gfx::{Canvas, Rgb};
use nalgebra::UnitVector3;

use super::kit::*;

const WHITE: Rgb = [255; 3];

/// The result is `None` beyond the canvas, so that its size is checked too.
pub const CHECK_PATTERN: Formula<(usize, usize), Option<Rgb>> = Formula {
    inputs: || (0..64 * 64).map(|i| (i % 64, i / 64)).collect(),
    rules: &[rule(
        "the pixel lies beyond the edge",
        "The canvas is 64 pixels wide and 64 high, so its last column and its last row have \
            the number 63.",
        &[(64, 0), (0, 64)],
    )],
    result_names: &["red", "green", "blue"],
    algebra: Some(
        "given x y
        black = (0, 0, 0)
        white = (255, 255, 255)
        red = (255, 0, 0)
        diagonal = if(x == y, white, black)
        colour = if(y == 32, red, diagonal)",
    ),
    scene: Some(|pixel| Canvas::from_fn(64, 64, |x, y| pixel((x, y)).unwrap_or_default())),
    mistakes: &[
        wrong(&LINE_ORDER, &[|(x, y)| if x == y { Some(WHITE) } else { pixel(x, y) }]),
        wrong(&OTHER_DIAGONAL, &[|(x, y)| pixel(63_usize.wrapping_sub(x), y)]),
    ],
    ..formula!(
        "lib.rs",
        "check_pattern",
        "on a black 64 × 64 Canvas, a white line from (0, 0) to (63, 63), then a red one along row 32",
        |(x, y)| {
            let canvas = gfx::check_pattern();
            (x < canvas.width() && y < canvas.height()).then(|| canvas.get(x, y))
        },
    )
};

pub const TO_BYTE: Formula<f32, u8> = Formula {
    inputs: || vec![0.0, 64.2, 127.5, 200.7, 0.8, 3.4, 99.55, 254.9, 255.0],
    rules: &[
        rule(
            "the level is above 255",
            "Levels that are too high stop at 255.",
            &[255.7, 256.0, 300.0],
        ),
        rule("the level is below 0", "Levels that are too low stop at 0.", &[-0.7, -20.0]),
        rule(
            "the level is NaN",
            "NaN gives 0. A cast with `as u8` does that by itself, but `min` and `max` turn NaN \
            into their other argument.",
            &[f32::NAN],
        ),
    ],
    algebra: Some(
        "given level
        byte = clamp(round(level), 0, 255)",
    ),
    scene: Some(|to_byte| {
        square(&|point| {
            let brightness =
                light::brightness(UnitVector3::new_unchecked(dome(point * 1.5)), TO_LIGHT);
            (light::BASE_COLOUR * brightness * 1.45).map(to_byte).into()
        })
    }),
    mistakes: &[
        shown(
            &WRAPPED,
            &[
                |level| level as i32 as u8,
                |level| level.round() as i32 as u8,
                |level| level as u32 as u8,
                |level| level.round() as u32 as u8,
            ],
        ),
        wrong(&TRUNCATED, &[|level| level as u8]),
    ],
    ..formula!(
        "lib.rs",
        "to_byte",
        "round the level, keep it within 0..=255, and cast it; NaN gives 0",
        |level| gfx::to_byte(level)
    )
};

fn pixel(x: usize, y: usize) -> Option<Rgb> {
    (x < 64 && y < 64).then(|| gfx::check_pattern().get(x, y))
}
