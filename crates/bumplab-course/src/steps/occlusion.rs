//! The figures of step 22: the sky that a brick wall hides from itself.

use std::fmt::Write;

use gfx::{Canvas, to_byte, to_rgb};
use nalgebra::Vector3;
use occlusion::{curvature, curvature_grey, fast, open_sky};
use texture::{Grid, Wrap, linear_to_srgb, srgb_to_linear};

use crate::bricks;
use crate::diagram::{AMBER, Diagram, INK, MUTED, PANEL, SOLID, at, by};
use crate::quote::Quote;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[22],
    name: "occlusion",
    lesson: crate_file!("occlusion/README.md"),
    formulas: &[
        formulas!("occlusion/src/lib.rs": "open_sky", "horizon", "occlusion"),
        formulas!("occlusion/src/curvature.rs": "mean_curvature", "curvature_grey"),
    ],
    make,
};

const SIZE: usize = 224;
/// In texels.
const DEPTH: f32 = 9.0;
const TILING: [Wrap; 2] = [Wrap::Repeat; 2];

fn make() -> Vec<Output> {
    let (heights, colours) = (bricks::height(SIZE), bricks::colour(SIZE));
    let open = fast::occlusion(&heights, DEPTH, TILING);
    let bends = curvature(&heights, DEPTH, TILING, 2);
    let grey = |name, value: &(dyn Fn(usize, usize) -> f32 + Sync)| {
        Output::picture(name, Canvas::from_fn(SIZE, SIZE, |x, y| [to_byte(255.0 * value(x, y)); 3]))
    };
    let cloudy = |name, share: &(dyn Fn(usize, usize) -> f32 + Sync)| {
        let dimmed =
            |byte: u8, share| linear_to_srgb(srgb_to_linear(f32::from(byte) / 255.0) * share);
        let pixel = |x, y| Vector3::from(colours.get(x, y).map(|byte| dimmed(byte, share(x, y))));
        Output::picture(name, Canvas::from_fn(SIZE, SIZE, |x, y| to_rgb(pixel(x, y) * 255.0)))
    };
    vec![
        grey("22-heights.png", &|x, y| heights.get(x, y)),
        grey("22-occlusion.png", &|x, y| open.get(x, y)),
        cloudy("22-without.png", &|_, _| 1.0),
        cloudy("22-with.png", &|x, y| open.get(x, y)),
        horizons(),
        Output::text("22-groove.md", grooves()),
        grey("22-curvature.png", &|x, y| curvature_grey(bends.get(x, y), 8.0)),
    ]
}

pub fn quotes() -> Vec<Quote> {
    vec![
        Quote::number("open-slice", open_sky(0.75), 3),
        Quote::number("open-mean", (4.0 * open_sky(0.75) + 12.0) / 16.0, 3),
        Quote::number("ball-grey", curvature_grey(0.25, 8.0), 3),
        Quote::number("unweighted-loss", 100.0 * libm::sinf(libm::atanf(0.2)), 0),
        Quote::number("weighted-loss", 100.0 * (1.0 - open_sky(0.2)), 0),
    ]
}

/// A section through some ground, with the horizon to each side of a point in a hollow.
fn horizons() -> Output {
    const GROUND: [f32; 17] = [
        62.0, 74.0, 58.0, 36.0, 30.0, 40.0, 34.0, 8.0, 0.0, 2.0, 6.0, 16.0, 34.0, 60.0, 64.0, 56.0,
        50.0,
    ];
    let mut diagram = Diagram::new(200.0);
    let point = |stop: usize| at(10.0 + 20.0 * stop as f32, 166.0 - GROUND[stop]);
    let here = point(8);
    let slope = |&stop: &usize| GROUND[stop] / (point(stop).x - here.x).abs();
    let [left, right] = [(0..8, -1.0), (9..17, 1.0)].map(|(stops, side)| {
        let steepest = stops.map(|stop| slope(&stop)).fold(0.0, f32::max);
        (here + by(side * 160.0, -160.0 * steepest), libm::atanf(steepest).to_degrees())
    });
    diagram.fill(&[here, left.0, at(10.0, 10.0), at(330.0, 10.0), right.0], PANEL);
    let ground = (0..GROUND.len()).map(point).chain([at(330.0, 192.0), at(10.0, 192.0)]);
    diagram.fill(&ground.collect::<Vec<_>>(), SOLID);
    diagram.line(&[left.0, here, right.0], AMBER);
    diagram.guide(&[here, at(330.0, here.y)], MUTED);
    diagram.angle(here, [90.0 - right.1, 90.0], 112.0, "a");
    (0..GROUND.len()).for_each(|stop| diagram.dot(point(stop), 2.5, INK));
    diagram.dot(here, 5.0, AMBER);
    diagram.label(here + by(0.0, 15.0), "here", INK);
    diagram.label(at(170.0, 60.0), "open sky", INK);
    diagram.label(left.0 + by(56.0, 18.0), "horizon", AMBER);
    diagram.label(right.0 + by(-46.0, 4.0), "horizon", AMBER);
    diagram.finish("22-horizon.svg")
}

/// The bottom of a V-groove, by its horizons and by its closed form.
fn grooves() -> String {
    let groove = Grid::from_fn(32, 1, |x, _| x.abs_diff(16) as f32);
    let mut table = "| Walls | 16 horizons | Exact |\n|--:|--:|--:|\n".to_owned();
    for degrees in [15.0_f32, 45.0, 60.0] {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        let open = fast::occlusion(&groove, sin / cos, TILING).get(16, 0);
        let _ = writeln!(table, "| {degrees}° | {open:.4} | {cos:.4} |");
    }
    table
}
