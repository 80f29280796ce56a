//! The figures of step 12: who owns a pixel, what is in front, and what perspective does.

use gfx::{Canvas, to_rgb};
use mesh::shapes;
use nalgebra::{Point3, Vector2, Vector3};
use raster::{
    Batch, Camera, Film, Fragment, Lens, ScreenPoint, areas, barycentric, draw, perspective_weights,
};

use crate::BACKDROP;
use crate::diagram::{AMBER, Diagram, INK, MUTED, at, by};
use crate::lettering::with_scale;
use crate::quote::{Quote, decimal};
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[12],
    name: "raster",
    lesson: crate_file!("raster/README.md"),
    formulas: &[
        formulas!("raster/src/lib.rs": "edge_function", "areas", "barycentric", "perspective_weights", "draw"),
    ],
    make: || {
        vec![
            Output::picture("12-fill.png", fan(1)),
            Output::picture("12-samples.png", fan(4)),
            Output::picture("12-depth.png", ring_through_cube()),
            Output::picture("12-perspective.png", chequers(true)),
            Output::picture("12-affine.png", chequers(false)),
            Output::picture(
                "12-levels.png",
                with_scale(&levels(), &["0", "1", "2", "3", "4", "5"], level_colour),
            ),
            three_areas(),
        ]
    },
};

/// Six colours, in linear light.
const PALETTE: [[f32; 3]; 6] = [
    [0.80, 0.12, 0.08],
    [0.90, 0.50, 0.05],
    [0.20, 0.55, 0.12],
    [0.05, 0.45, 0.60],
    [0.15, 0.15, 0.70],
    [0.55, 0.15, 0.55],
];

/// The lesson's example: a triangle in the picture, and a point in it.
const CORNERS: [ScreenPoint; 3] = [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]];
const POINT: ScreenPoint = [2.0, 4.0];

pub fn quotes() -> Vec<Quote> {
    let flat = barycentric(CORNERS, POINT);
    let corrected = perspective_weights(flat, [1.0, 1.0, 0.25]);
    vec![
        Quote::vector("areas", &areas(CORNERS, POINT).map(|area| area as f32)),
        Quote::vector("flat-weights", &flat),
        Quote::vector("true-weights", &corrected),
        Quote::number("interpolated", corrected[2], 3),
    ]
}

/// The example's triangle, cut in three. Each corner has the colour of the area opposite.
fn three_areas() -> Output {
    const COLOURS: [gfx::Rgb; 3] = [[240, 120, 110], [110, 200, 130], [130, 165, 255]];
    let mut diagram = Diagram::new(270.0);
    let place = |[x, y]: ScreenPoint| at(44.0 + 26.0 * x as f32, 34.0 + 26.0 * y as f32);
    let (corners, point) = (CORNERS.map(place), place(POINT));
    let names =
        [("P₀", "A₀", by(0.0, -16.0)), ("P₁", "A₁", by(0.0, -16.0)), ("P₂", "A₂", by(0.0, 16.0))];
    let opposite = |k: usize| [point, corners[(k + 1) % 3], corners[(k + 2) % 3]];
    (0..3).for_each(|k| diagram.fill(&opposite(k), COLOURS[k].map(|level| level / 5 * 2)));
    for (k, (corner, area, aside)) in names.into_iter().enumerate() {
        let middle = opposite(k).iter().map(|p| p.coords).sum::<Vector2<f32>>() / 3.0;
        diagram.label(middle.into(), area, COLOURS[k]);
        diagram.dot(corners[k], 5.0, COLOURS[k]);
        let [x, y] = CORNERS[k];
        diagram.label(corners[k] + aside, &format!("{corner} ({x}, {y})"), COLOURS[k]);
        let weight = decimal(barycentric(CORNERS, POINT)[k], 3);
        let text = format!("{corner} has the weight {weight}");
        diagram.label(at(252.0, 160.0 + 20.0 * k as f32), &text, COLOURS[k]);
    }
    diagram.dot(point, 4.0, AMBER);
    diagram.label(point + by(14.0, -20.0), &format!("P ({}, {})", POINT[0], POINT[1]), INK);
    diagram.vector(at(286.0, 66.0), by(28.0, 0.0), "x", MUTED);
    diagram.vector(at(286.0, 66.0), by(0.0, 28.0), "y", MUTED);
    diagram.finish("12-weights.svg")
}

