//! [`photo_heights`](crate::photo_heights) a row at a time, with no grid of the full size.

use nalgebra::Vector2;
use texture::{Grid, Rows, Wrap, lerp, resize_with};

use crate::photo::{Scales, contrast, texel_scale};

/// The heights guessed from a photo's brightness. Its holes stay holes, and play no part.
pub struct Photo<H> {
    brightness: H,
    gain: f32,
    /// The brightness and the heights at half the size, with one more texel on every side.
    half: Grid<Vector2<f32>>,
    /// For each column and each row: the one of `half` before it, and how far it is to the next.
    taps: [Vec<(u32, f32)>; 2],
}

impl<H: Rows<f32>> Photo<H> {
    /// Works out all scales but the finest. `wrap` says on which axes the photo tiles.
    pub fn new(brightness: H, wrap: [Wrap; 2], scales: Scales) -> Self {
        let size = brightness.size();
        let scale = texel_scale(size);
        let half = next_scale(&brightness, scale, wrap, scales);
        Self::with(brightness, scales.gain(scale), half)
    }

    /// The brightness at half the size, where a hole has that of its surroundings.
    pub fn halved(&self) -> impl Rows<f32> {
        Halved(&self.half)
    }

    fn with(brightness: H, gain: f32, half: Grid<Vector2<f32>>) -> Self {
        let taps = [0, 1].map(|axis| taps(half.size()[axis] - 2, brightness.size()[axis]));
        Self { brightness, gain, half, taps }
    }

    /// The surround and the broader heights of `length` texels from (x, y) rightwards.
    fn enlarged(&self, x: usize, y: usize, length: usize) -> Vec<Vector2<f32>> {
        let (columns, (row, down)) = (&self.taps[0][x..][..length], self.taps[1][y]);
        let (Some(&(first, _)), Some(&(last, _))) = (columns.first(), columns.last()) else {
            return Vec::new();
        };
        let span = first as usize..last as usize + 2;
        let [upper, lower] = [row, row + 1].map(|row| &self.half.row(row as usize)[span.clone()]);
        let mixed: Vec<_> = upper.iter().zip(lower).map(|(&a, &b)| lerp(a, b, down)).collect();
        let between = |&(column, right): &(u32, f32)| {
            let pair = &mixed[(column - first) as usize..][..2];
            lerp(pair[0], pair[1], right)
        };
        columns.iter().map(between).collect()
    }
}

impl<H: Rows<f32>> Rows<f32> for Photo<H> {
    fn size(&self) -> [usize; 2] {
        self.brightness.size()
    }

    fn read(&self, x: usize, y: usize, run: &mut [f32]) {
        self.brightness.read(x, y, run);
        let (broader, gain) = (self.enlarged(x, y, run.len()), self.gain);
        gfx::vectorised(
            #[inline(always)]
            || run.iter_mut().zip(&broader).for_each(|(own, &b)| *own = height(*own, b, gain)),
        );
    }
}

struct Halved<'a>(&'a Grid<Vector2<f32>>);

impl Rows<f32> for Halved<'_> {
    fn size(&self) -> [usize; 2] {
        self.0.size().map(|side| side - 2)
    }

    fn read(&self, x: usize, y: usize, run: &mut [f32]) {
        run.iter_mut().zip(&self.0.row(y + 1)[x + 1..]).for_each(|(slot, both)| *slot = both.x);
    }
}

#[inline(always)]
fn height(brightness: f32, broader: Vector2<f32>, gain: f32) -> f32 {
    broader.y + gain * contrast(brightness, broader.x)
}

/// [`Photo::half`], for a picture whose own texels are `scale` wide.
fn next_scale(
    brightness: &dyn Rows<f32>,
    scale: f32,
    wrap: [Wrap; 2],
    scales: Scales,
) -> Grid<Vector2<f32>> {
    let size @ [width, rows] = brightness.size().map(|side| side.div_ceil(2));
    let half = shrunk(brightness, size);
    if size == [1, 1] {
        return Grid::from_fn(3, 3, |_, _| Vector2::new(half.get(0, 0), 0.0));
    }
    let quarter = next_scale(&half, 2.0 * scale, wrap, scales);
    let photo = Photo::with(half, scales.gain(2.0 * scale), quarter);
    let mut texels = vec![Vector2::zeros(); (width + 2) * (rows + 2)];
    gfx::fill_rows(
        &mut texels,
        width + 2,
        #[inline(always)]
        |y, row| {
            let y = wrap[1].index(y as isize - 1, rows);
            let sources = photo.brightness.row(y).iter().zip(photo.enlarged(0, y, width));
            for (slot, (&own, broader)) in row[1..].iter_mut().zip(sources) {
                let own = if own.is_nan() { broader.x } else { own };
                *slot = Vector2::new(own, height(own, broader, photo.gain));
            }
            [row[0], row[width + 1]] =
                [-1, width as isize].map(|x| row[wrap[0].index(x, width) + 1]);
        },
    );
    Grid::new(width + 2, rows + 2, texels)
}

/// A picture at a size that is no larger than its own. Holes are left out of each mean, and a
/// texel that covers nothing else is a hole.
pub fn shrunk(picture: &dyn Rows<f32>, size: [usize; 2]) -> Grid<f32> {
    resize_with(
        picture.size(),
        size,
        [Wrap::Clamp; 2],
        #[inline(always)]
        |y, row: &mut [Vector2<f32>]| {
            let mut values = vec![0.0; row.len()];
            picture.read(0, y, &mut values);
            for (slot, &value) in row.iter_mut().zip(&values) {
                let is_there = !value.is_nan();
                *slot = Vector2::new(if is_there { value } else { 0.0 }, f32::from(is_there));
            }
        },
        #[inline(always)]
        |sum| sum.x / sum.y,
    )
}

/// [`Photo::taps`] along an axis that grows from `from` texels to `to`.
fn taps(from: usize, to: usize) -> Vec<(u32, f32)> {
    let place = |new: usize| (new as f64 + 0.5) * from as f64 / to as f64 + 0.5;
    (0..to)
        .map(place)
        .map(|place| (place as u32, (place - f64::from(place as u32)) as f32))
        .collect()
}
