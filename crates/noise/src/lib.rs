#![doc = include_str!("../README.md")]

mod disc;
pub mod fast;
mod field;
mod sine;

pub use disc::{
    DEPTH, ORBIT_SECONDS, STEP, central_normal, diamond_normal, disc_colour, disc_diffuse,
    disc_pixel, disc_specular, field_normal, orbit,
};
pub use fast::{Lattices, disc};
pub use field::{Field, Hash};

use nalgebra::{Point2, Vector2};

use crate::sine::sine;

/// The number of layers of noise in a height.
pub const OCTAVES: usize = 5;

/// The shader writer's hash: a number in 0..1 that looks random, from the low digits of a sine.
#[inline]
pub fn hash(x: f32, y: f32) -> f32 {
    let wave = sine(x * 127.1 + y * 311.7) * 43_758.547;
    wave - wave.floor()
}

/// A number in 0..1 that looks random. Nothing is rounded, so every processor gives the same one,
/// and a point far from the origin is as good as any.
#[inline]
pub fn integer_hash(x: u32, y: u32, seed: u32) -> f32 {
    let bits = scramble(x ^ scramble(y ^ scramble(seed)));
    (bits >> 8) as f32 / 16_777_216.0
}

/// Lets each bit change all the others. The constants are those of Chris Wellons's `lowbias32`.
#[inline]
fn scramble(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// Value noise: a blend of the hashes at a cell's corners, `[top left, top right, bottom left,
/// bottom right]`. `within` runs from 0 to 1 across the cell.
#[inline(always)]
pub fn noise(corners: [f32; 4], within: Vector2<f32>) -> f32 {
    // This weight is level at 0 and at 1, so neighbouring cells meet with no crease.
    let weight = within.map(|t| t * t * (3.0 - 2.0 * t));
    let top = mix(corners[0], corners[1], weight.x);
    let bottom = mix(corners[2], corners[3], weight.x);
    mix(top, bottom, weight.y)
}

/// The noise at a point of a lattice of unit cells, whose corners hold `corner(column, row)`.
pub fn noise_at(point: Point2<f64>, corner: impl Fn(i64, i64) -> f32) -> f32 {
    let cell = point.map(f64::floor);
    let within: Vector2<f32> = (point - cell).cast();
    let (x, y) = (cell.x as i64, cell.y as i64);
    noise([corner(x, y), corner(x + 1, y), corner(x, y + 1), corner(x + 1, y + 1)], within)
}

/// Fractional Brownian motion: layers of noise, each half as tall as the one before.
/// `layer(octave)` is the noise whose cells are [`frequency`] times smaller.
#[inline(always)]
pub fn fbm(layer: impl Fn(usize) -> f32) -> f32 {
    let (mut height, mut amplitude) = (0.0, 0.5);
    for octave in 0..OCTAVES {
        height += amplitude * layer(octave);
        amplitude *= 0.5;
    }
    height
}

/// How many cells of an octave span one cell of the first: 1, 2, 4, 8, 16.
#[inline]
pub fn frequency(octave: usize) -> u32 {
    1 << octave
}

#[inline]
fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
