//! Matching a cage, which is the coarse mesh with its points moved outwards, to that mesh.

use mesh::Mesh;
use nalgebra::Point3;

/// The cage's point for each vertex of the coarse mesh, if the two have the same triangles, or else
/// the same number of points. An exporter may cut the cage's quads along their other diagonals.
pub fn starts(coarse: &Mesh, cage: &Mesh) -> Option<Vec<Point3<f32>>> {
    let by_corners = || {
        let mut starts = vec![None; coarse.positions.len()];
        let mut pairs = coarse.triangles.as_flattened().iter().zip(cage.triangles.as_flattened());
        let agree = pairs.all(|(&own, &other)| {
            let start = cage.positions[other as usize];
            *starts[own as usize].get_or_insert(start) == start
        });
        let or_own = |(start, &own): (Option<_>, _)| start.unwrap_or(own);
        agree.then(|| starts.into_iter().zip(&coarse.positions).map(or_own).collect())
    };
    let by_points = || {
        let (own, other) = (coarse.weld(), cage.weld());
        let start = |&point: &u32| cage.positions[other.first_vertex[point as usize] as usize];
        (own.points == other.points).then(|| own.point_of.iter().map(start).collect())
    };
    (coarse.triangles.len() == cage.triangles.len()).then(|| by_corners().or_else(by_points))?
}
