//! The figures of step 18: bricks laid on a dome, rightly and wrongly.

use std::fmt::Write;

use blend::{averaged, reoriented};
use gfx::Canvas;
use nalgebra::{UnitVector3, Vector2, Vector3};
use texture::Wrap;

use crate::bricks;
use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by, leaning};
use crate::quote::Quote;
use crate::sketch::NORMAL;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[18],
    name: "blend",
    lesson: crate_file!("blend/README.md"),
    formulas: &[formulas!("blend/src/lib.rs": "reoriented", "averaged")],
    make,
};

const SIZE: usize = 224;
const TILE: usize = SIZE / 2;
/// From the top left.
const TO_LIGHT: Vector3<f32> = Vector3::new(-0.6, 0.6, 0.55);

type Blend = fn(Vector3<f32>, Vector3<f32>) -> Vector3<f32>;

fn make() -> Vec<Output> {
    let wall = height::normals(&bricks::height(TILE), 1.6, [Wrap::Repeat; 2]);
    let lit = |name, blend: Blend| {
        let picture = Canvas::from_fn(SIZE, SIZE, |x, y| {
            let normal = blend(dome(x, y), wall.get(x % TILE, y % TILE));
            light::lit(UnitVector3::new_normalize(normal), TO_LIGHT)
        });
        Output::picture(name, picture)
    };
    vec![
        lit("18-base.png", |base, _| base),
        lit("18-detail.png", |_, detail| detail),
        lit("18-reoriented.png", reoriented),
        lit("18-averaged.png", averaged),
        Output::text("18-tilts.md", tilts()),
        turn(),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let blended = reoriented(Vector3::new(0.6, 0.0, 0.8), Vector3::new(0.0, 0.6, 0.8));
    vec![Quote::vector("reoriented", blended.as_slice())]
}

/// The normal that leans so many degrees to the right.
fn tilted(degrees: f32) -> Vector3<f32> {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vector3::new(sin, 0.0, cos)
}

/// How many degrees a normal leans to the right.
fn tilt(normal: Vector3<f32>) -> f32 {
    libm::atan2f(normal.x, normal.z).to_degrees()
}

/// A detail's normal on flat ground, and turned with its base.
fn turn() -> Output {
    let mut diagram = Diagram::new(204.0);
    for (foot, base, [ground, normal]) in
        [(at(66.0, 140.0), 0.0, ["z", "detail"]), (at(206.0, 140.0), 40.0, ["base", "result"])]
    {
        let (along, below) = (leaning(base + 90.0, 46.0), leaning(base, -12.0));
        diagram
            .fill(&[foot - along, foot + along, foot + along + below, foot - along + below], SOLID);
        let result = tilt(reoriented(tilted(base), tilted(20.0)));
        diagram.vector(foot, leaning(base, 104.0), ground, NORMAL);
        diagram.arrow(foot, foot + leaning(result, 104.0), AMBER);
        diagram.label(foot + leaning(result, 104.0) + by(16.0, -10.0), normal, AMBER);
        diagram.angle(foot, [base, result], 70.0, &format!("{:.0}°", result - base));
    }
    diagram.guide(&[at(206.0, 140.0), at(206.0, 36.0)], MUTED);
    diagram.label(at(206.0, 26.0), "z", MUTED);
    diagram.angle(at(206.0, 140.0), [0.0, 40.0], 44.0, "40°");
    diagram.label(at(72.0, 192.0), "on a flat base", INK);
    diagram.label(at(236.0, 192.0), "on a leaning base", INK);
    diagram.finish("18-turn.svg")
}

/// The cap of a sphere, which meets the plane at 58°.
fn dome(x: usize, y: usize) -> Vector3<f32> {
    let from_middle = |pixel: usize| ((pixel as f32 + 0.5) / SIZE as f32 * 2.0 - 1.0) * 0.95;
    let lean = Vector2::new(from_middle(x), -from_middle(y));
    if lean.norm() < 0.85 { lean.push((1.0 - lean.norm_squared()).sqrt()) } else { Vector3::z() }
}

/// The tilt of each blend, for a base and a detail that lean the same way.
fn tilts() -> String {
    let mut table = "| Base | Detail | Reoriented | Averaged |\n|---|---|---|---|\n".to_owned();
    for (base, detail) in [(40.0, 0.0), (0.0, 20.0), (40.0, 20.0)] {
        let [turned, mixed] =
            [reoriented as Blend, averaged].map(|blend| tilt(blend(tilted(base), tilted(detail))));
        let _ = writeln!(table, "| {base}° | {detail}° | {turned:.0}° | {mixed:.0}° |");
    }
    table
}
