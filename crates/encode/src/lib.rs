#![doc = include_str!("../README.md")]

use nalgebra::{UnitVector3, Vector3};

/// Carries each component from -1..=1 to 0..=255. Flat, (0, 0, 1), lands on light purple.
#[inline]
pub fn encode(normal: Vector3<f32>) -> Vector3<f32> {
    normal.map(|q| (q * 0.5 + 0.5) * 255.0)
}

/// Carries one channel, given as a share from 0 to 1, back to a component from -1 to 1.
#[inline]
pub fn component(share: f32) -> f32 {
    share * 2.0 - 1.0
}

/// Carries each channel back to -1..=1, and restores the length that rounding to bytes changed.
/// The exact middle of the range has no direction, and is read as flat.
#[inline]
pub fn decode(rgb: Vector3<f32>) -> UnitVector3<f32> {
    let direction = rgb.map(|c| component(c / 255.0));
    UnitVector3::try_new(direction, 0.0).unwrap_or(Vector3::z_axis())
}
