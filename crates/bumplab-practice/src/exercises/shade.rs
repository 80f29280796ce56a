//! Step 13.

use shade::{to_tangent, to_world};

use super::kit::*;

/// A tangent, a bitangent, a normal, and a direction to carry.
type Carried = (V3, V3, V3, V3);

/// A frame as it is between the vertices.
const SKEWED: &[Carried] =
    &[(v3(0.8, 0.1, 0.2), v3(0.1, 0.7, -0.2), v3(0.0, 0.3, 0.9), v3(-0.36, 0.48, 0.8))];

pub const TANGENT_FRAME: Formula<(V3, V3, f32), [V3; 3]> = Formula {
    inputs: || {
        vec![
            (V3::z(), V3::x(), 1.0),
            (v3(0.0, 0.6, 0.8), v3(0.6, 0.64, -0.48), 1.0),
            (v3(-0.36, 0.48, 0.8), v3(0.8, 0.6, 0.0), 1.0),
        ]
    },
    rules: &[
        rule(
            "the handedness is -1",
            "The UVs are mirrored there. The bitangent is the opposite of N × T, and the other two \
            axes stay as they are.",
            &[
                (v3(0.0, 0.0, 1.0), v3(-1.0, 0.0, 0.0), -1.0),
                (v3(0.0, 0.6, 0.8), v3(0.6, 0.64, -0.48), -1.0),
            ],
        ),
        rule(
            "the vectors are short, or not at right angles",
            "Interpolation leaves them so, and they go in as they are. Do not normalise any axis, \
            or square the frame up.",
            &[(v3(0.0, 0.3, 0.9), v3(0.8, 0.1, 0.2), 1.0)],
        ),
    ],
    result_names: &["tangent", "bitangent", "normal"],
    algebra: Some(
        "given normal:3 tangent:3 handedness
        bitangent = cross(normal, tangent) * handedness
        frame = (tangent, bitangent, normal)",
    ),
    mistakes: &[
        reworded(
            wrong(&HANDEDNESS_DROPPED, &[|(n, t, _)| [t, n.cross(&t), n]]),
            "Your bitangent is N × T whatever the handedness is. That is -1 where the UVs are \
            mirrored, so multiply by it.",
        ),
        reworded(
            wrong(&GREEN_FLIPPED, &[|(n, t, w)| [t, t.cross(&n) * w, n]]),
            "Your bitangent points the opposite way. Either the cross product is T × N, which is \
            the opposite of N × T, or there is a minus sign too many.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "tangent_frame",
        "a Frame whose bitangent is normal × tangent, turned round on mirrored UVs; normalise nothing",
        |(normal, tangent, handedness)| {
            let frame = shade::tangent_frame(normal, tangent, handedness);
            [frame.tangent, frame.bitangent, frame.normal]
        },
    )
};

pub const TO_WORLD: Formula<Carried, V3> = Formula {
    inputs: directions,
    rules: &[rule(
        "the axes are short, or not at right angles",
        "The result is the plain sum of the three steps, whatever its length. The caller \
            normalises it.",
        SKEWED,
    )],
    algebra: Some(
        "given tangent:3 bitangent:3 normal:3 local:3
        world = tangent * local.x + bitangent * local.y + normal * local.z",
    ),
    scene: Some(|to_world| {
        ball(&|frame, uv| to_world((frame.tangent, frame.bitangent, frame.normal, dome(uv))))
    }),
    mistakes: &[
        shown(&FRAME_IGNORED, &[|(.., local)| local]),
        shown(&FRAME_TRANSPOSED, &[|carried| to_tangent(frame(carried), carried.3)]),
        reworded(
            wrong(&GREEN_FLIPPED, &[|carried| to_world(frame(carried), flip_green(carried.3))]),
            "Your step along the bitangent has the wrong sign. Add bitangent × local.y, with both \
            as they are.",
        ),
        reworded(
            wrong(&RED_FLIPPED, &[|carried| to_world(frame(carried), flip_red(carried.3))]),
            "Your step along the tangent has the wrong sign. Add tangent × local.x, with both as \
            they are.",
        ),
        reworded(
            wrong(
                &HANDEDNESS_DROPPED,
                &[|(t, _, n, local)| to_world(shade::tangent_frame(n, t, 1.0), local)],
            ),
            "You step along N × T in place of the frame's own bitangent, which points the other \
            way in a mirrored frame. Use `frame.bitangent`.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "to_world",
        "go local.x along the tangent, local.y along the bitangent and local.z along the normal; do not normalise",
        |(tangent, bitangent, normal, local)| shade::to_world(
            shade::Frame { tangent, bitangent, normal },
            local
        ),
    )
};

pub const TO_TANGENT: Formula<Carried, V3> = Formula {
    inputs: directions,
    rules: &[rule(
        "the axes are short, or not at right angles",
        "The result is the three plain dot products even then. It is not normalised, and the \
            exact inverse is left to `to_local`.",
        SKEWED,
    )],
    algebra: Some(
        "given tangent:3 bitangent:3 normal:3 world:3
        local = (dot(tangent, world), dot(bitangent, world), dot(normal, world))",
    ),
    mistakes: &[
        wrong(&FRAME_IGNORED, &[|(.., world)| world]),
        wrong(&FRAME_TRANSPOSED, &[|carried| to_world(frame(carried), carried.3)]),
    ],
    ..formula!(
        "lib.rs",
        "to_tangent",
        "how much of the direction lies along each axis of the frame: three dot products, not normalised",
        |(tangent, bitangent, normal, world)| shade::to_tangent(
            shade::Frame { tangent, bitangent, normal },
            world
        ),
    )
};

fn frame((tangent, bitangent, normal, _): Carried) -> Frame {
    Frame { tangent, bitangent, normal }
}

/// The lab's frame, then rotated, mirrored and tilted ones.
fn directions() -> Vec<Carried> {
    let (x, y, z) = (V3::x(), V3::y(), V3::z());
    let tilted = (v3(0.6, 0.64, -0.48), v3(-0.8, 0.48, -0.36), v3(0.0, 0.6, 0.8));
    let frames = [(x, y, z), (y, -x, z), (-x, y, z), (-z, y, x), tilted];
    let directions = [v3(-0.36, 0.48, 0.8), v3(0.64, -0.6, 0.48)];
    directions.into_iter().flat_map(|way| frames.map(|(t, b, n)| (t, b, n, way))).collect()
}
