//! Step 21.

use super::kit::*;

/// A frame's tangent, bitangent and normal, and the fine normal.
type Found = (V3, V3, V3, V3);

pub const STORED_NORMAL: Formula<Found, V3> = Formula {
    inputs: || {
        let frames = [
            (V3::x(), V3::y(), V3::z()),
            (V3::x(), -V3::z(), V3::y()),
            (v3(0., 0.8, -0.6), V3::x(), v3(0., 0.6, 0.8)),
            (v3(0.7, 0.3, 0.2), v3(-0.2, 0.54, -0.11), v3(0.1, 0.4, 0.8)),
        ];
        let normals = [v3(0., 0.6, 0.8), v3(-0.36, 0.8, 0.48), v3(0.48, 0.64, 0.6)];
        frames.into_iter().flat_map(|(t, b, n)| normals.map(|fine| (t, b, n, fine))).collect()
    },
    rules: &[rule(
        "the normal points into the surface",
        "Its z in tangent space is then negative. That becomes 0, before the result is normalised.",
        &[(v3(1., 0., 0.), v3(0., 1., 0.), v3(0., 0., 1.), v3(0.48, 0.64, -0.6))],
    )],
    algebra: Some(
        "given tangent:3 bitangent:3 normal:3 fine:3
        volume = dot(cross(tangent, bitangent), normal)
        x = dot(cross(bitangent, normal), fine) / volume
        y = dot(cross(normal, tangent), fine) / volume
        z = dot(cross(tangent, bitangent), fine) / volume
        stored = normalize((x, y, max(z, 0)))",
    ),
    mistakes: &[
        wrong(&BAKED_IN_OBJECT_SPACE, &[|(.., fine)| fine, |(.., fine)| laid_flat(fine)]),
        wrong(
            &BAKED_BY_DOT_PRODUCTS,
            &[|found| laid_flat(dots(found)), |found| dots(found).normalize(), dots],
        ),
    ],
    ..formula!(
        "lib.rs",
        "stored_normal",
        "to_local gives the amounts of the frame's axes, if there are any; keep z from going below 0, and normalise",
        |(tangent, bitangent, normal, fine)| bake::stored_normal(
            bake::Frame { tangent, bitangent, normal },
            fine
        ),
    )
};

fn dots((tangent, bitangent, normal, fine): Found) -> V3 {
    shade::to_tangent(Frame { tangent, bitangent, normal }, fine)
}

fn laid_flat(vector: V3) -> V3 {
    v3(vector.x, vector.y, vector.z.max(0.0)).normalize()
}
