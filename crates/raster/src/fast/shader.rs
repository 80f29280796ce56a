//! What the fast loop asks of a shader.

use nalgebra::Vector3;

use super::run::{LANES, Run};
use crate::fragment::Fragment;

/// The most samples that a [`Shader`] is asked to shade at once.
pub const SPAN: usize = 128;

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

/// A shader made of a function of one fragment.
pub struct FragmentShader<F> {
    colour: F,
    span: [Vector3<f32>; SPAN],
}

impl<F> FragmentShader<F> {
    pub fn new(colour: F) -> Self {
        Self { colour, span: [Vector3::zeros(); SPAN] }
    }
}

impl<F: Fn(&Fragment) -> Vector3<f32>> Shader for FragmentShader<F> {
    fn interpolate(&mut self, at: usize, run: &Run) {
        for lane in 0..run.length {
            self.span[at + lane] = (self.colour)(&run.fragment(lane));
        }
    }

    fn shade(&mut self, _: usize, light: [&mut [f32]; 3]) {
        for (channel, light) in light.into_iter().enumerate() {
            light.iter_mut().zip(&self.span).for_each(|(slot, colour)| *slot = colour[channel]);
        }
    }
}
