//! Judging a bake as an eye would: by the normals that are seen from all round.

use bake::{Spot, Target};
use nalgebra::Vector3;
use rayon::prelude::*;
use rays::Ray;
use rays::fast::Side;

/// What one ray sees of each model, where it sees both.
pub struct Sighting {
    pub coarse: Spot,
    pub fine: Spot,
}

/// Looks with parallel rays from the 26 faces, edges and corners of a cube.
pub fn sightings(coarse: &Target, fine: &Target) -> Vec<Sighting> {
    const RAYS_PER_VIEW: usize = 3000;
    let (bounds, distance) = (coarse.tree.bounds(), coarse.size());
    let sides = (0..27).filter(|&side| side != 13).collect::<Vec<usize>>();
    let from_side = |side: usize| {
        let direction =
            Vector3::from([side % 3, side / 3 % 3, side / 9].map(|i| i as f32 - 1.0)).normalize();
        let right = mesh::any_perpendicular(direction);
        let [right, up] =
            [right, direction.cross(&right)].map(|axis| axis * axis.abs().dot(&bounds.sides()));
        let sighting = move |i: usize| {
            let across = (i as f64 * 0.618_033_988_749_895).fract() as f32 - 0.5;
            let down = (i as f32 + 0.5) / RAYS_PER_VIEW as f32 - 0.5;
            let origin = bounds.centre() + right * across + up * down - direction * distance;
            let first = |surface: &Target| {
                let ray = Ray { origin, direction, length: 2.0 * distance };
                surface.tree.first_hit(&ray, Side::Front).map(Spot::from)
            };
            Some(Sighting { coarse: first(coarse)?, fine: first(fine)? })
        };
        (0..RAYS_PER_VIEW).filter_map(sighting)
    };
    sides.into_par_iter().flat_map_iter(from_side).collect()
}
