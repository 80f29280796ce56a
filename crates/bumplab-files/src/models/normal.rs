//! Normals as files give them.

use nalgebra::Vector3;

/// A normal from a file at unit length, or `None` if it has no direction.
/// One that is already unit keeps its bits.
pub(super) fn unit_normal(normal: Vector3<f32>) -> Option<Vector3<f32>> {
    if (normal.norm_squared() - 1.0).abs() < 1e-6 {
        return Some(normal);
    }
    tbn::direction(normal).map(|unit| *unit)
}
