//! Meshes to bake, and their files.

use std::fmt::Write;

use mesh::{Mesh, shapes};
use nalgebra::{Matrix4, Point2, Vector2, Vector3};

/// The square from −1 to 1 in `cuts` × `cuts` quads, each point moved by `place`, with smooth normals.
pub fn sheet(cuts: u32, place: impl Fn(f32, f32) -> [f32; 3]) -> Mesh {
    let mut mesh = Mesh::default();
    for (row, column) in (0..=cuts).flat_map(|row| (0..=cuts).map(move |column| (row, column))) {
        let uv = Point2::new(column, row).cast::<f32>() / cuts as f32;
        mesh.positions.push(place(2.0 * uv.x - 1.0, 2.0 * uv.y - 1.0).into());
        mesh.uvs.push(uv);
        let (low, high) = (row * (cuts + 1) + column, (row + 1) * (cuts + 1) + column);
        if row < cuts && column < cuts {
            mesh.triangles.extend([[low, low + 1, high + 1], [low, high + 1, high]]);
        }
    }
    mesh.with_smooth_normals()
}

/// That square at a height.
pub fn ground(cuts: u32, height: impl Fn(f32, f32) -> f32) -> Mesh {
    sheet(cuts, |x, y| [x, y, height(x, y)])
}

pub fn plate() -> Mesh {
    ground(1, |_, _| 0.0)
}

/// A smooth bump of a height and a radius, at (x, y) from its middle.
pub fn bump(height: f32, radius: f32, x: f32, y: f32) -> f32 {
    height * (1.0 - (x * x + y * y) / (radius * radius)).max(0.0).powi(3)
}

/// The normal of the ground with some heights, from their slopes.
pub fn normal_of(height: impl Fn(f32, f32) -> f32, place: Point2<f32>) -> Vector3<f32> {
    let at = |step: Vector2<f32>| height(place.x + step.x, place.y + step.y);
    let [x, y] =
        [Vector2::x(), Vector2::y()].map(|axis| (at(-axis * 1e-3) - at(axis * 1e-3)) / 2e-3);
    Vector3::new(x, y, 1.0).normalize()
}

/// The unit sphere, whose UVs fill their map.
pub fn ball(rings: usize) -> Mesh {
    let mut ball = shapes::sphere(rings);
    ball.uvs.iter_mut().for_each(|uv| uv.x /= 2.0);
    ball
}

/// A lumpy ball with nothing but positions.
pub fn rock(rings: usize) -> Mesh {
    let Mesh { mut positions, triangles, .. } = shapes::sphere(rings);
    for p in &mut positions {
        *p *= 1.0
            + 0.06
                * libm::sinf(7.0 * p.x + 1.0)
                * libm::sinf(5.0 * p.y)
                * libm::sinf(6.0 * p.z + 2.0);
    }
    Mesh { positions, triangles, ..Mesh::default() }
}

/// The cube with hard edges. Its face towards +z has the bottom left quarter of the map.
pub fn cube() -> Mesh {
    let mut cube = shapes::cube();
    for (vertex, uv) in cube.uvs.iter_mut().enumerate() {
        let (corner, side) = match vertex / 4 {
            0 => (Vector2::zeros(), 0.5),
            face => (Vector2::new((face - 1) % 4, 2 + (face - 1) / 4).cast() * 0.25, 0.25),
        };
        *uv = (corner + uv.coords * side).into();
    }
    cube
}

pub fn moved(mesh: &Mesh, scale: f32, by: [f32; 3]) -> Mesh {
    mesh.transformed(&Matrix4::new_scaling(scale).append_translation(&by.into()))
}

/// A mesh with its UVs squeezed into a stretch of u.
pub fn between(mut mesh: Mesh, [left, right]: [f32; 2]) -> Mesh {
    mesh.uvs.iter_mut().for_each(|uv| uv.x = left + uv.x * (right - left));
    mesh
}

/// An OBJ file. Each mesh follows a line such as `o lid`, and has both normals and UVs or neither.
pub fn obj(meshes: &[(&str, &Mesh)]) -> String {
    let (mut text, mut first) = (String::new(), 1);
    for (line, mesh) in meshes {
        writeln!(text, "{line}").unwrap();
        for (vertex, p) in mesh.positions.iter().enumerate() {
            let n = mesh.normals.get(vertex).copied().unwrap_or_default();
            let uv = mesh.uvs.get(vertex).copied().unwrap_or_default();
            writeln!(
                text,
                "v {} {} {}\nvt {} {}\nvn {} {} {}",
                p.x, p.y, p.z, uv.x, uv.y, n.x, n.y, n.z
            )
            .unwrap();
        }
        for triangle in &mesh.triangles {
            let corner = |v: u32| {
                if mesh.uvs.is_empty() { format!("{v}//{v}") } else { format!("{v}/{v}/{v}") }
            };
            writeln!(text, "f {}", triangle.map(|vertex| corner(first + vertex)).join(" "))
                .unwrap();
        }
        first += mesh.positions.len() as u32;
    }
    text
}

/// A PLY file of a mesh's positions, which is red above y = 0 and blue below.
pub fn ply(mesh: &Mesh) -> String {
    let properties = "float x,float y,float z,uchar red,uchar green,uchar blue".split(',');
    let properties: String = properties.map(|property| format!("property {property}\n")).collect();
    let (vertices, faces) = (mesh.positions.len(), mesh.triangles.len());
    let mut text = format!(
        "ply\nformat ascii 1.0\nelement vertex {vertices}\n{properties}element face {faces}\n\
         property list uchar int vertex_indices\nend_header\n"
    );
    for p in &mesh.positions {
        writeln!(
            text,
            "{} {} {} {}",
            p.x,
            p.y,
            p.z,
            if p.y > 0.0 { "200 40 10" } else { "10 40 200" }
        )
        .unwrap();
    }
    mesh.triangles.iter().for_each(|[a, b, c]| writeln!(text, "3 {a} {b} {c}").unwrap());
    text
}
