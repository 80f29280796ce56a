//! The sRGB curve (IEC 61966-2-1). Colour maps are stored through it; height and normal maps never are.

/// From a stored value in 0..=1 to an amount of light.
#[inline]
pub fn srgb_to_linear(stored: f32) -> f32 {
    if stored <= 0.04045 { stored / 12.92 } else { libm::powf((stored + 0.055) / 1.055, 2.4) }
}

/// From an amount of light in 0..=1 to the value that is stored.
#[inline]
pub fn linear_to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 }
}
