//! Fitting light of any brightness onto a screen.

use nalgebra::Vector3;
use texture::lerp;

use crate::DIELECTRIC;

/// Khronos's PBR Neutral tone mapper, from linear light to linear light below 1. Ordinary colours
/// only lose the white that a dielectric mirrors, so a material shows its own colour. Brighter ones
/// keep their hue, and fade towards white.
#[inline(always)]
pub fn neutral_tone(light: Vector3<f32>) -> Vector3<f32> {
    let (knee, fading) = (0.8 - DIELECTRIC, 0.15);
    let darkest = light.x.min(light.y).min(light.z).min(2.0 * DIELECTRIC);
    let light = light - Vector3::repeat(darkest - darkest * darkest * (0.25 / DIELECTRIC));
    // Up to the knee, the peak stays as it is.
    let peak = light.x.max(light.y).max(light.z).max(knee);
    let new_peak = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    let saturation = 1.0 / (fading * (peak - new_peak) + 1.0);
    lerp(Vector3::repeat(new_peak), light * (new_peak / peak), saturation)
}
