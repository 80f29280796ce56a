//! A whole height map, cut into bands and blocks.

use std::ops::Range;

use nalgebra::{Vector2, Vector3};
use rayon::prelude::*;
use texture::{Grid, Rows, Wrap};

use super::block::PaddedBlock;
use super::slopes::BlockSlopes;
use super::terraces;
use crate::{Kernel, blur_margin, normal_from_slope};

/// Heights, and all that decides their normals.
#[derive(Clone, Copy)]
pub struct HeightField<'a> {
    /// The height map. Black is 0 and white is 1. NaN is a hole: a texel with no height, such as
    /// a sprite's background.
    pub heights: &'a dyn Rows<f32>,
    /// The distance from black to white in texel widths. A negative depth makes white low.
    pub depth: f32,
    /// The rule across and the rule down. At a [`Wrap::Clamp`] edge the slope carries on.
    pub wrap: [Wrap; 2],
    /// How slopes are measured.
    pub kernel: Kernel,
    /// The step that the heights were rounded to, if its terraces are to be smoothed away:
    /// 1/255 for an 8-bit map.
    pub level: Option<f32>,
    /// The standard deviation of a Gaussian blur, in texels.
    pub blur: f32,
}

impl<'a> HeightField<'a> {
    /// A height field with the default kernel, and no smoothing of either kind.
    pub fn new(heights: &'a dyn Rows<f32>, depth: f32, wrap: [Wrap; 2]) -> Self {
        Self { heights, depth, wrap, kernel: Kernel::default(), level: None, blur: 0.0 }
    }

    /// The green-up unit normal of every texel. Holes are flat.
    pub fn normals(&self) -> Grid<Vector3<f32>> {
        self.map_slopes(normal_from_slope)
    }

    /// A grid of `texel(slope)`, for the true slope to the right and up the picture.
    pub fn map_slopes<T: Copy + Send + Sync>(
        &self,
        texel: impl Fn(Vector2<f32>) -> T + Sync,
    ) -> Grid<T> {
        let width = self.heights.size()[0];
        self.grid_by_bands(texel(Vector2::zeros()), |rows, band| {
            self.fill(rows, band, width, &texel);
        })
    }

    /// The heights with their terraces smoothed away. Holes stay holes, and `blur` plays no part.
    pub fn smoothed_heights(&self) -> Grid<f32> {
        let width = self.heights.size()[0];
        self.grid_by_bands(0.0, |rows, band| {
            let mut block = PaddedBlock::default();
            for columns in self.strips() {
                self.gather(&mut block, [columns.clone(), rows.clone()], [0, 0]);
                for (y, row) in band.chunks_exact_mut(width).enumerate() {
                    row[columns.clone()].copy_from_slice(block.row(y, columns.len()));
                }
            }
        })
    }

    /// Writes `texel(slope)` for some rows into `band`, whose rows are `stride` apart. It works on
    /// the calling thread, and a texel does not depend on which rows are asked for with it.
    pub fn fill<T>(
        &self,
        rows: Range<usize>,
        band: &mut [T],
        stride: usize,
        texel: impl Fn(Vector2<f32>) -> T,
    ) {
        self.each_run(rows, &mut |x, y, rightwards, upwards| {
            let slots = &mut band[y * stride + x..][..rightwards.len()];
            gfx::vectorised(
                #[inline(always)]
                || {
                    for ((slot, &dx), &dy) in slots.iter_mut().zip(rightwards).zip(upwards) {
                        *slot = texel(Vector2::new(dx, dy));
                    }
                },
            );
        });
    }

    /// How many rows to give [`Self::fill`] at once, so that little of its work goes on margins.
    pub fn band_rows(&self) -> usize {
        let smoothing = self.level.map_or(0, |_| terraces::margin(self.heights.size()));
        (4 * smoothing + 2 * blur_margin(self.sigma()[1])).next_multiple_of(32).max(32)
    }

    /// The memory that one call of [`Self::fill`] needs for its own work.
    pub fn band_bytes(&self) -> usize {
        let size = self.heights.size();
        let smoothing = self.level.map_or(0, |_| terraces::margin(size));
        let [across, down] = self.sigma().map(|sigma| 2 * (blur_margin(sigma) + smoothing + 1));
        let columns = self.strips().next().map_or(0, |strip| strip.len());
        // There are three planes of heights and six of slopes.
        (columns + across) * (self.band_rows().min(size[1]) + down) * 9 * size_of::<f32>()
    }

    /// The blur across and the blur down. One that is twice as wide as the map has already made its
    /// slopes even, so a wider one would only take longer.
    fn sigma(&self) -> [f32; 2] {
        self.heights.size().map(|side| self.blur.min(2.0 * side.max(2) as f32))
    }

    fn grid_by_bands<T: Copy + Send + Sync>(
        &self,
        blank: T,
        fill: impl Fn(Range<usize>, &mut [T]) + Sync,
    ) -> Grid<T> {
        let ([width, height], rows) = (self.heights.size(), self.band_rows());
        // Touching new memory takes as long as the slopes do, so that is shared out as well.
        let mut texels: Vec<T> = rayon::iter::repeat_n(blank, width * height).collect();
        let fill_band =
            |(): &mut (), top, band: &mut [T]| fill(top..top + band.len() / width, band);
        gfx::fill_bands(&mut texels, width, rows, || (), fill_band);
        Grid::new(width, height, texels)
    }

    /// The columns of the blocks that a band is cut into.
    fn strips(&self) -> impl Iterator<Item = Range<usize>> {
        // Long rows are read fastest, but filters go over a block often and want it in the cache.
        let filtered = self.level.is_some() || self.blur > 0.0;
        let step = if filtered { self.band_rows().max(512) } else { 2048 };
        let width = self.heights.size()[0];
        (0..width).step_by(step).map(move |x| x..width.min(x + step))
    }

    /// Fills `block` with the heights of an area and of a margin around it, free of terraces.
    fn gather(&self, block: &mut PaddedBlock, area: [Range<usize>; 2], margins: [usize; 2]) {
        match self.level {
            None => block.gather(self.heights, self.wrap, area, margins),
            Some(level) => {
                let size = self.heights.size();
                let margins = margins.map(|margin| margin + terraces::margin(size));
                block.gather(self.heights, self.wrap, area, margins);
                terraces::smooth(block, size, level);
            }
        }
    }

    /// Calls `visit(x, y, slopes to the right, slopes upwards)` for runs of texels that cover
    /// `rows`. y counts from the first of those rows.
    fn each_run(&self, rows: Range<usize>, visit: &mut VisitRun) {
        let mut heights = PaddedBlock::default();
        let mut slopes = BlockSlopes::new(self.kernel, self.depth, self.sigma());
        for columns in self.strips() {
            self.gather(&mut heights, [columns.clone(), rows.clone()], slopes.margins());
            slopes.each_row(&heights, [columns.len(), rows.len()], |y, dx, dy| {
                visit(columns.start, y, dx, dy);
            });
        }
    }
}

type VisitRun<'v> = dyn FnMut(usize, usize, &[f32], &[f32]) + 'v;
