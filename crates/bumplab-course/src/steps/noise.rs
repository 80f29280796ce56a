//! The figures of step 10: each stage of the disc, its two quirks, and the orbit.

use encode::encode;
use gfx::{Canvas, Rgb, to_byte, to_rgb};
use nalgebra::{Point2, UnitVector3};
use noise::{
    Field, ORBIT_SECONDS, diamond_normal, disc, disc_colour, disc_diffuse, disc_specular, fbm,
    field_normal, frequency, hash, noise_at, orbit,
};
use texture::Grid;

use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[10],
    name: "noise",
    lesson: crate_file!("noise/README.md"),
    formulas: &[
        formulas!("noise/src/lib.rs": "hash", "noise", "noise_at", "fbm"),
        formulas!("noise/src/field.rs": "height"),
        formulas!("noise/src/disc.rs": "central_normal", "disc_specular", "disc_pixel"),
        formulas!("noise/src/noise.wgsl": "hash", "noise", "fbm", "central_normal", "disc_specular"),
    ],
    make,
};

/// The side of a close-up, in pixels and in cells of the first octave.
const SIZE: usize = 144;
const CELLS: usize = 3;
/// The cell at a close-up's top left, which lies inside the disc.
const FIRST_CELL: usize = 3;
const FRAMES: usize = 12;

fn make() -> Vec<Output> {
    let rock = Grid::from_fn(SIZE, SIZE, |x, y| {
        let uv = point(x, y) / f64::from(Field::SHADER.cells);
        (Field::SHADER.height(uv.x, uv.y), field_normal(Field::SHADER, uv.x, uv.y))
    });
    let stage = |name, paint: &(dyn Fn(f32, UnitVector3<f32>) -> Rgb + Sync)| {
        close_up(name, &|x, y| paint(rock.get(x, y).0, rock.get(x, y).1))
    };
    let light = orbit(0.0);
    let lit = |height, normal| {
        to_rgb(
            disc_colour(height, disc_diffuse(normal, light), disc_specular(normal, light)) * 255.0,
        )
    };
    let sine = |x: i64, y: i64| hash(x as f32, y as f32);
    let frames: Vec<Canvas> = (0..FRAMES)
        .map(|k| disc(Field::SHADER, ORBIT_SECONDS * k as f64 / FRAMES as f64, SIZE, SIZE))
        .collect();
    vec![
        close_up("hash", &|x, y| {
            let nearest = point(x, y).map(|c| c.round() as i64);
            grey(sine(nearest.x, nearest.y))
        }),
        close_up("noise", &|x, y| grey(noise_at(point(x, y), sine))),
        stage("fbm", &|height, _| grey(height)),
        stage("normals", &|_, normal| to_rgb(encode(*normal))),
        stage("diffuse", &|_, normal| grey(disc_diffuse(normal, light))),
        stage("specular", &|_, normal| grey(disc_specular(normal, light))),
        stage("true-normal", &lit),
        stage("diamond-normal", &|height, normal| lit(height, diamond_normal(normal))),
        close_up("other-gpu", &|x, y| {
            grey(fbm(|octave| noise_at(point(x, y) * f64::from(frequency(octave)), fused_hash)))
        }),
        Output::film("10-orbit.png", 4, &frames),
    ]
}

fn close_up(name: &str, paint: &(dyn Fn(usize, usize) -> Rgb + Sync)) -> Output {
    Output::picture(format!("10-{name}.png"), Canvas::from_fn(SIZE, SIZE, paint))
}

/// Where a close-up's pixel lies, in cells.
fn point(x: usize, y: usize) -> Point2<f64> {
    Point2::new(x, y).map(|c| FIRST_CELL as f64 + (c as f64 + 0.5) * CELLS as f64 / SIZE as f64)
}

fn grey(value: f32) -> Rgb {
    [to_byte(value * 255.0); 3]
}

/// The sine hash as a GPU may work it out, with one rounding fewer in the dot product.
fn fused_hash(x: i64, y: i64) -> f32 {
    let angle = libm::fmaf(y as f32, 311.7, x as f32 * 127.1);
    (libm::sinf(angle) * 43_758.547).rem_euclid(1.0)
}
