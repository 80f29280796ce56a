//! The figures of step 13: bricks on two triangles, a cube with and without its frames, and the
//! two places where light and normal can meet.

use std::f32::consts::FRAC_PI_2;

use bumplab_render::{Renderer, Shot, Technique};
use gfx::Canvas;
use mesh::{Mesh, shapes};
use nalgebra::{Matrix3, Point3, UnitVector3, Vector3};
use raster::fast::draw_with;
use raster::{Batch, Camera, Film, Fragment};
use shade::{Frame, mapped_normal, tangent_frame, to_tangent};
use texture::{Green, Grid, Mips, Normal, Sampler, Texel, renormalise};

use crate::step::{Output, Step, crate_file, formulas};
use crate::{BACKDROP, bricks};

pub const STEP: Step = Step {
    numbers: &[13],
    name: "shade",
    lesson: crate_file!("shade/README.md"),
    formulas: &[
        formulas!("shade/src/lib.rs": "tangent_frame", "to_world", "to_tangent", "to_local", "mapped_normal", "highlight", "blinn_phong"),
        formulas!("shade/src/shade.wgsl": "tangent_frame", "to_world", "to_tangent", "mapped_normal", "blinn_phong"),
    ],
    make,
};

const TO_LIGHT: Vector3<f32> = Vector3::new(-0.8, 0.36, 0.48);

/// How a normal from the map is brought together with the light.
#[derive(Clone, Copy)]
enum Lighting {
    /// The normal goes into the world, at each pixel.
    PerPixel,
    /// The light goes into tangent space, at each vertex.
    PerVertex,
    /// The mistake: neither goes anywhere.
    NoFrame,
}

fn make() -> Vec<Output> {
    let wall = bricks::scene(shapes::plane(), 224, 0.02);
    let camera = Camera { eye: Point3::new(0.0, 0.0, 2.747), ..Shot::of(&wall, [1, 1]).camera };
    let shot = Shot { samples: 1, ..Shot::through(camera, [224, 224]) };
    let wall = |technique| Renderer::new(&wall, technique).draw(&shot);

    let normal = |x, y| Normal::pack(Green::Down.orient(*genmap::normal_at(x, y)));
    let domes = Mips::new(&Grid::from_fn(64, 64, normal), Sampler::default());
    let turning = |way| {
        (0..8)
            .map(|frame| draw(&turned_cube(frame as f32 / 8.0), &domes, way, 144))
            .collect::<Vec<_>>()
    };
    let both_ways = |rings| {
        [Lighting::PerVertex, Lighting::PerPixel].map(|way| draw(&ball(rings), &domes, way, 180))
    };
    let balls = [6, 12, 24].map(|rings| (shapes::sphere(rings).triangles.len(), both_ways(rings)));
    let [per_vertex, per_pixel] = balls[0].1.clone();
    let gap = Canvas::from_fn(180, 180, |x, y| {
        [per_vertex.get(x, y)[0].abs_diff(per_pixel.get(x, y)[0]).saturating_mul(16); 3]
    });
    vec![
        Output::picture("13-colour.png", wall(Technique::Texture)),
        Output::picture("13-bricks.png", wall(Technique::Normal)),
        Output::film("13-frame.png", 4, &turning(Lighting::PerPixel)),
        Output::film("13-no-frame.png", 4, &turning(Lighting::NoFrame)),
        Output::picture("13-per-vertex.png", per_vertex),
        Output::picture("13-per-pixel.png", per_pixel),
        Output::picture("13-difference.png", gap),
        Output::text("13-ways.md", table(&balls)),
    ]
}

/// The cube, a `share` of the way through a quarter turn.
fn turned_cube(share: f32) -> Mesh {
    let (sin, cos) = libm::sincosf(share * FRAC_PI_2);
    shapes::cube().transformed(
        &(Matrix3::new(cos, 0.0, sin, 0.0, 1.0, 0.0, -sin, 0.0, cos) * 0.62).to_homogeneous(),
    )
}

fn ball(rings: usize) -> Mesh {
    let sphere = shapes::sphere(rings);
    Mesh { uvs: sphere.uvs.iter().map(|uv| uv * 1.5).collect(), ..sphere }
}

/// A whole normal-mapping shader, diffuse only.
fn draw(mesh: &Mesh, normals: &Mips<Normal>, way: Lighting, side: usize) -> Canvas {
    let frame = |normal, tangent: nalgebra::Vector4<f32>| -> Frame {
        tangent_frame(normal, tangent.xyz(), tangent.w)
    };
    let shader = |fragment: &Fragment| {
        let texel =
            normals.sample(fragment.interpolate(|vertex| mesh.uvs[vertex].coords).into(), 0.0);
        let (normal, to_light) = match way {
            Lighting::PerPixel => {
                let here = frame(
                    fragment.interpolate(|v| mesh.normals[v]),
                    fragment.interpolate(|v| mesh.tangents[v]),
                );
                (mapped_normal(here, texel), TO_LIGHT)
            }
            Lighting::PerVertex => {
                let at_vertex =
                    |v: usize| to_tangent(frame(mesh.normals[v], mesh.tangents[v]), TO_LIGHT);
                (texel, renormalise(fragment.interpolate(at_vertex)))
            }
            Lighting::NoFrame => (texel, TO_LIGHT),
        };
        Vector3::repeat(0.8 * light::brightness(UnitVector3::new_unchecked(normal), to_light))
    };
    let camera = Camera {
        eye: Point3::new(0.0, 1.3, 2.9),
        target: Point3::origin(),
        up: Vector3::y(),
        lens: Shot::LENS,
    };
    let film = Film { width: side, height: side, samples: 2, backdrop: BACKDROP };
    draw_with(&camera, &film, &[Batch::new(&mesh.positions, &mesh.triangles)], &shader)
}

/// How far apart the two ways are on each ball, in levels out of 255.
fn table(balls: &[(usize, [Canvas; 2])]) -> String {
    let row = |(triangles, [one, other]): &(usize, [Canvas; 2])| {
        let on_ball =
            one.pixels().iter().zip(other.pixels()).filter(|(pixel, _)| **pixel != BACKDROP);
        let gaps: Vec<_> = on_ball.map(|(a, b)| u32::from(a[0].abs_diff(b[0]))).collect();
        let mean = f64::from(gaps.iter().sum::<u32>()) / gaps.len() as f64;
        format!("| {triangles} | {mean:.1} | {} |\n", gaps.iter().max().unwrap_or(&0))
    };
    let rows: String = balls.iter().map(row).collect();
    format!("| Triangles | Mean difference | Largest |\n|--:|--:|--:|\n{rows}")
}
