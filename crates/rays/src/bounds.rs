//! A box around some triangles. A ray that misses the box misses them all.

use nalgebra::Point3;

use crate::Ray;

/// A box whose sides lie along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its corner with the least x, y and z.
    pub low: [f32; 3],
    /// The opposite corner.
    pub high: [f32; 3],
}

/// Along one axis, a box is a *slab*: all that lies between the planes at `low` and `high`. This
/// gives the distances at which a ray enters the slab and leaves it. `origin` is where the ray
/// begins on that axis, and `inverse` is 1 over its direction there.
#[inline(always)]
pub fn slab(low: f32, high: f32, origin: f32, inverse: f32) -> [f32; 2] {
    let (to_low, to_high) = ((low - origin) * inverse, (high - origin) * inverse);
    [least(to_low, to_high), most(to_low, to_high)]
}

/// A ray, made ready for testing boxes.
#[derive(Clone, Copy)]
pub(crate) struct BoxTest {
    origin: [f32; 3],
    inverse: [f32; 3],
}

impl BoxTest {
    #[inline(always)]
    pub fn new(Ray { origin, direction, .. }: &Ray) -> Self {
        let inverse = |along: f32| 1.0 / most(along.abs(), 1e-30).copysign(along);
        let inverse = [inverse(direction.x), inverse(direction.y), inverse(direction.z)];
        Self { origin: (*origin).into(), inverse }
    }

    /// The distance at which the ray enters a box, or infinity if it misses it. It is in the box
    /// only while it is in all three slabs at once.
    #[inline(always)]
    pub fn entry(&self, Bounds { low, high }: Bounds) -> f32 {
        let (mut enters, mut leaves) = (0.0, f32::MAX);
        for axis in 0..3 {
            let [near, far] = slab(low[axis], high[axis], self.origin[axis], self.inverse[axis]);
            (enters, leaves) = (most(enters, near), least(leaves, far));
        }
        if enters <= leaves { enters } else { f32::INFINITY }
    }
}

impl Bounds {
    /// The box around nothing.
    pub const EMPTY: Self = Self { low: [f32::MAX; 3], high: [f32::MIN; 3] };

    /// The box around some points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = Point3<f32>>) -> Self {
        let boxes = points.into_iter().map(|point| Self { low: point.into(), high: point.into() });
        boxes.fold(Self::EMPTY, Self::union)
    }

    /// The box around two boxes.
    #[inline(always)]
    pub fn union(mut self, other: Self) -> Self {
        for axis in 0..3 {
            self.low[axis] = least(self.low[axis], other.low[axis]);
            self.high[axis] = most(self.high[axis], other.high[axis]);
        }
        self
    }

    /// Rounding may let a ray hit a triangle that it truly just misses. So each box within this one is
    /// tested as if it were larger by this much.
    #[inline(always)]
    pub(crate) fn margin(&self, ray: &Ray) -> f32 {
        let Ray { origin, .. } = ray;
        1e-6 * (origin.x.abs() + origin.y.abs() + origin.z.abs() + self.largest_coordinate())
    }

    /// The box, larger on every side.
    #[inline(always)]
    pub(crate) fn grown(mut self, margin: f32) -> Self {
        for axis in 0..3 {
            self.low[axis] -= margin;
            self.high[axis] += margin;
        }
        self
    }

    /// The square of the distance to a point, which is 0 inside.
    #[inline(always)]
    pub fn squared_distance(&self, point: Point3<f32>) -> f32 {
        let mut sum = 0.0;
        for axis in 0..3 {
            let outside =
                most(most(self.low[axis] - point[axis], point[axis] - self.high[axis]), 0.0);
            sum += outside * outside;
        }
        sum
    }

    /// Its middle.
    #[inline(always)]
    pub fn centre(&self) -> Point3<f32> {
        Point3::from(self.low) + self.sides() / 2.0
    }

    /// Its width, height and depth.
    #[inline(always)]
    pub fn sides(&self) -> nalgebra::Vector3<f32> {
        Point3::from(self.high) - Point3::from(self.low)
    }

    /// How far from 0 it reaches along any axis. Rounding errors grow in proportion to this.
    #[inline(always)]
    pub fn largest_coordinate(&self) -> f32 {
        (0..3).fold(0.0, |largest, axis| most(largest, most(-self.low[axis], self.high[axis])))
    }
}

/// Like `f32::min`, but one instruction.
#[inline(always)]
pub(crate) fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}
