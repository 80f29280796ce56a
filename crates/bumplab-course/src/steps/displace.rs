//! The figures of step 15: more and more triangles, how they are cut, and a torn seam.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::{Part, Scene};
use displace::{Displacement, Tessellation, displace_each_vertex, displaced, level_for_triangles};
use gfx::Canvas;
use mesh::{Mesh, corners, shapes};
use nalgebra::{Point3, Vector3};
use texture::Mips;

use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by};
use crate::quote::Quote;
use crate::sketch::{NORMAL, reduce};
use crate::step::{Output, Step, crate_file, formulas};
use crate::{BACKDROP, bricks};

pub const STEP: Step = Step {
    numbers: &[15],
    name: "displace",
    lesson: crate_file!("displace/README.md"),
    formulas: &[
        formulas!("displace/src/lib.rs": "displaced", "level_for_triangles", "displace_each_vertex"),
        formulas!("displace/src/displace.wgsl": "displaced", "level_for_triangles"),
    ],
    make,
};

fn make() -> Vec<Output> {
    let ball = bricks::scene(shapes::sphere(16), 256, 0.03);
    let cube = bricks::scene(shapes::cube(), 256, 0.05);
    vec![
        Output::picture("15-coarse.png", picture(&ball, Technique::Displace, 4000)),
        Output::picture("15-fine.png", picture(&ball, Technique::Displace, 130_000)),
        Output::picture("15-cuts.png", cuts()),
        Output::picture("15-torn.png", picture(&torn(&cube.parts[0]), Technique::Texture, 0)),
        Output::picture("15-closed.png", picture(&cube, Technique::Displace, 50_000)),
        mitre(),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let moved = displaced(Point3::new(1.0, 0.0, 0.0), Vector3::x(), 0.25, 1.0, 0.2);
    vec![
        Quote::vector("displaced", moved.coords.as_slice()),
        Quote::number("vertex-level", level_for_triangles(8.0), 3),
    ]
}

/// The edge of a cube that grows, torn and mitred.
fn mitre() -> Output {
    let mut diagram = Diagram::new(206.0);
    let (up, right) = (by(0.0, -44.0), by(44.0, 0.0));
    let (back, down) = (by(-84.0, 0.0), by(0.0, 76.0));
    let (torn, closed) = (at(100.0, 80.0), at(270.0, 80.0));
    for edge in [torn, closed] {
        diagram.block(edge + back, down - back, SOLID);
        diagram.label(edge + (back + down) / 2.0, "cube", MUTED);
    }
    for (normal, face) in [(up, back), (right, down)] {
        diagram.line(&[torn + normal, torn + normal + face], INK);
        diagram.arrow(torn, torn + normal, NORMAL);
        diagram.guide(&[closed, closed + normal], NORMAL);
        diagram.line(&[closed + up + right, closed + normal + face], INK);
    }
    diagram.label(torn + by(-11.0, -22.0), "N", NORMAL);
    diagram.label(torn + by(22.0, 13.0), "N", NORMAL);
    diagram.label(torn + by(30.0, -30.0), "gap", AMBER);
    diagram.arrow(closed, closed + up + right, AMBER);
    diagram.label(closed + by(40.0, -56.0), "mitre", AMBER);
    diagram.label(at(84.0, 174.0), "two vertices, each\nalong its own normal", INK);
    diagram.label(at(254.0, 174.0), "both along\nthe mitre", INK);
    diagram.finish("15-mitre.svg")
}

fn picture(scene: &Scene, technique: Technique, triangles: usize) -> Canvas {
    let shot = Shot { backdrop: BACKDROP, ..Shot::of(scene, [224; 2]) };
    Renderer::for_each(scene, &[technique], triangles)[0].draw(&shot)
}

/// The mistake: each vertex moves along its own normal, whatever its twins across an edge do.
fn torn(part: &Part) -> Scene {
    let relief = part.material.relief().expect("the bricks have heights");
    let heights = Mips::new(relief.heights.grid, relief.heights.sampler);
    let outwards = Displacement { heights: &heights, depth: relief.depth, midlevel: 0.0 };
    let mesh = displace_each_vertex(&part.mesh, outwards, 0.05, 2.0);
    Scene { parts: vec![Part::new(mesh, part.material.clone())] }
}

/// Four unlike triangles in bold, and the lines along which they are cut.
fn cuts() -> Canvas {
    let points = [(24.0, 24.0), (648.0, 24.0), (648.0, 648.0), (24.0, 648.0), (560.0, 210.0)];
    let positions = points.map(|(x, y)| Point3::new(x, y, 0.0)).into();
    let coarse = Mesh {
        positions,
        triangles: (0..4).map(|i| [i, (i + 1) % 4, 4]).collect(),
        ..Mesh::default()
    };
    let fine = Tessellation::new(&coarse, 110.0).apply(&coarse);
    let mut canvas = Canvas::new(672, 672, BACKDROP);
    for (mesh, colour, pen) in [(&fine, [150, 150, 220], 2), (&coarse, [255, 214, 120], 5)] {
        for &triangle in &mesh.triangles {
            let [a, b, c] =
                corners(&mesh.positions, triangle).map(|p| p.map(|c| c as i32 - pen / 2));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                for (dx, dy) in (0..pen * pen).map(|i| (i % pen, i / pen)) {
                    canvas.line(from.x + dx, from.y + dy, to.x + dx, to.y + dy, colour);
                }
            }
        }
    }
    reduce(&canvas, 3)
}
