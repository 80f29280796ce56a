//! A mip chain and its sampler, laid out so that many points can be read at once.

use nalgebra::Point2;

use super::resize::{halve, resize_rows};
use crate::filter::{nearest_centre, split_level};
use crate::{Filter, Footprint, Grid, Sampler, Texel, Wrap, bilinear, lerp, texel_position};

/// A mip chain. Each level is half as large as the one before, rounded down, until one texel is left.
#[derive(Clone, Debug)]
pub struct Mips<T> {
    size: [u32; 2],
    sampler: Sampler,
    last_level: u32,
    /// The levels, one after another. Each has a border of the texels that its wrap rule puts
    /// there, so that the four texels around any point are neighbours in memory.
    texels: Vec<T>,
    starts: [u32; 32],
}

impl<T: Texel> Mips<T> {
    /// Builds the levels that the sampler reads. Panics if `base` has no texels.
    pub fn new(base: &Grid<T>, sampler: Sampler) -> Self {
        let size = [base.width(), base.height()];
        Self::from_rows(size, sampler, &|y, row| row.copy_from_slice(base.row(y)))
    }

    /// [`Self::new`] for an image of this width and height, whose rows `fill(y, row)` gives.
    pub fn from_rows(size: [usize; 2], sampler: Sampler, fill: &FillRow<T>) -> Self {
        let size = size.map(|side| side as u32);
        let halvings = size[0].max(size[1]).ilog2();
        let last_level = if sampler.filter == Filter::Bilinear { 0 } else { halvings };
        let mut mips = Self { size, sampler, last_level, texels: Vec::new(), starts: [0; 32] };
        let sizes: Vec<_> =
            (0..=last_level).map(|level| mips.size(level).map(|side| side as usize)).collect();
        let room = |&[width, height]: &[usize; 2]| (width + 2) * (height + 2);
        mips.texels = vec![T::default(); sizes.iter().map(room).sum()];

        let (mut level, mut rest) = mips.texels.split_at_mut(room(&sizes[0]));
        fill_with_border(level, sizes[0], sampler.wrap, fill);
        for (number, &[from, to]) in sizes.array_windows().enumerate() {
            mips.starts[number + 1] = mips.starts[number] + level.len() as u32;
            let finer = &*level;
            let finer_row = |y: usize| &finer[(y + 1) * (from[0] + 2) + 1..][..from[0]];
            (level, rest) = rest.split_at_mut(room(&to));
            if from == to.map(|side| 2 * side) {
                fill_with_border(level, to, sampler.wrap, &|y, row| {
                    halve([finer_row(2 * y), finer_row(2 * y + 1)], row);
                });
            } else {
                let grid = resize_rows(from, to, sampler.wrap, &finer_row);
                fill_with_border(level, to, sampler.wrap, &|y, row| {
                    row.copy_from_slice(grid.row(y));
                });
            }
        }
        mips
    }

    /// The number of levels.
    pub fn levels(&self) -> u32 {
        self.last_level + 1
    }

    /// The width and height of a level.
    #[inline(always)]
    pub fn size(&self, level: u32) -> [u32; 2] {
        [(self.size[0] >> level).max(1), (self.size[1] >> level).max(1)]
    }

    /// A copy of one level.
    pub fn level(&self, level: u32) -> Grid<T> {
        let [width, height] = self.size(level).map(|side| side as usize);
        let texels = &self.texels[self.starts[level as usize] as usize..];
        Grid::from_fn(width, height, |x, y| texels[(y + 1) * (width + 2) + x + 1])
    }

    /// What one pixel sees: the value around `uv`, averaged over the pixel's footprint.
    #[inline]
    pub fn sample_footprint(&self, uv: Point2<f32>, footprint: Footprint) -> T::Value {
        let mut result = T::Value::default();
        self.sample_footprints(&[[uv.x], [uv.y]], |_| footprint, |_, value| result = value);
        result
    }

    /// [`Self::sample_footprint`] at `N` points, given as all their u and then all their v.
    /// Point `i` has `footprint(i)`, and its value goes to `store(i, value)`.
    #[inline(always)]
    pub fn sample_footprints<const N: usize>(
        &self,
        uvs: &[[f32; N]; 2],
        footprint: impl Fn(usize) -> Footprint,
        store: impl FnMut(usize, T::Value),
    ) {
        let size = [self.size[0] as f32, self.size[1] as f32];
        let mut levels = [0.0; N];
        for (i, level) in levels.iter_mut().enumerate() {
            *level = footprint(i).level(size);
        }
        self.sample_many(uvs, &levels, store);
    }

    /// The value at `uv`, whose v points up, in a level that need not be whole.
    #[inline]
    pub fn sample(&self, uv: Point2<f32>, level: f32) -> T::Value {
        let mut result = T::Value::default();
        self.sample_many(&[[uv.x], [uv.y]], &[level], |_, value| result = value);
        result
    }

