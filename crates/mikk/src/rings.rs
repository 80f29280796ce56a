//! The *ring* of a point: the corners that meet there, and which of them lie side by side.
//!
//! Corner `3t + k` is the k-th of triangle `t`. A corner's *place* is its index in its ring.

use mesh::{Weld, corners, is_collapsed};
use nalgebra::{Point3, Vector4};

/// The neighbour across an edge that has no other triangle. It lies past the end of every ring.
pub const OPEN: u32 = u32::MAX;

/// One corner of a ring.
#[derive(Clone, Copy)]
pub struct RingCorner {
    pub corner: u32,
    /// The points at the far ends of its two edges: the one that goes out, and the one that comes in.
    pub ends: [u32; 2],
    /// The places of the corners across those edges, or [`OPEN`].
    pub neighbours: [u32; 2],
}

/// The ring of each point, with its corners in rising order. Collapsed triangles are left out.
pub fn rings(positions: &[Point3<f32>], weld: &Weld, welded: &[[u32; 3]]) -> Vec<Vec<RingCorner>> {
    let mut rings = vec![Vec::new(); weld.points];
    for (number, &triangle) in welded.iter().enumerate() {
        if is_collapsed(positions, corners(&weld.first_vertex, triangle)) {
            continue;
        }
        for (k, point) in triangle.into_iter().enumerate() {
            let (corner, ends) = (3 * number + k, [triangle[(k + 1) % 3], triangle[(k + 2) % 3]]);
            rings[point as usize].push(RingCorner {
                corner: corner as u32,
                ends,
                neighbours: [OPEN; 2],
            });
        }
    }
    // Two corners are neighbours where one's edge goes out to the point that the other's comes from.
    for ring in &mut rings {
        for place in 0..ring.len() {
            let fits = |other: &RingCorner| {
                other.ends[0] == ring[place].ends[1] && other.neighbours[0] == OPEN
            };
            if let Some(other) = ring.iter().position(fits) {
                ring[other].neighbours[0] = place as u32;
                ring[place].neighbours[1] = other as u32;
            }
        }
    }
    rings
}

/// Cuts a ring into *groups*: unbroken runs of neighbours whose `tangents` have the same w.
pub fn groups(ring: &[RingCorner], tangents: &[Vector4<f32>]) -> Vec<Vec<usize>> {
    let handedness = |place: usize| tangents[ring[place].corner as usize].w;
    let (mut groups, mut grouped) = (Vec::new(), vec![false; ring.len()]);
    for start in 0..ring.len() {
        if grouped[start] {
            continue;
        }
        let mut group = Vec::new();
        walk(ring, start, |place| {
            let joins = !grouped[place] && handedness(place) == handedness(start);
            if joins {
                grouped[place] = true;
                group.push(ring[place].corner as usize);
            }
            joins
        });
        groups.push(group);
    }
    groups
}

/// Offers `join` the place `start`, and then its neighbours, each way round the ring until it
/// refuses one. It must refuse a place that it has already taken.
#[inline(always)]
pub fn walk(ring: &[RingCorner], start: usize, mut join: impl FnMut(usize) -> bool) {
    for (way, mut place) in [start, ring[start].neighbours[1] as usize].into_iter().enumerate() {
        while place < ring.len() && join(place) {
            place = ring[place].neighbours[way] as usize;
        }
        if place == start && way == 0 {
            // It refused the start, or went all the way round.
            return;
        }
    }
}
