//! The figures of step 15: more and more triangles, how they are cut, and a torn seam.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::{Part, Scene};
use displace::{Displacement, Tessellation, displace_each_vertex};
use gfx::Canvas;
use mesh::{Mesh, corners, shapes};
use nalgebra::Point3;
use texture::Mips;

use crate::sketch::reduce;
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
    ]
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
