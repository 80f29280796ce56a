//! Step 12.

use raster::ScreenPoint;

use super::kit::*;

type Three = [f32; 3];

pub const EDGE_FUNCTION: Formula<(ScreenPoint, ScreenPoint, ScreenPoint), f64> = Formula {
    inputs: || {
        vec![
            ([0., 0.], [1., 0.], [0., 1.]),
            ([0., 0.], [4., 4.], [2., 2.]),
            ([1., 2.], [5., 3.], [2., 7.]),
            ([6., 1.5], [2., 4.], [0.5, -1.]),
        ]
    },
    rules: &[rule(
        "p lies to the left of the edge",
        "The area has a sign, and is negative there.",
        &[([1., 2.], [5., 3.], [4., -1.]), ([6., 1.5], [2., 4.], [5., 7.])],
    )],
    algebra: Some(
        "given a:2 b:2 p:2
        edge = b - a
        to_p = p - a
        area = edge.x * to_p.y - edge.y * to_p.x",
    ),
    ..formula!(
        "lib.rs",
        "edge_function",
        "the cross product of b - a and p - a, which in two dimensions is one number",
        |(a, b, p)| raster::edge_function(a, b, p),
    )
};

pub const PERSPECTIVE_WEIGHTS: Formula<(Three, Three), Three> = Formula {
    inputs: || {
        vec![
            ([1., 1., 2.], [1.; 3]),
            ([1., 1., 0.], [1., 0.25, 1.]),
            ([3., 1., 2.], [0.5, 0.1, 0.2]),
            ([0.2, 0.7, 0.1], [0.3, 0.4, 0.9]),
        ]
    },
    rules: &[rule(
        "the areas are negative",
        "They are so when the triangle's corners run the other way round. The same formula \
            holds, and the signs cancel.",
        &[([-3., -1., -2.], [0.5, 0.1, 0.2])],
    )],
    result_names: &["first weight", "second weight", "third weight"],
    algebra: Some(
        "given areas:3 shrinks:3
        shrunk = areas * shrinks
        weights = shrunk / sum(shrunk)",
    ),
    scene: Some(floor),
    mistakes: &[shown(&AFFINE, &[|(areas, _)| raster::perspective_weights(areas, [1.0; 3])])],
    ..formula!(
        "lib.rs",
        "perspective_weights",
        "multiply each area by its corner's shrink, and scale the three to add up to 1",
        |(areas, shrinks)| raster::perspective_weights(areas, shrinks),
    )
};

/// A chequered floor of two triangles, whose far edge is three times as far as its near one.
fn floor(weights: Version<(Three, Three), Three>) -> gfx::Canvas {
    const CORNERS: [[f64; 2]; 4] = [[-0.96, -0.8], [0.96, -0.8], [0.32, 0.8], [-0.32, 0.8]];
    const SHRINKS: [f32; 4] = [3.0, 3.0, 1.0, 1.0];
    const UVS: [V2; 4] = [v2(0.0, 0.0), v2(6.0, 0.0), v2(6.0, 6.0), v2(0.0, 6.0)];
    square(&|point| {
        let uv_in = |[a, b, c]: [usize; 3]| {
            let corners = [a, b, c].map(|i| CORNERS[i]);
            let areas = raster::areas(corners, point.cast().into()).map(|area| area as f32);
            let [wa, wb, wc] = areas
                .iter()
                .all(|&area| area >= 0.0)
                .then(|| weights((areas, [a, b, c].map(|i| SHRINKS[i]))))?;
            Some(UVS[a] * wa + UVS[b] * wb + UVS[c] * wc)
        };
        let colour = |uv: V2| {
            if uv.map(f32::floor).sum() % 2.0 == 0.0 { [220, 200, 180] } else { [170, 84, 60] }
        };
        uv_in([0, 1, 2]).or(uv_in([0, 2, 3])).map_or(BACKDROP, colour)
    })
}
