//! Step 23.

use roughness::{Surface, distribution, reflectance};

use super::kit::*;

pub const DISTRIBUTION: Formula<(f32, f32), f32> = Formula {
    inputs: || vec![(1.0, 0.5), (1.0, 0.25), (0.8, 0.5), (0.95, 0.2), (0.3, 0.7), (0.6, 0.9)],
    rules: &[rule(
        "the cosine is negative",
        "No facet faces into the surface, so the density there is 0.",
        &[(-0.5, 0.5), (-0.9, 0.3)],
    )],
    is_valid: |(cosine, alpha)| cosine > 0.0 && cosine <= 1.0 && alpha > 0.0 && alpha <= 1.0,
    algebra: Some(
        "given cosine alpha
        bell = square(cosine) * (square(alpha) - 1) + 1
        density = square(alpha) / (3.14159265 * square(bell))",
    ),
    mistakes: &[wrong(
        &WRONG_POWER_OF_ALPHA,
        &[
            |(cosine, alpha)| distribution(cosine, alpha.sqrt()),
            |(cosine, alpha)| distribution(cosine, alpha * alpha),
        ],
    )],
    ..formula!(
        "lib.rs",
        "distribution",
        "it is alpha² over π (cosine² (alpha² - 1) + 1)², and 0 unless the cosine is positive",
        |(cosine, alpha)| roughness::distribution(cosine, alpha),
    )
};

pub const ROUGHENED: Formula<(f32, f32), f32> = Formula {
    inputs: || vec![(0.5, 0.0), (0.0, 0.0625), (0.3, 0.08), (0.7, 0.2), (0.15, 0.01)],
    rules: &[rule(
        "the sum is above 1",
        "Nothing is rougher than 1, so the result stops there.",
        &[(0.9, 0.6), (0.2, 3.0)],
    )],
    is_valid: |(roughness, spread)| roughness >= 0.0 && spread >= 0.0 && roughness + spread <= 1.0,
    algebra: Some(
        "given roughness spread
        rougher = sqrt(sqrt(square(square(roughness)) + spread))",
    ),
    scene: Some(|roughened| {
        // A dome that is covered in bumps too small to see.
        let roughness = roughened((0.25, 0.08));
        let surface = Surface { colour: v3(0.9, 0.7, 0.3), roughness, metallic: 0.7 };
        square(&|point| {
            let (normal, to_light) = (dome(point.add_scalar(1.0) / 2.0), v3(-0.48, 0.6, 0.64));
            let light =
                reflectance(surface, normal, to_light, V3::z()) * normal.dot(&to_light).max(0.0);
            gfx::to_rgb((light * 1.5).map(texture::linear_to_srgb) * 255.0)
        })
    }),
    mistakes: &[
        shown(&LOST_BUMPS_IGNORED, &[|(roughness, _)| roughness]),
        wrong(
            &SPREAD_MISPLACED,
            &[
                |(roughness, spread)| roughness + spread,
                |(roughness, spread)| (roughness * roughness + spread).sqrt(),
            ],
        ),
    ],
    ..formula!(
        "toksvig.rs",
        "roughened",
        "add the spread to the fourth power of the roughness, stop at 1, and take the fourth root",
        |(roughness, spread)| roughness::roughened(roughness, spread),
    )
};
