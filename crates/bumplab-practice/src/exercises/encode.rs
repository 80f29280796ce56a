//! Step 2.

use encode::{decode, encode};
use gfx::to_rgb;
use texture::{linear_to_srgb, srgb_to_linear};

use super::kit::*;

pub const ENCODE: Formula<V3, V3> = Formula {
    inputs: normals,
    scene: Some(|encode| square(&|point| to_rgb(encode(dome(point * 1.5))))),
    mistakes: &[
        shown(
            &NO_REMAP,
            &[
                |n| n * 255.0,
                |n| n,
                |n| n.map(|q| q * 0.5 + 0.5),
                |n| n.map(|q| q.max(0.0) * 255.0),
            ],
        ),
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
        wrong(&GREEN_FLIPPED, &[|n| encode(flip_green(n))]),
        wrong(&RED_FLIPPED, &[|n| encode(flip_red(n))]),
        wrong(&TRUNCATED, &[|n| encode(n).map(f32::floor)]),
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
            V3::repeat(128.0),
            V3::repeat(127.5),
        ]
    },
    scene: Some(|decode| square(&|point| lit(decode(encode(blurred_ridges(point)))))),
    mistakes: &[
        shown(
            &NOT_NORMALISED,
            &[unshifted, |rgb| Some(unshifted(rgb)).filter(|v| v.norm() > 0.0).unwrap_or(V3::z())],
        ),
        wrong(&DIVIDES_BY_ZERO, &[|rgb| unshifted(rgb).normalize()]),
        wrong(&NO_REMAP, &[|rgb| rgb.normalize()]),
        wrong(&GREEN_FLIPPED, &[|rgb| flip_green(*decode(rgb))]),
        wrong(&RED_FLIPPED, &[|rgb| flip_red(*decode(rgb))]),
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
