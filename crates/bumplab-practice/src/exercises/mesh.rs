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
    inputs: || {
        let tangents = [v3(3.0, 0.0, 1.0), v3(-0.3, 0.5, -0.2)];
        tangents
            .into_iter()
            .flat_map(|tangent| normals().into_iter().map(move |normal| (normal, tangent)))
            .collect()
    },
    rules: &[Rule {
        also_right: Some(|(normal, _), across| {
            (across.norm() - 1.0).abs() < 1e-3 && across.dot(&normal).abs() < 1e-3
        }),
        ..rule(
            "nothing is left of the tangent",
            "It is zero, or runs along the normal so nearly that only rounding is left. Give any \
                unit vector at right angles to the normal, such as `any_perpendicular(normal)`.",
            &[
                (v3(0.0, 0.0, 1.0), v3(0.0, 0.0, 2.0)),
                (v3(1.0, 0.0, 0.0), v3(1.0, 0.0, 0.0)),
                (v3(0.0, 0.6, 0.8), v3(0.0, 0.0, 0.0)),
                // Rounding leaves a little of these two, which points anywhere.
                (v3(-0.36, 0.48, 0.8), v3(-0.252, 0.336, 0.56)),
                (v3(0.6, 0.64, -0.48), v3(0.78, 0.832, -0.624)),
            ],
        )
    }],
    algebra: Some(
        "given normal:3 tangent:3
        across = normalize(tangent - normal * dot(normal, tangent))",
    ),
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
            (v3(0.0, 0.6, 0.8), V4::new(0.6, 0.64, -0.48, 1.0)),
            (v3(-0.36, 0.48, 0.8), V4::new(0.8, 0.6, 0.0, 1.0)),
        ]
    },
    rules: &[rule(
        "the tangent's w is -1",
        "The texture is mirrored there, and the bitangent is the opposite of N × T.",
        &[
            (v3(0.0, 0.0, 1.0), V4::new(-1.0, 0.0, 0.0, -1.0)),
            (v3(0.0, 0.6, 0.8), V4::new(0.6, 0.64, -0.48, -1.0)),
        ],
    )],
    algebra: Some(
        "given normal:3 tangent:4
        bitangent = cross(normal, tangent.xyz) * tangent.w",
    ),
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
        reworded(
            shown(&HANDEDNESS_DROPPED, &[|(normal, tangent)| normal.cross(&tangent.xyz())]),
            "You give N × T whatever the tangent's w is. w is -1 where the texture is mirrored, so \
            multiply by it.",
        ),
        reworded(
            wrong(&GREEN_FLIPPED, &[|(normal, tangent)| -bitangent(normal, tangent)]),
            "Your bitangent points the opposite way. Either the cross product is T × N, which is \
            the opposite of N × T, or there is a minus sign too many.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "bitangent",
        "normal.cross(…) with the tangent's xyz(), times its handedness",
        |(normal, tangent)| mesh::bitangent(normal, tangent),
    )
};

pub const TRANSFORM_NORMAL: Formula<(M3, V3), V3> = Formula {
    inputs: || {
        vec![(STRETCH, v3(0.6, 0.8, 0.0)), (SKEW, v3(0.6, 0.8, 0.0)), (SKEW, v3(-0.36, 0.48, 0.8))]
    },
    rules: &[rule(
        "the matrix mirrors",
        "A normal needs no sign for that. The inverse transpose alone keeps it on the outside.",
        &[(MIRROR, v3(0.6, 0.8, 0.0))],
    )],
    algebra: Some(
        "given model:9 normal:3
        moved = normalize(transpose(inverse(model)) * normal)",
    ),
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
        vec![
            (STRETCH, V4::new(0.8, -0.6, 0.0, 1.0)),
            (SKEW, V4::new(0.8, -0.6, 0.0, 1.0)),
            (SKEW, V4::new(0.6, 0.64, -0.48, -1.0)),
        ]
    },
    rules: &[rule(
        "the matrix mirrors",
        "Its determinant is negative then. w changes its sign, from 1 to -1 or from -1 to 1, \
            and xyz goes through the matrix as ever.",
        &[(MIRROR, V4::new(0.8, -0.6, 0.0, 1.0)), (MIRROR, V4::new(0.6, 0.64, -0.48, -1.0))],
    )],
    algebra: Some(
        "given model:9 tangent:4
        xyz = normalize(model * tangent.xyz)
        w = tangent.w * sign(determinant(model))
        moved = (xyz, w)",
    ),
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
        reworded(
            wrong(
                &HANDEDNESS_DROPPED,
                &[
                    |(model, t)| transform_tangent(model, t).xyz().push(t.w),
                    |(model, t)| transform_tangent(model, t).xyz().push(1.0),
                ],
            ),
            "Your xyz is right, and your w is not. The new w is the tangent's own w, negated if \
            the matrix mirrors, which is when its determinant is negative.",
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
