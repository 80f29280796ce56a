//! Step 15.

use displace::displaced;
use nalgebra::Point3;

use super::kit::*;

/// A point, its normal, its height, the midlevel and the depth.
type Vertex = (Point3<f32>, V3, f32, f32, f32);

pub const DISPLACED: Formula<Vertex, Point3<f32>> = Formula {
    inputs: || {
        let heights = [(1.0, 1.0), (0.25, 1.0), (0.9, 0.5), (0.5, 0.0)];
        let places = [
            (p3(1.0, 2.0, 3.0), v3(0.6, 0.0, 0.8), 0.1),
            (p3(-0.5, 0.2, 0.7), v3(-0.36, 0.48, 0.8), 2.5),
        ];
        let vertices = |(point, normal, depth)| {
            heights.map(|(height, midlevel)| (point, normal, height, midlevel, depth))
        };
        places.into_iter().flat_map(vertices).collect()
    },
    algebra: Some(
        "given point:3 normal:3 height midlevel depth
        distance = (height - midlevel) * depth
        moved = point + normal * distance",
    ),
    scene: Some(|displaced| {
        // The outline of a cog: a circle whose height map is narrow white teeth on black.
        square(&|point| {
            let (normal, teeth) =
                (point.normalize().push(0.0), libm::cosf(9.0 * libm::atan2f(point.y, point.x)));
            let rim = displaced((
                (normal * 0.75).into(),
                normal,
                (teeth * 3.0 - 1.0).clamp(0.0, 1.0),
                1.0,
                0.2,
            ));
            if point.norm() < rim.coords.norm() { lit(V3::z()) } else { BACKDROP }
        })
    }),
    mistakes: &[
        reworded(
            wrong(
                &HEIGHT_AS_DEPTH,
                &[
                    |(point, normal, height, midlevel, depth)| {
                        displaced(point, normal, 1.0 - height, midlevel, depth)
                    },
                    |(point, normal, height, midlevel, depth)| {
                        displaced(point, -normal, height, midlevel, depth)
                    },
                ],
            ),
            "Your point moves inwards as the height grows. White is high, so it must move \
            outwards: add the normal times height - midlevel, in that order.",
        ),
        wrong(
            &MIDLEVEL_IGNORED,
            &[|(point, normal, height, _, depth)| displaced(point, normal, height, 0.0, depth)],
        ),
    ],
    ..formula!(
        "lib.rs",
        "displaced",
        "go along the normal by the height above the midlevel, scaled by the depth",
        |(point, normal, height, midlevel, depth)| displace::displaced(
            point, normal, height, midlevel, depth
        ),
    )
};
