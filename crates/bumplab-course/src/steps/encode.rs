//! The figures of step 2: the colour of each direction, and what bytes do to it.

use encode::{component, decode, encode};
use gfx::{Canvas, to_byte, to_rgb};
use nalgebra::Vector3;

use crate::diagram::{Diagram, INK, MUTED, SOLID, at, by};
use crate::lettering::with_scale;
use crate::quote::{Quote, tuple};
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[2],
    name: "encode",
    lesson: crate_file!("encode/README.md"),
    formulas: &[
        formulas!("encode/src/lib.rs": "encode", "component", "decode"),
        formulas!("encode/src/encode.wgsl": "encode", "decode"),
    ],
    make,
};

const SIZE: usize = 256;

fn make() -> Vec<Output> {
    let errors = hemisphere(round_trip_error);
    let errors =
        with_scale(&errors, &["0°", "0.25°", "0.5°"], |share| [to_byte(share * 255.0); 3]);
    vec![
        normals_on_a_bump(),
        five_colours(),
        Output::picture("02-directions.png", hemisphere(|normal| to_rgb(encode(normal)))),
        Output::picture("02-round-trip.png", errors),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let normal = Vector3::new(0.6, 0.0, 0.8);
    let decoded = stored(normal).map(|level| component(level / 255.0));
    vec![
        Quote::vector("flat-colour", stored(Vector3::z()).as_slice()),
        Quote::vector("encoded", encode(normal).as_slice()),
        Quote::vector("encoded-bytes", stored(normal).as_slice()),
        Quote::vector("decoded", decoded.as_slice()),
        Quote::number("decoded-length", decoded.norm(), 3),
        Quote::number("srgb-on-data", 255.0 * texture::srgb_to_linear(128.0 / 255.0), 0),
    ]
}

/// The bytes that store a normal.
fn stored(normal: Vector3<f32>) -> Vector3<f32> {
    encode(normal).map(to_byte).cast()
}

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
    let degrees = (*decode(stored(normal)) - normal).norm().to_degrees();
    // Sixteen greys are all that the eye tells apart in noise, and they keep the file small.
    [to_byte((degrees / 0.5 * 15.0).round() * 17.0); 3]
}

/// A bump from the side, with its normals in their own colours.
fn normals_on_a_bump() -> Output {
    let mut diagram = Diagram::new(190.0);
    let ground = |x: f32| at(x, 160.0 - 66.0 * libm::expf(-((x - 190.0) / 56.0).powi(2)));
    let outline = (0..=68).map(|k| ground(5.0 * k as f32));
    diagram.fill(&outline.chain([at(340.0, 190.0), at(0.0, 190.0)]).collect::<Vec<_>>(), SOLID);
    for x in [40.0, 80.0, 140.0, 168.0, 190.0, 212.0, 240.0, 315.0] {
        let along = (ground(x + 0.5) - ground(x - 0.5)).normalize();
        let normal = Vector3::new(along.y, 0.0, along.x);
        let tip = ground(x) + by(normal.x, -normal.z) * 44.0;
        diagram.arrow(ground(x), tip, to_rgb(encode(normal)));
    }
    diagram.label(at(40.0, 88.0), "flat:\n(0, 0, 1)", INK);
    diagram.label(at(112.0, 44.0), "leans left:\nless red", INK);
    diagram.label(at(278.0, 44.0), "leans right:\nmore red", INK);
    diagram.vector(at(16.0, 52.0), by(28.0, 0.0), "x", MUTED);
    diagram.vector(at(16.0, 52.0), by(0.0, -28.0), "z", MUTED);
    diagram.finish("02-normals.svg")
}

/// Five normals, each with its colour, laid out the way that they lean.
fn five_colours() -> Output {
    let mut diagram = Diagram::new(262.0);
    for [x, y] in [[0.0, 0.0], [0.8, 0.0], [-0.8, 0.0], [0.0, 0.8], [0.0, -0.8]] {
        let normal = Vector3::new(x, y, f32::sqrt(1.0 - x * x - y * y));
        let centre = at(170.0 + 140.0 * x, 114.0 + 105.0 * y);
        diagram.dot(centre, 20.0, to_rgb(encode(normal)));
        diagram.label(centre + by(0.0, 32.0), &tuple(normal.as_slice()), INK);
        diagram.label(centre + by(0.0, 48.0), &tuple(stored(normal).as_slice()), MUTED);
    }
    diagram.vector(at(18.0, 18.0), by(40.0, 0.0), "x", INK);
    diagram.vector(at(18.0, 18.0), by(0.0, 40.0), "y", INK);
    diagram.label(at(286.0, 22.0), "z points\nat you", INK);
    diagram.label(at(290.0, 230.0), "← normal", INK);
    diagram.label(at(288.0, 246.0), "← colour", MUTED);
    diagram.finish("02-axes.svg")
}
