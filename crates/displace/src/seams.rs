//! Keeping a mesh closed. Along a UV seam, a hard edge or at a pole, several vertices stand at one
//! point, each with its own normal or height. Moved one by one, they would tear the mesh open.

use mesh::{Mesh, Weld, corner_angles, corners};
use nalgebra::{Point3, Vector3};

use crate::tessellate::Tessellation;

/// Makes coordinates equal that differ only by rounding, such as sin 0 and sin 2π on a seam.
pub fn snap(meshes: &mut [Mesh]) {
    let bounds = meshes.iter().filter_map(Mesh::bounds);
    let tolerance = 1e-6 * bounds.fold(0.0, |size, (low, high)| (high - low).max().max(size));
    for axis in 0..3 {
        let positions = meshes.iter_mut().flat_map(|mesh| &mut mesh.positions);
        let mut values: Vec<_> =
            positions.map(|position| (position[axis], &mut position[axis])).collect();
        values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut kept = f32::NEG_INFINITY;
        for (value, slot) in values {
            kept = if value - kept > tolerance { value } else { kept };
            *slot = kept;
        }
    }
}

/// Cuts the meshes until their edges are a few depths long, though no shorter than `edge`, and
/// gives the direction in which each of those vertices moves. Finer vertices interpolate these,
/// and so lean towards a crease over a band that is too wide to fold over.
pub fn mitres(
    meshes: &[Mesh],
    depth: f32,
    edge: f32,
) -> (Vec<Tessellation>, Vec<Vec<Vector3<f32>>>) {
    let cuts: Vec<_> =
        meshes.iter().map(|mesh| Tessellation::new(mesh, edge.max(6.0 * depth))).collect();
    let coarse: Vec<_> = cuts.iter().zip(meshes).map(|(cut, mesh)| cut.apply(mesh)).collect();
    (cuts, directions(&coarse))
}

/// The way each vertex of each mesh moves: along its normal, or along the mitre where normals meet
/// at an angle. The mitre is longer than 1, so that every face still moves by the full distance.
fn directions(meshes: &[Mesh]) -> Vec<Vec<Vector3<f32>>> {
    let weighted = meshes.iter().flat_map(|mesh| {
        let mut angles = vec![f32::MIN_POSITIVE; mesh.positions.len()];
        for &triangle in &mesh.triangles {
            for (vertex, angle) in
                triangle.into_iter().zip(corner_angles(corners(&mesh.positions, triangle)))
            {
                angles[vertex as usize] += angle;
            }
        }
        mesh.normals.iter().copied().zip(angles)
    });
    // A knife edge would have an endless mitre, so its length stops at 2.
    mean_at_points(meshes, weighted, |mean| mean / mean.norm_squared().max(0.25))
}

/// Sends all the vertices at one point of `meshes` to the mean of where each would have `moved`.
pub fn agree(meshes: &[Mesh], moved: &[Vec<Point3<f32>>]) -> Vec<Vec<Point3<f32>>> {
    mean_at_points(meshes, moved.iter().flatten().map(|point| (point.coords, 1.0)), Point3::from)
}

/// For each vertex, what `finish` makes of the weighted mean of the values at its point.
fn mean_at_points<T>(
    meshes: &[Mesh],
    weighted: impl Iterator<Item = (Vector3<f32>, f32)>,
    finish: impl Fn(Vector3<f32>) -> T,
) -> Vec<Vec<T>> {
    let positions: Vec<[f32; 3]> =
        meshes.iter().flat_map(|mesh| &mesh.positions).map(|&p| p.into()).collect();
    let weld = Weld::new(positions);
    let mut sums = vec![(Vector3::zeros(), 0.0); weld.points];
    for (&point, (value, weight)) in weld.point_of.iter().zip(weighted) {
        let (values, weights) = &mut sums[point as usize];
        (*values, *weights) = (*values + value * weight, *weights + weight);
    }
    let mut means =
        weld.point_of.iter().map(|&point| finish(sums[point as usize].0 / sums[point as usize].1));
    meshes.iter().map(|mesh| means.by_ref().take(mesh.positions.len()).collect()).collect()
}
