//! A mesh that is hard on a rasteriser and on a weld alike.

use std::f32::consts::TAU;

use mesh::Mesh;
use nalgebra::{Point2, Point3, Vector3};

/// A disc of `count` thin triangles that all meet at its middle.
pub fn fan(count: u32) -> Mesh {
    let rim = (0..count)
        .map(|k| libm::sincosf(TAU * k as f32 / count as f32))
        .map(|(y, x)| Point2::new(x, y));
    let uvs: Vec<_> = [Point2::origin()].into_iter().chain(rim).collect();
    Mesh {
        positions: uvs.iter().map(|uv| Point3::new(uv.x, uv.y, 0.0)).collect(),
        normals: vec![Vector3::z(); uvs.len()],
        uvs,
        tangents: Vec::new(),
        triangles: (0..count).map(|k| [0, 1 + k, 1 + (k + 1) % count]).collect(),
    }
}
