//! The figures of step 14: one ray from the side, and deep bricks by each method.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::Scene;
use gfx::Canvas;
use mesh::shapes;
use nalgebra::{Point2, Point3, Vector2, Vector3};
use parallax::{HALVINGS, MOST_STEPS, march, offset_uv, ray_travel, secant};
use raster::fast::draw_with;
use raster::{Batch, Camera, Film};
use texture::{Colour, Mips, Normal, Sampler, Texel, Wrap};

use crate::diagram::{Diagram, INK, MUTED, SOLID, at, by};
use crate::quote::Quote;
use crate::sketch::{BITANGENT, NORMAL, TANGENT};
use crate::step::{Output, Step, crate_file, formulas};
use crate::{BACKDROP, bricks};

pub const STEP: Step = Step {
    numbers: &[14],
    name: "parallax",
    lesson: crate_file!("parallax/README.md"),
    formulas: &[
        formulas!("parallax/src/lib.rs": "ray_travel", "offset_uv", "secant", "march"),
        formulas!("parallax/src/parallax.wgsl": "ray_travel", "offset_uv", "march"),
    ],
    make,
};

/// The bricks' maps: their side in texels, and their depth as a share of it.
const SIDE: usize = 256;
const DEPTH: f32 = 0.03;
/// So few steps that each shows, and a depth that sets them well apart.
const FEW_STEPS: f32 = 5.0;
const DEEP: f32 = 0.05;

/// The height map, as a function of UV.
type Ground<'a> = &'a dyn Fn(Point2<f32>) -> f32;

fn make() -> Vec<Output> {
    let wall = bricks::scene(shapes::plane(), SIDE, DEPTH);
    let camera = Camera {
        eye: Point3::new(0.36, -1.0, 0.74),
        target: Point3::new(0.0, -0.25, 0.0),
        up: Vector3::z(),
        lens: raster::Lens::Perspective { focal_length: 3.6 },
    };
    let to_light = Vector3::new(-0.72, 0.1, 0.6).normalize();
    let shot = Shot { to_light, backdrop: BACKDROP, ..Shot::through(camera, [252, 168]) };
    let renderers = Renderer::for_each(&wall, &[Technique::Normal, Technique::Parallax], 0);
    let single_offset = traced(&wall, &shot, DEPTH, |entry, _, ground| ground(entry));

    let lens = raster::Lens::Perspective { focal_length: 6.5 };
    let close = Shot { camera: Camera { lens, ..camera }, ..shot };
    let slices = traced(&wall, &close, DEEP, |entry, travel, ground| {
        let mut heights = (0..=FEW_STEPS as u32).map(|step| 1.0 - step as f32 / FEW_STEPS);
        heights.find(|&height| height <= ground(offset_uv(entry, travel, height))).unwrap_or(0.0)
    });
    let refined = traced(&wall, &close, DEEP, |entry, travel, ground| {
        march(entry, travel, 0.0, 1.0, FEW_STEPS, ground)
    });
    vec![
        side_view(),
        Output::picture("14-slices.png", slices),
        Output::picture("14-refined.png", refined),
        Output::picture("14-normal.png", renderers[0].draw(&shot)),
        Output::picture("14-offset.png", single_offset),
        Output::picture("14-march.png", renderers[1].draw(&shot)),
        Output::picture("14-shadows.png", renderers[1].draw(&Shot { shadows: true, ..shot })),
    ]
}

pub fn quotes() -> Vec<Quote> {
    let travel = ray_travel(Vector3::new(-0.6, 0.0, 0.8), 0.04);
    vec![
        Quote::vector("travel", travel.as_slice()),
        Quote::number("offset-u", offset_uv(Point2::new(0.5, 0.0), travel, 0.25).x, 4),
        Quote::number("secant", secant(0.5, 0.3, 0.25, -0.1), 4),
        Quote::number("halvings", HALVINGS as f32, 0),
        Quote::number("most-steps", MOST_STEPS, 0),
    ]
}

