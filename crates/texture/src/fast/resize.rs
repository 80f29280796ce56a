//! Resizing a row at a time: old rows are mixed once for each new row, by a table of weights.

use crate::resize::taps;
use crate::texel::mean_of_four;
use crate::{Grid, Linear, Texel, Wrap};

/// `source` at a new width and height. Normals stay unit vectors and colours keep their light.
pub fn resize<T: Texel>(source: &Grid<T>, size: [usize; 2], wrap: [Wrap; 2]) -> Grid<T> {
    resize_rows([source.width(), source.height()], size, wrap, &|y| source.row(y))
}

pub(super) fn resize_rows<'a, T: Texel + 'a>(
    from: [usize; 2],
    to: [usize; 2],
    wrap: [Wrap; 2],
    source: &(dyn Fn(usize) -> &'a [T] + Sync),
) -> Grid<T> {
    resize_with(
        from,
        to,
        wrap,
        #[inline(always)]
        |y, row| row.iter_mut().zip(source(y)).for_each(|(slot, texel)| *slot = texel.term()),
        #[inline(always)]
        |mean| T::pack(T::finish(mean)),
    )
}

/// Makes one row of two. This is nearly all the work of a mip chain, and needs no table of weights.
pub(super) fn halve<T: Texel>([upper, lower]: [&[T]; 2], row: &mut [T]) {
    let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
    gfx::vectorised(
        #[inline(always)]
        || {
            for (slot, (&[a, b], &[c, d])) in row.iter_mut().zip(squares) {
                *slot = mean_of_four([a, b, c, d]);
            }
        },
    );
}

/// Resizes an image of any storage from the size `from` to the size `to`, without a full copy of
/// it. `read_row(y, row)` gives its values, and `store` makes a texel of each weighted mean: for
/// normals, it should [`renormalise`](crate::renormalise). Panics if `from` has no texels.
pub fn resize_with<V: Linear + Default, T: Copy + Default + Send>(
    from: [usize; 2],
    to: [usize; 2],
    wrap: [Wrap; 2],
    read_row: impl Fn(usize, &mut [V]) + Sync,
    store: impl Fn(V) -> T + Sync,
) -> Grid<T> {
    let (columns, rows) =
        (TapTable::new(from[0], to[0], wrap[0]), TapTable::new(from[1], to[1], wrap[1]));
    let mut texels = vec![T::default(); to[0] * to[1]];
    let buffers = || [from[0], from[0], to[0]].map(|length| vec![V::default(); length]);
    let band_rows = 16_384_usize.div_ceil(from[0]);
    gfx::fill_bands(&mut texels, to[0], band_rows, buffers, |[row, mixed, means], top, band| {
        for (y, new_row) in (top..).zip(band.chunks_mut(to[0])) {
            gfx::vectorised(
                #[inline(always)]
                || {
                    mixed.fill(V::default());
                    for &(source_y, weight) in rows.of(y) {
                        read_row(source_y, row);
                        mixed.iter_mut().zip(&*row).for_each(|(sum, &v)| *sum = *sum + v * weight);
                    }
                    for (x, mean) in means.iter_mut().enumerate() {
                        let terms = columns.of(x).iter().map(|&(x, weight)| mixed[x] * weight);
                        *mean = terms.fold(V::default(), V::add);
                    }
                    new_row.iter_mut().zip(&*means).for_each(|(slot, &mean)| *slot = store(mean));
                },
            );
        }
    });
    Grid::new(to[0], to[1], texels)
}

/// For each new texel along one axis, the old texels that it is made of, with their weights.
struct TapTable {
    taps: Vec<(usize, f32)>,
    starts: Vec<usize>,
}

impl TapTable {
    fn new(from: usize, to: usize, wrap: Wrap) -> Self {
        let mut table = Self { taps: Vec::new(), starts: vec![0] };
        for new in 0..to {
            table.taps.extend(taps(new, from, to, wrap));
            table.starts.push(table.taps.len());
        }
        table
    }

    #[inline(always)]
    fn of(&self, new: usize) -> &[(usize, f32)] {
        &self.taps[self.starts[new]..self.starts[new + 1]]
    }
}