/// The colour at a `share` of the way from mip level 0 to mip level 5.
fn level_colour(share: f32) -> gfx::Rgb {
    to_rgb(PALETTE[(share * 5.0).round() as usize].map(|c| 255.0 * texture::linear_to_srgb(c)))
}

fn film(width: usize, height: usize, samples: usize) -> Film {
    Film { width, height, samples, backdrop: BACKDROP }
}

fn camera(eye: [f32; 3], lens: Lens) -> Camera {
    Camera { eye: eye.into(), target: Point3::origin(), up: Vector3::y(), lens }
}

/// Six triangles around one point, on very few pixels.
fn fan(samples: usize) -> Canvas {
    let corners = [
        [11.0, 1.0],
        [5.5, 10.5],
        [-7.0, 9.0],
        [-11.0, -0.5],
        [-4.0, -11.0],
        [8.5, -8.5],
        [0.5, -0.5],
    ];
    let corners = corners.map(|[x, y]| Point3::new(x, y, 0.0));
    let triangles = [0, 1, 2, 3, 4, 5].map(|i| [i, (i + 1) % 6, 6]);
    let camera = camera([0.0, 0.0, 1.0], Lens::Orthographic { height: 24.0 });
    let colour = |fragment: &Fragment| PALETTE[fragment.vertices[0]].into();
    draw(&camera, &film(24, 24, samples), &[Batch::new(&corners, &triangles)], colour)
}

/// Two meshes that pass through each other, with each face in one shade.
fn ring_through_cube() -> Canvas {
    let cube = shapes::cube()
        .transformed(&nalgebra::Matrix4::new_nonuniform_scaling(&Vector3::new(1.3, 0.45, 0.8)));
    let meshes = [shapes::torus(8), cube].map(|mesh| mesh.with_flat_normals());
    let batches = meshes.each_ref().map(|mesh| Batch::new(&mesh.positions, &mesh.triangles));
    let camera = camera([2.4, 2.2, 4.0], Lens::Perspective { focal_length: 2.9 });
    draw(&camera, &film(240, 240, 2), &batches, |fragment| {
        let normal = nalgebra::UnitVector3::new_unchecked(
            meshes[fragment.batch].normals[fragment.vertices[0]],
        );
        Vector3::from(PALETTE[1 + 2 * fragment.batch])
            * light::brightness(normal, Vector3::new(-0.2, 0.8, 0.6))
    })
}

/// A chequered square, seen at a slant. Without `correct`, its corners are projected first and the
/// flat result is drawn, so that UVs are interpolated in the picture.
fn chequers(correct: bool) -> Canvas {
    let (mut plane, film) = (shapes::plane(), film(280, 180, 2));
    let mut camera = camera([0.0, -2.0, 1.3], Lens::Perspective { focal_length: 2.2 });
    camera.target.y = -0.35;
    if !correct {
        let projection = camera.projection(film.width, film.height);
        for position in &mut plane.positions {
            let seen = projection.project(*position);
            *position = Point3::new(seen.x - 140.0, 90.0 - seen.y, 0.0);
        }
        camera = self::camera([0.0, 0.0, 1.0], Lens::Orthographic { height: 180.0 });
    }
    draw(&camera, &film, &[Batch::new(&plane.positions, &plane.triangles)], |fragment| {
        let square =
            fragment.interpolate(|vertex| plane.uvs[vertex].coords * 8.0).map(|c| c as u32);
        if square.sum() % 2 == 0 { Vector3::repeat(0.8) } else { PALETTE[3].into() }
    })
}

/// The mip level that a texture of 256 texels would be read at, on a torus.
fn levels() -> Canvas {
    let torus = shapes::torus(48);
    let camera = camera([0.0, -2.5, 3.2], Lens::Perspective { focal_length: 2.3 });
    let batch = Batch::new(&torus.positions, &torus.triangles);
    draw(&camera, &film(280, 240, 1), &[batch], |fragment| {
        let [u, v] = [0, 1].map(|axis| {
            fragment.derivatives(fragment.vertices.map(|vertex| torus.uvs[vertex][axis] * 256.0))
        });
        let step = |way: usize| Vector2::new(u[way], v[way]);
        let facing = fragment.interpolate(|vertex| torus.normals[vertex]).z.max(0.0);
        Vector3::from(PALETTE[(texture::mip_level(step(0), step(1)) as usize).min(5)])
            * (0.3 + 0.7 * facing)
    })
}
