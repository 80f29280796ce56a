//! Guessing heights from a photograph: dark is deep.

use texture::{Grid, Wrap};

use crate::patch::Patch;
use crate::spread::spread;
use crate::{HeightField, blur};
use texture::Rows;

/// The mean tilt of a photo's normals at [`Photo::depth`], in degrees.
pub const PHOTO_TILT: f32 = 12.0;

/// The lighting is measured in blocks, with this many along the longer side of the photo.
const BLOCKS: usize = 32;
/// The blur that parts lighting from shape, in blocks.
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
    brightness: H,
    wrap: [Wrap; 2],
    /// The lighting in the middle of each block, with one more block on every side.
    lighting: Grid<f32>,
    mean: f32,
}

impl<H: Rows<f32>> Photo<H> {
    /// Measures the lighting. `wrap` says on which axes the photo tiles.
    pub fn new(brightness: H, wrap: [Wrap; 2]) -> Self {
        let blocks = block_means(&brightness);
        let mean = mean_without_holes(blocks.texels().iter().copied());
        Self { brightness, wrap, lighting: broad_lighting(&blocks, mean, wrap), mean }
    }

    /// The depth in texels at which the normals tilt by [`PHOTO_TILT`] on average. A photo has no
    /// true depth, and this one looks like a real surface. It is less for a picture that is nearly
    /// flat, whose rounding or few edges would have to become cliffs to reach that mean.
    pub fn depth(&self) -> f32 {
        const DEEPEST: f32 = 100.0;
        const STEEPEST: f32 = 4.0;
        let slopes = sample_slopes(&HeightField::new(self, 1.0, self.wrap));
        let steepest = slopes.iter().copied().fold(0.0, f32::max);
        let limit = if steepest > 0.0 { DEEPEST.min(STEEPEST / steepest) } else { 2.0 };
        // Tilt is nearly in proportion to depth, so a few corrections in proportion find it.
        (0..6).fold(1.0, |depth, _| {
            let tilt = mean_without_holes(slopes.iter().map(|slope| libm::atanf(slope * depth)));
            limit.min(depth * PHOTO_TILT.to_radians() / tilt)
        })
    }
}

impl<H: Rows<f32>> Rows<f32> for Photo<H> {
    fn size(&self) -> [usize; 2] {
        self.brightness.size()
    }

    fn read(&self, x: usize, y: usize, run: &mut [f32]) {
        self.brightness.read(x, y, run);
        relight(&self.lighting, self.mean, self.size(), [x, y], run);
    }
}

/// Removes the lighting, read bilinearly, from the run that starts at texel (x, y).
fn relight(lighting: &Grid<f32>, mean: f32, size: [usize; 2], [x, y]: [usize; 2], run: &mut [f32]) {
    let scale = |blocks: usize, texels: usize| (blocks - 2) as f32 / texels as f32;
    let (across, down) = (scale(lighting.width(), size[0]), scale(lighting.height(), size[1]));
    let place = |texel: usize, scale: f32| (texel as f32 + 0.5) * scale + 0.5;
    let between = |a: f32, b: f32, share: f32| a + (b - a) * share;
    let (row, share) = (place(y, down) as usize, place(y, down).fract());
    let at = |column| between(lighting.get(column, row), lighting.get(column, row + 1), share);
    // Between the middles of two blocks the lighting is a straight line.
    let start = |column: usize| ((column as f32 - 0.5) / across - 0.5).ceil().max(0.0) as usize;
    for column in 0..lighting.width() - 1 {
        let [first, end] = [start(column), start(column + 1)].map(|t| t.clamp(x, x + run.len()));
        let (left, right) = (at(column), at(column + 1));
        let texels = (first as i32..end as i32).zip(&mut run[first - x..end - x]);
        gfx::vectorised(
            #[inline(always)]
            move || {
                for (texel, height) in texels {
                    let share = (texel as f32 + 0.5) * across + 0.5 - column as f32;
                    *height = remove_lighting(*height, between(left, right, share), mean);
                }
            },
        );
    }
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
    let (columns, rows) = (blocks.width(), blocks.height());
    let blurred = |value: &dyn Fn(f32) -> f32| {
        let mut patch = Patch::default();
        patch.gather(blocks, wrap, [0..columns, 0..rows], blur::margin(SIGMA) + 1);
        patch.values.iter_mut().for_each(|v| *v = if v.is_nan() { 0.0 } else { value(*v) });
        blur::blur(&mut patch, SIGMA);
        (0..rows + 2).flat_map(|y| patch.row(y, columns + 2)).copied().collect::<Vec<_>>()
    };
    let (excesses, shares) = (blurred(&|brightness| brightness - mean), blurred(&|_| 1.0));
    let lighting = excesses.iter().zip(shares).map(|(e, share)| mean + e / share.max(1e-9));
    Grid::new(columns + 2, rows + 2, lighting.map(|light| light.max(0.0)).collect())
}

/// How steep some thousands of texels are, from all over a surface.
fn sample_slopes(surface: &HeightField) -> Vec<f32> {
    let [width, height] = surface.heights.size();
    let (mut heights, mut slopes) = (vec![0.0; width], vec![0.0; width]);
    let mut sample = Vec::new();
    for y in spread(height, 64) {
        surface.heights.read(0, y, &mut heights);
        surface.fill(y..y + 1, &mut slopes, width, |slope| slope.norm());
        let columns = spread(width, 128).map(|x| (x + y) % width);
        sample.extend(columns.filter(|&x| !heights[x].is_nan()).map(|x| slopes[x]));
    }
    sample
}
