//! A whole height map, worked through patch by patch.

use std::ops::Range;

use nalgebra::{Vector2, Vector3};
use rayon::prelude::*;
use texture::{Grid, Wrap};

use crate::patch::Patch;
use crate::slope::mend;
use crate::{Kernel, Window, blur, gradient, normal_from_slope, terraces};
use texture::Rows;

/// The green-up unit normals of `heights`, where black lies `depth` texel widths below white.
///
/// `wrap` is the rule across and the rule down. At a [`Wrap::Clamp`] edge the slope carries on.
pub fn normals(heights: &Grid<f32>, depth: f32, wrap: [Wrap; 2]) -> Grid<Vector3<f32>> {
    HeightField::new(heights, depth, wrap).normals()
}

/// Heights, and all that decides their normals.
#[derive(Clone, Copy)]
pub struct HeightField<'a> {
    /// The height map.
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
    /// A surface with the default kernel, and no smoothing of either kind.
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
        self.fill_bands(texel(Vector2::zeros()), |rows, band| {
            self.fill(rows, band, width, &texel);
        })
    }

    /// The heights with their terraces smoothed away. Holes stay holes, and `blur` plays no part.
    pub fn smoothed_heights(&self) -> Grid<f32> {
        let width = self.heights.size()[0];
        self.fill_bands(0.0, |rows, band| {
            let mut patch = Patch::default();
            for columns in self.strips() {
                self.gather(&mut patch, [columns.clone(), rows.clone()], 0);
                for (y, row) in band.chunks_exact_mut(width).enumerate() {
                    row[columns.clone()].copy_from_slice(patch.row(y, columns.len()));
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
        let smoothing = self.level.map_or(0, |_| terraces::margin(self.heights.size()[0]));
        (4 * smoothing + 2 * blur::margin(self.blur)).next_multiple_of(32).max(32)
    }

    fn fill_bands<T: Copy + Send + Sync>(
        &self,
        blank: T,
        fill: impl Fn(Range<usize>, &mut [T]) + Sync,
    ) -> Grid<T> {
        let ([width, height], rows) = (self.heights.size(), self.band_rows());
        // Touching new memory takes as long as the slopes do, so that is shared out as well.
        let mut texels: Vec<T> = rayon::iter::repeat_n(blank, width * height).collect();
        let bands = texels.par_chunks_mut((width * rows).max(1)).enumerate();
        bands.for_each(|(i, band)| fill(i * rows..i * rows + band.len() / width, band));
        Grid::new(width, height, texels)
    }

    /// The columns of the patches that a band is cut into.
    fn strips(&self) -> impl Iterator<Item = Range<usize>> {
        // Long rows are read fastest, but filters go over a patch often and want it in the cache.
        let filtered = self.level.is_some() || self.blur > 0.0;
        let step = if filtered { self.band_rows().max(512) } else { 2048 };
        let width = self.heights.size()[0];
        (0..width).step_by(step).map(move |x| x..width.min(x + step))
    }

    /// Fills `patch` with the heights of an area and of a margin around it, free of terraces.
    fn gather(&self, patch: &mut Patch, area: [Range<usize>; 2], margin: usize) {
        match self.level {
            None => patch.gather(self.heights, self.wrap, area, margin),
            Some(level) => {
                let width = self.heights.size()[0];
                patch.gather(self.heights, self.wrap, area, margin + terraces::margin(width));
                terraces::smooth(patch, width, level);
            }
        }
    }

    /// Calls `visit(x, y, slopes to the right, slopes upwards)` for runs of texels that cover
    /// `rows`. y counts from the first of those rows.
    pub(crate) fn each_run(&self, rows: Range<usize>, visit: &mut Visit) {
        let margin = blur::margin(self.blur);
        let mut heights = Patch::default();
        let mut planes: [Patch; 3] = Default::default();
        for columns in self.strips() {
            self.gather(&mut heights, [columns.clone(), rows.clone()], margin + 1);
            let holes = heights.has_holes();
            // Without a blur, each row of slopes is used up before the next is measured.
            let [width, kept] = match margin {
                0 => [columns.len(), 1],
                _ => [columns.len() + 2 * margin, rows.len() + 2 * margin],
            };
            for plane in &mut planes {
                plane.stride = width;
                plane.values.resize(width * kept, 0.0);
            }
            for y in 0..rows.len() + 2 * margin {
                let lines = [y, y + 1, y + 2].map(|y| heights.row(y, width + 2));
                let [rightwards, upwards, _] = &mut planes;
                let [dx, dy] =
                    [rightwards, upwards].map(|p| &mut p.values[y % kept * width..][..width]);
                self.measure(lines, holes, dx, dy);
                if margin == 0 {
                    visit(columns.start, y, dx, dy);
                }
            }
            if margin > 0 {
                self.blur_slopes(&heights, &mut planes);
                for y in 0..rows.len() {
                    let [dx, dy] = [0, 1].map(|axis| planes[axis].row(y, columns.len()));
                    visit(columns.start, y, dx, dy);
                }
            }
        }
    }

    /// The slopes along the middle one of three lines of heights.
    fn measure(&self, lines: [&[f32]; 3], holes: bool, dx: &mut [f32], dy: &mut [f32]) {
        let (weights, depth) = (self.kernel.weights(), self.depth);
        if holes {
            each_window(
                lines,
                dx,
                dy,
                #[inline(always)]
                |window| {
                    let slope = gradient(mend(window), weights) * depth;
                    if window[1][1].is_nan() { Vector2::zeros() } else { slope }
                },
            );
        } else {
            each_window(
                lines,
                dx,
                dy,
                #[inline(always)]
                |window| gradient(window, weights) * depth,
            );
        }
    }

    /// Blurring slopes is the same as blurring heights, but a hole can be left out exactly: blur
    /// the share of texels that are there as well, and divide by it.
    fn blur_slopes(&self, heights: &Patch, planes: &mut [Patch; 3]) {
        let (width, margin) = (planes[2].stride, blur::margin(self.blur));
        let middles = |y: usize| &heights.row(y + 1, width + 1)[1..];
        for (y, row) in planes[2].values.chunks_exact_mut(width).enumerate() {
            row.iter_mut().zip(middles(y)).for_each(|(there, h)| *there = f32::from(!h.is_nan()));
        }
        planes.iter_mut().for_each(|plane| blur::blur(plane, self.blur));
        let [rightwards, upwards, shares] = planes;
        for plane in [rightwards, upwards] {
            let rows = plane.values.chunks_mut(width).zip(shares.values.chunks(width));
            for (y, (slopes, shares)) in rows.enumerate() {
                let texels = slopes.iter_mut().zip(shares).zip(&middles(y + margin)[margin..]);
                texels.for_each(|((slope, share), height)| {
                    *slope = if height.is_nan() { 0.0 } else { *slope / share };
                });
            }
        }
    }
}

type Visit<'v> = dyn FnMut(usize, usize, &[f32], &[f32]) + 'v;

/// Slides a window along three lines, and keeps what `slope` makes of it.
#[inline(always)]
fn each_window(
    lines: [&[f32]; 3],
    dx: &mut [f32],
    dy: &mut [f32],
    slope: impl Fn(Window) -> Vector2<f32>,
) {
    gfx::vectorised(
        #[inline(always)]
        move || {
            let [top, middle, bottom] = lines;
            let windows =
                top.array_windows().zip(middle.array_windows()).zip(bottom.array_windows());
            for ((dx, dy), ((top, middle), bottom)) in dx.iter_mut().zip(dy).zip(windows) {
                [*dx, *dy] = slope([*top, *middle, *bottom]).into();
            }
        },
    );
}
