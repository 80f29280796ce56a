#![doc = include_str!("../README.md")]

mod angles;
mod degenerate;
mod fast;
mod opposites;
mod quads;
mod rings;

use angles::arc_cosine;
pub use angles::degrees_between;
pub use fast::corner_tangents;
use mesh::{Mesh, Weld, corners};
use nalgebra::{Point2, Point3, Vector3, Vector4};
use quads::Faces;
pub use quads::{Quad, quad_diagonal};

/// The directions in which u and v grow across a triangle, and its handedness: +1 where the
/// texture reads the right way round, −1 where it is mirrored. All are zero for a *degenerate*
/// triangle, one whose UVs give no direction.
#[inline(always)]
pub fn face_axes(positions: [Point3<f32>; 3], uvs: [Point2<f32>; 3]) -> ([Vector3<f32>; 2], f32) {
    let edges = [positions[1] - positions[0], positions[2] - positions[0]];
    let ([along_u, along_v], area) = tbn::cramers_rule(edges, [uvs[1] - uvs[0], uvs[2] - uvs[0]]);
    // The determinant is twice the signed area in UV. Only directions count here, so its sign
    // stands in for a division by it.
    let is_degenerate = (area.abs() <= f32::MIN_POSITIVE)
        | (along_u.norm_squared() == 0.0)
        | (along_v.norm_squared() == 0.0);
    let handedness = if is_degenerate { 0.0 } else { 1.0_f32.copysign(area) };
    ([unit_or_zero(along_u) * handedness, unit_or_zero(along_v) * handedness], handedness)
}

/// What one corner adds to its vertex's tangent, its *weighted tangent*: the triangle's tangent,
/// times the angle between the corner's two edges. All three are first laid flat on the plane of
/// the normal.
///
/// Cutting a triangle in two cuts its angle in two, so the sum stays the same.
#[inline(always)]
pub fn corner_vote(
    tangent: Vector3<f32>,
    edges: [Vector3<f32>; 2],
    normal: Vector3<f32>,
) -> Vector3<f32> {
    let angle = arc_cosine(lay_flat(edges[0], normal).dot(&lay_flat(edges[1], normal)));
    lay_flat(tangent, normal) * angle
}

/// The MikkTSpace tangent at each corner, three to a triangle, with its handedness in w.
///
/// The mesh needs UVs and unit normals. Each result is a unit vector at right angles to its
/// normal, even where the UVs give no direction. `quads` names the pairs of triangles that were
/// modelled as one face, in the order of their triangles. For a mesh of triangles it is empty.
///
/// This is the plain loop. [`corner_tangents`] gives the same, and is the one for large meshes.
pub fn tangents(mesh: &Mesh, quads: &[Quad]) -> Vec<Vector4<f32>> {
    let faces = Faces::new(mesh, quads);
    // Equal vertices count as one point. The corners that meet at a point are its ring.
    let weld = Weld::new((0..mesh.positions.len()).map(|vertex| attributes(mesh, vertex)));
    let welded: Vec<_> = faces.triangles.iter().map(|&t| corners(&weld.point_of, t)).collect();
    let rings = rings::rings(&mesh.positions, &weld, &welded);

    // Every corner gets its weighted tangent. Special cases then correct the handedness of some.
    let mut weighted: Vec<_> =
        faces.triangles.iter().map(|&t| weighted_tangents(mesh, t)).collect();
    faces.agree_on_handedness(&mut weighted);
    degenerate::adopt_handedness(&welded, |point| rings[point].clone(), &mut weighted);
    let weighted = weighted.as_flattened();

    // Each group of corners shares the direction of their sum.
    let mut tangents = vec![Vector4::zeros(); weighted.len()];
    for (ring, &vertex) in rings.iter().zip(&weld.first_vertex) {
        let normal = mesh.normals[vertex as usize];
        for group in rings::groups(ring, weighted) {
            let sum = group.iter().map(|&corner| weighted[corner].xyz()).sum();
            let shared = unit_tangent(sum, normal, weighted[group[0]].w);
            let exceptions = opposites::own_tangents(&faces, weighted, &group, normal);
            for (member, &corner) in group.iter().enumerate() {
                tangents[corner] = exceptions.as_ref().map_or(shared, |own| own[member]);
            }
        }
    }

    // The remaining special cases.
    degenerate::borrow_tangents(mesh, &weld, &welded, &rings, &mut tangents);
    faces.restore(&welded, |point| rings[point].clone(), &mut tangents);
    tangents
}

/// The weighted tangents of a triangle's corners, with its handedness in w.
fn weighted_tangents(mesh: &Mesh, triangle: [u32; 3]) -> [Vector4<f32>; 3] {
    let (positions, normals) =
        (corners(&mesh.positions, triangle), corners(&mesh.normals, triangle));
    let ([along_u, _], handedness) = face_axes(positions, corners(&mesh.uvs, triangle));
    [0, 1, 2].map(|k| {
        let edges = [positions[(k + 1) % 3] - positions[k], positions[(k + 2) % 3] - positions[k]];
        corner_vote(along_u, edges, normals[k]).push(handedness)
    })
}

/// The direction of a sum of weighted tangents, with a w of +1 or −1. If they have cancelled, any
/// direction in the surface will do.
#[inline]
fn unit_tangent(sum: Vector3<f32>, normal: Vector3<f32>, handedness: f32) -> Vector4<f32> {
    let tangent = lay_flat(sum, normal);
    let sound = (tangent.norm_squared() - 1.0).abs() < 1e-4 && tangent.dot(&normal).abs() < 1e-4;
    let tangent = if sound { tangent } else { mesh::any_perpendicular(normal) };
    Vector4::new(tangent.x, tangent.y, tangent.z, if handedness < 0.0 { -1.0 } else { 1.0 })
}

/// The position, normal and UV of a vertex: all that must be equal for two to be welded.
#[inline]
fn attributes(mesh: &Mesh, vertex: usize) -> [f32; 8] {
    let (p, n, uv) = (mesh.positions[vertex], mesh.normals[vertex], mesh.uvs[vertex]);
    [p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y]
}

/// The direction of `vector` within the plane at right angles to `normal`, or zero.
#[inline(always)]
fn lay_flat(vector: Vector3<f32>, normal: Vector3<f32>) -> Vector3<f32> {
    unit_or_zero(vector - normal * normal.dot(&vector))
}

#[inline(always)]
fn unit_or_zero(vector: Vector3<f32>) -> Vector3<f32> {
    let scale = 1.0 / vector.norm();
    vector * if scale < f32::INFINITY { scale } else { 0.0 }
}
