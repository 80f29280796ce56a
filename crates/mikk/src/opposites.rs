//! Small print: a corner leaves out of its sum any triangle whose u or v runs exactly against its own.

use nalgebra::{Vector3, Vector4};

use crate::quads::Faces;
use crate::{lay_flat, unit_tangent};

/// Every pair of corners is compared. In a larger group no one corner matters, unless all cancel.
const LARGEST_GROUP: usize = 256;

/// A tangent for each corner of a group, if any two of them are opposite.
#[cold]
pub fn own_tangents(
    faces: &Faces,
    weighted: &[Vector4<f32>],
    group: &[usize],
    normal: Vector3<f32>,
) -> Option<Vec<Vector4<f32>>> {
    if group.len() > LARGEST_GROUP {
        return None;
    }
    let flat_axes = |&corner: &usize| faces.axes(corner / 3).0.map(|axis| lay_flat(axis, normal));
    let axes: Vec<_> = group.iter().map(flat_axes).collect();
    let are_opposite = |a: usize, b: usize| {
        (axes[a][0].dot(&axes[b][0]) <= -1.0 || axes[a][1].dot(&axes[b][1]) <= -1.0)
            && !faces.are_one(group[a] / 3, group[b] / 3)
    };
    let tangent = |own: usize| {
        let kept = (0..group.len()).filter(|&other| !are_opposite(own, other));
        let sum = kept.map(|other| weighted[group[other]].xyz()).sum();
        unit_tangent(sum, normal, weighted[group[own]].w)
    };
    let any = (0..group.len()).any(|a| (0..a).any(|b| are_opposite(a, b)));
    any.then(|| (0..group.len()).map(tangent).collect())
}
