#![doc = include_str!("../README.md")]

mod band;
mod bins;
mod camera;
mod coverage;
mod run;

pub use camera::{Camera, Lens, Projected, Projection};
pub use coverage::{edge_function, first_centre_from};
use gfx::{Canvas, Rgb};
use nalgebra::{Point3, Vector3};
use rayon::prelude::*;
pub use run::{LANES, Lanes, Run, perspective_weights};

/// The renderer's loop.
pub mod fast {
    pub use crate::{LANES, Run, SPAN, Shader, draw};
}

/// The most samples that a [`Shader`] is asked to shade at once.
pub const SPAN: usize = 128;

/// Triangles that are shaded alike.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a> {
    /// The vertices, in the world.
    pub positions: &'a [Point3<f32>],
    /// Vertex numbers, counter-clockwise as seen from the front.
    pub triangles: &'a [[u32; 3]],
    /// Whether triangles are drawn when seen from behind.
    pub double_sided: bool,
    /// Whether to ask [`Shader::holes`].
    pub has_holes: bool,
}

impl<'a> Batch<'a> {
    /// Triangles with no holes, which are seen only from the front.
    pub fn new(positions: &'a [Point3<f32>], triangles: &'a [[u32; 3]]) -> Self {
        Self { positions, triangles, double_sided: false, has_holes: false }
    }
}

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

/// Gives the visible samples their colours, a span of one row and one batch at a time.
pub trait Shader {
    /// Takes note of a run whose first sample is number `at` of the span. A run may be shorter
    /// than its lanes, so the next one may overlap it.
    fn interpolate(&mut self, at: usize, run: &Run);

    /// Gives the span's red, green and blue, in linear light.
    fn shade(&mut self, batch: usize, light: [&mut [f32]; 3]);

    /// The samples of a run that show what lies behind them.
    fn holes(&self, _run: &Run) -> [bool; LANES] {
        [false; LANES]
    }
}

/// Draws the batches. It first finds the nearest triangle at every sample, so that each sample is
/// shaded once. Bands of rows are shared among the threads, each of which makes its own shader.
pub fn draw<S: Shader>(
    camera: &Camera,
    film: &Film,
    batches: &[Batch],
    shader: impl Fn() -> S + Sync,
) -> Canvas {
    assert!((1..=8).contains(&film.samples), "from 1 to 8 samples along a pixel");
    let bins = bins::Bins::new(camera, film, batches);
    let mut canvas = Canvas::new(film.width, film.height, film.backdrop);
    let pixels_of_band = (film.width * bins.band_rows / film.samples).max(1);
    canvas.pixels_mut().par_chunks_mut(pixels_of_band).enumerate().for_each_init(
        || (band::Band::new(&bins, film), shader()),
        |(band, shader), (number, pixels)| band.draw(number, shader, pixels),
    );
    canvas
}

/// Draws with a plain function that gives the linear light of one lane of a run. This is the short
/// way to write a shader; [`draw`] is the fast one.
pub fn draw_with(
    camera: &Camera,
    film: &Film,
    batches: &[Batch],
    colour: &(dyn Fn(&Run, usize) -> Vector3<f32> + Sync),
) -> Canvas {
    struct Plain<F>(F, [Vector3<f32>; SPAN + LANES]);

    impl<F: Fn(&Run, usize) -> Vector3<f32>> Shader for Plain<F> {
        fn interpolate(&mut self, at: usize, run: &Run) {
            (0..run.length).for_each(|lane| self.1[at + lane] = self.0(run, lane));
        }

        fn shade(&mut self, _: usize, light: [&mut [f32]; 3]) {
            for (channel, light) in light.into_iter().enumerate() {
                light.iter_mut().zip(&self.1).for_each(|(slot, colour)| *slot = colour[channel]);
            }
        }
    }

    draw(camera, film, batches, || Plain(colour, [Vector3::zeros(); SPAN + LANES]))
}
