#![doc = include_str!("../README.md")]

mod camera;
mod error;

use std::f32::consts::PI;

pub use camera::Pinhole;
pub use error::{error_colour, error_map, mean_error};
use nalgebra::{Point2, Point3, Vector3};
use texture::Mips;

/// The smooth surface under the bumps: exactly what the `mesh` step's shapes approximate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BaseShape {
    /// The square from (-1, -1) to (1, 1), facing +z.
    Plane,
    /// The sphere of radius 1, with its poles on the y axis.
    Sphere,
}

/// A shape with real bumps.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    /// The shape on which white lies.
    pub shape: BaseShape,
    /// Heights from 0 to 1. Only the full-size level is read.
    pub heights: &'a Mips<f32>,
    /// How far below the shape black lies.
    pub depth: f32,
}

/// The point that a ray sees.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    /// Where it is.
    pub point: Point3<f32>,
    /// Where it is in the texture.
    pub uv: Point2<f32>,
    /// The unit normal of the bumpy surface there.
    pub normal: Vector3<f32>,
}

/// The first distance from `near` to `far` at which `clearance` is no longer positive. It walks in
/// steps of `step`, then halves the last one 16 times.
pub fn first_crossing(
    near: f32,
    far: f32,
    step: f32,
    clearance: impl Fn(f32) -> f32,
) -> Option<f32> {
    let mut stops = (0..=((far - near) / step).ceil() as u32).map(|k| near + k as f32 * step);
    let mut inside = stops.find(|&distance| clearance(distance) <= 0.0)?;
    let mut outside = (inside - step).max(near);
    for _ in 0..16 {
        let middle = (outside + inside) / 2.0;
        *(if clearance(middle) > 0.0 { &mut outside } else { &mut inside }) = middle;
    }
    Some(inside)
}

impl Surface<'_> {
    /// How far a point lies above the bumps, along the shape's normal. The surface is where this is 0.
    pub fn clearance(&self, point: Point3<f32>) -> f32 {
        let (uv, altitude) = self.shape.locate(point);
        altitude - (self.heights.sample(uv, 0.0) - 1.0) * self.depth
    }

    /// What a ray from outside the shape sees. `direction` is a unit vector.
    pub fn cast(&self, origin: Point3<f32>, direction: Vector3<f32>) -> Option<Hit> {
        let texel = 2.0 / self.heights.size(0)[0] as f32;
        let (near, far) = self.shape.span(origin, direction, self.depth + texel)?;
        let distance = first_crossing(near, far, texel / 2.0, |distance| {
            self.clearance(origin + direction * distance)
        })?;
        let point = origin + direction * distance;
        if self.shape == BaseShape::Plane && point.xy().coords.amax() > 1.0 {
            return None;
        }
        // A surface's normal is the direction in which the clearance grows fastest.
        let rise = |axis: Vector3<f32>| {
            self.clearance(point + axis * texel / 2.0) - self.clearance(point - axis * texel / 2.0)
        };
        let normal =
            Vector3::new(rise(Vector3::x()), rise(Vector3::y()), rise(Vector3::z())).normalize();
        Some(Hit { point, uv: self.shape.locate(point).0, normal })
    }
}

impl BaseShape {
    /// The UV under a point, and the point's height above the shape.
    fn locate(self, p: Point3<f32>) -> (Point2<f32>, f32) {
        match self {
            Self::Plane => (p.xy().map(|c| (c + 1.0) / 2.0), p.z),
            Self::Sphere => {
                let longitude = libm::atan2f(p.x, p.z) + PI;
                let from_south_pole = libm::atan2f(p.xz().coords.norm(), -p.y);
                (Point2::new(longitude, from_south_pole) / PI, p.coords.norm() - 1.0)
            }
        }
    }

    /// The distances between which a ray can meet bumps that reach `depth` into the shape.
    fn span(self, origin: Point3<f32>, direction: Vector3<f32>, depth: f32) -> Option<(f32, f32)> {
        let (near, far) = match self {
            Self::Plane => (-origin.z / direction.z, -(origin.z + depth) / direction.z),
            Self::Sphere => {
                let closest = -origin.coords.dot(&direction);
                let half_chord =
                    (1.0 - (origin + direction * closest).coords.norm_squared()).sqrt();
                (closest - half_chord, closest + half_chord)
            }
        };
        (0.0 <= near && near < far && far.is_finite()).then_some((near, far))
    }
}
