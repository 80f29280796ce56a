//! The work that comes before any pixel: project the vertices, drop the triangles that cannot be
//! seen, and list the others under each band of rows that they cross. Such a list is a *bin*.

use std::ops::Range;

use rayon::prelude::*;

use crate::batch::Batch;
use crate::camera::{Camera, Projected};
use crate::clip::{clip, is_cut};
use crate::film::Film;
use crate::pixels::{ScreenPoint, bounding_box};

/// Vertices or triangles in one thread's task.
const TASK: usize = 16_384;

/// The triangles of all batches, numbered in one sequence.
pub struct Bins<'a> {
    /// The columns and rows of samples.
    pub size: [usize; 2],
    /// The rows of samples in one band: a whole number of pixels.
    pub band_rows: usize,
    pub nearest: f32,
    batches: Vec<ProjectedBatch<'a>>,
    /// For each task, and each band, the triangles in their order.
    lists: Vec<Vec<Vec<u32>>>,
}

/// A batch with its vertices projected.
pub struct ProjectedBatch<'a> {
    pub batch: Batch<'a>,
    pub number: usize,
    /// The numbers of its triangles.
    pub ids: Range<u32>,
    points: Vec<Projected>,
}

impl ProjectedBatch<'_> {
    /// The batch, the vertices and the projected corners of triangle `id`.
    #[inline(always)]
    pub fn triangle(&self, id: u32) -> (usize, [usize; 3], [Projected; 3]) {
        let [a, b, c] = self.batch.triangles[(id - self.ids.start) as usize];
        let [a, b, c] = [a as usize, b as usize, c as usize];
        (self.number, [a, b, c], [self.points[a], self.points[b], self.points[c]])
    }
}

impl<'a> Bins<'a> {
    pub fn new(camera: &Camera, film: &Film, batches: &[Batch<'a>]) -> Self {
        let size = film.size_in_samples();
        let projection = camera.projection(size[0], size[1]);
        let mut count = 0;
        let project = |(number, batch): (usize, &Batch<'a>)| {
            let positions = batch.positions.par_iter().with_min_len(TASK);
            let points = positions.map(|&position| projection.project(position)).collect();
            let first = count;
            count += batch.triangles.len() as u32;
            ProjectedBatch { batch: *batch, number, ids: first..count, points }
        };
        let batches = batches.iter().enumerate().map(project).collect();
        let band_rows = 16_usize.next_multiple_of(film.samples);
        let mut bins =
            Self { size, band_rows, nearest: projection.nearest, batches, lists: vec![] };
        let tasks = (0..count).into_par_iter().step_by(TASK);
        let list = |first: u32| {
            gfx::vectorised(
                #[inline(always)]
                || bins.list(first..count.min(first + TASK as u32)),
            )
        };
        bins.lists = tasks.map(list).collect();
        bins
    }

    #[inline(always)]
    fn list(&self, ids: Range<u32>) -> Vec<Vec<u32>> {
        let mut bands = vec![Vec::new(); self.size[1].div_ceil(self.band_rows)];
        let mut projected = self.batch_of(ids.start);
        for id in ids {
            if id >= projected.ids.end {
                projected = self.batch_of(id);
            }
            let (.., corners @ [a, b, c]) = projected.triangle(id);
            if projected.batch.shows(corners) {
                let rows = if self.is_cut(corners) {
                    self.rows_of(clip(corners, self.nearest).as_flattened())
                } else {
                    self.rows_of(&[a.point(), b.point(), c.point()])
                };
                if !rows.is_empty() {
                    let band = |row: usize| (row as u32 / self.band_rows as u32) as usize;
                    let crossed = &mut bands[band(rows.start)..band(rows.end - 1) + 1];
                    crossed.iter_mut().for_each(|list| list.push(id));
                }
            }
        }
        bands
    }

    /// The rows of the samples in the box around an outline: none if it holds no sample.
    #[inline(always)]
    fn rows_of(&self, outline: &[ScreenPoint]) -> Range<usize> {
        let [columns, rows] = bounding_box(outline, self.size);
        if columns.is_empty() { 0..0 } else { rows }
    }

    /// Whether the near plane cuts off any corner.
    #[inline(always)]
    pub fn is_cut(&self, [a, b, c]: [Projected; 3]) -> bool {
        is_cut(a, self.nearest) | is_cut(b, self.nearest) | is_cut(c, self.nearest)
    }

    pub fn batch_of(&self, id: u32) -> &ProjectedBatch<'a> {
        &self.batches[self.batches.partition_point(|projected| projected.ids.end <= id)]
    }

    /// The lists of the triangles that cross a band.
    pub fn in_band(&self, band: usize) -> impl Iterator<Item = &[u32]> {
        self.lists.iter().map(move |bands| &bands[band][..]).filter(|list| !list.is_empty())
    }
}
