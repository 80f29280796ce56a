//! The figures of step 11: frames on curved shapes, under shear and across a mirror.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::{Map, Material, Part, Role, Scene};
use gfx::Canvas;
use mesh::{
    Mesh, bitangent, gram_schmidt, handedness, shapes, transform_normal, transform_tangent,
};
use nalgebra::{Matrix3, Point2, Point3, Vector3};
use texture::Grid;

use crate::diagram::{AMBER, Diagram, INK, MUTED, SOLID, at, by};
use crate::lettering::write;
use crate::quote::{Quote, tuple};
use crate::sketch::{AXIS_STYLES, NORMAL, TANGENT, arrow, letter_on_checks, reduce};
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[11],
    name: "mesh",
    lesson: crate_file!("mesh/README.md"),
    formulas: &[
        formulas!("mesh/src/lib.rs": "gram_schmidt", "handedness", "bitangent"),
        formulas!("mesh/src/transform.rs": "transform_normal", "transform_tangent"),
        formulas!("mesh/src/mesh.wgsl": "bitangent"),
    ],
    make,
};

/// Drawn at this size and reduced to half.
const SIZE: usize = 560;

/// A point, and its tangent, bitangent and normal.
type VertexAxes = (Point3<f32>, [Vector3<f32>; 3]);

/// The lesson's example: the sum of the tangents at a vertex whose normal is z.
const SUM: Vector3<f32> = Vector3::new(2.0, 0.0, 1.0);

pub fn quotes() -> Vec<Quote> {
    let (_, raw) = sheared_sheet();
    let (normal, tangent) = (Vector3::z(), gram_schmidt(Vector3::z(), SUM));
    let side = handedness(normal, tangent, Vector3::new(0.5, -2.0, 0.0));
    let stretch = Matrix3::from_diagonal(&Vector3::new(2.0, 1.0, 1.0));
    let [up_ramp, off_ramp] = [1.0, -1.0].map(|x| Vector3::new(x, 0.0, 1.0).normalize());
    vec![
        Quote::number("shear-angle", mikk::degrees_between(*raw.tangent, *raw.bitangent), 0),
        Quote::vector("squared-tangent", tangent.as_slice()),
        Quote::number("squared-handedness", side, 0),
        Quote::vector("squared-bitangent", bitangent(normal, tangent.push(side)).as_slice()),
        Quote::vector(
            "stretched-tangent",
            transform_tangent(stretch, up_ramp.push(1.0)).xyz().as_slice(),
        ),
        Quote::vector("stretched-normal", transform_normal(stretch, off_ramp).as_slice()),
    ]
}

/// A square whose texture is sheared, and the frame that step 4 gives its first triangle.
fn sheared_sheet() -> (Mesh, tbn::Tbn) {
    let sheared = sheet(&[-1.0, 1.0], |x, y| Point2::new(0.5 + 0.62 * x - 0.42 * y, 0.5 + 0.5 * y));
    let [p0, p1, p2] = mesh::corners(&sheared.positions, sheared.triangles[0]);
    let [uv0, uv1, uv2] = mesh::corners(&sheared.uvs, sheared.triangles[0]);
    let raw = tbn::build_tbn(p0, p1, p2, uv0, uv1, uv2);
    (sheared, raw)
}

/// The example's Gram-Schmidt step, from the side.
fn squaring_up() -> Output {
    let (mut diagram, vertex) = (Diagram::new(190.0), at(50.0, 140.0));
    let seen = |vector: Vector3<f32>| by(vector.x, -vector.z) * 92.0;
    diagram.block(at(0.0, 140.0), by(340.0, 50.0), SOLID);
    let (tip, foot) = (vertex + seen(SUM), vertex + seen(Vector3::x() * SUM.x));
    diagram.guide(&[vertex, foot], INK);
    diagram.arrow(tip, foot, AMBER);
    diagram.label(at(284.0, 78.0), "take away\nthe part\nalong N", AMBER);
    diagram.arrow(vertex, tip, INK);
    diagram.label(tip + by(-10.0, -16.0), &format!("sum = {}", tuple(SUM.as_slice())), INK);
    diagram.vector(vertex, seen(Vector3::z()), "N", NORMAL);
    diagram.arrow(vertex, vertex + seen(gram_schmidt(Vector3::z(), SUM)), TANGENT);
    diagram.label(at(140.0, 158.0), "T: what is left, made 1 long", INK);
    diagram.label(at(304.0, 176.0), "surface", MUTED);
    diagram.finish("11-gram-schmidt.svg")
}

