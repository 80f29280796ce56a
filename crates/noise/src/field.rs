//! A height for every point of the plane.

use nalgebra::Point2;

use crate::{fbm, frequency, hash, integer_hash, noise_at};

/// Where the numbers at the cells' corners come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hash {
    /// [`hash`], as in the shader.
    Sine,
    /// [`integer_hash`], with this seed.
    Integer(u32),
}

/// A landscape of five octaves. Its x runs to the right and its y down, each by 1 across a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    /// Which landscape it is.
    pub hash: Hash,
    /// How many cells of the first octave span one unit of x or y.
    pub cells: u32,
    /// Whether it repeats after one unit of x and of y.
    pub tile: bool,
}

impl Field {
    /// The field of PNGine's shader.
    pub const SHADER: Self = Self { hash: Hash::Sine, cells: 8, tile: false };

    /// A field on the integer hash that repeats after one unit.
    pub const fn tiling(seed: u32, cells: u32) -> Self {
        Self { hash: Hash::Integer(seed), cells, tile: true }
    }

    /// The height at one point, from 0 to 31/32. [`Lattices`](crate::Lattices) fills a
    /// picture faster.
    pub fn height(&self, x: f64, y: f64) -> f32 {
        fbm(|octave| {
            let point = Point2::new(x, y) * f64::from(self.cells_of(octave));
            noise_at(point, |column, row| self.corner(octave, column, row))
        })
    }

    /// The hash at one corner of an octave's cells.
    pub fn corner(&self, octave: usize, column: i64, row: i64) -> f32 {
        let period = i64::from(self.cells_of(octave));
        let [x, y] = [column, row].map(|i| if self.tile { i.rem_euclid(period) } else { i });
        match self.hash {
            Hash::Sine => hash(x as f32, y as f32),
            Hash::Integer(seed) => integer_hash(x as u32, y as u32, seed),
        }
    }

    /// How many cells of an octave span one unit.
    #[inline]
    pub(crate) fn cells_of(&self, octave: usize) -> u32 {
        self.cells * frequency(octave)
    }
}
