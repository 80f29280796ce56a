//! The sRGB curve, looked up instead of worked out.

use std::array::from_fn;
use std::sync::LazyLock;

use gfx::{Rgb, nearest, to_byte};

use crate::linear_to_srgb;

/// [`linear_to_srgb`] as a table of bytes, for whole pictures.
pub struct SrgbTable([u8; Self::LENGTH]);

impl SrgbTable {
    /// At the steep, dark end of the curve, neighbouring entries are 0.4 of a level apart.
    const LENGTH: usize = 8192;

    /// The table, which is worked out on first use.
    pub fn get() -> &'static Self {
        static TABLE: LazyLock<SrgbTable> = LazyLock::new(|| {
            let light = |entry| entry as f32 / (SrgbTable::LENGTH - 1) as f32;
            SrgbTable(from_fn(|entry| to_byte(linear_to_srgb(light(entry)) * 255.0)))
        });
        &TABLE
    }

    /// Turns rows of red, green and blue light into as many pixels as are given.
    #[inline(always)]
    pub fn encode<const N: usize>(&self, light: &[[f32; N]; 3], pixels: &mut [Rgb]) {
        let last = (Self::LENGTH - 1) as f32;
        let mut entries = [[0; N]; 3];
        for (entry, light) in entries.as_flattened_mut().iter_mut().zip(light.as_flattened()) {
            *entry = nearest(light * last, last);
        }
        for (x, pixel) in pixels.iter_mut().take(N).enumerate() {
            *pixel = from_fn(|channel| self.0[entries[channel][x] as usize % Self::LENGTH]);
        }
    }
}
