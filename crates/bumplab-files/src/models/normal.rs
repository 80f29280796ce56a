//! Normals as files give them, or leave them out.

use mesh::{Mesh, corners};
use nalgebra::Vector3;

/// A normal from a file at unit length, or `None` if it has no direction.
/// One that is already unit keeps its bits.
pub(super) fn unit_normal(normal: Vector3<f32>) -> Option<Vector3<f32>> {
    if (normal.norm_squared() - 1.0).abs() < 1e-6 {
        return Some(normal);
    }
    tbn::direction(normal).map(|unit| *unit)
}

/// Whether a smooth normal is more than 30° from that of its face. A face with no area has none.
pub(super) fn is_bent(smooth: Vector3<f32>, face: Vector3<f32>) -> bool {
    smooth.dot(&face) < 0.866 * face.norm_squared()
}

/// Whether so many bent corners, among all, make a shape a box or the like, which is not smooth.
pub(super) fn is_angular(bent: usize, corners: usize) -> bool {
    bent > corners / 4
}

/// The smooth normals of a mesh, unless it is angular.
pub(super) fn sculpt_normals(mesh: &Mesh) -> Option<Vec<Vector3<f32>>> {
    let weld = mesh::fast::weld(mesh.positions.len(), |vertex| mesh.positions[vertex].into());
    let normals = mesh.vertex_normals(&weld);
    let bent = mesh.triangles.iter().map(|&triangle| {
        let face = tbn::face_normal(corners(&mesh.positions, triangle));
        let face = face.map_or(Vector3::zeros(), |unit| *unit);
        corners(&normals, triangle).into_iter().filter(|&normal| is_bent(normal, face)).count()
    });
    (!is_angular(bent.sum(), 3 * mesh.triangles.len())).then_some(normals)
}
