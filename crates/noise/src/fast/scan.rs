//! The same heights as [`Field::height`], for a whole picture.
//!
//! A shader hashes twenty corners for each height, although neighbouring pixels share nearly all
//! of them. Here [`Lattices`] hashes each corner once, and a [`Scan`] keeps the corners of a run of
//! pixels until it moves down into the next row of cells. The formulas do not change.

use std::array::from_fn;

use gfx::{fill_rows, nearest};
use nalgebra::Vector2;

use crate::disc::{DRIFT, STEP, centre};
use crate::{Field, OCTAVES, fbm, noise};

/// The pixels of a row that are worked on together.
pub(super) const RUN: usize = 64;
/// The rows that one thread takes at a time.
pub(super) const BAND: usize = 64;

/// The hashed corners of every octave, for the unit square of a field that is in view.
pub struct Lattices {
    octaves: [Lattice; OCTAVES],
}

/// The hashed corners of one octave, with a margin for the differences that make a normal.
struct Lattice {
    corners: Vec<f32>,
    side: usize,
    cells: f32,
    /// Where the picture's top left lies among the corners. Leaving out the whole cells that have
    /// drifted by keeps this small, and so precise, at any time.
    origin: Vector2<f32>,
}

impl Lattices {
    /// What is in view after the field has drifted for `time` seconds.
    pub fn new(field: Field, time: f64) -> Self {
        Self { octaves: from_fn(|octave| Lattice::new(field, octave, DRIFT * time)) }
    }

    /// The heights of a picture of this size, row by row, each stored as `store(height)`.
    pub fn heights<T: Copy + Default + Send>(
        &self,
        width: usize,
        height: usize,
        store: impl Fn(f32) -> T + Sync,
    ) -> Vec<T> {
        let mut texels = vec![T::default(); width * height];
        fill_rows(
            &mut texels,
            width * BAND,
            #[inline(always)]
            |band, texels| {
                for left in (0..width).step_by(RUN) {
                    let mut scan = Scan::new(self, &from_fn(|i| centre(left + i, width)));
                    for (y, row) in (band * BAND..).zip(texels.chunks_mut(width)) {
                        let heights = scan.heights(centre(y, height));
                        for (texel, height) in row[left..].iter_mut().zip(heights) {
                            *texel = store(height);
                        }
                    }
                }
            },
        );
        texels
    }
}

impl Lattice {
    fn new(field: Field, octave: usize, drift: Vector2<f64>) -> Self {
        let cells = field.cells_of(octave);
        let margin = (STEP * cells as f32).ceil() as usize;
        let side = cells as usize + 2 * margin + 3;
        let start = drift * f64::from(cells);
        let first = start.map(|cell| cell.floor() - margin as f64);
        let mut corners = vec![0.0; side * side];
        fill_rows(&mut corners, side, |y, row| {
            for (column, corner) in (first.x as i64..).zip(row) {
                *corner = field.corner(octave, column, first.y as i64 + y as i64);
            }
        });
        Self { corners, side, cells: cells as f32, origin: (start - first).cast() }
    }

    /// The cell that holds a u (`axis` 0) or a v (`axis` 1), and how far across it that lies.
    #[inline(always)]
    fn locate(&self, axis: usize, coordinate: f32) -> (u32, f32) {
        let position = self.origin[axis] + coordinate * self.cells;
        let cell = position.floor();
        (nearest(cell, (self.side - 2) as f32), position - cell)
    }
}

/// A run of pixels on its way down the picture.
#[derive(Clone)]
pub(super) struct Scan<'a> {
    lattices: &'a [Lattice; OCTAVES],
    cells: [Cells; OCTAVES],
}

/// The cell of one octave in which each pixel of a run lies.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Cells {
    corners: [[f32; RUN]; 4],
    across: [f32; RUN],
    columns: [u32; RUN],
    row: Option<u32>,
}

impl<'a> Scan<'a> {
    /// A scan of the pixels that have these values of u.
    #[inline(always)]
    pub(super) fn new(lattices: &'a Lattices, us: &[f32; RUN]) -> Self {
        let empty =
            Cells { corners: [[0.0; RUN]; 4], across: [0.0; RUN], columns: [0; RUN], row: None };
        let mut cells = [empty; OCTAVES];
        for (cells, lattice) in cells.iter_mut().zip(&lattices.octaves) {
            for (i, &u) in us.iter().enumerate() {
                (cells.columns[i], cells.across[i]) = lattice.locate(0, u);
            }
        }
        Self { lattices: &lattices.octaves, cells }
    }

    /// The heights of the run at `v`.
    #[inline(always)]
    pub(super) fn heights(&mut self, v: f32) -> [f32; RUN] {
        let mut down = [0.0; OCTAVES];
        for ((cells, lattice), down) in self.cells.iter_mut().zip(self.lattices).zip(&mut down) {
            let row;
            (row, *down) = lattice.locate(1, v);
            if cells.row != Some(row) {
                cells.enter(lattice, row);
            }
        }
        let mut heights = [0.0; RUN];
        for (i, height) in heights.iter_mut().enumerate() {
            *height = fbm(
                #[inline(always)]
                |octave| {
                    let Cells { corners: [a, b, c, d], across, .. } = &self.cells[octave];
                    noise([a[i], b[i], c[i], d[i]], Vector2::new(across[i], down[octave]))
                },
            );
        }
        heights
    }
}

impl Cells {
    /// Fetches the corners of another row of cells.
    fn enter(&mut self, lattice: &Lattice, row: u32) {
        let fetch = |row: u32, left: &mut [f32; RUN], right: &mut [f32; RUN]| {
            let corners = &lattice.corners[row as usize * lattice.side..];
            for (i, &column) in self.columns.iter().enumerate() {
                (right[i], left[i]) = (corners[column as usize + 1], corners[column as usize]);
            }
        };
        let [top_left, top_right, bottom_left, bottom_right] = &mut self.corners;
        if self.row.is_some_and(|last| last + 1 == row) {
            (*top_left, *top_right) = (*bottom_left, *bottom_right);
        } else {
            fetch(row, top_left, top_right);
        }
        fetch(row + 1, bottom_left, bottom_right);
        self.row = Some(row);
    }
}
