//! The figures of step 2: the colour of each direction, and what bytes do to it.

use encode::{decode, encode};
use gfx::{Canvas, to_byte, to_rgb};
use nalgebra::Vector3;

use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[2],
    name: "encode",
    lesson: crate_file!("encode/README.md"),
    formulas: &[
        formulas!("encode/src/lib.rs": "encode", "component", "decode"),
        formulas!("encode/src/encode.wgsl": "encode", "decode"),
    ],
    make: || {
        vec![
            Output::picture("02-directions.png", hemisphere(|normal| to_rgb(encode(normal)))),
            Output::picture("02-round-trip.png", hemisphere(round_trip_error)),
        ]
    },
};

const SIZE: usize = 256;

/// Paints each direction that faces the viewer, with x to the right and y down the picture.
fn hemisphere(paint: impl Fn(Vector3<f32>) -> gfx::Rgb + Sync) -> Canvas {
    Canvas::from_fn(SIZE, SIZE, |x, y| {
        let [x, y] = [x, y].map(|pixel| ((pixel as f32 + 0.5) / SIZE as f32 * 2.0 - 1.0) * 1.06);
        let z2 = 1.0 - x * x - y * y;
        if z2 > 0.0 { paint(Vector3::new(x, y, z2.sqrt())) } else { crate::BACKDROP }
    })
}

/// How far a normal lands from where it began after a trip through bytes. White is half a degree.
fn round_trip_error(normal: Vector3<f32>) -> gfx::Rgb {
    let stored = encode(normal).map(to_byte);
    let degrees = (*decode(stored.cast()) - normal).norm().to_degrees();
    // Sixteen greys are all that the eye tells apart in noise, and they keep the file small.
    [to_byte((degrees / 0.5 * 15.0).round() * 17.0); 3]
}
