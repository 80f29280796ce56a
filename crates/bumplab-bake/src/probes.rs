//! What further rays from a point of the fine mesh find: the sky, the far side, and the bend.

use std::f32::consts::{SQRT_2, TAU};

use bake::fast::TexelSample;
use bake::{Spot, Target};
use nalgebra::{Matrix3, Point3, Vector3};
use rays::fast::{PACKET, Packet, Side};
use rays::{Hit, Ray};

/// Directions, which the samples of a texel share out among themselves.
pub struct Fan {
    /// Each of a square of 2 × 2 texels has its own set, so that single rays leave no bands.
    sets: [Vec<Vector3<f32>>; 4],
    samples: usize,
}

impl Fan {
    /// About `count` lines through a point, evenly spread in the scene's own axes. Rays that run side
    /// by side from neighbouring points meet the same boxes, which makes them far quicker.
    pub fn sky(count: usize, samples: usize) -> Self {
        let mut sky = Self::new(count, samples, |share, around| (1.0 - share, around));
        for (number, set) in sky.sets.iter_mut().enumerate() {
            // No set lines up with another, or with the walls of a room.
            let axis = Vector3::new(0.3, 0.8 - number as f32, 0.5).normalize();
            set.iter_mut().for_each(|line| *line -= axis * (2.0 * line.dot(&axis)));
        }
        sky
    }

    /// About `count` directions within 30° of the z axis.
    pub fn cone(count: usize, samples: usize) -> Self {
        Self::new(count, samples, |share, around| ((1.0 - share / 4.0).sqrt(), around))
    }

    /// At least six directions, evenly round the z axis and at right angles to it.
    pub fn ring(samples: usize) -> Self {
        Self::new(6, samples, |share, _| (0.0, share))
    }

    /// `place(share, around)` gives each direction its z, and its share of a turn about that axis.
    /// `share` runs evenly from 0 to 1, and `around` turns as a sunflower's seeds do.
    fn new(count: usize, samples: usize, place: fn(f32, f32) -> (f32, f32)) -> Self {
        const GOLDEN_TURN: f64 = 0.381_966_011_250_105;
        let count = count.max(1).next_multiple_of(samples);
        let direction = |i: usize, offset: f32| {
            let around = (i as f64 * GOLDEN_TURN).fract() as f32 + offset;
            let (z, around) = place((i as f32 + offset) / count as f32, around);
            let ((sin, cos), out) = (libm::sincosf(around * TAU), (1.0 - z * z).sqrt());
            Vector3::new(cos * out, sin * out, z)
        };
        let set = |offset: f32| (0..count).map(|i| direction(i, offset)).collect();
        Self { sets: [0.125, 0.625, 0.875, 0.375].map(set), samples }
    }

    /// How many of them each sample takes.
    fn share(&self) -> usize {
        self.sets[0].len() / self.samples
    }

    /// One of a sample's directions.
    #[inline]
    fn direction(
        &self,
        TexelSample { texel: [x, y], number, .. }: &TexelSample,
        which: usize,
    ) -> Vector3<f32> {
        self.sets[x % 2 + 2 * (y % 2)][which * self.samples + number]
    }
}

/// A point of the fine mesh, and the sample that found it.
#[derive(Clone, Copy)]
pub struct Probe {
    pub sample: TexelSample,
    pub spot: Spot,
    position: Point3<f32>,
    /// Its smooth normal is the last.
    axes: Matrix3<f32>,
    face_normal: Vector3<f32>,
}

impl Probe {
    fn normal(&self) -> Vector3<f32> {
        self.axes.column(2).into()
    }
}

/// The light of the sky at a point. Each ray brings as much as the cosine of its tilt.
#[derive(Default)]
pub struct Shade {
    /// What all its rays would bring.
    pub light: f32,
    /// What those that are blocked would bring.
    pub lost: f32,
    /// The sum of their directions, each times its light.
    pub lost_from: Vector3<f32>,
}

/// A packet of probes. They cast their first rays together, then their second, and so on.
pub struct Probes<'a> {
    fine: &'a Target,
    pub all: Packet<Probe>,
}

impl<'a> Probes<'a> {
    pub fn new(fine: &'a Target, found: impl Iterator<Item = (TexelSample, Spot)>) -> Self {
        let probe = |(sample, spot): (TexelSample, Spot)| {
            let (mesh, normal) = (&fine.mesh, spot.normal(&fine.mesh));
            let first = mesh::any_perpendicular(normal);
            let axes = Matrix3::from_columns(&[first, normal.cross(&first), normal]);
            Probe {
                sample,
                spot,
                position: spot.position(mesh),
                axes,
                face_normal: spot.face_normal(mesh),
            }
        };
        Self { fine, all: found.map(probe).collect() }
    }

