//! Finding the point of the fine mesh that a point of the coarse mesh stands for.

use mesh::Weld;
use nalgebra::{Point3, Vector1, Vector3};
use rays::fast::{Packet, Side};
use rays::{Hit, Ray};

use crate::reach::{Gaps, SAFETY};
use crate::skew::{Directions, SAME, hard_edges};
use crate::target::{Spot, Target};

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
    pub(crate) coarse: &'a Target,
    pub(crate) fine: &'a Target,
    kind: Reach,
    weld: Weld,
    directions: Directions,
    /// The reach at each coarse vertex, and the longest of those.
    reaches: Vec<f32>,
    longest: f32,
}

impl<'a> Search<'a> {
    /// Measures the gaps between the surfaces, and finds the hard edges.
    pub fn new(coarse: &'a Target, fine: &'a Target, kind: Reach) -> Self {
        let weld = coarse.mesh.weld();
        let edges = hard_edges(&coarse.mesh, &weld, SAME);
        let gaps = Gaps::measure(coarse, &weld, &edges, fine);
        let reach = |&point: &u32| match kind {
            Reach::Given(reach) => reach,
            _ => SAFETY * gaps.widest[point as usize],
        };
        let reaches: Vec<f32> = weld.point_of.iter().map(reach).collect();
        let longest = reaches.iter().copied().fold(0.0, f32::max);
        let directions = Directions::new(&coarse.mesh, &weld, &edges, &gaps.at_edges);
        Self { coarse, fine, kind, weld, directions, reaches, longest }
    }

    /// The greatest distance from the coarse mesh at which a ray starts, unless there is a cage.
    pub fn longest_reach(&self) -> f32 {
        self.longest
    }

    /// The fine point that each of a packet of coarse ones stands for: the outermost that faces
    /// outwards. So a detail that floats above the surface wins over the surface.
    pub fn find(&self, spots: &[Spot]) -> Packet<Option<Found>> {
        let lines: Packet<Line> = spots.iter().map(|&spot| self.line(spot)).collect();
        let mut found = self.look(&lines, Side::Front);
        if matches!(self.kind, Reach::Cage(_)) {
            return found;
        }
        // Past halfway to the next coarse surface, what a ray meets belongs to that one. So where a
        // ray has stopped outside the coarse mesh, or has missed, see if there is such a surface.
        let height = |number: usize| found[number].map_or(lines[number].from, |found| found.height);
        let doubtful: Packet<usize> =
            (0..lines.len()).filter(|&number| height(number) > 0.0).collect();
        let twice: Packet<Line> =
            doubtful.iter().map(|&n| Line { to: 2.0 * height(n), ..lines[n] }).collect();
        let (mut numbers, mut again) = (Packet::new(), Packet::new());
        for (number, clearance) in doubtful.into_iter().zip(self.clearances(&twice)) {
            if clearance.is_some() || found[number].is_none() {
                let from = clearance.map_or(lines[number].from, |clearance| clearance / 2.0);
                numbers.push(number);
                again.push(Line { from, ..lines[number] });
            }
        }
        if !again.is_empty() {
            numbers.into_iter().zip(self.look_around(&again)).for_each(|(n, new)| found[n] = new);
        }
        found
    }

    #[inline]
    fn line(&self, spot: Spot) -> Line {
        let mesh = &self.coarse.mesh;
        let (position, group) = (spot.position(mesh), self.coarse.group(spot.triangle));
        let reach = spot.mix(mesh, &self.reaches, Vector1::new).x;
        if let Reach::Cage(cage) = &self.kind {
            let step = spot.mix(mesh, cage, |start| start.coords) - position.coords;
            let (outwards, from) =
                (step.try_normalize(0.0).unwrap_or(spot.normal(mesh)), step.norm());
            return Line { position, outwards, group, from, to: -reach.max(from) };
        }
        let outwards = self.directions.at(mesh, &self.weld, spot, position);
        Line { position, outwards, group, from: reach, to: -reach }
    }

    /// The first fine surface along each line or, if there is none, the nearest beyond either end. A
    /// ray may have started under the fine surface, or ended above it.
    fn look_around(&self, lines: &[Line]) -> Packet<Option<Found>> {
        let far =
            |line: &Line| if self.kind == Reach::Measured { 2.0 * self.longest } else { -line.to };
        let upwards: Packet<Line> =
            lines.iter().map(|line| Line { to: far(line), ..*line }).collect();
        let turned: Packet<Line> =
            upwards.iter().map(|up| Line { outwards: -up.outwards, ..*up }).collect();
        // Downwards, a ray goes on to the far side of the coarse mesh.
        let deeper =
            |(line, depth): (&Line, Option<f32>)| Line { to: -depth.unwrap_or(far(line)), ..*line };
        let downwards: Packet<Line> =
            lines.iter().zip(self.clearances(&turned)).map(deeper).collect();
        let [within, above, below] =
            [(lines, Side::Front), (&upwards, Side::Back), (&downwards, Side::Front)]
                .map(|(l, side)| self.look(l, side));
        let nearer = |a: Found, b: Found| if a.height.abs() <= b.height.abs() { a } else { b };
        (0..lines.len())
            .map(|i| within[i].or(above[i].into_iter().chain(below[i]).reduce(nearer)))
            .collect()
    }

    /// The first fine surface along each line.
    fn look(&self, lines: &[Line], side: Side) -> Packet<Option<Found>> {
        let found = |(hit, Line { from, to, .. }): (Option<Hit>, &Line)| {
            hit.map(|hit| Found {
                spot: hit.into(),
                height: from + hit.distance.copysign(to - from),
            })
        };
        cast(self.fine, lines, side).into_iter().zip(lines).map(found).collect()
    }

    /// The height at which each line meets the coarse mesh again, on its way out from it.
    fn clearances(&self, lines: &[Line]) -> Packet<Option<f32>> {
        let from = self.coarse.hair();
        let lines: Packet<Line> =
            lines.iter().map(|line| Line { from, to: line.to.max(from), ..*line }).collect();
        let hits = cast(self.coarse, &lines, Side::Either);
        hits.iter().map(|hit| hit.map(|hit| from + hit.distance)).collect()
    }
}

/// The first hit along each line, among the triangles of its own group.
fn cast(surface: &Target, lines: &[Line], side: Side) -> Packet<Option<Hit>> {
    let ray = |&Line { position, outwards, from, to, .. }: &Line| {
        let direction = outwards * 1.0_f32.copysign(to - from);
        Ray { origin: position + outwards * from, direction, length: (to - from).abs() }
    };
    let rays: Packet<Ray> = lines.iter().map(ray).collect();
    surface.cast(&rays, side, |ray| lines[ray].group)
}

/// A stretch of the line through a coarse point on which its fine point lies.
#[derive(Clone, Copy)]
struct Line {
    position: Point3<f32>,
    outwards: Vector3<f32>,
    group: u32,
    /// The heights above the point at which a ray along it starts and ends.
    from: f32,
    to: f32,
}
