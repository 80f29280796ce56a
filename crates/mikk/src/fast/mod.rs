//! The steps of [`tangents`](crate::tangents), on all threads and with vector instructions.

mod half_axes;
mod lanes;
mod rings;
mod sums;

use mesh::Mesh;
use nalgebra::Vector4;
use rings::PackedRings;

use crate::degenerate::adopt_handedness;
use crate::quads::{Faces, Quad};

/// Fewer triangles or vertices than this are done sooner than another thread wakes.
const TASK: usize = 1024;

/// The same as [`tangents`](crate::tangents), for meshes of any size.
pub fn corner_tangents(mesh: &Mesh, quads: &[Quad]) -> Vec<Vector4<f32>> {
    let faces = Faces::new(mesh, quads);
    // `corners` holds the weighted tangents at first, and the finished ones in the end.
    let (rings, (mut corners, half_axes)) = rayon::join(
        || PackedRings::new(mesh, &faces.triangles),
        || lanes::weighted_tangents(mesh, &faces.triangles),
    );
    let mut reader = rings.reader();
    faces.agree_on_handedness(&mut corners);
    adopt_handedness(&rings.welded, |point| reader.ring(point).to_vec(), &mut corners);
    sums::sum_groups(&faces, &rings, &half_axes, &mut corners);
    faces.restore(&rings.welded, |point| reader.ring(point).to_vec(), corners.as_flattened_mut());
    corners.into_flattened()
}
