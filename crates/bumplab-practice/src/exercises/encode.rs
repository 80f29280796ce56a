//! Step 2.

use encode::{decode, encode};
use gfx::to_rgb;
use texture::{linear_to_srgb, srgb_to_linear};

use super::kit::*;

pub const ENCODE: Formula<V3, V3> = Formula {
    inputs: normals,
    algebra: Some(
        "given normal:3
        colour = (normal * 0.5 + 0.5) * 255",
    ),
    scene: Some(|encode| square(&|point| to_rgb(encode(dome(point * 1.5))))),
    mistakes: &[
        shown(&NO_REMAP, &[|n| n * 255.0, |n| n.map(|q| q.max(0.0) * 255.0)]),
        shown(&CHANNELS_SWAPPED, &[|n| encode(n.zyx()), |n| encode(n.xzy()), |n| encode(n.yxz())]),
        shown(
            &SRGB_ON_DATA,
            &[
                |n| curved(encode(n), linear_to_srgb),
                |n| curved(encode(n), srgb_to_linear),
                |n| curved(encode(n), |c| libm::powf(c, 1.0 / 2.2)),
                |n| curved(encode(n), |c| libm::powf(c, 2.2)),
            ],
        ),
        reworded(
            wrong(&GREEN_FLIPPED, &[|n| encode(flip_green(n))]),
            "Your green is high where y is low. Both conventions for green exist, but `encode` \
            takes no side: it treats y just as it treats x and z.",
        ),
        reworded(
            wrong(&RED_FLIPPED, &[|n| encode(flip_red(n))]),
            "Your red is high where x is low. Treat x just as you treat y and z.",
        ),
        reworded(
            wrong(&TRUNCATED, &[|n| encode(n).map(f32::floor)]),
            "Your levels have lost their fractions. `encode` gives real numbers, so neither round \
            nor cast them: the canvas does that later.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "encode",
        "halve each component, add a half and multiply by 255, with no rounding: normal.map(|q| …)",
        |normal| encode::encode(normal),
    )
};

pub const DECODE: Formula<V3, V3> = Formula {
    inputs: || {
        vec![
            v3(128.0, 128.0, 255.0),
            v3(204.0, 102.0, 230.0),
            v3(90.0, 150.0, 180.0),
            v3(30.0, 200.0, 140.0),
            v3(250.0, 60.0, 100.0),
        ]
    },
    rules: &[
        rule(
            "the colour is the exact middle of the range",
            "That colour decodes to (0, 0, 0), which has no direction. Read it as flat, (0, 0, 1).",
            &[v3(127.5, 127.5, 127.5)],
        ),
        rule(
            "the colour is near the middle of the range",
            "The vector is short there, but it has a direction. Only a length of exactly 0 is read \
            as flat.",
            &[v3(128.0, 128.0, 128.0)],
        ),
    ],
    algebra: Some(
        "given rgb:3
        normal = normalize(rgb / 255 * 2 - 1)",
    ),
    scene: Some(|decode| square(&|point| lit(decode(encode(blurred_ridges(point)))))),
    mistakes: &[
        shown(
            &NOT_NORMALISED,
            &[unshifted, |rgb| Some(unshifted(rgb)).filter(|v| v.norm() > 0.0).unwrap_or(V3::z())],
        ),
        wrong(&DIVIDES_BY_ZERO, &[|rgb| unshifted(rgb).normalize()]),
        reworded(
            wrong(&NO_REMAP, &[|rgb| rgb.normalize()]),
            "Your vector points the same way as the colour itself, so no component is ever \
            negative. Subtract before you normalise: c / 255 × 2 - 1.",
        ),
        reworded(
            wrong(&GREEN_FLIPPED, &[|rgb| flip_green(*decode(rgb))]),
            "Your y is high where green is low. Both conventions for green exist, but `decode` \
            takes no side: it treats green just as it treats red and blue.",
        ),
        reworded(
            wrong(&RED_FLIPPED, &[|rgb| flip_red(*decode(rgb))]),
            "Your x is high where red is low. Treat red just as you treat green and blue.",
        ),
        wrong(
            &CHANNELS_SWAPPED,
            &[|rgb| *decode(rgb.zyx()), |rgb| *decode(rgb.xzy()), |rgb| *decode(rgb.yxz())],
        ),
        wrong(
            &SRGB_ON_DATA,
            &[
                |rgb| *decode(curved(rgb, srgb_to_linear)),
                |rgb| *decode(curved(rgb, linear_to_srgb)),
                |rgb| *decode(curved(rgb, |c| libm::powf(c, 2.2))),
                |rgb| *decode(curved(rgb, |c| libm::powf(c, 1.0 / 2.2))),
            ],
        ),
    ],
    ..formula!(
        "lib.rs",
        "decode",
        "take the component of each channel / 255, then UnitVector3::new_normalize; give Vector3::z_axis() if the norm() is 0",
        |rgb| *encode::decode(rgb),
    )
};

fn curved(rgb: V3, curve: fn(f32) -> f32) -> V3 {
    rgb.map(|level| curve(level / 255.0) * 255.0)
}

fn unshifted(rgb: V3) -> V3 {
    rgb.map(|level| level / 127.5 - 1.0)
}
