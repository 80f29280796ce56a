//! The sum of each group's weighted tangents, with the points shared among the threads.
//!
//! Nearly every corner gets the same tangent as the first corner of its ring. So a thread writes
//! one tangent for each point, and lists the few corners that may differ as exceptions.

use nalgebra::{Vector3, Vector4};
use rayon::prelude::*;

use super::TASK;
use super::half_axes::HalfAxes;
use super::rings::PackedRings;
use crate::opposites::own_tangents;
use crate::quads::Faces;
use crate::rings::{RingCorner, walk};
use crate::unit_tangent;

/// Replaces each corner's weighted tangent with its finished one.
pub fn sum_groups(
    faces: &Faces,
    rings: &PackedRings,
    half_axes: &[[HalfAxes; 3]],
    corners: &mut [[Vector4<f32>; 3]],
) {
    let mut at_points = vec![[0.0; 4]; rings.first_vertex.len()];
    let task = at_points.len().div_ceil(4 * rayon::current_num_threads()).max(TASK);
    let (weighted, half_axes) = (corners.as_flattened(), half_axes.as_flattened());
    let exceptions: Vec<_> = (at_points.par_chunks_mut(task).enumerate())
        .map(|(index, at_points)| {
            sum_rings(faces, rings, weighted, half_axes, index * task, at_points)
        })
        .collect();

    // The corners of collapsed triangles get their points' tangents too, as they should.
    corners.par_iter_mut().zip(&*rings.welded).with_min_len(8 * TASK).for_each(
        |(corners, triangle)| *corners = mesh::corners(&at_points, *triangle).map(Vector4::from),
    );
    for (corner, tangent) in exceptions.into_iter().flatten() {
        corners.as_flattened_mut()[corner] = tangent;
    }
}

/// Fills in the tangent of each point from `first_point` on, and returns the exceptions.
fn sum_rings(
    faces: &Faces,
    rings: &PackedRings,
    weighted: &[Vector4<f32>],
    half_axes: &[HalfAxes],
    first_point: usize,
    at_points: &mut [[f32; 4]],
) -> Vec<(usize, Vector4<f32>)> {
    let (mut reader, mut finder, mut exceptions) =
        (rings.reader(), GroupFinder::default(), Vec::new());
    let normal = |point: usize| faces.mesh.normals[rings.first_vertex[point] as usize];
    for (point, at_point) in (first_point..).zip(&mut *at_points) {
        finder.for_each_group(reader.ring(point), weighted, half_axes, |group| {
            let mut sum = group.sum;
            if group.half_axes.go_both_ways()
                && let Some(own) = own_tangents(faces, weighted, group.corners, normal(point))
            {
                sum = own[0].xyz();
                exceptions.extend(group.corners.iter().copied().zip(own));
            } else if !group.is_first {
                let tangent = unit_tangent(sum, normal(point), group.handedness);
                exceptions.extend(group.corners.iter().map(|&corner| (corner, tangent)));
            }
            if group.is_first {
                *at_point = [sum.x, sum.y, sum.z, group.handedness];
            }
        });
    }
    // In a loop of their own, one point's square root need not wait for the last one's.
    for (point, at_point @ &mut [x, y, z, handedness]) in (first_point..).zip(at_points) {
        *at_point = unit_tangent(Vector3::new(x, y, z), normal(point), handedness).into();
    }
    exceptions
}

/// One of a ring's [`groups`](crate::rings::groups), with what its corners add up to.
struct GroupSum<'a> {
    corners: &'a [usize],
    /// Whether it holds the ring's first corner.
    is_first: bool,
    handedness: f32,
    sum: Vector3<f32>,
    half_axes: HalfAxes,
}

/// Lists that serve one ring after another, so that none has to be made or cleared.
#[derive(Default)]
struct GroupFinder {
    /// How many rings it has been given, which is the number of the present one.
    ring_number: u32,
    /// For each place, the number of the last ring in which it joined a group.
    grouped_in: Vec<u32>,
    corners: Vec<usize>,
}

impl GroupFinder {
    #[inline(always)]
    fn for_each_group(
        &mut self,
        ring: &[RingCorner],
        weighted: &[Vector4<f32>],
        half_axes: &[HalfAxes],
        mut visit: impl FnMut(GroupSum),
    ) {
        if self.grouped_in.len() < ring.len() {
            self.grouped_in.resize(ring.len(), 0);
            self.corners.resize(ring.len(), 0);
        }
        self.ring_number += 1;
        let (number, grouped_in) = (self.ring_number, &mut self.grouped_in[..ring.len()]);
        let (corners, mut start, mut left) = (&mut self.corners[..ring.len()], 0, ring.len());
        while left > 0 {
            while grouped_in[start] == number {
                start += 1;
            }
            let handedness = weighted[ring[start].corner as usize].w;
            let (mut sum, mut all_axes, mut size) = (Vector4::zeros(), HalfAxes::default(), 0);
            walk(ring, start, |place| {
                let corner = ring[place].corner as usize;
                let joins = grouped_in[place] != number && weighted[corner].w == handedness;
                if joins {
                    (grouped_in[place], corners[size], size) = (number, corner, size + 1);
                    sum += weighted[corner];
                    all_axes.0 |= half_axes[corner].0;
                }
                joins
            });
            left -= size;
            let (corners, sum) = (&corners[..size], sum.xyz());
            visit(GroupSum { corners, is_first: start == 0, handedness, sum, half_axes: all_axes });
        }
    }
}
