//! Step 14.

use nalgebra::Point2;
use parallax::{march, offset_uv, ray_travel};

use super::kit::*;

type Offset = (Point2<f32>, V2, f32);

pub const RAY_TRAVEL: Formula<(V3, f32), V2> = Formula {
    inputs: || {
        let low = v3(0.8, 0.595, 0.077);
        normals().into_iter().chain([low]).zip([0.1, 0.1, 0.25, 0.4, 0.05, 0.2]).collect()
    },
    rules: &[Rule {
        also_right: Some(is_held_at_three_degrees),
        ..rule(
            "the ray is within 3° of the surface",
            "It would run for ever, or nearly so. Take it as 3°: divide by a z of at least \
                0.05.",
            &[(v3(0.9998, 0.0, 0.02), 0.1), (v3(-0.6, 0.8, 0.0), 0.1)],
        )
    }],
    algebra: Some(
        "given to_eye:3 depth
        travel = -to_eye.xy * depth / max(to_eye.z, 0.05)",
    ),
    scene: Some(|travel| studs(travel, &|(uv, travel, height)| offset_uv(uv, travel, height))),
    mistakes: &[
        shown(&PARALLAX_BACKWARDS, &[|(to_eye, depth)| -ray_travel(to_eye, depth)]),
        reworded(
            wrong(&GREEN_FLIPPED, &[|(to_eye, depth)| ray_travel(flip_green(to_eye), depth)]),
            "Your y has the wrong sign. The ray runs away from the eye in y just as in x, so both \
            take a minus.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "ray_travel",
        "the ray runs away from the eye, and covers xy / z for each unit that it sinks; take z as at least 0.05",
        |(to_eye, depth)| parallax::ray_travel(to_eye, depth),
    )
};

pub const OFFSET_UV: Formula<Offset, Point2<f32>> = Formula {
    inputs: || {
        let mut inputs =
            Vec::from([1.0, 0.0, 0.75].map(|height| (p2(0.5, 0.5), v2(-0.1, 0.04), height)));
        inputs.extend([(p2(0.2, 0.9), v2(0.3, 0.25), 0.4), (p2(0.1, 0.7), v2(-0.5, 0.6), 0.2)]);
        inputs
    },
    algebra: Some(
        "given uv:2 travel:2 height
        moved = uv + travel * (1 - height)",
    ),
    scene: Some(|offset| studs(&|(to_eye, depth)| ray_travel(to_eye, depth), offset)),
    mistakes: &[
        reworded(
            wrong(&HEIGHT_AS_DEPTH, &[|(uv, travel, height)| uv + travel * height]),
            "You move by `height` times the travel. The ray enters at height 1, so the share that \
            it has sunk is 1 - height.",
        ),
        reworded(
            wrong(&PARALLAX_BACKWARDS, &[|(uv, travel, height)| offset_uv(uv, -travel, height)]),
            "You move against `travel`, which already points away from the eye. Either you \
            subtract the move, or you have height - 1 for 1 - height.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "offset_uv",
        "move uv by the share of travel that the ray has sunk from height 1",
        |(uv, travel, height)| parallax::offset_uv(uv, travel, height),
    )
};

/// The sine of 3° is 0.0523, which the step rounds to 0.05. Anything between the two will do.
fn is_held_at_three_degrees((to_eye, depth): (V3, f32), travel: V2) -> bool {
    let key = ray_travel(to_eye, depth);
    (travel - key * 0.975).norm() < key.norm() * 0.026
}

/// A floor of studs in perspective, seen from the bottom of the picture.
fn studs(travel: Version<(V3, f32), V2>, offset: Version<Offset, Point2<f32>>) -> gfx::Canvas {
    square(&|point| {
        let ray = v3(point.x * 0.33, 0.75 + point.y * 0.22, -0.66 + point.y * 0.25).normalize();
        let (uv, travel) = (Point2::from(ray.xy() * (-2.4 / ray.z)), travel((-ray, 0.26)));
        // The march is sent along x, which then tells how far it has sunk. So the UVs can come
        // from any version of the offset.
        let surface = |sunk: Point2<f32>| stud(offset((uv, travel, 1.0 - sunk.x))).0;
        let hit = march(Point2::origin(), V2::x(), 0.0, 1.0, 16.0, surface);
        stud(offset((uv, travel, hit))).1
    })
}
