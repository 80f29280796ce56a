//! Finding the point of the fine mesh that a point of the coarse mesh stands for.

use mesh::Weld;
use nalgebra::{Point3, Vector1, Vector3};
use rays::{Hit, Ray};

use crate::reach::{Gaps, SAFETY};
use crate::skew::Directions;
use crate::surface::{Spot, Surface};

/// How far the rays look.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Reach {
    /// As far as the meshes are measured to lie apart, from place to place.
    #[default]
    Measured,
    /// This far outwards and inwards, everywhere.
    Given(f32),
    /// From a *cage*: for each coarse vertex, the point at which its ray starts.
    Cage(Vec<Point3<f32>>),
}

/// A point of the fine mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found {
    /// Where it is.
    pub spot: Spot,
    /// How far it lies outside the coarse mesh, along the ray. Inside, this is negative.
    pub height: f32,
}

/// Two surfaces, and all that it takes to aim a ray from one at the other.
pub struct Search<'a> {
    coarse: &'a Surface,
    fine: &'a Surface,
    kind: Reach,
    weld: Weld,
    directions: Directions,
    /// The reach at each coarse vertex, and the longest of those.
    reaches: Vec<f32>,
    longest: f32,
}

impl<'a> Search<'a> {
    /// Measures the gaps between the surfaces, and finds the hard edges.
    pub fn new(coarse: &'a Surface, fine: &'a Surface, kind: Reach) -> Self {
        let weld = coarse.mesh.weld();
        let gaps = Gaps::measure(coarse, &weld, fine);
        let reach = |&point: &u32| match kind {
            Reach::Given(reach) => reach,
            _ => SAFETY * gaps.widest[point as usize],
        };
        let reaches: Vec<f32> = weld.point_of.iter().map(reach).collect();
        let longest = reaches.iter().copied().fold(0.0, f32::max);
        let directions = Directions::new(&coarse.mesh, &weld, &gaps.at_edges);
        Self { coarse, fine, kind, weld, directions, reaches, longest }
    }

    /// The greatest distance from the coarse mesh at which a ray starts, unless there is a cage.
    pub fn longest_reach(&self) -> f32 {
        self.longest
    }

    /// The fine point that a coarse one stands for: the outermost that faces outwards. So a detail
    /// that floats above the surface wins over the surface.
    pub fn find(&self, spot: Spot) -> Option<Found> {
        let mesh = &self.coarse.mesh;
        let (position, group) = (spot.position(mesh), self.coarse.group(spot.triangle));
        let reach = spot.mix(mesh, &self.reaches, Vector1::new).x;
        if let Reach::Cage(cage) = &self.kind {
            let step = spot.mix(mesh, cage, |start| start.coords) - position.coords;
            let outwards = step.try_normalize(0.0).unwrap_or(spot.normal(mesh));
            let line = Line { position, outwards, group };
            return self.look(line, step.norm(), -reach.max(step.norm()));
        }
        let outwards = self.directions.at(mesh, &self.weld, spot, position);
        let line = Line { position, outwards, group };
        // Past halfway to the next coarse surface, what the ray meets belongs to that one.
        let start = self.clearance(line, 2.0 * reach) / 2.0;
        self.look(line, start, -reach).or_else(|| {
            // The ray may have started under the fine surface, or ended above it.
            let far = if self.kind == Reach::Measured { 2.0 * self.longest } else { reach };
            let depth = self.clearance(Line { outwards: -outwards, ..line }, far);
            let both = [self.look(line, start, far), self.look(line, 0.0, -depth)];
            both.into_iter().flatten().min_by(|a, b| a.height.abs().total_cmp(&b.height.abs()))
        })
    }

    /// The first fine surface that faces outwards, going along a line from one height to another.
    #[inline]
    fn look(&self, line: Line, from: f32, to: f32) -> Option<Found> {
        let counts =
            |hit: &Hit| hit.is_front == (to < from) && self.fine.group(hit.triangle) == line.group;
        let hit = self.fine.tree.first_hit(&line.ray(from, to), &counts)?;
        Some(Found { spot: hit.into(), height: from + hit.distance.copysign(to - from) })
    }

    /// How far a line runs outwards before it meets the coarse mesh again, up to a `limit`.
    #[inline]
    fn clearance(&self, line: Line, limit: f32) -> f32 {
        let counts = |hit: &Hit| self.coarse.group(hit.triangle) == line.group;
        let hair = self.coarse.hair();
        let hit = self.coarse.tree.first_hit(&line.ray(hair, limit), &counts);
        hit.map_or(limit, |hit| hair + hit.distance)
    }
}

/// The line through a coarse point on which its fine point lies.
#[derive(Clone, Copy)]
struct Line {
    position: Point3<f32>,
    outwards: Vector3<f32>,
    group: u32,
}

impl Line {
    /// The ray from one height above the point to another.
    #[inline]
    fn ray(self, from: f32, to: f32) -> Ray {
        let direction = self.outwards * (to - from).signum();
        Ray { origin: self.position + self.outwards * from, direction, length: (to - from).abs() }
    }
}
