//! The triangles to draw, and which of them face the camera.

use nalgebra::Point3;

use crate::camera::Projected;
use crate::edge_function;

/// Triangles that are shaded alike.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// The vertices, in the world.
    pub positions: &'a [Point3<f32>],
    /// Vertex numbers, counter-clockwise as seen from the front.
    pub triangles: &'a [[u32; 3]],
    /// Whether triangles are drawn when seen from behind.
    pub double_sided: bool,
    /// Whether the fast loop asks its shader for [`holes`](crate::fast::Shader::holes).
    pub has_holes: bool,
}

impl<'a> Batch<'a> {
    /// Triangles with no holes, which are seen only from the front.
    pub fn new(positions: &'a [Point3<f32>], triangles: &'a [[u32; 3]]) -> Self {
        Self { positions, triangles, double_sided: false, has_holes: false }
    }

    /// Whether a triangle with these corners is drawn. Leaving out those that face away is
    /// *back-face culling*. One with no area, or with corners that are not numbers, is left out too.
    #[inline(always)]
    pub(crate) fn shows(&self, corners: [Projected; 3]) -> bool {
        let facing = facing(corners);
        let area = if self.double_sided { facing.abs() } else { facing };
        area > 0.0 && area < f64::INFINITY
    }
}

/// Positive for a triangle that is seen from the front, and negative from behind. A corner behind
/// the eye lands on the wrong side of the picture, which turns the winding round.
#[inline(always)]
pub fn facing([a, b, c]: [Projected; 3]) -> f64 {
    let area = edge_function(b.point(), a.point(), c.point());
    if (a.shrink < 0.0) ^ (b.shrink < 0.0) ^ (c.shrink < 0.0) { -area } else { area }
}
