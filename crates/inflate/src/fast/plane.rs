//! One number for each texel, laid out so that a loop over all of them needs no rows.

use texture::{Grid, Rows};

/// So many texels are worth handing to another thread.
const RUN: usize = 1 << 15;

/// Values row by row, with a row of zeros before and after them. So each has a value on all four
/// sides, though at the end of a row it is one of the next row's.
pub(super) struct Plane {
    pub size: [usize; 2],
    values: Vec<f32>,
}

impl Plane {
    pub fn zeros(size @ [width, height]: [usize; 2]) -> Self {
        Self { size, values: vec![0.0; width * (height + 2)] }
    }

    /// `value(texel)` for each texel of a grid.
    pub fn of(grid: &Grid<f32>, value: impl Fn(f32) -> f32) -> Self {
        let mut plane = Self::zeros(grid.size());
        plane.texels_mut().iter_mut().zip(grid.texels()).for_each(|(to, &from)| *to = value(from));
        plane
    }

    #[inline(always)]
    pub fn texels(&self) -> &[f32] {
        self.run(0, self.size[0] * self.size[1])
    }

    #[inline(always)]
    pub fn texels_mut(&mut self) -> &mut [f32] {
        let [width, height] = self.size;
        &mut self.values[width..][..width * height]
    }

    /// `length` values from texel number `first` on, which may lie up to a row outside.
    #[inline(always)]
    pub fn run(&self, first: isize, length: usize) -> &[f32] {
        &self.values[self.size[0].wrapping_add_signed(first)..][..length]
    }

    /// Calls `fill(number of the first texel, run)` for runs that cover the plane, on all threads.
    #[inline(always)]
    pub fn fill(&mut self, fill: impl Fn(isize, &mut [f32]) + Sync) {
        share_runs(self.texels_mut(), &|first, run| {
            gfx::vectorised(
                #[inline(always)]
                || fill(first as isize, run),
            );
        });
    }

    /// Replaces each value by `new(that value, the one at the same place in other)`.
    #[inline(always)]
    pub fn update(&mut self, other: &Self, new: impl Fn(f32, f32) -> f32 + Sync) {
        self.fill(
            #[inline(always)]
            |first, run| {
                let others = other.run(first, run.len());
                run.iter_mut().zip(others).for_each(|(own, &other)| *own = new(*own, other));
            },
        );
    }

    /// The sum of the products of two planes' values, always added in the same order.
    pub fn dot(&self, other: &Self) -> f64 {
        const LANES: usize = 16;
        let ((own, own_rest), (others, other_rest)) =
            (self.texels().as_chunks::<LANES>(), other.texels().as_chunks::<LANES>());
        let mut sums = [0.0; LANES];
        let mut add = |a: &[f32], b: &[f32]| {
            sums.iter_mut().zip(a).zip(b).for_each(|((sum, a), b)| *sum += f64::from(a * b));
        };
        own.iter().zip(others).for_each(|(a, b)| add(a, b));
        add(own_rest, other_rest);
        sums.iter().sum()
    }

    /// Adds each square of four values into one of `half`.
    pub fn sum_into(&self, half: &mut Self) {
        let (width, half_width) = (self.size[0], half.size[0]);
        // Below an odd number of rows lies the row of zeros.
        for (y, sums) in half.texels_mut().chunks_exact_mut(half_width).enumerate() {
            let (upper, lower) = self.run((2 * y * width) as isize, 2 * width).split_at(width);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            sums[half_width - 1] = upper[width - 1] + lower[width - 1];
            sums.iter_mut()
                .zip(squares)
                .for_each(|(sum, ([a, b], [c, d]))| *sum = (a + c) + (b + d));
        }
    }

    /// Adds each value of `half` to the four that it covers.
    pub fn add_enlarged(&mut self, half: &Self) {
        let (width, half_width) = (self.size[0], half.size[0]);
        for (y, row) in self.texels_mut().chunks_exact_mut(width).enumerate() {
            let values = half.run((y / 2 * half_width) as isize, half_width);
            let (pairs, odd) = row.as_chunks_mut::<2>();
            pairs.iter_mut().zip(values).for_each(|(pair, value)| *pair = pair.map(|v| v + value));
            odd.iter_mut().for_each(|last| *last += values[half_width - 1]);
        }
    }
}

/// Takes any `fill` through one pointer, so that it is compiled once.
fn share_runs(values: &mut [f32], fill: &(dyn Fn(usize, &mut [f32]) + Sync)) {
    if values.len() <= RUN {
        return fill(0, values);
    }
    gfx::fill_bands(values, 1, RUN, || (), |(), first, run| fill(first, run));
}
