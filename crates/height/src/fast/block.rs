//! A piece of a height map with a margin around it, small enough to stay in the processor's cache.

use std::ops::Range;

use texture::{Rows, Wrap};

use crate::border::extrapolate;

/// Values row by row. Every filter here looks at a few of them, evenly spaced along a row or a
/// column, and so uses up some of the margin.
#[derive(Default)]
pub(super) struct PaddedBlock {
    /// The distance from one row to the next.
    pub stride: usize,
    pub values: Vec<f32>,
    /// The values as they were before smoothing.
    pub stored: Vec<f32>,
    spare: Vec<f32>,
    /// The columns and the rows of the map that the values stand for. They may run past its ends.
    area: [Range<isize>; 2],
    /// The map's size on each axis where it ends in a border.
    borders: [Option<isize>; 2],
}

impl PaddedBlock {
    /// Copies the texels in some columns and rows, and a margin on each side: one across and one down.
    pub fn gather(
        &mut self,
        heights: &dyn Rows<f32>,
        wrap: [Wrap; 2],
        area: [Range<usize>; 2],
        margins: [usize; 2],
    ) {
        let size = heights.size();
        self.area = [0, 1].map(|axis| {
            let (span, margin) = (&area[axis], margins[axis]);
            span.start as isize - margin as isize..(span.end + margin) as isize
        });
        self.borders =
            [0, 1].map(|axis| (wrap[axis] == Wrap::Clamp).then_some(size[axis] as isize));
        let [columns, rows] = self.area.clone();
        self.stride = columns.len();
        self.values.resize(self.stride * rows.len(), 0.0);
        for (y, row) in rows.zip(self.values.chunks_exact_mut(self.stride)) {
            read_past_the_ends(heights, wrap[0], columns.start, wrap[1].index(y, size[1]), row);
        }
        self.carry_slopes_on(0);
        self.carry_slopes_on(1);
    }

    /// Fills what lies past a border on one axis, as [`height_at`](crate::height_at) does.
    pub fn carry_slopes_on(&mut self, axis: usize) {
        let Some(size) = self.borders[axis] else { return };
        let [along, across] = if axis == 0 { [1, self.stride] } else { [self.stride, 1] };
        let (span, lines) = (self.area[axis].clone(), self.area[1 - axis].len());
        for place in (span.start..0).chain(size..span.end) {
            let border = place.clamp(0, size - 1);
            let inner = 2 * border - place;
            let start = |place: isize| (place - span.start) as usize * along;
            let (outside, on_border) = (start(place), start(border));
            let inside = (0..size).contains(&inner).then(|| start(inner));
            let values = &mut self.values[..];
            for line in (0..lines).map(|line| line * across) {
                let height = values[on_border + line];
                values[outside + line] =
                    inside.map_or(f32::NAN, |i| extrapolate(height, values[i + line]));
            }
        }
    }

    /// Applies `filter` to every `N` values that are `gap` texels apart on one axis: 0 is along
    /// the rows and 1 is down the columns. The margin there shrinks by `gap * (N - 1) / 2`.
    #[inline(always)]
    pub fn filter<const N: usize>(
        &mut self,
        axis: usize,
        gap: usize,
        filter: impl Fn([f32; N]) -> f32,
    ) {
        let reach = (gap * (N - 1) / 2) as isize;
        self.area[axis] = self.area[axis].start + reach..self.area[axis].end - reach;
        let gap = if axis == 0 { gap } else { gap * self.stride };
        self.spare.resize(self.values.len() - (N - 1) * gap, 0.0);
        let (values, results) = (&self.values[..], &mut self.spare[..]);
        gfx::vectorised(
            #[inline(always)]
            move || {
                let taps: [&[f32]; N] =
                    std::array::from_fn(|tap| &values[tap * gap..][..results.len()]);
                for i in 0..results.len() {
                    results[i] = filter(std::array::from_fn(|tap| taps[tap][i]));
                }
            },
        );
        std::mem::swap(&mut self.values, &mut self.spare);
    }

    /// The first `length` values of a row.
    #[inline]
    pub fn row(&self, y: usize, length: usize) -> &[f32] {
        &self.values[y * self.stride..][..length]
    }

    /// Whether any value is NaN.
    pub fn has_holes(&self) -> bool {
        gfx::vectorised(
            #[inline(always)]
            || self.values.iter().map(|value| u32::from(value.is_nan())).sum::<u32>() > 0,
        )
    }
}

/// Fills `run` from column `left` of row `y`. It may start before the row and end after it.
fn read_past_the_ends(heights: &dyn Rows<f32>, wrap: Wrap, left: isize, y: usize, run: &mut [f32]) {
    let width = heights.size()[0];
    let mut done = 0;
    while done < run.len() {
        let place = left + done as isize;
        let x = wrap.index(place, width);
        let count = match wrap {
            _ if x as isize == place => width - x,
            Wrap::Repeat => width - x,
            // Whatever is read past a border is replaced.
            Wrap::Clamp if place < 0 => width.min(place.unsigned_abs()),
            Wrap::Clamp => return,
            Wrap::Mirror => 1,
        };
        let end = run.len().min(done + count);
        heights.read(x, y, &mut run[done..end]);
        done = end;
    }
}
