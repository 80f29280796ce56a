//! [`slope_at`](crate::slope_at) and [`blur`](fn@crate::blur) for one block of a map.

use nalgebra::Vector2;

use super::block::PaddedBlock;
use crate::blur::{blur_margin, blur_three, passes};
use crate::holes::fill_holes;
use crate::slope::{Kernel, Window, gradient};

/// Measures the slopes of one block after another, and keeps its memory between them.
pub(super) struct BlockSlopes {
    kernel: Kernel,
    depth: f32,
    /// The standard deviations of the blur across and down, in texels.
    sigma: [f32; 2],
    /// The slopes to the right, the slopes upwards, and the share of texels that are not holes.
    planes: [PaddedBlock; 3],
}

impl BlockSlopes {
    pub fn new(kernel: Kernel, depth: f32, sigma: [f32; 2]) -> Self {
        Self { kernel, depth, sigma, planes: Default::default() }
    }

    /// The margins that a block of heights must have.
    pub fn margins(&self) -> [usize; 2] {
        self.sigma.map(|sigma| blur_margin(sigma) + 1)
    }

    /// Calls `visit(y, slopes to the right, slopes upwards)` for each row of a block that has this
    /// many columns and rows inside its margin.
    pub fn each_row(
        &mut self,
        heights: &PaddedBlock,
        [columns, rows]: [usize; 2],
        mut visit: impl FnMut(usize, &[f32], &[f32]),
    ) {
        let ([across, down], holes) = (self.sigma.map(blur_margin), heights.has_holes());
        let (width, height, is_blurred) =
            (columns + 2 * across, rows + 2 * down, across + down > 0);
        // Without a blur, each row of slopes is used up before the next is measured.
        let kept = if is_blurred { height } else { 1 };
        for plane in &mut self.planes {
            plane.stride = width;
            plane.values.resize(width * kept, 0.0);
        }
        for y in 0..height {
            let lines = [y, y + 1, y + 2].map(|y| heights.row(y, width + 2));
            let [rightwards, upwards, _] = &mut self.planes;
            let [dx, dy] =
                [rightwards, upwards].map(|p| &mut p.values[y % kept * width..][..width]);
            measure(lines, self.kernel, self.depth, holes, [dx, dy]);
            if !is_blurred {
                visit(y, dx, dy);
            }
        }
        if is_blurred {
            self.blur(heights);
            for y in 0..rows {
                visit(y, self.planes[0].row(y, columns), self.planes[1].row(y, columns));
            }
        }
    }

    /// Blurring slopes is the same as blurring heights, but a hole can be left out exactly: blur
    /// the share of texels that are there as well, and divide by it.
    fn blur(&mut self, heights: &PaddedBlock) {
        let planes = &mut self.planes;
        let (width, [across, down]) = (planes[2].stride, self.sigma.map(blur_margin));
        let middles = |y: usize| &heights.row(y + 1, width + 1)[1..];
        for (y, row) in planes[2].values.chunks_exact_mut(width).enumerate() {
            row.iter_mut().zip(middles(y)).for_each(|(there, h)| *there = f32::from(!h.is_nan()));
        }
        planes.iter_mut().for_each(|plane| blur_block(plane, self.sigma));
        let [rightwards, upwards, shares] = planes;
        for plane in [rightwards, upwards] {
            let rows = plane.values.chunks_mut(width).zip(shares.values.chunks(width));
            for (y, (slopes, shares)) in rows.enumerate() {
                let texels = slopes.iter_mut().zip(shares).zip(&middles(y + down)[across..]);
                texels.for_each(|((slope, share), height)| {
                    *slope = if height.is_nan() { 0.0 } else { *slope / share };
                });
            }
        }
    }
}

/// Blurs a block that has no holes, and uses up [`blur_margin`] of its margin.
fn blur_block(block: &mut PaddedBlock, sigma: [f32; 2]) {
    let mut passes = sigma.map(passes);
    while let both @ ([Some(_), _] | [_, Some(_)]) = passes.each_mut().map(Iterator::next) {
        for (axis, pass) in both.into_iter().enumerate() {
            if let Some((gap, weight)) = pass {
                block.filter(axis, gap, move |values| blur_three(values, weight));
            }
        }
    }
}

/// The slopes along the middle one of three lines of heights.
fn measure(lines: [&[f32]; 3], kernel: Kernel, depth: f32, holes: bool, [dx, dy]: [&mut [f32]; 2]) {
    let weights = kernel.weights();
    if holes {
        each_window(
            lines,
            dx,
            dy,
            #[inline(always)]
            |window| {
                let slope = gradient(fill_holes(window), weights) * depth;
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
