//! Small print: triangles that have no tangent of their own to give.

use std::collections::BTreeMap;

use mesh::{Mesh, Weld, corners, is_collapsed};
use nalgebra::{Vector3, Vector4};

use crate::rings::{RingCorner, walk};
use crate::unit_tangent;

/// A triangle whose UVs give no direction has a w of 0. It takes the w of the first group to reach
/// it, and so joins that group. This one rule depends on the order of the triangles.
pub fn adopt_handedness(
    welded: &[[u32; 3]],
    mut ring_of: impl FnMut(usize) -> Vec<RingCorner>,
    weighted: &mut [[Vector4<f32>; 3]],
) {
    let mut rings = BTreeMap::new();
    for (_, triangle) in weighted.iter().zip(welded).filter(|(corners, _)| corners[0].w == 0.0) {
        for &point in triangle {
            rings.entry(point).or_insert_with(|| ring_of(point as usize));
        }
    }
    // Groups grow from the corners of those rings that do have a w, in the corners' order.
    let mut starts = Vec::new();
    for ring in rings.values() {
        starts.extend((0..ring.len()).map(|place| (ring[place].corner as usize, ring, place)));
    }
    starts.retain(|&(corner, ..)| weighted[corner / 3][0].w != 0.0);
    starts.sort_unstable_by_key(|&(corner, ..)| corner);

    let mut grouped = vec![false; 3 * weighted.len()];
    for (corner, ring, start) in starts {
        let handedness = weighted[corner / 3][0].w;
        walk(ring, start, |place| {
            let corner = ring[place].corner as usize;
            let triangle = &mut weighted[corner / 3];
            let joins = !grouped[corner] && triangle[0].w != -handedness;
            if joins {
                grouped[corner] = true;
                triangle.iter_mut().for_each(|tangent| tangent.w = handedness);
            }
            joins
        });
    }
}

/// A collapsed triangle is in no ring. Its corners copy the first corner of their points' rings.
pub fn borrow_tangents(
    mesh: &Mesh,
    weld: &Weld,
    welded: &[[u32; 3]],
    rings: &[Vec<RingCorner>],
    tangents: &mut [Vector4<f32>],
) {
    for (number, &triangle) in welded.iter().enumerate() {
        let vertices = corners(&weld.first_vertex, triangle);
        if is_collapsed(&mesh.positions, vertices) {
            for k in 0..3 {
                tangents[3 * number + k] = match rings[triangle[k] as usize].first() {
                    Some(first) => tangents[first.corner as usize],
                    None => unit_tangent(Vector3::zeros(), mesh.normals[vertices[k] as usize], 1.0),
                };
            }
        }
    }
}
