//! The one way to read a picture, however it is stored.

use gfx::{Canvas, Rgb};

use crate::Grid;

/// A picture that gives its texels a run at a time. A step that reads through this works on a
/// [`Grid`], on a [`Canvas`], and on a huge file that stays in its own bytes.
pub trait Rows<T>: Sync {
    /// The numbers of columns and of rows.
    fn size(&self) -> [usize; 2];

    /// Fills `run` with the texels from (x, y) rightwards.
    fn read(&self, x: usize, y: usize, run: &mut [T]);

    /// The texel at (x, y).
    fn at(&self, x: usize, y: usize) -> T
    where
        T: Default + Copy,
    {
        let mut texel = [T::default()];
        self.read(x, y, &mut texel);
        texel[0]
    }
}

impl<T: Copy + Sync> Rows<T> for Grid<T> {
    fn size(&self) -> [usize; 2] {
        [self.width(), self.height()]
    }

    fn read(&self, x: usize, y: usize, run: &mut [T]) {
        run.copy_from_slice(&self.row(y)[x..][..run.len()]);
    }
}

impl Rows<Rgb> for Canvas {
    fn size(&self) -> [usize; 2] {
        [self.width(), self.height()]
    }

    fn read(&self, x: usize, y: usize, run: &mut [Rgb]) {
        run.copy_from_slice(&self.pixels()[y * self.width()..][x..][..run.len()]);
    }
}
