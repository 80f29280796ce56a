//! Angles between directions.

use std::f32::consts::PI;

use nalgebra::Vector3;

/// How far apart two tangents point. Unlike an arc cosine, this stays exact for tiny angles.
pub fn degrees_between(a: Vector3<f32>, b: Vector3<f32>) -> f32 {
    libm::atan2f(a.cross(&b).norm(), a.dot(&b)).to_degrees()
}

/// Formula 4.4.46 of Abramowitz and Stegun: as exact as an `f32`, and unlike a call into a
/// library it runs on eight corners at once.
#[inline(always)]
pub fn arc_cosine(cosine: f32) -> f32 {
    const SERIES: [f32; 7] = [
        0.006_670_09,
        -0.017_088_126,
        0.030_891_88,
        -0.050_174_303,
        0.088_978_99,
        -0.214_598_8,
        PI / 2.0,
    ];
    let x = cosine.abs().min(1.0);
    let angle = (1.0 - x).sqrt() * SERIES.iter().fold(-0.001_262_491_1, |sum, term| sum * x + term);
    if cosine < 0.0 { PI - angle } else { angle }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_arc_cosine_is_within_two_roundings_of_the_true_one() {
        for step in -10_000..=10_000 {
            let cosine = step as f32 / 10_000.0;
            let exact = libm::acos(cosine.into());
            assert!((f64::from(super::arc_cosine(cosine)) - exact).abs() <= exact * 2.4e-7);
        }
    }
}
