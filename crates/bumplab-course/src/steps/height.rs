//! The figures of step 9: the wall's normals, a guess from a photo, terraces, and the kernels' errors.

use std::f32::consts::TAU;

use encode::encode;
use gfx::{Canvas, to_byte, to_rgb};
use height::{
    HeightField, Kernel, Scales, contrast, gradient, luminance, normal_from_slope, normals,
    photo_heights, smooth_terraces, texel_scale,
};
use nalgebra::{UnitVector3, Vector2, Vector3};
use texture::{Grid, Wrap, mip_chain, resize};

use crate::bricks;
use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by};
use crate::quote::{Quote, decimal};
use crate::sketch::NORMAL;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[9],
    name: "height",
    lesson: crate_file!("height/README.md"),
    formulas: &[
        formulas!("height/src/slope.rs": "gradient", "normal_from_slope"),
        formulas!("height/src/lib.rs": "slope_at", "normals"),
        formulas!("height/src/height.wgsl": "gradient", "normal_from_slope"),
    ],
    make,
};

/// The side of each figure. The wall is made twice as large, and a quarter of it is shown.
const SIZE: usize = 160;
/// One level of an 8-bit map.
const LEVEL: f32 = 1.0 / 255.0;
/// The depth in texels of a map 4096 texels wide, at 2%.
const DEEP: f32 = 81.92;
/// The depth in texels that the guess from a photo is lit at.
const GUESS_DEPTH: f32 = 0.015 * 2.0 * SIZE as f32;
const FREE: [Wrap; 2] = [Wrap::Clamp; 2];

/// The lesson's example: three heights from left to right, and their depth in texels.
const RAMP: [f32; 3] = [0.4, 0.5, 0.6];
const RAMP_DEPTH: f32 = 5.0;