/// The plane, whose tangent space is the world's. `hit` finds the height at which a ray ends, from
/// where it enters and how far it travels.
fn traced(
    wall: &Scene,
    shot: &Shot,
    depth: f32,
    hit: impl Fn(Point2<f32>, Vector2<f32>, Ground) -> f32 + Sync,
) -> Canvas {
    let (plane, heights) = (&wall.parts[0].mesh, bricks::height(SIDE));
    let normals =
        height::normals(&heights, depth * SIDE as f32, [Wrap::Repeat; 2]).map(Normal::pack);
    let colours = Mips::new(&bricks::colour(SIDE).map(Colour::from_srgb()), Sampler::default());
    let (heights, normals) =
        (Mips::new(&heights, Sampler::default()), Mips::new(&normals, Sampler::default()));
    let film = Film {
        width: shot.size[0],
        height: shot.size[1],
        samples: shot.samples,
        backdrop: BACKDROP,
    };
    draw_with(&shot.camera, &film, &[Batch::new(&plane.positions, &plane.triangles)], &|fragment| {
        let position = fragment.interpolate(|vertex| plane.positions[vertex].coords);
        let to_eye = shot.camera.to_eye(position.into()).normalize();
        let entry = fragment.interpolate(|vertex| plane.uvs[vertex].coords).into();
        let travel = ray_travel(to_eye, depth);
        let uv = offset_uv(entry, travel, hit(entry, travel, &|uv| heights.sample(uv, 0.0)));
        shade::blinn_phong(
            colours.sample(uv, 0.0),
            0.0,
            normals.sample(uv, 0.0),
            shot.to_light,
            to_eye,
            1.0,
        )
    })
}

/// A cut through a height field, with the points that the march really probes.
fn side_view() -> Output {
    let hump = |u: f32, at: f32, width: f32| libm::expf(-((u - at) / width).powi(2));
    let surface = |u: f32| {
        0.08 + 0.8 * hump(u, 0.02, 0.1) + 0.68 * hump(u, 0.6, 0.11) + 0.5 * hump(u, 1.02, 0.08)
    };
    let place = |u: f32, height: f32| at(44.0 + 286.0 * u, 176.0 - 116.0 * height);
    let mut diagram = Diagram::new(234.0);
    let outline = (0..=100).map(|k| k as f32 / 100.0).map(|u| place(u, surface(u)));
    let floor = [place(1.0, 0.0), place(0.0, 0.0)];
    diagram.fill(&outline.chain(floor).collect::<Vec<_>>(), SOLID);
    diagram.line(&[place(0.0, 1.0), place(1.0, 1.0)], MUTED);
    diagram.label(at(286.0, 50.0), "the triangle", MUTED);
    diagram.label(at(22.0, 60.0), "h = 1", MUTED);
    diagram.label(at(22.0, 176.0), "h = 0", MUTED);
    let (entry, travel) = (Point2::new(0.22, 0.0), Vector2::new(0.62, 0.0));
    let u_at = |height| offset_uv(entry, travel, height).x;
    let mut probes = Vec::new();
    let hit = march(entry, travel, 0.0, 1.0, 7.0, |uv| {
        probes.push(uv.x);
        surface(uv.x)
    });
    diagram.line(&[place(u_at(1.32), 1.32), place(u_at(hit), hit)], INK);
    diagram.guide(&[place(u_at(hit), hit), place(u_at(0.0), 0.0)], INK);
    diagram.label(at(118.0, 20.0), "ray from the eye", INK);
    diagram.guide(&[place(entry.x, 1.0), place(entry.x, surface(entry.x))], NORMAL);
    for u in probes {
        diagram.dot(place(u, 1.0 - (u - entry.x) / travel.x), 2.5, INK);
    }
    for (u, name, aside, colour) in [
        (entry.x, "normal\nmapping", by(33.0, -32.0), NORMAL),
        (u_at(surface(entry.x)), "single\noffset", by(6.0, -42.0), TANGENT),
        (u_at(hit), "the march", by(20.0, -32.0), BITANGENT),
    ] {
        diagram.dot(place(u, surface(u)), 5.0, colour);
        diagram.label(place(u, surface(u)) + aside, name, colour);
    }
    diagram.arrow(place(entry.x, -0.12), place(u_at(0.0), -0.12), INK);
    diagram.label(place(u_at(0.5), -0.22), "travel", INK);
    diagram.vector(at(44.0, 218.0), by(40.0, 0.0), "u", MUTED);
    diagram.finish("14-ray.svg")
}