    /// [`Self::sample`] at `N` points, whose values go to `store` with their numbers. Each stage is
    /// done for all points before the next, so that all but the fetch can use vector instructions.
    #[inline(always)]
    pub fn sample_many<const N: usize>(
        &self,
        uvs: &[[f32; N]; 2],
        levels: &[f32; N],
        mut store: impl FnMut(usize, T::Value),
    ) {
        let folded = self.fold(uvs, levels);
        let (mut fine, mut coarse, mut shares) = ([0; N], [0; N], [0.0; N]);
        for i in 0..N {
            (fine[i], coarse[i], shares[i]) = self.levels_around(levels[i]);
        }
        let fine = self.gather(&folded, &fine);
        if shares.iter().fold(0, |any, share| any | share.to_bits()) == 0 {
            for i in 0..N {
                store(i, T::finish(fine.filter(i)));
            }
        } else {
            let coarse = self.gather(&folded, &coarse);
            for (i, &share) in shares.iter().enumerate() {
                store(i, T::finish(lerp(fine.filter(i), coarse.filter(i), share)));
            }
        }
    }

    /// [`Self::sample`] at `N` points of the first level.
    #[inline(always)]
    pub fn sample_base<const N: usize>(&self, uvs: &[[f32; N]; 2]) -> [T::Value; N] {
        let squares = self.gather(&self.fold(uvs, &[0.0; N]), &[0; N]);
        let mut values = [T::Value::default(); N];
        for (i, value) in values.iter_mut().enumerate() {
            *value = T::finish(squares.filter(i));
        }
        values
    }

    /// Brings points into the unit square, and to a texel's centre where the filter says so.
    #[inline(always)]
    fn fold<const N: usize>(&self, uvs: &[[f32; N]; 2], levels: &[f32; N]) -> [[f32; N]; 2] {
        let mut folded = [[0.0; N]; 2];
        for axis in 0..2 {
            let (wrap, size) = (self.sampler.wrap[axis], self.size[axis] as f32);
            for i in 0..N {
                folded[axis][i] = wrap.fold(uvs[axis][i]);
            }
            if self.sampler.filter == Filter::Nearest {
                for (coordinate, &level) in folded[axis].iter_mut().zip(levels) {
                    let centre = nearest_centre(*coordinate, size);
                    *coordinate = if level <= 0.0 { centre } else { *coordinate };
                }
            }
        }
        folded
    }

    #[inline(always)]
    fn gather<const N: usize>(&self, [u, v]: &[[f32; N]; 2], levels: &[u32; N]) -> Squares<T, N> {
        let (mut corners, mut strides, mut x, mut y) = ([0; N], [0; N], [0.0; N], [0.0; N]);
        for i in 0..N {
            (corners[i], strides[i], [x[i], y[i]]) = self.address([u[i], v[i]], levels[i]);
        }
        let (texels, mut rows) = (&self.texels[..], [[[T::default(); 2]; N]; 2]);
        for i in 0..N {
            let corner = self.starts[levels[i] as usize % 32].wrapping_add(corners[i]) as usize;
            let stride = strides[i] as usize;
            let square = &texels[corner..corner + stride + 2];
            (rows[0][i], rows[1][i]) =
                ([square[0], square[1]], [square[stride], square[stride + 1]]);
        }
        Squares { rows, x, y }
    }

    /// The whole levels on either side of `level`, and the share of the coarser one.
    #[inline(always)]
    fn levels_around(&self, level: f32) -> (u32, u32, f32) {
        let (fine, share) = split_level(level, self.last_level as f32);
        let fine = whole(fine);
        (fine, (fine + 1).min(self.last_level), share)
    }

    /// The square of four texels around a point: where in its level it starts, how much later its
    /// lower row starts, and how far across and down it the point lies.
    #[inline(always)]
    fn address(&self, [u, v]: [f32; 2], level: u32) -> (u32, u32, [f32; 2]) {
        let [width, height] = self.size(level);
        let x = texel_position(u, width as i32 as f32);
        let y = texel_position(1.0 - v, height as i32 as f32);
        let corner = whole(y.floor() + 1.0) * (width + 2) + whole(x.floor() + 1.0);
        (corner, width + 2, [x - x.floor(), y - y.floor()])
    }
}

type FillRow<'a, T> = dyn Fn(usize, &mut [T]) + Sync + 'a;

fn fill_with_border<T: Texel>(
    level: &mut [T],
    [width, height]: [usize; 2],
    [across, down]: [Wrap; 2],
    fill: &FillRow<T>,
) {
    gfx::fill_rows(level, width + 2, |y, row| {
        fill(down.index(y as isize - 1, height), &mut row[1..=width]);
        row[0] = row[1 + across.index(-1, width)];
        row[width + 1] = row[1 + across.index(width as isize, width)];
    });
}

/// The four texels around each of `N` points, and how far across and down among them it lies.
struct Squares<T, const N: usize> {
    rows: [[[T; 2]; N]; 2],
    x: [f32; N],
    y: [f32; N],
}

impl<T: Texel, const N: usize> Squares<T, N> {
    #[inline(always)]
    fn filter(&self, i: usize) -> T::Value {
        let ([a, b], [c, d]) = (self.rows[0][i], self.rows[1][i]);
        bilinear([[a.term(), b.term()], [c.term(), d.term()]], self.x[i], self.y[i])
    }
}

/// A whole number below 2²³ as an integer, by the sum that [`gfx::nearest`] explains.
#[inline(always)]
fn whole(number: f32) -> u32 {
    (number + 8_388_608.0).to_bits() & 0x7f_ffff
}