fn make() -> Vec<Output> {
    let (sheared, raw) = sheared_sheet();
    let centre = Point3::new(-0.2, -0.3, 0.0);
    let mirrored = sheet(&[-1.0, 0.0, 1.0], |x, y| Point2::new(x.abs(), 0.5 + 0.5 * y));
    let on_mirror = vertex_axes(&mirrored).into_iter().filter(|(p, _)| p.x == 0.0 && p.y < 0.0);
    // The two copies of the vertex are drawn a little apart.
    let on_mirror = on_mirror.map(|(p, axes)| (p + axes[0] * 0.07 + axes[1] * 0.15, axes));
    let facing = |mesh: &Mesh, axes: Vec<VertexAxes>| picture(mesh, &axes, 0.66, Vector3::z());
    vec![
        squaring_up(),
        Output::picture("11-sphere.png", curved(&shapes::sphere(48), [12, 12], [2, 8])),
        Output::picture("11-torus.png", curved(&shapes::torus(48), [12, 48], [6, 9])),
        Output::picture(
            "11-sheared.png",
            facing(&sheared, vec![(centre, [*raw.tangent, *raw.bitangent, *raw.normal])]),
        ),
        Output::picture(
            "11-squared.png",
            facing(&sheared, vec![(centre, vertex_axes(&sheared)[0].1)]),
        ),
        Output::picture("11-mirror.png", facing(&mirrored, on_mirror.collect())),
    ]
}

/// A shape of 48 rings, with the frames at `every` so many columns and rows of it from the `first`.
fn curved(shape: &Mesh, every: [usize; 2], first: [usize; 2]) -> Canvas {
    const COLUMNS: usize = 2 * 48 + 1;
    let chosen = |index: usize| [index % COLUMNS % every[0], index / COLUMNS % every[1]] == first;
    let axes = vertex_axes(shape).into_iter().enumerate().filter(|&(index, _)| chosen(index));
    picture(shape, &axes.map(|(_, axes)| axes).collect::<Vec<_>>(), 0.36, Shot::FROM)
}

/// A square of upright strips with edges at `xs`.
fn sheet(xs: &[f32], uv_at: fn(f32, f32) -> Point2<f32>) -> Mesh {
    let positions: Vec<_> =
        xs.iter().flat_map(|&x| [-1.0, 1.0].map(|y| Point3::new(x, y, 0.0))).collect();
    let strips = (0..xs.len() as u32 - 1).map(|strip| 2 * strip);
    let triangles = strips.flat_map(|v| [[v, v + 2, v + 3], [v, v + 3, v + 1]]).collect();
    let uvs = positions.iter().map(|p| uv_at(p.x, p.y)).collect();
    Mesh { positions, uvs, triangles, ..Mesh::default() }.with_smooth_normals().with_frames()
}

fn vertex_axes(mesh: &Mesh) -> Vec<VertexAxes> {
    let frames = mesh.positions.iter().zip(&mesh.normals).zip(&mesh.tangents);
    frames.map(|((&p, &n), &t)| (p, [t.xyz(), bitangent(n, t), n])).collect()
}

/// A mesh in the test texture, with arrows of `length` for those axes whose surface faces the eye.
fn picture(mesh: &Mesh, axes: &[VertexAxes], length: f32, from: Vector3<f32>) -> Canvas {
    let texture = Grid::from_fn(256, 256, |x, y| {
        let [red, green, blue] =
            letter_on_checks(Point2::new(x as f32 + 0.5, 255.5 - y as f32) / 256.0);
        [red, green, blue, 255]
    });
    let material =
        Material { gloss: 0.0, ..Material::white() }.with(Role::Colour, Map::new(texture));
    let scene = Scene { parts: vec![Part::new(mesh.clone(), material)] };
    let framed = Shot::framing(&scene, [SIZE; 2], Shot::LENS, &[from]);
    let shot = Shot { to_light: from, samples: 1, backdrop: crate::BACKDROP, ..framed };
    let mut canvas = Renderer::new(&scene, Technique::Texture).draw(&shot);
    let projection = shot.camera.projection(SIZE, SIZE);
    let project = |point| {
        let projected = projection.project(point);
        Point2::new(projected.x, projected.y)
    };
    let facing =
        |(point, axes): &&VertexAxes| axes[2].dot(&(shot.camera.eye - point).normalize()) > 0.5;
    // Seen from straight ahead, a normal has no length to draw.
    let shown = if from.x == 0.0 { 2 } else { 3 };
    for &(point, axes) in axes.iter().filter(facing) {
        for (axis, (name, colour)) in axes.into_iter().zip(AXIS_STYLES).take(shown) {
            let (start, tip) = (project(point), project(point + axis * length));
            arrow(&mut canvas, start, tip, 2.0 + 11.0 * length, colour);
            let size = 14.0 + 32.0 * length;
            let beyond = tip + (tip - start).normalize() * 0.7 * size;
            if beyond.coords.max() < SIZE as f32 - size / 2.0 {
                write(&mut canvas, name, beyond, size, colour);
            }
        }
    }
    reduce(&canvas, 2)
}
