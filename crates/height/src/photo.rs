//! Guessing heights from a photograph: dark is deep.

use texture::{Grid, Rows, Wrap};

use crate::blur::{blur, blur_margin};
use crate::border::height_at;
use crate::spread::spread;

/// The mean tilt of a photo's normals at [`Photo::depth`], in degrees.
pub const PHOTO_TILT: f32 = 12.0;

/// The depth in texels of a photo that has no slopes to measure.
pub const BLANK_PHOTO_DEPTH: f32 = 2.0;

/// The lighting is measured in blocks, with this many along the longer side of the photo.
const BLOCKS: usize = 32;
/// The blur that separates lighting from shape, in blocks.
const SIGMA: f32 = 2.0;

/// How bright a colour looks, by the weights of Rec. 709. A grey keeps its value exactly.
#[inline]
pub fn luminance([red, green, blue]: [f32; 3]) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}

/// The brightness that a texel would have if the `lighting` around it were the `mean` of the photo.
/// Light multiplies, so this divides. The floor keeps the noise in black shadows from growing.
#[inline]
pub fn remove_lighting(brightness: f32, lighting: f32, mean: f32) -> f32 {
    const FLOOR: f32 = 0.05;
    (brightness + FLOOR) * ((mean + FLOOR) / (lighting + FLOOR)) - FLOOR
}

/// A photo's brightness with its broad, uneven lighting taken out: a guess at its heights.
pub struct Photo<H> {
    pub(crate) brightness: H,
    pub(crate) wrap: [Wrap; 2],
    /// The lighting in the middle of each block, with one more block on every side.
    pub(crate) lighting: Grid<f32>,
    pub(crate) mean: f32,
}

impl<H: Rows<f32>> Photo<H> {
    /// Measures the lighting. `wrap` says on which axes the photo tiles.
    pub fn new(brightness: H, wrap: [Wrap; 2]) -> Self {
        let blocks = block_means(&brightness);
        let mean = mean_without_holes(blocks.texels().iter().copied());
        Self { brightness, wrap, lighting: broad_lighting(&blocks, mean, wrap), mean }
    }

    /// The height guessed for one texel. Reading the photo as [`Rows`] gives many of them faster.
    pub fn height(&self, x: usize, y: usize) -> f32 {
        let [across, down] = blocks_per_texel(&self.lighting, self.brightness.size());
        let (column, row) = (block_position(x as f32, across), block_position(y as f32, down));
        let [left, right] =
            [0, 1].map(|i| lighting_in_column(&self.lighting, column as usize + i, row));
        remove_lighting(self.brightness.at(x, y), between(left, right, column.fract()), self.mean)
    }
}

/// How many blocks one texel spans, across and down a photo of this size.
#[inline]
pub(crate) fn blocks_per_texel(lighting: &Grid<f32>, size: [usize; 2]) -> [f32; 2] {
    [0, 1].map(|axis| (lighting.size()[axis] - 2) as f32 / size[axis] as f32)
}

/// Where a texel's centre lies among the blocks, whose middles are the whole numbers.
#[inline(always)]
pub(crate) fn block_position(texel: f32, blocks_per_texel: f32) -> f32 {
    (texel + 0.5) * blocks_per_texel + 0.5
}

/// The lighting in one column of blocks, at a row that need not be whole.
#[inline(always)]
pub(crate) fn lighting_in_column(lighting: &Grid<f32>, column: usize, row: f32) -> f32 {
    between(lighting.get(column, row as usize), lighting.get(column, row as usize + 1), row.fract())
}

/// Unlike [`texture::lerp`], this is exact where `a` equals `b`, so even lighting adds no ripple.
#[inline(always)]
pub(crate) fn between(a: f32, b: f32, share: f32) -> f32 {
    a + (b - a) * share
}

/// The depth at which slopes that were measured at a depth of 1 tilt by [`PHOTO_TILT`] on average.
/// It is less for a picture that is nearly flat, whose rounding or few edges would have to become
/// cliffs to reach that mean.
pub(crate) fn depth_for_slopes(slopes: &[f32]) -> f32 {
    const DEEPEST: f32 = 100.0;
    const STEEPEST: f32 = 4.0;
    let steepest = slopes.iter().copied().fold(0.0, f32::max);
    let limit = if steepest > 0.0 { DEEPEST.min(STEEPEST / steepest) } else { BLANK_PHOTO_DEPTH };
    // Tilt is nearly in proportion to depth, so a few corrections in proportion find it.
    (0..6).fold(1.0, |depth, _| {
        let tilt = mean_without_holes(slopes.iter().map(|slope| libm::atanf(slope * depth)));
        limit.min(depth * PHOTO_TILT.to_radians() / tilt)
    })
}

/// NaN if there are only holes.
fn mean_without_holes(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values
        .filter(|value| !value.is_nan())
        .fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (sum / count) as f32
}

/// The mean brightness of each block, from some of its rows.
fn block_means(brightness: &dyn Rows<f32>) -> Grid<f32> {
    let [width, height] = brightness.size();
    let side = width.max(height).div_ceil(BLOCKS).max(8);
    let (columns, rows) = (width.div_ceil(side), height.div_ceil(side));
    let mut means = Vec::new();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (left, right) = (column * width / columns, (column + 1) * width / columns);
        let (top, bottom) = (row * height / rows, (row + 1) * height / rows);
        let mut values = vec![0.0; (right - left) * (bottom - top).min(16)];
        for (run, y) in values.chunks_exact_mut(right - left).zip(spread(bottom - top, 16)) {
            brightness.read(left, top + y, run);
        }
        means.push(mean_without_holes(values.into_iter()));
    }
    Grid::new(columns, rows, means)
}

/// Blurs the blocks, leaving the holes out.
fn broad_lighting(blocks: &Grid<f32>, mean: f32, wrap: [Wrap; 2]) -> Grid<f32> {
    // The result keeps one more block on every side.
    let margin = blur_margin(SIGMA) + 1;
    let padded =
        Grid::from_fn(blocks.width() + 2 * margin, blocks.height() + 2 * margin, |x, y| {
            height_at(blocks, wrap, [x, y].map(|place| place as isize - margin as isize))
        });
    // A hole adds nothing to the blur, so divide by the share of the blocks that are there.
    let excesses = blur(padded.map(|block| if block.is_nan() { 0.0 } else { block - mean }), SIGMA);
    let shares = blur(padded.map(|block| f32::from(!block.is_nan())), SIGMA);
    Grid::from_fn(shares.width(), shares.height(), |x, y| {
        (mean + excesses.get(x, y) / shares.get(x, y).max(1e-9)).max(0.0)
    })
}
