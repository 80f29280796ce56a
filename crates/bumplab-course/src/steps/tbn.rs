//! The figures of step 4: one triangle's axes under three UV layouts.

use gfx::Canvas;
use nalgebra::{Point2, Point3, Vector2, Vector3};
use tbn::build_tbn;

use crate::sketch::{BITANGENT, NORMAL, TANGENT, arrow, letter_on_checks, reduce};
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[4],
    name: "tbn",
    lesson: crate_file!("tbn/README.md"),
    formulas: &[
        formulas!("tbn/src/lib.rs": "derivatives", "cramers_rule", "try_build_tbn", "build_tbn"),
    ],
    make: || {
        vec![
            Output::picture("04-standard.png", axes(Point2::new)),
            Output::picture("04-rotated.png", axes(rotated)),
            Output::picture("04-mirrored.png", axes(|x, y| Point2::new(1.0 - x, y))),
        ]
    },
};

/// Drawn at this size and reduced to a third, for smooth edges.
const SIZE: usize = 960;
/// Where the unit square's origin, and one unit along x, y and z, land in the picture.
const ORIGIN: Vector2<f32> = Vector2::new(50.0, 860.0);
const AXES: [Vector2<f32>; 3] =
    [Vector2::new(620.0, 0.0), Vector2::new(240.0, -480.0), Vector2::new(0.0, -1000.0)];

/// UVs that turn the texture about the middle of the square, by the angle whose cosine is 0.8.
fn rotated(x: f32, y: f32) -> Point2<f32> {
    let (x, y) = (x - 0.5, y - 0.5);
    Point2::new(0.5 + 0.8 * x - 0.6 * y, 0.5 + 0.6 * x + 0.8 * y)
}

/// A square on the XY plane, textured through `uv_at`, and the frame of its first triangle.
fn axes(uv_at: fn(f32, f32) -> Point2<f32>) -> Canvas {
    let mut canvas = Canvas::from_fn(SIZE, SIZE, |column, row| {
        let y = (row as f32 - ORIGIN.y) / AXES[1].y;
        let x = (column as f32 - ORIGIN.x - y * AXES[1].x) / AXES[0].x;
        let inside = (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y);
        if inside { letter_on_checks(uv_at(x, y)) } else { crate::BACKDROP }
    });
    let [p0, p1, p2] = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|(x, y)| Point3::new(x, y, 0.0));
    let [uv0, uv1, uv2] = [p0, p1, p2].map(|p| uv_at(p.x, p.y));
    let frame = build_tbn(p0, p1, p2, uv0, uv1, uv2);
    let project =
        |p: Vector3<f32>| Point2::from(ORIGIN + AXES[0] * p.x + AXES[1] * p.y + AXES[2] * p.z);
    let centre = Vector3::new(0.5, 0.5, 0.0);
    for (axis, colour) in
        [(frame.bitangent, BITANGENT), (frame.tangent, TANGENT), (frame.normal, NORMAL)]
    {
        arrow(&mut canvas, project(centre), project(centre + *axis * 0.48), 15.0, colour);
    }
    reduce(&canvas, 3)
}
