//! The figures of step 3.

use genmap::{CELL, SIZE, normal_at, normal_map};

use crate::diagram::{Diagram, INK, MUTED, SOLID, at, by, leaning};
use crate::quote::{Quote, decimal, tuple};
use crate::sketch::NORMAL;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[3],
    name: "genmap",
    lesson: crate_file!("genmap/README.md"),
    formulas: &[
        formulas!("genmap/src/lib.rs": "normal_at", "normal_map"),
        formulas!("genmap/src/genmap.wgsl": "normal_at"),
    ],
    make: || vec![Output::picture("normalmap.png", normal_map()), section()],
};

/// The pixel of the lesson's example.
const X: usize = 24;
const Y: usize = 16;

pub fn quotes() -> Vec<Quote> {
    vec![
        Quote::number("map-size", SIZE as f32, 0),
        Quote::number("cell-size", CELL as f32, 0),
        Quote::vector("dome-normal", normal_at(X, Y).as_slice()),
        Quote::vector("dome-colour", &normal_map().get(X, Y).map(f32::from)),
    ]
}

/// A cut through one dome, with the normal of the example.
fn section() -> Output {
    const RADIUS: f32 = 92.0;
    let (mut diagram, centre) = (Diagram::new(244.0), at(170.0, 186.0));
    let dome: Vec<_> = (-18..=18).map(|k| centre + leaning(5.0 * k as f32, RADIUS)).collect();
    diagram.fill(&dome, SOLID);
    diagram.line(&[at(20.0, centre.y), at(320.0, centre.y)], MUTED);
    diagram.vector(centre, by(0.0, -130.0), "z", MUTED);
    for pixel in [0, CELL / 2, X, CELL] {
        let across = pixel as f32 / CELL as f32 * 2.0 - 1.0;
        let tick = centre + by(across * RADIUS, 0.0);
        diagram.line(&[tick, tick + by(0.0, 6.0)], MUTED);
        diagram.label(tick + by(0.0, 18.0), &format!("{}\n{pixel}", decimal(across, 2)), INK);
    }
    diagram.label(at(34.0, 204.0), "cx\npixel x", MUTED);
    let normal = normal_at(X, Y);
    let step = by(normal.x, -normal.z) * RADIUS;
    diagram.guide(&[centre + by(step.x, 0.0), centre + step], MUTED);
    diagram.arrow(centre, centre + step, INK);
    diagram.arrow(centre + step, centre + step * 2.0, NORMAL);
    diagram.label(at(284.0, 76.0), &format!("normal\n{}", tuple(normal.as_slice())), INK);
    diagram.label(at(128.0, 160.0), "radius 1", INK);
    diagram.finish("03-dome.svg")
}
