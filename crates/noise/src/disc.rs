//! From heights to the lit disc of PNGine's sample.

use std::f64::consts::TAU;

use gfx::{Rgb, to_rgb};
use nalgebra::{UnitVector3, Vector2, Vector3};

use crate::field::Field;

/// How far to each side of a point the heights for its normal are taken, as a share of the
/// picture's width.
pub const STEP: f32 = 0.005;
/// The distance from height 0 to height 1, as a share of the picture's width.
pub const DEPTH: f32 = 0.1;
/// The time in which the light goes round once.
pub const ORBIT_SECONDS: f64 = 2.0 * TAU;

/// How far the field moves in a second, across and down.
pub(crate) const DRIFT: Vector2<f64> = Vector2::new(0.02, 0.01);
/// The disc's radius, as a share of half the picture's height.
const RADIUS: f32 = 0.8;
pub(crate) const BACKGROUND: Rgb = [26, 26, 38];

/// Pixel (x, y) of PNGine's picture at `time` seconds, worked out on its own as a shader does.
/// [`disc`](fn@crate::disc) draws the whole picture faster.
pub fn disc_pixel(field: Field, time: f64, [width, height]: [usize; 2], [x, y]: [usize; 2]) -> Rgb {
    let (across, down) = (centre(x, width), centre(y, height));
    if !on_disc(from_middle(across) * (width as f32 / height as f32), from_middle(down)) {
        return BACKGROUND;
    }
    let point = Vector2::new(across, down).cast() + DRIFT * time;
    let normal = field_normal(field, point.x, point.y);
    to_rgb(lit_rock(field.height(point.x, point.y), normal, orbit(time)))
}

/// The normal of a field at one point.
pub fn field_normal(field: Field, x: f64, y: f64) -> UnitVector3<f32> {
    let step = f64::from(STEP);
    let (left, right) = (field.height(x - step, y), field.height(x + step, y));
    let (above, below) = (field.height(x, y - step), field.height(x, y + step));
    central_normal(left, right, above, below)
}

/// The normal from the heights one [`STEP`] to each side. Its y points down the picture.
#[inline]
pub fn central_normal(left: f32, right: f32, above: f32, below: f32) -> UnitVector3<f32> {
    UnitVector3::new_normalize(Vector3::new(left - right, above - below, 2.0 * STEP / DEPTH))
}

/// PNGine's quirk: it replaces z by 1 − |x| − |y|, where a unit normal has √(1 − x² − y²).
/// Every slope gets steeper, and the diagonal ones most.
#[inline]
pub fn diamond_normal(normal: UnitVector3<f32>) -> UnitVector3<f32> {
    let (x, y) = (normal.x, normal.y);
    UnitVector3::new_normalize(Vector3::new(x, y, 1.0 - x.abs() - y.abs()))
}

/// Points at the light, which circles above the disc.
pub fn orbit(time: f64) -> UnitVector3<f32> {
    let (sin, cos) = libm::sincos(TAU * time / ORBIT_SECONDS);
    UnitVector3::new_normalize(Vector3::new(0.5 * cos, 0.5 * sin, 1.0).cast())
}

/// Lambert's cosine.
#[inline]
pub fn disc_diffuse(normal: UnitVector3<f32>, to_light: UnitVector3<f32>) -> f32 {
    normal.dot(&to_light).max(0.0)
}

/// Blinn's highlight, for an eye straight above: brightest where the normal lies halfway between
/// the light and the eye.
#[inline]
pub fn disc_specular(normal: UnitVector3<f32>, to_light: UnitVector3<f32>) -> f32 {
    let half_vector = (*to_light + Vector3::z()).normalize();
    // Below a half the power is far too faint to see, and processors are slow with tiny numbers.
    let cosine = normal.dot(&half_vector).max(0.5);
    // Squaring six times gives the 64th power.
    (0..6).fold(cosine, |power, _| power * power)
}

/// Brown rock that is paler where it is high, with a warm highlight. Channels run from 0 to 1.
#[inline]
pub fn disc_colour(height: f32, diffuse: f32, specular: f32) -> Vector3<f32> {
    let rock = Vector3::new(0.4, 0.3, 0.2).add_scalar(0.2 * height);
    rock * (0.1 + 0.8 * diffuse) + Vector3::new(1.0, 0.9, 0.8) * (0.5 * specular)
}

/// The colour of a point on the disc, in levels from 0 to 255.
#[inline(always)]
pub(crate) fn lit_rock(
    height: f32,
    normal: UnitVector3<f32>,
    to_light: UnitVector3<f32>,
) -> Vector3<f32> {
    let normal = diamond_normal(normal);
    disc_colour(height, disc_diffuse(normal, to_light), disc_specular(normal, to_light)) * 255.0
}

/// The centre of a pixel, as a share of the picture's width or height.
#[inline]
pub(crate) fn centre(pixel: usize, pixels: usize) -> f32 {
    (pixel as f32 + 0.5) / pixels as f32
}

/// Carries a share of the picture from 0..=1 to -1..=1.
#[inline]
pub(crate) fn from_middle(coordinate: f32) -> f32 {
    (coordinate - 0.5) * 2.0
}

/// Whether the disc covers a point, measured from the picture's middle in halves of its height.
#[inline]
pub(crate) fn on_disc(x: f32, y: f32) -> bool {
    Vector2::new(x, y).norm() <= RADIUS
}
