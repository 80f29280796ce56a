//! Step 22.

use super::kit::*;

pub const OPEN_SKY: Formula<f32, f32> = Formula {
    inputs: || vec![0.0, 1.0, 0.75, 0.2, 3.0, 1.7],
    rules: &[rule(
        "the slope is negative",
        "A horizon below the level hides nothing, so the slice keeps all of its light.",
        &[-0.5, -2.0],
    )],
    is_valid: |slope| slope >= 0.0,
    algebra: Some(
        "given slope
        open = 1 / (1 + square(slope))",
    ),
    scene: Some(|open_sky| {
        // The floor of a square tray, whose rim is 0.15 high.
        square(&|point| {
            let slices = (0..16_u8).map(|slice| {
                let (sin, cos) =
                    libm::sincosf((f32::from(slice) + 0.5) * std::f32::consts::FRAC_PI_8);
                let to_rim = |from: f32, step: f32| (step.signum() - from) / step;
                open_sky(0.15 / to_rim(point.x, cos).min(to_rim(point.y, sin)))
            });
            [gfx::to_byte(slices.sum::<f32>() / 16.0 * 255.0); 3]
        })
    }),
    mistakes: &[
        shown(
            &SKY_UNWEIGHTED,
            &[
                |slope| 1.0 - slope / (1.0 + slope * slope).sqrt(),
                |slope| 1.0 - libm::atanf(slope) / std::f32::consts::FRAC_PI_2,
            ],
        ),
        wrong(&COSINE_UNSQUARED, &[|slope| occlusion::open_sky(slope).sqrt()]),
    ],
    ..formula!(
        "lib.rs",
        "open_sky",
        "it is the squared cosine of the angle whose tangent is the slope; take a negative slope as 0",
        |slope| occlusion::open_sky(slope),
    )
};
