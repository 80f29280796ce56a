//! How far the rays must reach, measured from the two meshes.

use mesh::{Weld, corners};
use rayon::prelude::*;

use crate::target::{Spot, Target};

/// A ray reaches this many times as far as the meshes were seen to lie apart.
pub const SAFETY: f32 = 1.5;
/// A fine piece that is further away than this share of the coarse mesh's size is a stray.
const STRAY: f32 = 0.25;

/// How far apart the two meshes lie.
pub struct Gaps {
    /// The widest gap over the triangles at each point of the coarse mesh.
    pub widest: Vec<f32>,
    /// The widest along each of the hard edges.
    pub at_edges: Vec<f32>,
}

impl Gaps {
    /// Measures both ways. From the fine mesh it finds what stands out or floats, and from the
    /// coarse mesh the corners that the fine one rounds off.
    pub fn measure(coarse: &Target, weld: &Weld, edges: &[[u32; 2]], fine: &Target) -> Self {
        let triangles = coarse.mesh.triangles.len();
        let count = (4 * triangles).max(20_000);
        // Spread by area, they could all miss a small spike. It has many corners, though.
        let some = (0..fine.mesh.triangles.len()).step_by((fine.mesh.triangles.len() / count) | 1);
        let mut spots = fine.spread(count);
        spots.extend(some.map(|triangle| Spot { triangle, weights: PROBES[triangle % 3] }));
        let [on_coarse, on_fine] = [coarse, fine].map(|mesh| mesh.nearest(STRAY * coarse.size()));
        let from_fine = spots.par_iter().filter_map(|spot| {
            let nearest = on_coarse(spot.position(&fine.mesh), fine.group(spot.triangle))?;
            Some((Spot::from(nearest), nearest.distance))
        });
        let from_coarse = (0..triangles * PROBES.len()).into_par_iter().filter_map(|number| {
            let (triangle, probe) = (number / PROBES.len(), number % PROBES.len());
            let spot = Spot { triangle, weights: PROBES[probe] };
            Some((spot, on_fine(spot.position(&coarse.mesh), coarse.group(triangle))?.distance))
        });
        let measured: Vec<(Spot, f32)> = from_fine.chain(from_coarse).collect();

        let least = 1e-3 * coarse.size();
        let [mut widest, mut at_points] = [(); 2].map(|()| vec![least; weld.points]);
        let mut at_edges = vec![least; edges.len()];
        let raise = |known: &mut f32, gap: f32| *known = known.max(gap);
        for (spot, gap) in measured.into_iter().filter(|&(_, gap)| gap < STRAY * coarse.size()) {
            let points = corners(&weld.point_of, coarse.mesh.triangles[spot.triangle]);
            points.iter().for_each(|&point| raise(&mut widest[point as usize], gap));
            let mut touched = (0..3).filter(|&k| spot.weights[k] > 0.0).map(|k| points[k]);
            match [(); 3].map(|()| touched.next()) {
                [Some(point), None, _] => raise(&mut at_points[point as usize], gap),
                [Some(a), Some(b), None] => {
                    let edge = edges.binary_search(&[a.min(b), a.max(b)]);
                    edge.into_iter().for_each(|edge| raise(&mut at_edges[edge], gap));
                }
                _ => {}
            }
        }
        for (gap, ends) in at_edges.iter_mut().zip(edges) {
            ends.iter().for_each(|&end| raise(gap, at_points[end as usize]));
        }
        let mut gaps = Self { widest, at_edges };
        gaps.widen(coarse, weld);
        gaps
    }

    /// Lets each gap count for the points near it too, since a measurement may have passed them by.
    fn widen(&mut self, Target { mesh, .. }: &Target, weld: &Weld) {
        let there_and_back = mesh.triangles.iter().chain(mesh.triangles.iter().rev());
        for &[a, b, c] in there_and_back {
            for (from, to) in [(a, b), (b, c), (c, a)].map(|(a, b)| (a as usize, b as usize)) {
                let apart = (mesh.positions[to] - mesh.positions[from]).norm();
                let [from, to] = [from, to].map(|vertex| weld.point_of[vertex] as usize);
                self.widest[to] = self.widest[to].max(self.widest[from] - apart / 2.0);
            }
        }
    }
}

/// The spots of a triangle that are measured: its corners, the middles of its edges, and its own.
const PROBES: [[f32; 3]; 7] = [
    [1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [0.0, 0.0, 1.0],
    [0.5, 0.5, 0.0],
    [0.0, 0.5, 0.5],
    [0.5, 0.0, 0.5],
    [1.0 / 3.0; 3],
];
