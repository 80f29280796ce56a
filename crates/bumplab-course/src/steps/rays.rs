//! The figures of step 20: a ray and the slabs of a box, and the work that a tree leaves each ray.

use gfx::{Canvas, to_rgb};
use mesh::{Mesh, shapes};
use nalgebra::{Point3, Vector3};
use rays::{Hit, Ray, Tree};
use texture::Grid;

use crate::diagram::{AMBER, Diagram, INK, MUTED, PANEL, SOLID, at, by};
use crate::lettering::with_scale;
use crate::quote::Quote;
use crate::sketch::{BITANGENT, TANGENT};
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[20],
    name: "rays",
    lesson: crate_file!("rays/README.md"),
    formulas: &[
        formulas!("rays/src/lib.rs": "crossing", "first_hit"),
        formulas!("rays/src/bounds.rs": "slab"),
        formulas!("rays/src/tree.rs": "build"),
    ],
    make,
};

const SIZE: usize = 256;

fn make() -> Vec<Output> {
    let mut table =
        "| Triangles | Tests with no tree | With the tree |\n|--:|--:|--:|\n".to_owned();
    for ring in [8, 16, 32, 64].map(shapes::torus) {
        let (casts, triangles) = (cast(&ring, 64), ring.triangles.len());
        let mean = casts.texels().iter().map(|cast| cast.1).sum::<usize>() / casts.texels().len();
        table += &format!("| {triangles} | {triangles} | {mean} |\n");
    }
    let ring = shapes::torus(64);
    let casts = cast(&ring, SIZE);
    let lit = |hit: Hit| {
        let normal = bake::Spot::from(hit).normal(&ring);
        let light =
            light::brightness(nalgebra::Unit::new_unchecked(normal), Vector3::new(-0.4, -0.3, 0.9));
        to_rgb(Vector3::new(232.0, 214.0, 190.0) * light)
    };
    let heat = |share: f32| truth::error_colour(60.0 * share);
    let tests = Canvas::from_fn(SIZE, SIZE, |x, y| heat(casts.get(x, y).1 as f32 / 150.0));
    vec![
        slabs(),
        Output::picture(
            "20-ring.png",
            Canvas::from_fn(SIZE, SIZE, |x, y| casts.get(x, y).0.map_or(crate::BACKDROP, lit)),
        ),
        Output::picture("20-tests.png", with_scale(&tests, &["0", "50", "100", "150"], heat)),
        Output::text("20-tests.md", table),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let (areas, distance) = rays::crossing([[-1.0, -1.0, 2.0], [3.0, -1.0, 6.0], [-1.0, 3.0, 2.0]]);
    vec![
        Quote::vector("hit-areas", &areas),
        Quote::number("hit-distance", distance, 3),
        Quote::vector("slab-distances", &rays::slab(1.0, 3.0, 4.0, 1.0 / -0.5)),
    ]
}

/// Each pixel's hit and its number of tests, with parallel rays from above and in front.
fn cast(mesh: &Mesh, size: usize) -> Grid<(Option<Hit>, usize)> {
    let (tree, direction) = (Tree::new(mesh), Vector3::new(0.0, 0.6, -0.8));
    Grid::from_fn(size, size, |x, y| {
        let [right, down] = [x, y].map(|pixel| ((pixel as f32 + 0.5) / size as f32 - 0.5) * 3.4);
        let origin = Point3::new(right, -0.8 * down, -0.6 * down) - direction * 3.0;
        tree.first_hit(mesh, &Ray::endless(origin, direction))
    })
}

/// A box as two slabs, and the stretch of two rays that lies in each.
fn slabs() -> Output {
    let (mut diagram, [left, right], [top, bottom]) =
        (Diagram::new(230.0), [130.0, 230.0], [60.0, 130.0]);
    diagram.block(at(left, 0.0), by(right - left, 230.0), PANEL);
    diagram.block(at(0.0, top), by(340.0, bottom - top), PANEL);
    diagram.block(at(left, top), by(right - left, bottom - top), SOLID);
    for (origin, step, name) in
        [(at(40.0, 168.0), by(270.0, -135.0), "hit"), (at(96.0, 214.0), by(232.0, -104.0), "miss")]
    {
        diagram.arrow(origin, origin + step, INK);
        diagram.label(origin + by(-18.0, 4.0), name, AMBER);
        let in_x = rays::slab(left, right, origin.x, 1.0 / step.x);
        let in_y = rays::slab(top, bottom, origin.y, 1.0 / step.y);
        for (shares, aside, colour) in [(in_x, 5.0, TANGENT), (in_y, -5.0, BITANGENT)] {
            diagram.line(
                &shares.map(|share| origin + step * share.min(0.96) + by(0.0, aside)),
                colour,
            );
        }
    }
    diagram.label(at(180.0, 18.0), "the x slab", [255, 140, 130]);
    diagram.label(at(50.0, 78.0), "the y slab", [120, 220, 140]);
    diagram.label(at(150.0, 73.0), "box", MUTED);
    diagram.finish("20-slabs.svg")
}
