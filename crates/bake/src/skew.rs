//! Which way the rays point. Along the shading normal they see each detail squarely, but at a hard
//! edge they part and leave a wedge unseen. Along averaged normals they see everything, but aslant.
//! So they are averaged near a hard edge, and turn to the shading normal away from it.

use std::collections::BTreeMap;

use mesh::{Mesh, Weld, corners};
use nalgebra::{Point3, Vector3};
use rays::nearest_on_segment;
use texture::renormalise;

use crate::reach::SAFETY;
use crate::target::Spot;

/// Two normals whose dot product is above this are the same, but for a file's rounding.
pub const SAME: f32 = 0.9999;

/// The edges, as pairs of points with the lower first, on whose two sides the normals differ: at
/// one end, their dot product is below `cosine`.
pub fn hard_edges(mesh: &Mesh, weld: &Weld, cosine: f32) -> Vec<[u32; 2]> {
    let (mut sides, mut hard) = (BTreeMap::new(), Vec::new());
    for &[a, b, c] in &mesh.triangles {
        for mut ends in [[a, b], [b, c], [c, a]] {
            ends.sort_by_key(|&vertex| weld.point_of[vertex as usize]);
            let edge = ends.map(|vertex| weld.point_of[vertex as usize]);
            let normals = ends.map(|vertex| mesh.normals[vertex as usize]);
            let others = sides.entry(edge).or_insert(normals);
            if (0..2).any(|end| normals[end].dot(&others[end]) < cosine) {
                hard.push(edge);
            }
        }
    }
    hard.sort_unstable();
    hard.dedup();
    hard
}

/// The directions of the rays, all over a coarse mesh.
pub struct Directions {
    /// For each vertex: the mean normal of all the faces that meet there.
    averaged: Vec<Vector3<f32>>,
    /// For each point: the hard edges that end there, and how far from each the rays are averaged.
    edges: Vec<Vec<([Point3<f32>; 2], f32)>>,
}

impl Directions {
    /// `gaps` is how far the fine mesh lies from each of the `hard` edges.
    pub fn new(mesh: &Mesh, weld: &Weld, hard: &[[u32; 2]], gaps: &[f32]) -> Self {
        /// Each ray tests these, and the tip of a cone may have thousands.
        const MOST_EDGES: usize = 12;
        let mut edges = vec![Vec::new(); weld.points];
        for (ends, gap) in hard.iter().map(|ends| ends.map(|point| point as usize)).zip(gaps) {
            let positions = ends.map(|point| mesh.positions[weld.first_vertex[point] as usize]);
            let edge = (positions, SAFETY * gap);
            ends.into_iter().for_each(|point| edges[point].push(edge));
        }
        edges.iter_mut().for_each(|edges| edges.truncate(MOST_EDGES));
        let mut averaged = mesh.vertex_normals(weld);
        for ((mean, own), &point) in averaged.iter_mut().zip(&mesh.normals).zip(&weld.point_of) {
            // The two faces of a sheet have no mean to speak of.
            if edges[point as usize].is_empty() || mean.dot(own) < 0.1 {
                *mean = *own;
            }
        }
        Self { averaged, edges }
    }

    /// The unit vector that leads outwards from a spot, which is at `position`.
    #[inline]
    pub fn at(&self, mesh: &Mesh, weld: &Weld, spot: Spot, position: Point3<f32>) -> Vector3<f32> {
        // The share of the averaged normal is 1 up to an edge's width, and 0 from twice that.
        let mut share = 0.0_f32;
        for point in corners(&weld.point_of, mesh.triangles[spot.triangle]) {
            for &([a, b], width) in &self.edges[point as usize] {
                share = share.max(2.0 - nearest_on_segment(position, a, b).1.sqrt() / width);
            }
        }
        let own = spot.mix(mesh, &mesh.normals, |normal| normal);
        if share == 0.0 {
            return renormalise(own);
        }
        renormalise(own.lerp(&spot.mix(mesh, &self.averaged, |normal| normal), share.min(1.0)))
    }
}
