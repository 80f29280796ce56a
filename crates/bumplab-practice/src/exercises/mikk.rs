//! Step 19.

use super::kit::*;

pub const CORNER_VOTE: Formula<(V3, [V3; 2], V3), V3> = Formula {
    inputs: || {
        let corners = [
            [V3::x(), V3::y()],
            [V3::x(), v3(1.0, 1.0, 0.0)],
            [v3(2.0, 0.0, 1.0), v3(-1.0, 3.0, -0.5)],
        ];
        let vertices = [
            (V3::x(), V3::z()),
            (v3(0.6, 0.0, 0.8), V3::z()),
            (v3(1.5, -2.0, 0.5), v3(-0.36, 0.48, 0.8)),
        ];
        vertices
            .into_iter()
            .flat_map(|(tangent, normal)| corners.map(|edges| (tangent, edges, normal)))
            .collect()
    },
    algebra: Some(
        "given tangent:3 edge0:3 edge1:3 normal:3
        angle = acos(dot(lay_flat(edge0, normal), lay_flat(edge1, normal)))
        weighted = lay_flat(tangent, normal) * angle",
    ),
    mistakes: &[wrong(&UNWEIGHTED, &[|(tangent, _, normal)| mesh::gram_schmidt(normal, tangent)])],
    ..formula!(
        "lib.rs",
        "corner_vote",
        "lay_flat the tangent and both edges; the weight is the arc cosine of the edges' dot product",
        |(tangent, edges, normal)| mikk::corner_vote(tangent, edges, normal),
    )
};
