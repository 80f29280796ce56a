#![doc = include_str!("../README.md")]

use nalgebra::{Point2, Point3, UnitVector3, Vector2, Vector3};

/// The three axes of tangent space, in the space of the triangle's positions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tbn {
    /// The direction in which u grows.
    pub tangent: UnitVector3<f32>,
    /// The direction in which v grows. Sheared UVs make it oblique to the tangent.
    pub bitangent: UnitVector3<f32>,
    /// The side from which the corners run counter-clockwise.
    pub normal: UnitVector3<f32>,
}

/// How far the surface moves for one unit of u and for one unit of v: (∂P/∂u, ∂P/∂v).
/// `None` where the UVs lie on one line or in one point.
#[inline]
pub fn derivatives(
    positions: [Point3<f32>; 3],
    uvs: [Point2<f32>; 3],
) -> Option<(Vector3<f32>, Vector3<f32>)> {
    let (e1, e2) = (positions[1] - positions[0], positions[2] - positions[0]);
    let (d1, d2) = (uvs[1] - uvs[0], uvs[2] - uvs[0]);
    let ([along_u, along_v], determinant) = cramers_rule([e1, e2], [d1, d2]);
    // Only a true zero fails: a fixed threshold would also throw out triangles that are tiny on
    // the texture, but valid.
    let r = 1.0 / determinant;
    r.is_finite().then(|| (along_u * r, along_v * r))
}

/// Solves the two edges' equations, all but for the last division. It gives ∂P/∂u and ∂P/∂v, each
/// multiplied by the equations' determinant, and then that determinant.
#[inline(always)]
pub fn cramers_rule(
    [e1, e2]: [Vector3<f32>; 2],
    [d1, d2]: [Vector2<f32>; 2],
) -> ([Vector3<f32>; 2], f32) {
    ([e1 * d2.y - e2 * d1.y, e2 * d1.x - e1 * d2.x], d1.x * d2.y - d2.x * d1.y)
}

/// The frame of a triangle, or `None` where its UVs or its positions enclose no area.
#[inline]
pub fn try_build_tbn(
    p0: Point3<f32>,
    p1: Point3<f32>,
    p2: Point3<f32>,
    uv0: Point2<f32>,
    uv1: Point2<f32>,
    uv2: Point2<f32>,
) -> Option<Tbn> {
    let (along_u, along_v) = derivatives([p0, p1, p2], [uv0, uv1, uv2])?;
    Some(Tbn {
        tangent: direction(along_u)?,
        bitangent: direction(along_v)?,
        normal: face_normal([p0, p1, p2])?,
    })
}

/// The frame of a triangle. One that has none gets T = (1, 0, 0) and B = (0, 1, 0), with its own
/// normal, or (0, 0, 1) if it lacks that too.
pub fn build_tbn(
    p0: Point3<f32>,
    p1: Point3<f32>,
    p2: Point3<f32>,
    uv0: Point2<f32>,
    uv1: Point2<f32>,
    uv2: Point2<f32>,
) -> Tbn {
    try_build_tbn(p0, p1, p2, uv0, uv1, uv2).unwrap_or_else(|| Tbn {
        tangent: Vector3::x_axis(),
        bitangent: Vector3::y_axis(),
        normal: face_normal([p0, p1, p2]).unwrap_or(Vector3::z_axis()),
    })
}

/// The normal of a triangle, or `None` where it has no area.
#[inline]
pub fn face_normal([p0, p1, p2]: [Point3<f32>; 3]) -> Option<UnitVector3<f32>> {
    direction((p1 - p0).cross(&(p2 - p0)))
}

/// Normalises a vector of any length, or gives `None` if it is zero or not finite.
#[inline]
pub fn direction(vector: Vector3<f32>) -> Option<UnitVector3<f32>> {
    // Scaling first keeps the squares of very short and very long vectors within range.
    let unit = UnitVector3::new_normalize(vector / vector.amax());
    unit.x.is_finite().then_some(unit)
}
