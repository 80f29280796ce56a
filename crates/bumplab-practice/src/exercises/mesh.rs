//! Step 11.

use mesh::{bitangent, transform_normal, transform_tangent};
use nalgebra::{Matrix3, Vector4};

use super::kit::*;

type V4 = Vector4<f32>;
type M3 = Matrix3<f32>;

const STRETCH: M3 = M3::new(2.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
const MIRROR: M3 = M3::new(-1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
const SKEW: M3 = M3::new(0.0, -1.0, 0.5, 3.0, 0.0, 0.0, 0.0, 0.2, 1.0);

pub const GRAM_SCHMIDT: Formula<(V3, V3), V3> = Formula {
    inputs: || normals().into_iter().map(|normal| (normal, v3(3.0, 0.0, 1.0))).collect(),
    mistakes: &[wrong(
        &NOT_SQUARED_UP,
        &[|(_, tangent)| tangent.normalize(), |(_, tangent)| tangent],
    )],
    ..formula!(
        "lib.rs",
        "gram_schmidt",
        "subtract normal × (normal · tangent) and normalise; any_perpendicular serves if nothing is left",
        |(normal, tangent)| mesh::gram_schmidt(normal, tangent),
    )
};

pub const BITANGENT: Formula<(V3, V4), V3> = Formula {
    inputs: || {
        vec![
            (V3::z(), V3::x().push(1.0)),
            (V3::z(), (-V3::x()).push(-1.0)),
            (v3(0.0, 0.6, 0.8), V4::new(0.6, 0.64, -0.48, -1.0)),
        ]
    },
    scene: Some(|bitangent| {
        ball(&|frame, uv| {
            let side = uv.x.signum();
            let tangent = frame.tangent * side;
            let frame = Frame {
                tangent,
                bitangent: bitangent((frame.normal, tangent.push(side))),
                ..frame
            };
            shade::to_world(frame, dome(v2(uv.x.abs() + 0.5, uv.y)))
        })
    }),
    mistakes: &[
        shown(&HANDEDNESS_DROPPED, &[|(normal, tangent)| normal.cross(&tangent.xyz())]),
        wrong(&GREEN_FLIPPED, &[|(normal, tangent)| -bitangent(normal, tangent)]),
    ],
    ..formula!(
        "lib.rs",
        "bitangent",
        "normal.cross(…) with the tangent's xyz(), times its handedness",
        |(normal, tangent)| mesh::bitangent(normal, tangent),
    )
};

pub const TRANSFORM_NORMAL: Formula<(M3, V3), V3> = Formula {
    inputs: || [STRETCH, MIRROR, SKEW].map(|model| (model, v3(0.6, 0.8, 0.0))).into(),
    scene: Some(|normal| {
        squashed_ball(normal, &|(model, tangent)| transform_tangent(model, tangent))
    }),
    mistakes: &[shown(&NORMAL_BY_MODEL, &[|(model, normal)| (model * normal).normalize()])],
    ..formula!(
        "transform.rs",
        "transform_normal",
        "multiply by the transpose() of the model's try_inverse(), and normalise",
        |(model, normal)| mesh::transform_normal(model, normal),
    )
};

pub const TRANSFORM_TANGENT: Formula<(M3, V4), V4> = Formula {
    inputs: || {
        [(STRETCH, 1.0), (MIRROR, 1.0), (SKEW, -1.0)]
            .map(|(model, w)| (model, V4::new(0.8, -0.6, 0.0, w)))
            .into()
    },
    scene: Some(|tangent| {
        squashed_ball(&|(model, normal)| transform_normal(model, normal), tangent)
    }),
    mistakes: &[
        shown(
            &TANGENT_BY_NORMAL_MATRIX,
            &[
                |(model, t)| transform_normal(model, t.xyz()).push(transform_tangent(model, t).w),
                |(model, t)| transform_normal(model, t.xyz()).push(t.w),
            ],
        ),
        wrong(
            &HANDEDNESS_DROPPED,
            &[
                |(model, t)| transform_tangent(model, t).xyz().push(t.w),
                |(model, t)| transform_tangent(model, t).xyz().push(1.0),
            ],
        ),
    ],
    ..formula!(
        "transform.rs",
        "transform_tangent",
        "move xyz() as a direction and normalise it; push() w, negated if the determinant() is negative",
        |(model, tangent)| mesh::transform_tangent(model, tangent),
    )
};

/// A ball squashed to half its height, whose texture runs diagonally.
fn squashed_ball(normal: Version<(M3, V3), V3>, tangent: Version<(M3, V4), V4>) -> gfx::Canvas {
    let model = M3::from_diagonal(&v3(1.0, 0.5, 0.3));
    square(&|point| {
        let Some((frame, uv)) = on_ball(v2(point.x / 0.97, point.y / 0.55)) else {
            return BACKDROP;
        };
        let diagonal = (frame.tangent + frame.bitangent).normalize().push(1.0);
        let (normal, tangent) = (normal((model, frame.normal)), tangent((model, diagonal)));
        let frame = shade::tangent_frame(normal, tangent.xyz(), tangent.w);
        lit(shade::mapped_normal(frame, dome(v2(uv.x + uv.y, uv.y - uv.x) * 0.6)))
    })
}
