//! How a scene is seen and lit.

use bumplab_scene::Scene;
use gfx::Rgb;
use nalgebra::{Point3, Vector3};
use raster::{Camera, Lens};

/// All that makes one picture of a scene differ from another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The point of view.
    pub camera: Camera,
    /// The direction towards a distant white light, of any length but zero.
    pub to_light: Vector3<f32>,
    /// The picture's width and height in pixels.
    pub size: [usize; 2],
    /// A pixel is the mean of `samples` × `samples` points: from 1 to 8.
    pub samples: usize,
    /// Whether bumps cast shadows on each other. Only parallax mapping can show that.
    pub shadows: bool,
    /// The colour around the scene.
    pub backdrop: Rgb,
}

impl Shot {
    /// A lens that sees 40° from the top of the picture to the bottom.
    pub const LENS: Lens = Lens::Perspective { focal_length: 2.747_477 };

    /// The direction from which a scene is seen unless another is given: from the front, a little
    /// to the right and above.
    pub const FROM: Vector3<f32> = Vector3::new(0.55, 0.4, 1.0);

    /// The whole scene, lit from the viewer's upper left.
    pub fn of(scene: &Scene, size: [usize; 2]) -> Self {
        Self::framing(scene, size, Self::LENS, &[Self::FROM])
    }

    /// The whole scene from the first of some directions, from far enough to fit it in from all.
    /// An orthographic lens is given the height that fits.
    pub fn framing(scene: &Scene, size: [usize; 2], lens: Lens, from: &[Vector3<f32>]) -> Self {
        /// The share of the picture that the scene may reach across.
        const FILL: f32 = 0.92;
        let target = scene.centre();
        let aspect = size[0] as f32 / size[1] as f32;
        let focal_length = match lens {
            Lens::Perspective { focal_length } => focal_length,
            Lens::Orthographic { .. } => 1.0,
        };
        let (mut distance, mut reach) = (0.0_f32, 0.0_f32);
        for &from in from {
            let axes =
                Camera { eye: from.into(), target: Point3::origin(), up: Vector3::y(), lens }
                    .axes();
            for position in scene.positions() {
                let seen = axes * (position - target);
                let off_centre = (seen.x.abs() / aspect).max(seen.y.abs()) / FILL;
                distance = distance.max((seen.z + off_centre * focal_length).max(seen.z * 1.1));
                reach = reach.max(off_centre);
            }
        }
        let [distance, reach] =
            [distance, reach].map(|length| if length > 0.0 { length } else { 1.0 });
        let lens = match lens {
            Lens::Perspective { .. } => lens,
            Lens::Orthographic { .. } => Lens::Orthographic { height: 2.0 * reach },
        };
        let eye = target + from[0].normalize() * distance;
        Self::through(Camera { eye, target, up: Vector3::y(), lens }, size)
    }

    /// The same shot with the light low at the upper left, where every bump shows.
    pub fn raking(self) -> Self {
        Self { to_light: self.camera.axes().transpose() * Vector3::new(-0.76, 0.58, 0.3), ..self }
    }

    /// What a camera sees, lit from its upper left, with four samples to a pixel and no shadows.
    pub fn through(camera: Camera, size: [usize; 2]) -> Self {
        let to_light = camera.axes().transpose() * Vector3::new(-0.55, 0.55, 0.63);
        Self { camera, to_light, size, samples: 2, shadows: false, backdrop: [38, 40, 46] }
    }
}
