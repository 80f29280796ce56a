#![doc = include_str!("../README.md")]

use nalgebra::Vector3;

/// Reoriented normal mapping (Barré-Brisebois and Hill, "Blending in Detail", 2012): turns `detail`
/// by the shortest rotation that takes straight out, (0, 0, 1), onto `base`. Both have length 1, as
/// the result does.
#[inline]
pub fn reoriented(base: Vector3<f32>, detail: Vector3<f32>) -> Vector3<f32> {
    // That rotation is two half turns: one about z, then one about the axis halfway to `base`.
    let turned = Vector3::new(-detail.x, -detail.y, detail.z);
    let halfway = base + Vector3::z();
    // Its squared length is 2 * halfway.z, which is 0 only for a base that points straight in.
    halfway * (halfway.dot(&turned) / halfway.z.max(f32::EPSILON)) - turned
}

/// What a layer at half opacity does in a paint program. It halves the tilt of both maps.
#[inline]
pub fn averaged(base: Vector3<f32>, detail: Vector3<f32>) -> Vector3<f32> {
    (base + detail).normalize()
}

/// The normal of the same surface made `strength` times as deep. 0 flattens it, and -1 turns bumps
/// into dents.
#[inline]
pub fn strengthened(normal: Vector3<f32>, strength: f32) -> Vector3<f32> {
    let steeper = Vector3::new(normal.x * strength, normal.y * strength, normal.z);
    let length = steeper.norm();
    if length > 0.0 { steeper / length } else { Vector3::z() }
}
