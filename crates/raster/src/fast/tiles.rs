//! The second pass over a band: shade the nearest triangles, and average the samples into pixels.

use std::array::from_fn;
use std::ops::Range;

use gfx::{Rgb, vectorised};
use texture::SrgbTable;

use super::bins::Bins;
use super::depth::{DepthBuffer, NOTHING};
use super::run::{LANES, Run};
use super::shader::{SPAN, Shader};
use crate::film::Film;

/// A band whose nearest triangles are known, cut into tiles of one span's width.
pub struct Tiles<'a> {
    pub bins: &'a Bins<'a>,
    pub depth: &'a DepthBuffer<'a>,
    pub film: &'a Film,
    /// The film's backdrop, in linear light.
    pub backdrop: [f32; 3],
}

impl Tiles<'_> {
    /// Draws the band over `pixels`, which hold the backdrop.
    pub fn draw(&self, shader: &mut impl Shader, pixels: &mut [Rgb]) {
        let film = self.film;
        // Tile by tile, so that the texels of one row are still in the cache for the next.
        let tile_width = SPAN / film.samples;
        for left in (0..film.width).step_by(tile_width) {
            let columns = left..film.width.min(left + tile_width);
            for (row, pixels) in pixels.chunks_mut(film.width).enumerate() {
                vectorised(
                    #[inline(always)]
                    || self.resolve(row, left, shader, &mut pixels[columns.clone()]),
                );
            }
        }
    }

    /// Shades the samples of one row of a tile's pixels, and averages them.
    #[inline(always)]
    fn resolve(&self, row: usize, left: usize, shader: &mut impl Shader, pixels: &mut [Rgb]) {
        let samples = self.film.samples;
        let columns = left * samples..(left + pixels.len()) * samples;
        let rows = row * samples..(row + 1) * samples;
        let covered =
            |row| self.depth.ids_of(row)[columns.clone()].iter().fold(NOTHING, |all, id| all & id);
        if rows.clone().all(|row| covered(row) == NOTHING) {
            return;
        }
        let mut sums = [[0.0; SPAN]; 3];
        for row in rows {
            let mut light = from_fn(|channel| [self.backdrop[channel]; SPAN]);
            self.shade(row, &columns, shader, &mut light);
            for (sum, light) in sums.as_flattened_mut().iter_mut().zip(light.as_flattened()) {
                *sum += light.clamp(0.0, 1.0);
            }
        }
        if samples > 1 {
            let share = 1.0 / (samples * samples) as f32;
            for sums in &mut sums {
                for pixel in 0..pixels.len() {
                    sums[pixel] = sums[pixel * samples..][..samples].iter().sum::<f32>() * share;
                }
            }
        }
        SrgbTable::get().encode(&sums, pixels);
    }

    /// Cuts a row of a tile into spans of one batch, and those into runs of one triangle.
    #[inline(always)]
    fn shade(
        &self,
        row: usize,
        columns: &Range<usize>,
        shader: &mut impl Shader,
        light: &mut [[f32; SPAN]; 3],
    ) {
        let (ids, y) = (self.depth.ids_of(row), self.depth.rows.start + row);
        let length = |x: usize| {
            let next = &ids[x..x + LANES];
            let same = (0..LANES).fold(0, |bits, i| bits | u32::from(next[i] == next[0]) << i);
            (same.trailing_ones() as usize).min(columns.end - x)
        };
        let mut x = columns.start;
        while x < columns.end {
            if ids[x] == NOTHING {
                x += length(x);
                continue;
            }
            let (start, projected) = (x, self.bins.batch_of(ids[x]));
            while x < columns.end && projected.ids.contains(&ids[x]) {
                let run = Run::new(projected.triangle(ids[x]), [x, y], length(x));
                shader.interpolate(x - start, &run);
                x += run.length;
            }
            let span = start - columns.start..x - columns.start;
            shader.shade(projected.number, light.each_mut().map(|light| &mut light[span.clone()]));
        }
    }
}
