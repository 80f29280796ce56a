//! The normal and the triangles of a face with any number of corners.

use nalgebra::{Point2, Point3, Vector3};

/// Twice the area of a face, along its normal. It holds for concave and bent faces too.
pub fn area_vector(points: &[Point3<f32>]) -> Vector3<f32> {
    points[1..].windows(2).map(|edge| (edge[0] - points[0]).cross(&(edge[1] - points[0]))).sum()
}

/// Cuts a quad where MikkTSpace does, unless that diagonal runs outside it.
pub fn cut_quad(points: [Point3<f32>; 4], uvs: [Point2<f32>; 4]) -> [[usize; 3]; 2] {
    let normal = area_vector(&points);
    let inside = |halves: &[[usize; 3]; 2]| {
        halves
            .iter()
            .all(|half| area_vector(&half.map(|corner| points[corner])).dot(&normal) >= 0.0)
    };
    let preferred = mikk::quad_diagonal(points, uvs);
    [preferred, [[0, 1, 2], [0, 2, 3]], [[0, 1, 3], [1, 2, 3]]]
        .into_iter()
        .find(inside)
        .unwrap_or(preferred)
}

/// Triangles that cover a face, as numbers of its corners, wound as the face is.
pub fn cut(points: &[Point3<f32>]) -> Vec<[usize; 3]> {
    let count = points.len();
    let mut triangles = Vec::new();
    if let Some(normal) = crate::models::normal::unit_normal(area_vector(points)) {
        let across = mesh::any_perpendicular(normal);
        let axes = [across, normal.cross(&across)];
        let flat: Vec<[f64; 2]> = points
            .iter()
            .map(|point| axes.map(|axis| axis.dot(&(point - points[0])).into()))
            .collect();
        let turn = |[a, b, c]: [usize; 3]| {
            let [a, b, c] = [a, b, c].map(|corner| Point2::from(flat[corner]));
            (b - a).perp(&(c - a))
        };
        // Ear clipping is for concave faces: it takes longer, and drops corners on a straight edge.
        let convex = (1..count - 1).all(|corner| turn([0, corner, corner + 1]) > 0.0);
        if !convex && flat.as_flattened().iter().all(|number| number.is_finite()) {
            let mut corners: Vec<usize> = Vec::new();
            earcut::Earcut::new().earcut(flat.iter().copied(), &[], &mut corners);
            let wound =
                |&[a, b, c]: &[usize; 3]| if turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] };
            triangles.extend(corners.as_chunks().0.iter().map(wound));
        }
    }
    if triangles.is_empty() {
        triangles.extend((1..count - 1).map(|corner| [0, corner, corner + 1]));
    }
    triangles
}
