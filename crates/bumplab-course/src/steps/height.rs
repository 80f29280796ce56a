//! The figures of step 9: the wall's normals, a guess from a photo, terraces, and the kernels' errors.

use std::f32::consts::TAU;

use encode::encode;
use gfx::{Canvas, to_byte, to_rgb};
use height::{HeightField, Kernel, Photo, luminance, normal_from_slope, normals, smooth_terraces};
use nalgebra::{UnitVector3, Vector2, Vector3};
use texture::{Grid, Wrap};

use crate::bricks;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[9],
    name: "height",
    lesson: crate_file!("height/README.md"),
    formulas: &[
        formulas!("height/src/slope.rs": "gradient", "normal_from_slope"),
        formulas!("height/src/lib.rs": "slope_at", "normals"),
        formulas!("height/src/photo.rs": "luminance", "remove_lighting"),
        formulas!("height/src/terraces.rs": "ease_terrace"),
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

fn make() -> Vec<Output> {
    let wall = bricks::height(2 * SIZE);
    let normals = normals(&wall, 0.02 * wall.width() as f32, [Wrap::Repeat; 2]);
    let photo = lamplit_wall();
    let guess = Photo::new(photo.map(|rgb| luminance(rgb.map(|c| c / 255.0))), [Wrap::Clamp; 2]);
    let grey = |height: f32| [to_byte(height * 255.0); 3];
    let figure = |name, pixel: &(dyn Fn(usize, usize) -> gfx::Rgb + Sync)| {
        Output::picture(name, Canvas::from_fn(SIZE, SIZE, pixel))
    };
    vec![
        figure("09-heights.png", &|x, y| grey(wall.get(x, y))),
        figure("09-normals.png", &|x, y| to_rgb(encode(normals.get(x, y)))),
        figure("09-photo.png", &|x, y| to_rgb(photo.get(x, y))),
        figure("09-guess.png", &|x, y| grey(guess.height(x, y))),
        Output::picture("09-terraces.png", lit_hill(false)),
        Output::picture("09-smoothed.png", lit_hill(true)),
        Output::text("09-kernels.md", kernel_table()),
    ]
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
    let heights = if smoothed { smooth_terraces(&stored, [Wrap::Clamp; 2], LEVEL) } else { stored };
    let normals = normals(&heights, DEEP, [Wrap::Clamp; 2]);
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
            let field =
                HeightField { kernel, level, ..HeightField::new(heights, DEEP, [Wrap::Clamp; 2]) };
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
