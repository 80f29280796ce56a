//! The figures of step 17: the wall's heights, recovered from its normal map in three ways.

use std::fmt::Write;

use encode::{decode, encode};
use gfx::{Canvas, to_byte, to_rgb};
use integrate::{curl, divergence, heights, slope};
use nalgebra::Vector3;
use texture::{Green, Grid, Wrap};

use crate::bricks;
use crate::diagram::{AMBER, Diagram, INK, MUTED, at, by};
use crate::lettering::with_scale;
use crate::quote::{Quote, decimal};
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[17],
    name: "integrate",
    lesson: crate_file!("integrate/README.md"),
    formulas: &[
        formulas!("integrate/src/slopes.rs": "slope", "divergence"),
        formulas!("integrate/src/lib.rs": "relax", "relaxed_heights"),
        formulas!("integrate/src/curl.rs": "curl"),
    ],
    make,
};

const SIZE: usize = 192;
const DEPTH: f32 = 4.0;
const TILING: [Wrap; 2] = [Wrap::Repeat; 2];

fn make() -> Vec<Output> {
    let wall = bricks::height(SIZE);
    // Five bits a channel, which is about what texture compression leaves.
    let compress = |normal| to_rgb(encode(normal).map(|level| (level / 8.0).round() * 8.0));
    let stored = height::normals(&wall, DEPTH, TILING).map(compress);
    let read = |green: Green| stored.map(|rgb| green.orient(*decode(Vector3::from(rgb).cast())));
    let (right, wrong) = (read(Green::Up), read(Green::Down));
    let found = [
        ("Least squares", "17-heights.png", heights(&right, TILING)),
        ("Adding up each row", "17-summed.png", summed(&right)),
        ("Least squares, wrong green", "17-wrong-green.png", heights(&wrong, TILING)),
    ];
    let mut table = "| Method | Correlation with the wall's true heights |\n|---|---|\n".to_owned();
    let mut outputs = vec![
        Output::picture(
            "17-normals.png",
            Canvas::from_pixels(SIZE, SIZE, stored.texels().to_vec()),
        ),
        Output::picture("17-curl-right.png", gaps(&right)),
        two_loops(),
        Output::picture("17-curl-wrong.png", gaps(&wrong)),
    ];
    for (method, name, heights) in found {
        let _ = writeln!(table, "| {method} | {:.3} |", correlation(&heights, &wall));
        outputs.push(Output::picture(name, greys(|x, y| 0.66 + heights.get(x, y) / DEPTH * 0.9)));
    }
    outputs.push(Output::text("17-correlation.md", table));
    outputs
}

pub fn quotes() -> Vec<Quote> {
    let hollow = divergence(-0.5, 0.5, 0.0, 0.0);
    // The first texel that a sweep reaches still has all its neighbours at 1.
    let mut ground = Grid::from_fn(3, 3, |_, _| 1.0);
    integrate::relax(&mut ground, &Grid::from_fn(3, 3, |_, _| hollow), TILING);
    vec![
        Quote::vector("slopes", slope(Vector3::new(-0.6, 0.0, 0.8)).as_slice()),
        Quote::number("divergence", hollow, 3),
        Quote::number("relaxed", ground.get(0, 0), 3),
    ]
}

/// The climbs round one square, with green read rightly and wrongly.
fn two_loops() -> Output {
    let mut diagram = Diagram::new(190.0);
    for (corner, name, sign) in
        [(at(54.0, 56.0), "right green", 1.0), (at(226.0, 56.0), "wrong green", -1.0)]
    {
        let (across, down) = (by(56.0, 0.0), by(0.0, 56.0));
        let [top, right, bottom, left] = [1.0, 2.0 * sign, 2.0, sign];
        for (from, step, letter, climb, aside, colour) in [
            (corner, across, "p", top, by(0.0, -13.0), AMBER),
            (corner + across, down, "q", right, by(28.0, 0.0), AMBER),
            (corner + down, across, "p", bottom, by(0.0, 14.0), INK),
            (corner, down, "q", left, by(-28.0, 0.0), INK),
        ] {
            diagram.arrow(from + step * 0.05, from + step * 0.95, colour);
            let text = format!("{letter} = {}", decimal(climb, 0));
            diagram.label(from + step / 2.0 + aside, &text, colour);
        }
        diagram.label(corner + by(28.0, -38.0), name, MUTED);
        let [one, other, gap] = [top + right, left + bottom, curl(top, right, bottom, left)]
            .map(|climb| decimal(climb, 0));
        let text = format!("climbs of {one} and {other}\ncurl = {gap}");
        diagram.label(corner + by(28.0, 98.0), &text, INK);
    }
    diagram.finish("17-loop.svg")
}

/// Thirty-two greys are enough for the eye, and keep the file small.
fn greys(value: impl Fn(usize, usize) -> f32 + Sync) -> Canvas {
    Canvas::from_fn(SIZE, SIZE, |x, y| [to_byte((value(x, y) * 32.0).round() * 8.0); 3])
}

/// The obvious way: walk down the first column, and from there along each row.
fn summed(normals: &Grid<Vector3<f32>>) -> Grid<f32> {
    let between = |a: Vector3<f32>, b| (slope(a) + slope(b)) / 2.0;
    let mut heights = vec![0.0; SIZE * SIZE];
    for at in 1..SIZE * SIZE {
        let (from, axis) = if at % SIZE == 0 { (at - SIZE, 1) } else { (at - 1, 0) };
        heights[at] = heights[from] + between(normals.texels()[from], normals.texels()[at])[axis];
    }
    let mean = heights.iter().sum::<f32>() / heights.len() as f32;
    Grid::new(SIZE, SIZE, heights).map(|height| height - mean)
}

/// How far the loop round each corner between four texels is from closing. White is half a texel.
fn gaps(normals: &Grid<Vector3<f32>>) -> Canvas {
    let picture = greys(|x, y| {
        let corner = |(right, down)| slope(normals.get((x + right) % SIZE, (y + down) % SIZE));
        let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)].map(corner);
        2.0 * curl((a + b).x / 2.0, (b + d).y / 2.0, (c + d).x / 2.0, (a + c).y / 2.0).abs()
    });
    with_scale(&picture, &["0", "0.25", "0.5"], |share| [to_byte(share * 255.0); 3])
}

fn correlation(first: &Grid<f32>, second: &Grid<f32>) -> f64 {
    let centred = |grid: &Grid<f32>| -> Vec<f64> {
        let values = grid.texels().iter().map(|&value| f64::from(value));
        let mean = values.clone().sum::<f64>() / values.len() as f64;
        values.map(|value| value - mean).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred(first), centred(second));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
