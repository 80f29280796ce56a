//! The figures of step 13: bricks on two triangles, a cube with and without its frames, and the
//! two places where light and normal can meet.

use std::f32::consts::FRAC_PI_2;

use bumplab_render::{Renderer, Shot, Technique};
use gfx::Canvas;
use mesh::{Mesh, shapes};
use nalgebra::{Matrix3, Point3, UnitVector3, Vector3};
use raster::fast::draw_with;
use raster::{Batch, Camera, Film, Fragment};
use shade::{Frame, blinn_phong, highlight, mapped_normal, tangent_frame, to_tangent};
use texture::{Green, Grid, Mips, Normal, Sampler, Texel, renormalise};
use truth::error_colour;

use crate::lettering::with_scale;
use crate::quote::Quote;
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

const TO_LIGHT: Vector3<f32> = Vector3::new(-0.872, 0.44, 0.215);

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
    // From close by and under a low light, the bumps have most to show.
    let wall = bricks::scene(shapes::plane(), 448, 0.03);
    let camera = Camera { eye: Point3::new(0.0, 0.0, 1.3), ..Shot::of(&wall, [1, 1]).camera };
    let to_light = Vector3::new(-0.75, 0.58, 0.3).normalize();
    let shot = Shot { to_light, samples: 1, ..Shot::through(camera, [224, 224]) };
    let wall = |technique| Renderer::new(&wall, technique).draw(&shot);

    let normal = |x, y| Normal::pack(Green::Down.orient(*genmap::normal_at(x, y)));
    let domes = Mips::new(&Grid::from_fn(64, 64, normal), Sampler::default());
    let turning = |way| {
        (0..8)
            .map(|frame| draw(&turned_cube(0.5 + frame as f32 / 8.0), &domes, way, 144))
            .collect::<Vec<_>>()
    };
    let both_ways = |rings| {
        [Lighting::PerVertex, Lighting::PerPixel].map(|way| draw(&ball(rings), &domes, way, 180))
    };
    let balls =
        [3, 6, 12, 24].map(|rings| (shapes::sphere(rings).triangles.len(), both_ways(rings)));
    let [per_vertex, per_pixel] = balls[0].1.clone();
    let gap = Canvas::from_fn(180, 180, |x, y| {
        error_colour(2.0 * f32::from(per_vertex.get(x, y)[0].abs_diff(per_pixel.get(x, y)[0])))
    });
    let gap = with_scale(&gap, &["0", "10", "20", "30"], |share| error_colour(60.0 * share));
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

pub fn quotes() -> Vec<Quote> {
    let (floor, to_light) = (tangent_frame(Vector3::y(), Vector3::x(), 1.0), Vector3::y());
    let normal = mapped_normal(floor, Vector3::new(0.0, 0.6, 0.8));
    // The mirror image of the light, at which the half vector is the normal.
    let to_eye = normal * 2.0 * normal.dot(&to_light) - to_light;
    let brightness = light::brightness(UnitVector3::new_unchecked(normal), to_light);
    let light = blinn_phong(Vector3::repeat(0.5), 0.25, normal, to_light, to_eye, 1.0);
    vec![
        Quote::vector("shaded-bitangent", floor.bitangent.as_slice()),
        Quote::vector("world-normal", normal.as_slice()),
        Quote::vector("tangent-light", to_tangent(floor, to_light).as_slice()),
        Quote::number("shaded-cosine", normal.dot(&to_light), 3),
        Quote::number("shaded-brightness", brightness, 3),
        Quote::number("shaded-highlight", highlight(normal, to_light, to_eye), 3),
        Quote::number("shaded-light", light.x, 3),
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