fn make() -> Vec<Output> {
    let wall = bricks::height(2 * SIZE);
    let normals = normals(&wall, 0.02 * wall.width() as f32, [Wrap::Repeat; 2]);
    let photo = lamplit_wall();
    let brightness = photo.map(|rgb| luminance(rgb.map(|c| c / 255.0)));
    let guess = photo_heights(&brightness, texel_scale([2 * SIZE; 2]), FREE, Scales::default());
    let levels: Vec<_> =
        mip_chain(brightness, FREE).iter().map(|level| resize(level, [SIZE; 2], FREE)).collect();
    let scale = |k: usize, x, y| 0.5 + 2.0 * contrast(levels[k].get(x, y), levels[k + 1].get(x, y));
    let grey = |height: f32| [to_byte(height * 255.0); 3];
    let figure = |name, pixel: &(dyn Fn(usize, usize) -> gfx::Rgb + Sync)| {
        Output::picture(name, Canvas::from_fn(SIZE, SIZE, pixel))
    };
    vec![
        figure("09-heights.png", &|x, y| grey(wall.get(x, y))),
        figure("09-normals.png", &|x, y| to_rgb(encode(normals.get(x, y)))),
        figure("09-photo.png", &|x, y| to_rgb(photo.get(x, y))),
        figure("09-fine.png", &|x, y| grey(scale(0, x, y))),
        figure("09-middle.png", &|x, y| grey(scale(2, x, y))),
        figure("09-coarse.png", &|x, y| grey(scale(4, x, y))),
        Output::picture("09-guess.png", lit(&guess, GUESS_DEPTH)),
        Output::picture("09-sunk.png", lit(&guess, -GUESS_DEPTH)),
        Output::picture("09-terraces.png", lit_hill(false)),
        Output::picture("09-smoothed.png", lit_hill(true)),
        Output::text("09-kernels.md", kernel_table()),
        ramp(),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let slope = ramp_gradient() * RAMP_DEPTH;
    vec![
        Quote::vector("ramp-gradient", ramp_gradient().as_slice()),
        Quote::vector("ramp-slope", slope.as_slice()),
        Quote::vector("ramp-normal", normal_from_slope(slope).as_slice()),
        Quote::number("photo-contrast", contrast(0.5, 0.3), 2),
        Quote::number("terrace-tilt", libm::atanf(DEEP * LEVEL / 2.0).to_degrees(), 0),
    ]
}

fn ramp_gradient() -> Vector2<f32> {
    gradient([RAMP; 3], Kernel::Central.weights())
}

/// The example's three texels from the side, to scale.
fn ramp() -> Output {
    const TEXEL: f32 = 56.0;
    let mut diagram = Diagram::new(250.0);
    let top = |k: usize| at(90.0 + TEXEL * k as f32, 210.0 - RAMP[k] * RAMP_DEPTH * TEXEL);
    for (k, name) in ["left", "middle", "right"].into_iter().enumerate() {
        diagram.block(top(k) - by(27.0, 0.0), by(54.0, 210.0 - top(k).y), SOLID);
        diagram.label(at(top(k).x, 222.0), &format!("{name}\nh = {}", RAMP[k]), INK);
    }
    diagram.line(&[top(0), top(2)], AMBER);
    diagram.guide(&[top(0), at(top(2).x, top(0).y), top(2)], AMBER);
    diagram.label(at(top(1).x, top(0).y + 13.0), "2 texels along", AMBER);
    let (rise, slope) = (RAMP[2] - RAMP[0], ramp_gradient() * RAMP_DEPTH);
    let text = format!(
        "up by\n{} × {RAMP_DEPTH} =\n{} texel",
        decimal(rise, 2),
        decimal(rise * RAMP_DEPTH, 2)
    );
    diagram.label(at(270.0, 54.0), &text, AMBER);
    let normal = normal_from_slope(slope);
    diagram.vector(top(1), by(normal.x, -normal.z) * 52.0, "m", NORMAL);
    diagram.label(at(284.0, 140.0), &format!("slope = {}", decimal(slope.x, 2)), INK);
    diagram.vector(at(20.0, 210.0), by(290.0, 0.0), "x", MUTED);
    diagram.vector(at(20.0, 210.0), by(0.0, -170.0), "z", MUTED);
    diagram.finish("09-slope.svg")
}

/// The wall's colours under a lamp that stands to the left.
fn lamplit_wall() -> Grid<[f32; 3]> {
    let colours = bricks::colour(2 * SIZE);
    Grid::from_fn(SIZE, SIZE, |x, y| {
        let lamp = 1.25 - 0.9 * x as f32 / SIZE as f32;
        colours.get(x, y).map(|channel| f32::from(channel) * lamp)
    })
}

fn rounded(heights: &Grid<f32>) -> Grid<f32> {
    heights.map(|height| f32::from(to_byte(height * 255.0)) * LEVEL)
}

/// From the middle of a figure to texel (x, y), with y up.
fn offset(x: usize, y: usize) -> Vector2<f32> {
    let middle = (SIZE - 1) as f32 / 2.0;
    Vector2::new(x as f32 - middle, middle - y as f32)
}

/// A hill only 16 levels high, as a small part of a large 8-bit map would hold, under a low light.
fn lit_hill(smoothed: bool) -> Canvas {
    let hill = |x, y| 16.0 * LEVEL * libm::expf(-offset(x, y).norm_squared() / 2500.0);
    let stored = rounded(&Grid::from_fn(SIZE, SIZE, hill));
    let heights = if smoothed { smooth_terraces(&stored, FREE, LEVEL) } else { stored };
    lit(&heights, DEEP)
}

fn lit(heights: &Grid<f32>, depth: f32) -> Canvas {
    let normals = normals(heights, depth, FREE);
    let to_light = Vector3::new(-0.6, 0.4, 0.6);
    Canvas::from_fn(SIZE, SIZE, |x, y| {
        light::lit(UnitVector3::new_unchecked(normals.get(x, y)), to_light)
    })
}

/// Each kernel's mean error on rings of ripples, whose slope is known and takes every direction.
fn kernel_table() -> String {
    const WAVELENGTH: f32 = 12.0;
    let turn = TAU / WAVELENGTH;
    // The steepest slope is 1, which is 45°.
    let ripple = |x, y| 0.5 + libm::cosf(turn * offset(x, y).norm()) / turn / DEEP;
    let slope_at = |at: Vector2<f32>| -at.normalize() * libm::sinf(turn * at.norm());
    let exact = Grid::from_fn(SIZE, SIZE, ripple);
    let stored = rounded(&exact);

    let mut table = String::from(
        "| Kernel | Exact heights | 8-bit heights | 8-bit, smoothed | Compass direction |\n\
         |---|--:|--:|--:|--:|\n",
    );
    for kernel in [Kernel::Central, Kernel::Sobel, Kernel::Scharr] {
        let error = |heights, level, arrow: fn(Vector2<f32>) -> Vector3<f32>| {
            let field = HeightField { kernel, level, ..HeightField::new(heights, DEEP, FREE) };
            let slopes = field.map_slopes(|slope| slope);
            let inner = (1..SIZE - 1).flat_map(|y| (1..SIZE - 1).map(move |x| (x, y)));
            let angles = inner.map(|(x, y)| {
                let (ours, truth) = (arrow(slopes.get(x, y)), arrow(slope_at(offset(x, y))));
                // A compass line has no ends: on a crest the two slopes may point opposite ways.
                f64::from(libm::atan2f(ours.cross(&truth).norm(), ours.dot(&truth).abs()))
            });
            (angles.sum::<f64>() / (SIZE - 2).pow(2) as f64).to_degrees()
        };
        table += &format!(
            "| {kernel:?} | {:.2}° | {:.2}° | {:.2}° | {:.2}° |\n",
            error(&exact, None, normal_from_slope),
            error(&stored, None, normal_from_slope),
            error(&stored, Some(LEVEL), normal_from_slope),
            error(&exact, None, |slope| slope.push(0.0)),
        );
    }
    table
}
