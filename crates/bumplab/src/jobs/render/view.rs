//! The camera and the light, and how they move in an animation.

use std::f64::consts::TAU;

use bumplab_render::{Camera, Lens, Shot};
use bumplab_scene::Scene;
use gfx::Rgb;
use nalgebra::{Matrix3, Point3, Vector3};

use crate::error::{Error, Result};

/// The camera and the light. y is up, and what is `None` is chosen to suit the scene.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Where the camera stands.
    pub eye: Option<Vector3<f32>>,
    /// The point that it looks at.
    pub target: Option<Vector3<f32>>,
    /// Its vertical field of view in degrees. 0 is an orthographic view.
    pub fov: Option<f32>,
    /// The direction towards the light.
    pub light: Option<Vector3<f32>>,
    /// Whether bumps cast shadows on each other, with parallax mapping.
    pub shadows: bool,
    /// The samples in each pixel, from 1 to 64. They are rounded up to a square.
    pub samples: u8,
    /// The colour behind the shape.
    pub background: Option<Rgb>,
    /// What moves in an animation.
    pub animate: Option<Motion>,
}

impl Default for View {
    fn default() -> Self {
        let (eye, target, fov, light, background, animate) = Default::default();
        Self { eye, target, fov, light, shadows: false, samples: 4, background, animate }
    }
}

/// What moves in an animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// The light circles the line of sight.
    Light,
    /// The shape turns about y. The plane swings to and fro.
    Shape,
}

impl View {
    /// The same view, of a scene that is measured from `origin`.
    pub(super) fn measured_from(self, origin: Vector3<f64>) -> Self {
        let moved = |point: Vector3<f32>| (point.cast::<f64>() - origin).cast();
        Self { eye: self.eye.map(moved), target: self.target.map(moved), ..self }
    }

    /// The picture, or the first frame of an animation.
    pub(super) fn shot(
        &self,
        scene: &Scene,
        size: [usize; 2],
        is_plane: bool,
        animated: bool,
    ) -> Result<Shot> {
        let lens = match self.fov {
            None => Shot::LENS,
            Some(..0.1) => Lens::Orthographic { height: 1.0 },
            Some(degrees) => {
                Lens::Perspective { focal_length: 1.0 / libm::tanf(degrees.to_radians() / 2.0) }
            }
        };
        let from = self.eye.map_or(Shot::FROM, |eye| {
            Point3::from(eye) - self.target.map_or(scene.centre(), Point3::from)
        });
        if tbn::direction(from).is_none() {
            return Err(Error::EyeAtTarget);
        }
        let turns = if animated && self.motion(is_plane) == Motion::Shape { 32 } else { 1 };
        let all_round: Vec<_> =
            (0..turns).map(|turn| swing(is_plane, f64::from(turn) / 32.0) * from).collect();
        let fitted = Shot::framing(scene, size, lens, &all_round).camera;
        let target = self.target.map_or(fitted.target, Point3::from);
        let eye = self.eye.map_or(fitted.eye + (target - fitted.target), Point3::from);
        let usual = Shot::through(Camera { eye, target, ..fitted }, size);
        Ok(Shot {
            to_light: self.light.unwrap_or(usual.to_light),
            samples: usize::from(self.samples.clamp(1, 64) - 1).isqrt() + 1,
            shadows: self.shadows,
            backdrop: self.background.unwrap_or(usual.backdrop),
            ..usual
        })
    }

    /// The frame that lies a `share` of the way round the loop.
    pub(super) fn moved(&self, first: Shot, is_plane: bool, share: f64) -> Shot {
        let Camera { eye, target, .. } = first.camera;
        if self.motion(is_plane) == Motion::Light {
            let to_light = rotation((eye - target).normalize(), -share * TAU) * first.to_light;
            return Shot { to_light, ..first };
        }
        // To carry the camera and the light round the shape is to turn the shape before them.
        let turn = swing(is_plane, share);
        let camera = Camera { eye: target + turn * (eye - target), ..first.camera };
        Shot { camera, to_light: turn * first.to_light, ..first }
    }

    fn motion(&self, is_plane: bool) -> Motion {
        self.animate.unwrap_or(if is_plane { Motion::Light } else { Motion::Shape })
    }
}

fn swing(is_plane: bool, share: f64) -> Matrix3<f32> {
    let angle = if is_plane { 0.7 * libm::sin(share * TAU) } else { share * TAU };
    rotation(Vector3::y(), -angle)
}

/// Rodrigues' formula, for a unit `axis`.
pub(super) fn rotation(axis: Vector3<f32>, angle: f64) -> Matrix3<f32> {
    let ((sin, cos), cross) = (libm::sincos(angle), axis.cross_matrix());
    Matrix3::identity() + cross * sin as f32 + cross * cross * (1.0 - cos) as f32
}
