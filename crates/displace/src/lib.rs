#![doc = include_str!("../README.md")]

mod seams;
mod slab;
mod tessellate;
mod watertight;

use mesh::Mesh;
use nalgebra::{Point3, Vector3};
pub use seams::{mitres, snap};
pub use slab::slab;
pub use tessellate::Tessellation;
use texture::Mips;
pub use watertight::{Displaced, displace, displace_parts};

/// A height map, and how far it moves a surface.
#[derive(Clone, Copy, Debug)]
pub struct Displacement<'a> {
    /// The heights. White, 1, is high.
    pub heights: &'a Mips<f32>,
    /// The distance from black to white, in the mesh's own units.
    pub depth: f32,
    /// The height that stays where it is. With 1, white lies on the surface, as in parallax mapping.
    pub midlevel: f32,
}

/// Moves a point along its normal by its height above `midlevel`.
#[inline]
pub fn displaced(
    point: Point3<f32>,
    normal: Vector3<f32>,
    height: f32,
    midlevel: f32,
    depth: f32,
) -> Point3<f32> {
    point + normal * ((height - midlevel) * depth)
}

/// The mip level whose texels lie as far apart as the vertices do. A finer one would let each
/// vertex land on a speck, and a coarser one would blur what the mesh can show.
pub fn level_for_triangles(texels_per_triangle: f32) -> f32 {
    // Two triangles make one square between vertices.
    0.5 * libm::log2f(2.0 * texels_per_triangle).max(0.0)
}

/// Displacement mapping as a textbook has it, for a mesh with normals and UVs: cut it until no edge
/// is longer than `edge`, move each vertex by its height at mip `level`, and make the normals anew.
///
/// That is all that a smooth sheet needs. Where several vertices stand at one point it tears the
/// mesh open, which [`displace`] does not.
pub fn displace_each_vertex(
    mesh: &Mesh,
    displacement: Displacement,
    edge: f32,
    level: f32,
) -> Mesh {
    let Displacement { heights, depth, midlevel } = displacement;
    let mut fine = Tessellation::new(mesh, edge).apply(mesh);
    for (vertex, point) in fine.positions.iter_mut().enumerate() {
        let height = heights.sample(fine.uvs[vertex], level);
        *point = displaced(*point, fine.normals[vertex], height, midlevel, depth);
    }
    fine.with_smooth_normals()
}
