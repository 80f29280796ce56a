//! Steps 5 and 6.

use light::{AMBIENT, BASE_COLOUR, LIGHT};

use super::kit::*;

pub const BRIGHTNESS: Formula<(V3, V3), f32> = Formula {
    inputs: || {
        let lights = [LIGHT, v3(0.6, -1.0, 2.5), V3::z(), v3(-0.3, 0.0, 0.9)];
        lights
            .into_iter()
            .flat_map(|to_light| normals().into_iter().map(move |normal| (normal, to_light)))
            .collect()
    },
    rules: &[rule(
        "the surface faces away from the light",
        "The cosine is negative there, and counts as 0, which leaves AMBIENT.",
        &[
            (v3(0.6, 0.0, 0.8), v3(-2.0, 1.0, 0.5)),
            (v3(0.8, -0.48, 0.36), v3(-2.0, 1.0, 0.5)),
            (v3(0.0, 0.0, 1.0), v3(1.0, 0.0, -0.1)),
        ],
    )],
    algebra: Some(
        "given normal:3 to_light:3 AMBIENT
        cosine = dot(normal, normalize(to_light))
        brightness = AMBIENT + (1 - AMBIENT) * max(cosine, 0)",
    ),
    constants: || vec![AMBIENT],
    scene: Some(|brightness| {
        square(&|point| gfx::to_rgb(BASE_COLOUR * brightness((dome(point * 1.5), TO_LIGHT * 1.9))))
    }),
    mistakes: &[
        shown(
            &LIGHT_NOT_NORMALISED,
            &[
                |(n, l)| on_ambient(n.dot(&l).max(0.0)),
                |(n, l)| on_ambient(n.dot(&l).clamp(0.0, 1.0)),
            ],
        ),
        shown(
            &NO_CLAMP,
            &[|(n, l)| on_ambient(cosine(n, l)), |(n, l)| on_ambient(cosine(n, l)).max(0.0)],
        ),
        wrong(&LIT_FROM_BEHIND, &[|(n, l)| on_ambient(cosine(n, l).abs())]),
        wrong(
            &AMBIENT_ON_TOP,
            &[
                |(n, l)| AMBIENT + cosine(n, l).max(0.0),
                |(n, l)| (AMBIENT + cosine(n, l).max(0.0)).min(1.0),
            ],
        ),
        wrong(&AMBIENT_AS_MINIMUM, &[|(n, l)| cosine(n, l).max(AMBIENT)]),
        reworded(
            wrong(&GREEN_FLIPPED, &[|(n, l)| on_ambient(cosine(flip_green(n), l).max(0.0))]),
            "The y of the normal, or that of the light, has the wrong sign. Both come in the same \
            axes, so use them as they are.",
        ),
        reworded(
            wrong(&RED_FLIPPED, &[|(n, l)| on_ambient(cosine(flip_red(n), l).max(0.0))]),
            "The x of the normal, or that of the light, has the wrong sign. Both come in the same \
            axes, so use them as they are.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "brightness",
        "AMBIENT, plus the rest times the cosine: normal.dot(&…) with the light's direction, never below 0",
        |(normal, to_light)| light::brightness(nalgebra::Unit::new_unchecked(normal), to_light),
    )
};

fn cosine(normal: V3, to_light: V3) -> f32 {
    normal.dot(&to_light.normalize())
}

fn on_ambient(direct: f32) -> f32 {
    AMBIENT + (1.0 - AMBIENT) * direct
}
