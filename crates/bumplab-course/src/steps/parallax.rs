//! The figures of step 14: one ray from the side, and deep bricks by each method.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::Scene;
use gfx::{Canvas, Rgb};
use mesh::shapes;
use nalgebra::{Point2, Point3, Vector2, Vector3};
use parallax::{march, offset_uv, ray_travel};
use raster::fast::draw_with;
use raster::{Batch, Camera, Film};
use texture::{Colour, Mips, Normal, Sampler, Texel, Wrap};

use crate::sketch::{BITANGENT, NORMAL, TANGENT, arrow, reduce};
use crate::step::{Output, Step, crate_file, formulas};
use crate::{BACKDROP, bricks};

pub const STEP: Step = Step {
    numbers: &[14],
    name: "parallax",
    lesson: crate_file!("parallax/README.md"),
    formulas: &[
        formulas!("parallax/src/lib.rs": "ray_travel", "offset_uv", "step_count", "secant", "march", "self_shadow"),
        formulas!("parallax/src/parallax.wgsl": "ray_travel", "offset_uv", "march"),
    ],
    make,
};

/// The bricks' maps: their side in texels, and their depth as a share of it.
const SIDE: usize = 256;
const DEPTH: f32 = 0.03;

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
    vec![
        Output::picture("14-ray.png", side_view()),
        Output::picture("14-normal.png", renderers[0].draw(&shot)),
        Output::picture("14-offset.png", single_offset(&wall, &shot)),
        Output::picture("14-march.png", renderers[1].draw(&shot)),
        Output::picture("14-shadows.png", renderers[1].draw(&Shot { shadows: true, ..shot })),
    ]
}

/// The shortcut, on the plane, whose tangent space is the world's and whose texture is 2 wide.
fn single_offset(wall: &Scene, shot: &Shot) -> Canvas {
    let (plane, heights) = (&wall.parts[0].mesh, bricks::height(SIDE));
    let normals =
        height::normals(&heights, DEPTH * SIDE as f32, [Wrap::Repeat; 2]).map(Normal::pack);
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
        let uv = offset_uv(entry, ray_travel(to_eye, DEPTH), heights.sample(entry, 0.0));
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
fn side_view() -> Canvas {
    let hump = |u: f32, at: f32, width: f32| libm::expf(-((u - at) / width).powi(2));
    let surface = |u: f32| {
        0.08 + 0.8 * hump(u, 0.02, 0.1) + 0.68 * hump(u, 0.6, 0.11) + 0.5 * hump(u, 1.02, 0.08)
    };
    let place = |u: f32, height: f32| Point2::new(u * 1560.0, 570.0 - height * 420.0);
    let mut canvas = Canvas::from_fn(1560, 600, |x, y| {
        let (u, y) = (x as f32 / 1560.0, y as f32);
        if y > place(u, surface(u)).y {
            [150, 132, 118]
        } else if (y - place(u, 1.0).y).abs() < 3.0 {
            [150, 150, 165]
        } else {
            BACKDROP
        }
    });
    let (entry, travel) = (Point2::new(0.22, 0.0), Vector2::new(0.62, 0.0));
    let u_at = |height| offset_uv(entry, travel, height).x;
    let mut probes = Vec::new();
    let hit = march(entry, travel, 0.0, 1.0, 7.0, |uv| {
        probes.push(uv.x);
        surface(uv.x)
    });
    arrow(&mut canvas, place(u_at(1.3), 1.3), place(u_at(0.05), 0.05), 6.0, [235, 235, 235]);
    for u in probes {
        let height = 1.0 - (u - entry.x) / travel.x;
        dot(&mut canvas, place(u, height), 10.0, [235, 235, 235]);
    }
    for (u, colour) in
        [(entry.x, NORMAL), (u_at(surface(entry.x)), TANGENT), (u_at(hit), BITANGENT)]
    {
        dot(&mut canvas, place(u, surface(u)), 17.0, colour);
    }
    reduce(&canvas, 3)
}

fn dot(canvas: &mut Canvas, centre: Point2<f32>, radius: f32, colour: Rgb) {
    let around = |middle: f32| (middle - radius) as usize..=(middle + radius) as usize;
    for (x, y) in around(centre.y).flat_map(|y| around(centre.x).map(move |x| (x, y))) {
        if (Point2::new(x as f32, y as f32) - centre).norm() <= radius {
            canvas.set(x, y, colour);
        }
    }
}
