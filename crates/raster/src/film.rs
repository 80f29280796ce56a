//! The picture, and how its samples become pixels.

use gfx::{Canvas, Rgb};
use nalgebra::Vector3;
use texture::{SrgbTable, srgb_to_linear};

/// The picture to make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Film {
    /// Its columns of pixels.
    pub width: usize,
    /// Its rows of pixels.
    pub height: usize,
    /// A pixel is the mean, in linear light, of `samples` × `samples` points: from 1 to 8.
    pub samples: usize,
    /// The colour where nothing is drawn.
    pub backdrop: Rgb,
}

impl Film {
    /// Its columns and rows of samples.
    pub(crate) fn size_in_samples(&self) -> [usize; 2] {
        assert!((1..=8).contains(&self.samples), "from 1 to 8 samples along a pixel");
        [self.width * self.samples, self.height * self.samples]
    }

    /// The backdrop, in linear light.
    pub(crate) fn backdrop_light(&self) -> Vector3<f32> {
        self.backdrop.map(|byte| srgb_to_linear(f32::from(byte) / 255.0)).into()
    }

    /// Averages the light of each pixel's samples, and stores it as sRGB.
    pub(crate) fn resolve(&self, light: &[Vector3<f32>]) -> Canvas {
        let Self { width, height, samples, .. } = *self;
        let sample = |x: usize, y: usize| light[y * width * samples + x].map(|c| c.clamp(0.0, 1.0));
        let within = |pixel: usize| pixel * samples..(pixel + 1) * samples;
        Canvas::from_fn(width, height, |x, y| {
            let column = |x| within(y).map(|y| sample(x, y)).sum::<Vector3<f32>>();
            let sum: Vector3<f32> = within(x).map(column).sum();
            let mean = sum * (1.0 / (samples * samples) as f32);
            let mut pixel = [Rgb::default()];
            SrgbTable::get().encode(&[[mean.x], [mean.y], [mean.z]], &mut pixel);
            pixel[0]
        })
    }
}
