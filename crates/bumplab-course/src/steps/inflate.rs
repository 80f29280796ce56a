//! The figures of step 24: a gingerbread man, with a body from distances and one from a membrane.

use gfx::{Canvas, to_rgb};
use inflate::{bevel, body, body_height, is_inside, relaxed};
use nalgebra::{UnitVector3, Vector2, Vector3, Vector4};
use texture::{Grid, Wrap, lerp};

use crate::BACKDROP;
use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by};
use crate::quote::Quote;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[24],
    name: "inflate",
    lesson: crate_file!("inflate/README.md"),
    formulas: &[formulas!("inflate/src/lib.rs": "relaxed", "body_height", "relaxed_body")],
    make,
};

const SIZE: usize = 192;
/// From the top left.
const TO_LIGHT: Vector3<f32> = Vector3::new(-0.6, 0.55, 0.6);
/// The radius of the lesson's disc, and half the width of its bar, in texels.
const RADIUS: usize = 20;

/// The man's head, trunk, arms and legs. Each is the points within a radius of a line.
const PARTS: [([f32; 2], [f32; 2], f32); 6] = [
    ([96.0, 36.0], [96.0, 37.0], 28.0),
    ([96.0, 90.0], [96.0, 112.0], 30.0),
    ([96.0, 80.0], [24.0, 92.0], 13.0),
    ([96.0, 88.0], [166.0, 62.0], 13.0),
    ([88.0, 116.0], [60.0, 168.0], 16.0),
    ([104.0, 116.0], [132.0, 168.0], 16.0),
];

fn make() -> Vec<Output> {
    let alpha = Grid::from_fn(SIZE, SIZE, |x, y| (inset(x, y) + 0.5).clamp(0.0, 1.0));
    let lit = |name, heights: Grid<f32>| {
        let normals = height::normals(&heights, 1.0, [Wrap::Clamp; 2]);
        let picture = Canvas::from_fn(SIZE, SIZE, |x, y| {
            let colour = light::lit(UnitVector3::new_unchecked(normals.get(x, y)), TO_LIGHT);
            let [behind, colour] = [BACKDROP, colour].map(|rgb| Vector3::from(rgb).cast::<f32>());
            to_rgb(lerp(behind, colour, alpha.get(x, y)))
        });
        Output::picture(name, picture)
    };
    vec![
        lit("24-flat.png", alpha.map(|_| 0.0)),
        lit("24-distance.png", distances(&alpha)),
        lit("24-body.png", body(&alpha)),
        lit("24-bevel.png", bevel(&alpha, 7.0)),
        section(),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let membrane = relaxed(Vector4::new(6.0, 10.0, 7.0, 9.0), Vector4::repeat(1.0));
    let beside = relaxed(Vector4::new(0.0, 9.0, 3.0, 4.0), Vector4::new(2.0, 1.0, 1.0, 1.0));
    let top = |profile: Vec<f32>| height::range(&profile)[1];
    vec![
        Quote::number("membrane", membrane, 2),
        Quote::number("membrane-height", body_height(membrane), 2),
        Quote::number("membrane-beside-outline", beside, 2),
        Quote::number("disc-top", top(profile(|offset| offset.norm())), 0),
        Quote::number("bar-top", top(profile(|offset| offset.x.abs())), 0),
    ]
}

/// How far a texel's centre lies inside the part that it is deepest in.
fn inset(x: usize, y: usize) -> f32 {
    let insets = PARTS.map(|(from, to, radius)| {
        let line = Vector2::from(to) - Vector2::from(from);
        let offset = Vector2::new(x as f32 + 0.5, y as f32 + 0.5) - Vector2::from(from);
        radius - (offset - line * (offset.dot(&line) / line.norm_squared()).clamp(0.0, 1.0)).norm()
    });
    height::range(&insets)[1]
}

/// The distance transform, by trying each texel beside the outline.
fn distances(alpha: &Grid<f32>) -> Grid<f32> {
    let texels = (0..SIZE * SIZE).map(|i| (i % SIZE, i / SIZE));
    let beside = texels.filter(|&(x, y)| (0.01..0.99).contains(&alpha.get(x, y)));
    let outline: Vec<_> =
        beside.map(|(x, y)| (x as f32, y as f32, alpha.get(x, y) - 0.5)).collect();
    Grid::from_fn(SIZE, SIZE, |x, y| {
        if !is_inside(alpha.get(x, y)) {
            return 0.0;
        }
        outline.iter().fold(f32::INFINITY, |nearest, &(other_x, other_y, inset)| {
            let (right, down) = (x as f32 - other_x, y as f32 - other_y);
            nearest.min((right * right + down * down).sqrt() + inset)
        })
    })
}

/// The heights along the middle row of the shape in which `distance` from the middle is at most
/// [`RADIUS`].
fn profile(distance: fn(Vector2<f32>) -> f32) -> Vec<f32> {
    let (side, middle) = (2 * RADIUS + 3, RADIUS + 1);
    let alpha = Grid::from_fn(side, side, |x, y| {
        let offset = Vector2::new(x, y).cast::<f32>().add_scalar(-(middle as f32));
        (RADIUS as f32 - distance(offset) + 0.5).clamp(0.0, 1.0)
    });
    body(&alpha).row(middle)[1..side - 1].into()
}

/// A cut through the middle of the disc, to scale.
fn section() -> Output {
    const TEXEL: f32 = 6.5;
    let mut diagram = Diagram::new(212.0);
    let point = |along: f32, height: f32| at(170.0 + along * TEXEL, 168.0 - height * TEXEL);
    let radius = RADIUS as f32;
    let heights = profile(|offset| offset.norm()).into_iter().enumerate();
    let ball: Vec<_> = heights.map(|(x, height)| point(x as f32 - radius, height)).collect();
    let ends = [point(radius, 0.0), point(-radius, 0.0)];
    diagram.fill(&[&ball[..], &ends].concat(), SOLID);
    diagram.line(&ball, AMBER);
    diagram.guide(&[ends[1], point(0.0, radius), ends[0]], INK);
    diagram.label(at(284.0, 20.0), "square root of\nthe membrane", AMBER);
    diagram.label(point(0.0, 8.0), "distance to\nthe outline", INK);
    diagram.vector(at(16.0, 168.0), by(298.0, 0.0), "x", MUTED);
    diagram.vector(at(16.0, 168.0), by(0.0, -140.0), "z", MUTED);
    for (along, name) in [(-radius, "outline"), (0.0, "middle"), (radius, "outline")] {
        diagram.label(point(along, -2.5), name, INK);
    }
    diagram.finish("24-section.svg")
}
