//! Step 14.

use nalgebra::Point2;
use parallax::{march, offset_uv, ray_travel};

use super::kit::*;

type Offset = (Point2<f32>, V2, f32);

pub const RAY_TRAVEL: Formula<(V3, f32), V2> = Formula {
    inputs: || normals().into_iter().map(|to_eye| (to_eye, 0.1)).collect(),
    scene: Some(|travel| studs(travel, &|(uv, travel, height)| offset_uv(uv, travel, height))),
    mistakes: &[
        shown(&PARALLAX_BACKWARDS, &[|(to_eye, depth)| -ray_travel(to_eye, depth)]),
        wrong(&GREEN_FLIPPED, &[|(to_eye, depth)| ray_travel(flip_green(to_eye), depth)]),
    ],
    ..formula!(
        "lib.rs",
        "ray_travel",
        "the ray runs away from the eye, and covers xy / z for each unit that it sinks",
        |(to_eye, depth)| parallax::ray_travel(to_eye, depth),
    )
};

pub const OFFSET_UV: Formula<Offset, Point2<f32>> = Formula {
    inputs: || {
        [1.0, 0.0, 0.75].map(|height| (Point2::new(0.5, 0.5), v2(-0.1, 0.04), height)).into()
    },
    scene: Some(|offset| studs(&|(to_eye, depth)| ray_travel(to_eye, depth), offset)),
    mistakes: &[
        wrong(&HEIGHT_AS_DEPTH, &[|(uv, travel, height)| uv + travel * height]),
        wrong(&PARALLAX_BACKWARDS, &[|(uv, travel, height)| offset_uv(uv, -travel, height)]),
    ],
    ..formula!(
        "lib.rs",
        "offset_uv",
        "move uv by the share of travel that the ray has sunk from height 1",
        |(uv, travel, height)| parallax::offset_uv(uv, travel, height),
    )
};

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
