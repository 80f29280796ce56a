//! Four shapes about the origin, with normals, UVs and frames. y is up, and the viewer is on +z.
//! Vertices on the two sides of a seam have exactly the same position.

use std::f64::consts::TAU;

use nalgebra::{Point2, Point3, Vector3};

use crate::Mesh;
use crate::measure::is_collapsed;

/// The square from (-1, -1) to (1, 1), facing +z: two triangles that wear the texture once.
pub fn plane() -> Mesh {
    square(Vector3::zeros(), Vector3::x(), Vector3::y())
}

/// The cube from (-1, -1, -1) to (1, 1, 1). Each face wears the texture once.
pub fn cube() -> Mesh {
    let (x, y, z) = (Vector3::x(), Vector3::y(), Vector3::z());
    let mut cube = Mesh::default();
    for (along_u, along_v) in [(x, y), (-z, y), (-x, y), (z, y), (x, -z), (x, z)] {
        cube.append(&square(along_u.cross(&along_v), along_u, along_v));
    }
    cube
}

/// The sphere of radius 1, in `rings` bands from pole to pole: about 4 × rings² triangles.
/// u runs from 0 to 2 around it, which makes texels square at the equator.
pub fn sphere(rings: usize) -> Mesh {
    let rings = rings.max(2);
    grid(2 * rings, rings, |column, row| {
        let (sin_around, cos_around) = turn(column, 2 * rings);
        let (radius, down) = turn(row, 2 * rings);
        let radius = if row == rings { 0.0 } else { radius };
        let normal = Vector3::new(-sin_around * radius, -down, -cos_around * radius);
        (normal.into(), normal, Point2::new(column as f32, row as f32) / rings as f32)
    })
}

/// A ring of radius 1 about the z axis, with a tube of radius 0.55 in `rings` bands: 4 × rings²
/// triangles. It wears the texture four times along the tube and twice around it.
pub fn torus(rings: usize) -> Mesh {
    let rings = rings.max(3);
    grid(2 * rings, rings, |column, row| {
        let (sin_along, cos_along) = turn(column, 2 * rings);
        let (sin_around, cos_around) = turn(row, rings);
        let core = Vector3::new(cos_along, sin_along, 0.0);
        let normal = core * cos_around + Vector3::z() * sin_around;
        let uv = Point2::new(column as f32, row as f32) * 2.0 / rings as f32;
        ((core + normal * 0.55).into(), normal, uv)
    })
}

/// The sine and cosine of `step` out of `steps` of a full turn. The last step is the first again.
fn turn(step: usize, steps: usize) -> (f32, f32) {
    let (sin, cos) = libm::sincos((step % steps) as f64 / steps as f64 * TAU);
    (sin as f32, cos as f32)
}

fn square(centre: Vector3<f32>, along_u: Vector3<f32>, along_v: Vector3<f32>) -> Mesh {
    grid(1, 1, |column, row| {
        let uv = Point2::new(column as f32, row as f32);
        let position = centre + along_u * (uv.x * 2.0 - 1.0) + along_v * (uv.y * 2.0 - 1.0);
        (position.into(), along_u.cross(&along_v), uv)
    })
}

/// `columns` × `rows` quads. `vertex` gives the position, normal and UV at each of their corners.
fn grid(
    columns: usize,
    rows: usize,
    vertex: impl Fn(usize, usize) -> (Point3<f32>, Vector3<f32>, Point2<f32>),
) -> Mesh {
    let cells =
        |columns: usize, rows: usize| (0..columns * rows).map(move |i| (i % columns, i / columns));
    let (positions, normals, uvs): (Vec<_>, _, _) =
        cells(columns + 1, rows + 1).map(|(column, row)| vertex(column, row)).collect();
    let quads = cells(columns, rows).flat_map(|(column, row)| {
        let (low, high) =
            ((row * (columns + 1) + column) as u32, ((row + 1) * (columns + 1) + column) as u32);
        [[low, low + 1, high + 1], [low, high + 1, high]]
    });
    // At a pole, half of each quad has shrunk to a line.
    let triangles = quads.filter(|&triangle| !is_collapsed(&positions, triangle)).collect();
    Mesh { positions, normals, uvs, tangents: Vec::new(), triangles }.with_frames()
}
