//! The rings of [`rings`](crate::rings::rings), with no list of its own for each point and no
//! search for neighbours.

use std::borrow::Cow;

use mesh::{Mesh, Weld, is_collapsed};
use rayon::prelude::*;

use super::TASK;
use crate::attributes;
use crate::rings::{OPEN, RingCorner};

/// The corners of all rings in one list, point by point.
pub struct PackedRings<'a> {
    /// The triangles, as numbers of points.
    pub welded: Cow<'a, [[u32; 3]]>,
    /// The first of the mesh's vertices at each point.
    pub first_vertex: Vec<u32>,
    /// Where each point's corners begin, and where the last one's end.
    starts: Vec<u32>,
    corners: Vec<u32>,
}

impl<'a> PackedRings<'a> {
    pub fn new(mesh: &Mesh, triangles: &'a [[u32; 3]]) -> Self {
        let each = || triangles.par_iter().with_min_len(32 * TASK);
        let whole: Vec<bool> = each().map(|&t| !is_collapsed(&mesh.positions, t)).collect();
        let Weld { point_of, first_vertex, points } =
            mesh::fast::weld(mesh.positions.len(), |vertex| attributes(mesh, vertex));
        let welded: Cow<[[u32; 3]]> = if points == point_of.len() {
            triangles.into()
        } else {
            Cow::Owned(each().map(|&triangle| mesh::corners(&point_of, triangle)).collect())
        };
        let numbered = || welded.iter().enumerate().filter(|&(index, _)| whole[index]);

        // A counting sort: find where each point's corners end, then fill in backwards.
        let mut starts = vec![0; points + 1];
        for (_, triangle) in numbered() {
            triangle.iter().for_each(|&point| starts[point as usize] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut corners = vec![0; total as usize];
        for (index, triangle) in numbered().rev() {
            for (k, &point) in triangle.iter().enumerate() {
                starts[point as usize] -= 1;
                corners[starts[point as usize] as usize] = (3 * index + k) as u32;
            }
        }
        Self { welded, first_vertex, starts, corners }
    }

    /// Room for one thread to look at one ring at a time.
    pub fn reader(&self) -> RingReader<'_> {
        let first_to = vec![0; self.starts.len()];
        RingReader { rings: self, ring: Vec::new(), first_to, next_to: Vec::new() }
    }
}

/// Pairs up the edges of a ring in time proportional to its size, be that six or a million.
///
/// It keeps, for each point, a linked list of the corners whose edges go out to it. A link is a
/// place in the ring plus one, or 0 at the end. Only an edge of three or more triangles makes a
/// list longer than one.
pub struct RingReader<'a> {
    rings: &'a PackedRings<'a>,
    ring: Vec<RingCorner>,
    /// The first link of each point.
    first_to: Vec<u32>,
    /// The link that follows each place.
    next_to: Vec<u32>,
}

impl RingReader<'_> {
    /// The ring of a point.
    #[inline]
    pub fn ring(&mut self, point: usize) -> &[RingCorner] {
        let Self { rings, ring, first_to, next_to } = self;
        let (points, first_to) = (rings.welded.as_flattened(), first_to.as_mut_slice());
        let corners =
            &rings.corners[rings.starts[point] as usize..rings.starts[point + 1] as usize];
        ring.clear();
        ring.extend(corners.iter().map(|&corner| {
            let (first, k) = (corner - corner % 3, corner % 3);
            // Tables of (k + 1) % 3 and (k + 2) % 3, at two bits for each k.
            let others = [0b00_10_01 >> (2 * k) & 3, 0b01_00_10 >> (2 * k) & 3];
            let ends = others.map(|k| points[(first + k) as usize]);
            RingCorner { corner, ends, neighbours: [OPEN; 2] }
        }));
        if next_to.len() < ring.len() {
            next_to.resize(ring.len(), 0);
        }
        let (next_to, ring) = (&mut next_to[..ring.len()], ring.as_mut_slice());

        for place in (0..ring.len()).rev() {
            let first = &mut first_to[ring[place].ends[0] as usize];
            next_to[place] = std::mem::replace(first, place as u32 + 1);
        }
        for place in 0..ring.len() {
            let first = &mut first_to[ring[place].ends[1] as usize];
            if let Some(other) = first.checked_sub(1) {
                *first = next_to[other as usize];
                ring[other as usize].neighbours[0] = place as u32;
                ring[place].neighbours[1] = other;
            }
        }
        ring.iter().for_each(|corner| first_to[corner.ends[0] as usize] = 0);
        ring
    }
}
