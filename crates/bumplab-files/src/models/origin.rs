//! A local origin for a model that lies far from the true one.
//!
//! A survey's coordinates run into millions of metres, where a 32-bit float has steps of half a
//! metre. About a point in its own middle, the same model keeps its millimetres.

use nalgebra::{Point3, Vector3};

/// The middle of some points, if they lie so far out that 32-bit floats would blur them. It is a
/// 32-bit float itself, so that every program adds back exactly what was taken away.
pub(super) fn local_origin(points: impl Iterator<Item = Vector3<f64>>) -> Option<Vector3<f64>> {
    let (low, high) = points.map(|p| (p, p)).reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))?;
    let middle = ((low + high) / 2.0).cast::<f32>().cast::<f64>();
    let (distance, size) = (middle.amax(), (high - low).max());
    // From 16,384 on, the steps are over a thousandth of a unit.
    let is_far = distance > size * if distance > 16_384.0 { 4.0 } else { 1024.0 };
    (is_far && middle.iter().all(|x| x.is_finite())).then_some(middle)
}

/// Points as 32-bit floats, and the origin that they are then measured from.
pub(super) fn measured_locally(points: &[Point3<f64>]) -> (Vec<Point3<f32>>, Vector3<f64>) {
    let finite = points.iter().map(|point| point.coords).filter(|point| point.sum().is_finite());
    let origin = local_origin(finite).unwrap_or_default();
    (points.iter().map(|point| (point - origin).cast()).collect(), origin)
}
