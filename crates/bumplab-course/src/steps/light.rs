//! The figures of steps 5 and 6.

use genmap::{SIZE, normal_at};
use light::{AMBIENT, BASE_COLOUR, LIGHT, brightness, bumped, flat};
use nalgebra::Vector3;

use crate::diagram::{AMBER, Diagram, INK, SOLID, at, by, leaning};
use crate::quote::{Quote, decimal};
use crate::sketch::NORMAL;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[5, 6],
    name: "light",
    lesson: crate_file!("light/README.md"),
    formulas: &[
        formulas!("light/src/lib.rs": "brightness", "lit", "flat", "bumped"),
        formulas!("light/src/light.wgsl": "brightness", "lit"),
    ],
    make: || {
        let from_above = Vector3::new(LIGHT.x, -LIGHT.y, LIGHT.z);
        vec![
            Output::picture("flat.png", flat(LIGHT)),
            Output::picture("bumped.png", bumped(LIGHT)),
            Output::picture("06-from-above.png", bumped(from_above)),
            beams(),
        ]
    },
};

pub fn quotes() -> Vec<Quote> {
    let mean = |picture| sweep::mean_level(&picture, 0..SIZE, 0..SIZE) as f32;
    vec![
        Quote::number("ambient", AMBIENT, 3),
        Quote::vector("base-colour", BASE_COLOUR.as_slice()),
        Quote::vector("to-light", LIGHT.as_slice()),
        Quote::number("light-length", LIGHT.norm(), 2),
        Quote::vector("unit-light", LIGHT.normalize().as_slice()),
        Quote::number("plane-diffuse", LIGHT.normalize().z, 3),
        Quote::number("plane-brightness", brightness(Vector3::z_axis(), LIGHT), 3),
        Quote::vector("plane-colour", &flat(LIGHT).get(0, 0).map(f32::from)),
        Quote::number("far-side-brightness", brightness(normal_at(16, 8), LIGHT), 3),
        Quote::number("darkening", 100.0 * (1.0 - mean(bumped(LIGHT)) / mean(flat(LIGHT))), 0),
    ]
}

/// One beam of light, falling straight and at a slant.
fn beams() -> Output {
    let mut diagram = Diagram::new(196.0);
    diagram.block(at(0.0, 140.0), by(340.0, 12.0), SOLID);
    for (spot, degrees) in [(at(62.0, 140.0), 0.0), (at(200.0, 140.0), 60.0)] {
        let to_light = leaning(degrees, 1.0);
        let (cosine, aside) = (-to_light.y, by(-to_light.y, to_light.x) * 24.0);
        let [left, right] = [-1.0, 1.0].map(|side| spot + by(side * 24.0 / cosine, 0.0));
        let source = spot + to_light * 124.0;
        diagram.fill(&[left, source - aside, source + aside, right], [78, 64, 36]);
        diagram.block(left, right - left + by(0.0, 4.0), AMBER);
        diagram.vector(spot, to_light * 92.0, "l", AMBER);
        diagram.arrow(spot, spot + by(0.0, -62.0), NORMAL);
        diagram.label(spot + by(-11.0, -56.0), "n", NORMAL);
        let text = format!("θ = {degrees}°\nn · l = {}", decimal(cosine, 2));
        diagram.label(spot + by(0.0, 26.0), &text, INK);
    }
    diagram.angle(at(200.0, 140.0), [0.0, 60.0], 30.0, "θ");
    diagram.label(at(160.0, 26.0), "beams of\nequal width", AMBER);
    diagram.finish("05-cosine.svg")
}
