//! The figures of step 10: each stage of the disc, its two quirks, and the orbit.

use encode::encode;
use gfx::{Canvas, Rgb, to_byte, to_rgb};
use nalgebra::{Point2, UnitVector3, Vector2, Vector3};
use noise::{
    DEPTH, Field, ORBIT_SECONDS, STEP as SPACING, central_normal, diamond_normal, disc,
    disc_colour, disc_diffuse, disc_specular, fbm, field_normal, frequency, hash, noise, noise_at,
    orbit,
};
use texture::Grid;

use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by, leaning};
use crate::quote::Quote;
use crate::sketch::{BITANGENT, NORMAL};
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[10],
    name: "noise",
    lesson: crate_file!("noise/README.md"),
    formulas: &[
        formulas!("noise/src/lib.rs": "hash", "noise", "fbm"),
        formulas!("noise/src/field.rs": "height"),
        formulas!("noise/src/disc.rs": "central_normal", "disc_specular"),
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
        blends(),
        half_vector(),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let tilted = |degrees: f32, towards: Vector2<f32>| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        UnitVector3::new_normalize((towards.normalize() * sin).push(cos))
    };
    let specular = |degrees| disc_specular(tilted(degrees, Vector2::x()), Vector3::z_axis());
    let spoilt = |towards| libm::acosf(diamond_normal(tilted(30.0, towards)).z).to_degrees();
    vec![
        Quote::number("hash-example", hash(1.0, 0.0), 2),
        Quote::number("noise-weight", between(0.0, 1.0, 0.25), 3),
        Quote::number("noise-value", between(0.2, 0.8, 0.25), 3),
        Quote::number("fbm-value", fbm(|_| 0.5), 3),
        Quote::number("noise-step", SPACING, 4),
        Quote::number("noise-depth", DEPTH, 3),
        Quote::vector("noise-normal", central_normal(0.5, 0.55, 0.5, 0.5).as_slice()),
        Quote::number("specular-near", specular(10.0), 2),
        Quote::number("specular-far", specular(20.0), 2),
        Quote::number("diamond-axis", spoilt(Vector2::x()), 0),
        Quote::number("diamond-diagonal", spoilt(Vector2::repeat(1.0)), 0),
    ]
}

/// The noise along the top edge of a cell.
fn between(left: f32, right: f32, share: f32) -> f32 {
    noise([left, right, 0.0, 0.0], Vector2::new(share, 0.0))
}

/// Noise along a line of the grid, beside what straight blending would give.
fn blends() -> Output {
    const HASHES: [f32; 5] = [0.2, 0.8, 0.1, 0.6, 0.4];
    let mut diagram = Diagram::new(196.0);
    let place = |x: f32, value: f32| at(36.0 + 68.0 * x, 160.0 - 120.0 * value);
    diagram.vector(place(0.0, 0.0), by(284.0, 0.0), "x", MUTED);
    diagram.vector(place(0.0, 0.0), by(0.0, -134.0), "noise", MUTED);
    for value in [0.0, 0.5, 1.0] {
        diagram.label(place(-0.25, value), &value.to_string(), MUTED);
    }
    let corners = [0, 1, 2, 3, 4].map(|k| place(k as f32, HASHES[k]));
    diagram.guide(&corners, INK);
    let smooth = (0..=64).map(|k| {
        let (x, cell) = (k as f32 / 16.0, (k / 16).min(3));
        place(x, between(HASHES[cell], HASHES[cell + 1], x - cell as f32))
    });
    diagram.line(&smooth.collect::<Vec<_>>(), AMBER);
    for (k, corner) in corners.into_iter().enumerate() {
        diagram.dot(corner, 3.5, INK);
        diagram.label(place(k as f32, -0.14), &k.to_string(), MUTED);
    }
    diagram.label(at(240.0, 24.0), "dots: the corners' hashes\ndashed: straight blending", INK);
    diagram.label(at(240.0, 56.0), "solid: with the weight", AMBER);
    diagram.finish("10-blend.svg")
}

/// The directions that decide a highlight.
fn half_vector() -> Output {
    const TO_LIGHT: f32 = -70.0;
    const TILT: f32 = -15.0;
    let (mut diagram, spot) = (Diagram::new(196.0), at(196.0, 156.0));
    let along = leaning(TILT + 90.0, 76.0);
    diagram.fill(
        &[spot - along, spot + along, at(spot.x + along.x, 196.0), at(spot.x - along.x, 196.0)],
        SOLID,
    );
    diagram.vector(spot, leaning(TO_LIGHT, 124.0), "l", AMBER);
    diagram.vector(spot, leaning(0.0, 124.0), "eye", INK);
    diagram.vector(spot, leaning(TO_LIGHT / 2.0, 124.0), "half", BITANGENT);
    diagram.vector(spot, leaning(TILT, 124.0), "n", NORMAL);
    diagram.angle(spot, [TO_LIGHT / 2.0, TILT], 84.0, &format!("{}°", TILT - TO_LIGHT / 2.0));
    diagram.label(at(44.0, 134.0), "to the\nlight", AMBER);
    diagram.label(at(272.0, 60.0), "half lies midway\nbetween l and eye", BITANGENT);
    diagram.label(at(226.0, 178.0), "surface", INK);
    diagram.finish("10-highlight.svg")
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
