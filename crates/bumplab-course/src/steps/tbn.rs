//! The figures of step 4: a triangle on the texture and in the world, and a square's axes under
//! three UV layouts.

use gfx::Canvas;
use nalgebra::{Point2, Point3, Vector2, Vector3};
use tbn::{Tbn, build_tbn, cramers_rule, derivatives};

use crate::diagram::{AMBER, Diagram, INK, MUTED, PANEL, at, by};
use crate::lettering::write;
use crate::quote::{Quote, tuple};
use crate::sketch::{AXIS_STYLES, BITANGENT, TANGENT, arrow, letter_on_checks, on_letter, reduce};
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
            triangle_twice(),
            Output::picture("04-standard.png", axes(Point2::new)),
            Output::picture("04-rotated.png", axes(rotated)),
            Output::picture("04-mirrored.png", axes(|x, y| Point2::new(1.0 - x, y))),
        ]
    },
};

/// The triangle of the lesson's example, which lies on the floor.
const CORNERS: [Point3<f32>; 3] =
    [Point3::new(0.0, 0.0, 0.0), Point3::new(10.0, 0.0, -4.0), Point3::new(5.0, 0.0, -10.0)];
const UVS: [Point2<f32>; 3] = [Point2::new(0.0, 0.0), Point2::new(1.0, 0.4), Point2::new(0.5, 1.0)];

fn floor_frame() -> Tbn {
    build_tbn(CORNERS[0], CORNERS[1], CORNERS[2], UVS[0], UVS[1], UVS[2])
}

pub fn quotes() -> Vec<Quote> {
    let (edges, moves) = ([1, 2].map(|k| CORNERS[k] - CORNERS[0]), [1, 2].map(|k| UVS[k] - UVS[0]));
    let (along_u, _) = derivatives(CORNERS, UVS).unwrap_or_default();
    let frame = floor_frame();
    vec![
        Quote::vector("floor-e1", edges[0].as_slice()),
        Quote::vector("floor-e2", edges[1].as_slice()),
        Quote::vector("floor-d1", moves[0].as_slice()),
        Quote::vector("floor-d2", moves[1].as_slice()),
        Quote::number("floor-determinant", cramers_rule(edges, moves).1, 3),
        Quote::vector("floor-along-u", along_u.as_slice()),
        Quote::vector("floor-tangent", frame.tangent.as_slice()),
        Quote::vector("floor-bitangent", frame.bitangent.as_slice()),
        Quote::vector("floor-normal", frame.normal.as_slice()),
    ]
}

/// The example's triangle on the texture, and beside that in the world.
fn triangle_twice() -> Output {
    let mut diagram = Diagram::new(262.0);
    let on_texture = |uv: Point2<f32>| at(20.0 + 104.0 * uv.x, 176.0 - 104.0 * uv.y);
    let seen = |step: Vector3<f32>| by(11.6 * step.x - 4.2 * step.z, 9.2 * step.z - 12.0 * step.y);
    let in_world = |point: Point3<f32>| at(176.0, 176.0) + seen(point.coords);
    let (along_u, along_v) = derivatives(CORNERS, UVS).unwrap_or_default();
    let on_floor = |uv: Point2<f32>| in_world(CORNERS[0] + along_u * uv.x + along_v * uv.y);
    for place in [&on_texture as &dyn Fn(Point2<f32>) -> Point2<f32>, &on_floor] {
        let square = |column: i32, row: i32, side: i32| {
            [(0, 0), (side, 0), (side, side), (0, side)]
                .map(|(right, up)| place(Point2::new(column + right, row + up).cast() / 8.0))
        };
        diagram.fill(&square(0, 0, 8), PANEL);
        for (column, row) in (0..64).map(|i| (i % 8, i / 8)).filter(|&(c, r)| on_letter(c, r)) {
            diagram.fill(&square(column, row, 1), [92, 90, 112]);
        }
        diagram.line(&[0, 1, 2, 0].map(|k| place(UVS[k])), AMBER);
        UVS.iter().for_each(|&uv| diagram.dot(place(uv), 3.0, AMBER));
    }

    diagram.label(at(76.0, 18.0), "on the texture", INK);
    diagram.vector(on_texture(UVS[0]), by(118.0, 0.0), "u", TANGENT);
    diagram.vector(on_texture(UVS[0]), by(0.0, -118.0), "v", BITANGENT);
    for (k, aside) in [by(14.0, 16.0), by(22.0, -14.0), by(6.0, -14.0)].into_iter().enumerate() {
        diagram.label(on_texture(UVS[k]) + aside, &tuple(UVS[k].coords.as_slice()), AMBER);
    }
    diagram.label(at(76.0, 226.0), "each corner has\na UV: (u, v)", MUTED);

    diagram.label(at(250.0, 18.0), "in the world", INK);
    let names = [("P₀", by(0.0, 16.0)), ("P₁", by(15.0, 6.0)), ("P₂", by(8.0, -14.0))];
    for (corner, (name, aside)) in CORNERS.into_iter().zip(names) {
        diagram.label(in_world(corner) + aside, name, AMBER);
    }
    diagram.label(in_world(CORNERS[1] * 0.55) + by(8.0, 9.0), "e₁", AMBER);
    diagram.label(in_world(CORNERS[2] * 0.4) + by(-12.0, -6.0), "e₂", AMBER);
    let (frame, middle) = (floor_frame(), in_world(Point3::new(4.6, 0.0, -4.4)));
    let axes = [*frame.tangent * 3.0, *frame.bitangent * 3.0, *frame.normal * 6.0];
    for (axis, (name, colour)) in axes.into_iter().zip(AXIS_STYLES) {
        diagram.vector(middle, seen(axis), name, colour);
    }
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        diagram.vector(at(264.0, 226.0), seen(Vector3::ith(axis, 2.0)), name, MUTED);
    }
    diagram.finish("04-triangle.svg")
}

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

/// A square of two triangles on the XY plane, textured through `uv_at`, and their frame.
fn axes(uv_at: fn(f32, f32) -> Point2<f32>) -> Canvas {
    let mut canvas = Canvas::from_fn(SIZE, SIZE, |column, row| {
        let y = (row as f32 - ORIGIN.y) / AXES[1].y;
        let x = (column as f32 - ORIGIN.x - y * AXES[1].x) / AXES[0].x;
        let inside = (0.0..1.0).contains(&x) && (0.0..1.0).contains(&y);
        match (inside, (x - y).abs() < 0.006) {
            (false, _) => crate::BACKDROP,
            (true, true) => PANEL,
            (true, false) => letter_on_checks(uv_at(x, y)),
        }
    });
    let [p0, p1, p2] = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|(x, y)| Point3::new(x, y, 0.0));
    let [uv0, uv1, uv2] = [p0, p1, p2].map(|p| uv_at(p.x, p.y));
    let frame = build_tbn(p0, p1, p2, uv0, uv1, uv2);
    let project =
        |p: Vector3<f32>| Point2::from(ORIGIN + AXES[0] * p.x + AXES[1] * p.y + AXES[2] * p.z);
    let centre = Vector3::new(0.5, 0.5, 0.0);
    let axes = [frame.tangent, frame.bitangent, frame.normal];
    for (axis, (name, colour)) in axes.into_iter().zip(AXIS_STYLES) {
        let (from, tip) = (project(centre), project(centre + *axis * 0.42));
        arrow(&mut canvas, from, tip, 15.0, colour);
        write(&mut canvas, name, tip + (tip - from).normalize() * 56.0, 66.0, colour);
    }
    reduce(&canvas, 3)
}
