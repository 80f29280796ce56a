//! The other question that a tree of boxes answers: which point of a mesh is nearest to mine?

use nalgebra::Point3;

use crate::bounds::{least, most};

/// The point of a mesh that is nearest to some other point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// The number of the triangle that it lies on.
    pub triangle: usize,
    /// How far away it is.
    pub distance: f32,
    /// The barycentric weights of the triangle's corners there.
    pub weights: [f32; 3],
}

/// The point between `a` and `b` that is nearest to `point`: its share of the way from `a` to `b`,
/// and the square of its distance.
#[inline(always)]
pub fn nearest_on_segment(point: Point3<f32>, a: Point3<f32>, b: Point3<f32>) -> (f32, f32) {
    let share = least(most((point - a).dot(&(b - a)) / (b - a).norm_squared(), 0.0), 1.0);
    (share, (point - a - (b - a) * share).norm_squared())
}

/// The point of a triangle that is nearest to `point`: its weights, and the square of its distance.
/// It lies straight below `point` if that is within the triangle, and else on an edge.
#[inline(always)]
pub fn nearest_on_triangle(point: Point3<f32>, [a, b, c]: [Point3<f32>; 3]) -> ([f32; 3], f32) {
    let cross = (b - a).cross(&(c - a));
    let (normal, scale) = (cross / cross.norm(), 1.0 / cross.norm());
    let u = (b - point).cross(&(c - point)).dot(&normal) * scale;
    let v = (c - point).cross(&(a - point)).dot(&normal) * scale;
    let (w, height) = (1.0 - u - v, (point - a).dot(&normal));
    let is_within = (u >= 0.0) & (v >= 0.0) & (w >= 0.0);
    let mut best = ([u, v, w], if is_within { height * height } else { f32::INFINITY });
    let (ab, bc, ca) = (
        nearest_on_segment(point, a, b),
        nearest_on_segment(point, b, c),
        nearest_on_segment(point, c, a),
    );
    best = if ab.1 < best.1 { ([1.0 - ab.0, ab.0, 0.0], ab.1) } else { best };
    best = if bc.1 < best.1 { ([0.0, 1.0 - bc.0, bc.0], bc.1) } else { best };
    if ca.1 < best.1 { ([ca.0, 0.0, 1.0 - ca.0], ca.1) } else { best }
}
