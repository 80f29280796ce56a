//! What further rays from a point of the fine mesh find: the sky, the far side, and the bend.

use std::f32::consts::TAU;

use bake::fast::Sample;
use bake::{Spot, Surface, dither};
use nalgebra::{Complex, Matrix3, Point3, Vector3};
use rays::Ray;

/// Directions about the z axis. The samples of a texel share them out among themselves.
pub struct Fan {
    directions: Vec<Vector3<f32>>,
    samples: usize,
}

impl Fan {
    /// About `count` directions that spread evenly over a disc of this radius, as a sunflower's seeds
    /// do, and are lifted onto the sphere. That makes them as dense as the cosine of their tilt.
    pub fn sunflower(count: usize, radius: f32, samples: usize) -> Self {
        const GOLDEN_TURN: f64 = 0.381_966_011_250_105;
        let count = count.max(1).next_multiple_of(samples);
        let direction = |i: usize| {
            let out = radius * ((i as f32 + 0.5) / count as f32).sqrt();
            let Complex { re, im } = turn((i as f64 * GOLDEN_TURN).fract() as f32) * out;
            Vector3::new(re, im, (1.0 - out * out).sqrt())
        };
        Self { directions: (0..count).map(direction).collect(), samples }
    }

    /// At least six directions in the plane, evenly round the circle.
    pub fn ring(samples: usize) -> Self {
        let count = 6_usize.next_multiple_of(samples);
        let direction = |i| turn(i as f32 / count as f32);
        let directions =
            (0..count).map(direction).map(|Complex { re, im }| Vector3::new(re, im, 0.0));
        Self { directions: directions.collect(), samples }
    }

    /// One sample's directions, about `axis`. Each texel turns them by its own angle, so that their
    /// shadows leave no bands.
    fn about(
        &self,
        axis: Vector3<f32>,
        sample: &Sample,
    ) -> impl ExactSizeIterator<Item = Vector3<f32>> {
        let Complex { re, im } = turn(dither(sample.texel[0], sample.texel[1]));
        let first = mesh::any_perpendicular(axis);
        let first = first * re + axis.cross(&first) * im;
        let frame = Matrix3::from_columns(&[first, axis.cross(&first), axis]);
        self.directions[sample.number..]
            .iter()
            .step_by(self.samples)
            .map(move |local| frame * local)
    }
}

/// The point on the unit circle at a share of a full turn.
fn turn(share: f32) -> Complex<f32> {
    let (sin, cos) = libm::sincosf(share * TAU);
    Complex::new(cos, sin)
}

/// A point of the fine mesh, and the sample that found it.
pub struct Probe<'a> {
    fine: &'a Surface,
    sample: Sample,
    group: u32,
    position: Point3<f32>,
    normal: Vector3<f32>,
    face_normal: Vector3<f32>,
}

impl<'a> Probe<'a> {
    pub fn new(fine: &'a Surface, spot: Spot, sample: Sample) -> Self {
        let (mesh, group) = (&fine.mesh, fine.group(spot.triangle));
        let (position, normal) = (spot.position(mesh), spot.normal(mesh));
        Self { fine, sample, group, position, normal, face_normal: spot.face_normal(mesh) }
    }

    /// The share of the sky's light that the mesh blocks, and the part of the mean direction of the
    /// light that it takes away. With nothing blocked, that mean is ⅔ of the normal.
    pub fn shade(&self, sky: &Fan) -> (f32, Vector3<f32>) {
        let (directions, mut blocked, mut sum) =
            (sky.about(self.normal, &self.sample), 0.0, Vector3::zeros());
        let share = 1.0 / directions.len() as f32;
        for direction in directions {
            if self.fine.tree.is_blocked(&self.ray(1.0, direction)) {
                (blocked, sum) = (blocked + share, sum + direction * share);
            }
        }
        (blocked, sum)
    }

    /// The mean depth at which a `cone` of rays comes out again. A sheet with no far side has none.
    pub fn thickness(&self, cone: &Fan) -> f32 {
        let is_exit =
            |hit: &rays::Hit| !hit.is_front && self.fine.group(hit.triangle) == self.group;
        let (mut sum, mut count) = (0.0, 0.0_f32);
        for direction in cone.about(-self.normal, &self.sample) {
            if let Some(hit) = self.fine.tree.first_hit(&self.ray(-1.0, direction), &is_exit) {
                (sum, count) = (sum - hit.distance * direction.dot(&self.normal), count + 1.0);
            }
        }
        sum / count.max(1.0)
    }

    /// The mean curvature: how fast the normal turns on the way to points about `radius` away, in
    /// each direction of a `ring`. `normal_at` gives the normal of any spot.
    pub fn curvature(
        &self,
        ring: &Fan,
        radius: f32,
        own: Vector3<f32>,
        normal_at: impl Fn(Spot) -> Vector3<f32>,
    ) -> f32 {
        let counts = |hit: &rays::Hit| hit.is_front && self.fine.group(hit.triangle) == self.group;
        let [above, below] = [radius, -radius].map(|lift| self.position + self.face_normal * lift);
        let (mut sum, mut count) = (0.0, 0.0_f32);
        for direction in ring.about(self.face_normal, &self.sample) {
            // A path from above the point, out to the side and back below it, must cross the surface,
            // even where that turns a sharp corner.
            let beside = self.position + direction * radius;
            let crossing =
                [(above, beside), (beside, below)].into_iter().find_map(|(origin, end)| {
                    let length = (end - origin).norm();
                    let ray =
                        Ray { origin, direction: (end - origin) / length, length: 1.01 * length };
                    self.fine.tree.first_hit(&ray, &counts).map(|hit| (ray.at(hit.distance), hit))
                });
            if let Some((point, hit)) = crossing {
                let step = point - self.position;
                sum += (normal_at(hit.into()) - own).dot(&step)
                    / step.norm_squared().max(f32::MIN_POSITIVE);
                count += 1.0;
            }
        }
        sum / count.max(1.0)
    }

    /// A ray that leaves by the front, where `side` is 1, or by the back. A smooth normal may send
    /// it through its own triangle, and then it is mirrored in that.
    #[inline]
    fn ray(&self, side: f32, direction: Vector3<f32>) -> Ray {
        let away = self.face_normal * side;
        let direction = direction - away * (2.0 * direction.dot(&away).min(0.0));
        Ray::endless(self.position + away * self.fine.hair(), direction)
    }
}