    /// How much of the sky the mesh hides.
    pub fn shade(&self, sky: &Fan) -> Packet<Shade> {
        let mut shades: Packet<Shade> = self.all.iter().map(|_| Shade::default()).collect();
        for which in 0..sky.share() {
            let lines = self.all.iter().map(|probe| (probe, sky.direction(&probe.sample, which)));
            let cosines: Packet<f32> =
                lines.clone().map(|(probe, line)| line.dot(&probe.normal())).collect();
            let upwards =
                lines.zip(&cosines).map(|((_, line), cosine)| line * 1.0_f32.copysign(*cosine));
            let rays = self.rays(upwards, 1.0);
            let blocked = self.fine.tree.are_blocked(&rays);
            for (number, shade) in shades.iter_mut().enumerate() {
                let light = cosines[number].abs();
                let lost = light * f32::from(blocked[number]);
                shade.light += light;
                shade.lost += lost;
                shade.lost_from += rays[number].direction * lost;
            }
        }
        shades
    }

    /// The mean depth at which a `cone` of rays comes out again. A sheet with no far side has none.
    pub fn thickness(&self, cone: &Fan) -> Packet<f32> {
        self.means(cone, |which| {
            let rays = self
                .rays(self.all.iter().map(|p| p.axes * -cone.direction(&p.sample, which)), -1.0);
            let depth = |((hit, ray), probe): ((Option<Hit>, &Ray), &Probe)| {
                Some(-hit?.distance * ray.direction.dot(&probe.normal()))
            };
            self.cast(&rays, Side::Back).into_iter().zip(&rays).zip(&self.all).map(depth).collect()
        })
    }

    /// The mean curvature: how fast the normal turns on the way to points about `radius` away, in
    /// each direction of a `ring`. `normal_at` gives the normal of any spot.
    pub fn curvature(
        &self,
        ring: &Fan,
        radius: f32,
        normal_at: impl Fn(Spot) -> Vector3<f32>,
    ) -> Packet<f32> {
        self.means(ring, |which| {
            // A path from above the point, out to the side and back below it, must cross the surface,
            // even where that turns a sharp corner.
            let [upper, lower] = [1.0, -1.0].map(|leg: f32| {
                let ray = |probe: &Probe| {
                    let (out, up) =
                        (probe.axes * ring.direction(&probe.sample, which), probe.normal());
                    let origin = probe.position + if leg > 0.0 { up } else { out } * radius;
                    Ray {
                        origin,
                        direction: (out * leg - up) / SQRT_2,
                        length: 1.01 * SQRT_2 * radius,
                    }
                };
                self.cast(&self.all.iter().map(ray).collect::<Packet<_>>(), Side::Front)
            });
            let bend = |(number, probe): (usize, &Probe)| {
                let there = Spot::from(upper[number].or(lower[number])?);
                let step = there.position(&self.fine.mesh) - probe.position;
                let turned = (normal_at(there) - normal_at(probe.spot)).dot(&step);
                Some(turned / step.norm_squared().max(0.25 * radius * radius))
            };
            self.all.iter().enumerate().map(bend).collect()
        })
    }

    /// For each probe, the mean of the values that it has in the directions of a fan, or else 0.
    fn means(&self, fan: &Fan, values: impl Fn(usize) -> Packet<Option<f32>>) -> Packet<f32> {
        let mut sums = [(0.0, 0.0_f32); PACKET];
        for which in 0..fan.share() {
            for (sum, value) in sums.iter_mut().zip(values(which)) {
                *sum = value.map_or(*sum, |value| (sum.0 + value, sum.1 + 1.0));
            }
        }
        sums[..self.all.len()].iter().map(|(sum, count)| sum / count.max(1.0)).collect()
    }

    /// The first hit of each probe's ray, in the probe's own group.
    fn cast(&self, rays: &[Ray], side: Side) -> Packet<Option<Hit>> {
        self.fine.cast(rays, side, |ray| self.fine.group(self.all[ray].spot.triangle))
    }

    /// Rays that leave by the front, where `side` is 1, or by the back. A smooth normal may send one
    /// through its own triangle, and then it is mirrored in that.
    fn rays(&self, directions: impl Iterator<Item = Vector3<f32>>, side: f32) -> Packet<Ray> {
        let hair = self.fine.hair();
        let ray = |(probe, direction): (&Probe, Vector3<f32>)| {
            let away = probe.face_normal * side;
            let direction = direction - away * (2.0 * direction.dot(&away).min(0.0));
            Ray::endless(probe.position + away * hair, direction)
        };
        self.all.iter().zip(directions).map(ray).collect()
    }
}
