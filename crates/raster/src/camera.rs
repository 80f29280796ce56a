//! From a point in the world to a point in the picture.

use nalgebra::{Matrix3, Point3, Vector3};

use crate::pixels::ScreenPoint;

/// How a camera's rays spread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Rays leave the eye.
    Perspective {
        /// The distance from the eye to the picture, in half heights of the picture:
        /// 1 / tan(half the vertical field of view).
        focal_length: f32,
    },
    /// Rays are parallel.
    Orthographic {
        /// The height of what is seen, in the world's units.
        height: f32,
    },
}

/// Where the picture is taken from. Pixels are square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it stands.
    pub eye: Point3<f32>,
    /// The point in the middle of the picture.
    pub target: Point3<f32>,
    /// The direction that points up the picture, as nearly as it can.
    pub up: Vector3<f32>,
    /// How its rays spread.
    pub lens: Lens,
}

impl Camera {
    /// The rows are the picture's right, its up, and the direction from the target to the eye.
    /// A camera that looks along `up` has the world's x to its right, or else its y.
    pub fn axes(&self) -> Matrix3<f32> {
        let back = tbn::direction(self.eye - self.target).unwrap_or(Vector3::z_axis());
        let sideways = [self.up.normalize().cross(&back), Vector3::x(), Vector3::y()];
        let square = sideways.iter().find_map(|v| (v - *back * v.dot(&back)).try_normalize(1e-6));
        let right = square.unwrap_or(Vector3::x());
        Matrix3::from_columns(&[right, back.cross(&right), *back]).transpose()
    }

    /// Whatever is nearer to the eye than this, measured along the view, is cut away.
    pub fn near(&self) -> f32 {
        (self.eye - self.target).norm() / 1000.0
    }

    /// The direction from `point` to the viewer, of any length.
    #[inline(always)]
    pub fn to_eye(&self, point: Point3<f32>) -> Vector3<f32> {
        let parallel = matches!(self.lens, Lens::Orthographic { .. });
        self.eye - if parallel { self.target } else { point }
    }

    /// The projection into a picture of `width` × `height` pixels.
    pub fn projection(&self, width: usize, height: usize) -> Projection {
        let (zoom, nearest) = match self.lens {
            Lens::Perspective { focal_length } => (focal_length / 2.0, 1.0 / self.near()),
            Lens::Orthographic { height } => (1.0 / height, -self.near()),
        };
        let centre = [width as f32 / 2.0, height as f32 / 2.0];
        Projection { camera: *self, axes: self.axes(), centre, zoom: zoom * height as f32, nearest }
    }
}

/// A camera, fixed to a picture's size.
pub struct Projection {
    camera: Camera,
    axes: Matrix3<f32>,
    centre: [f32; 2],
    zoom: f32,
    /// The nearness of the near plane.
    pub(crate) nearest: f32,
}

/// A point in the picture, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Projected {
    /// To the right.
    pub x: f32,
    /// Downwards.
    pub y: f32,
    /// How much perspective has shrunk things here: 1 / w.
    pub shrink: f32,
    /// Greater for nearer points and, unlike distance, linear across a triangle's picture.
    pub nearness: f32,
}

impl Projected {
    /// Its x and y.
    #[inline(always)]
    pub fn point(&self) -> ScreenPoint {
        [self.x.into(), self.y.into()]
    }
}

impl Projection {
    /// Where `point` lands.
    #[inline(always)]
    pub fn project(&self, point: Point3<f32>) -> Projected {
        let seen = self.axes * (point - self.camera.eye);
        let (shrink, nearness) = if let Lens::Perspective { .. } = self.camera.lens {
            // A point level with the eye has no picture, but one just behind it has.
            let hair = 1e-3 / self.nearest;
            let shrink = -1.0 / if seen.z.abs() < hair { hair } else { seen.z };
            (shrink, shrink)
        } else {
            (1.0, seen.z)
        };
        let x = self.centre[0] + seen.x * shrink * self.zoom;
        let y = self.centre[1] - seen.y * shrink * self.zoom;
        Projected { x, y, shrink, nearness }
    }
}
