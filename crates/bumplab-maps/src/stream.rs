//! An image that is computed while it is written, and so is never whole in memory.

use gfx::Canvas;
use texture::srgb_to_linear;

use crate::image::{Channels, Image, Layout, Precision, Sample, Samples};
use crate::with_samples;

/// The rows of an image, still to be computed. A *band* is a few whole rows.
pub struct Stream<'a> {
    /// What the image will be.
    pub layout: Layout,
    /// About how many rows are best computed at once.
    pub band_rows: usize,
    fill: Box<FillBand<'a>>,
}

type FillBand<'a> = dyn Fn(usize, &mut [u8]) + Sync + 'a;

impl<'a> Stream<'a> {
    /// `fill(top, band)` gives whole rows from row `top` down. `S` is the layout's precision.
    pub fn of_bands<S: Sample>(
        layout: Layout,
        band_rows: usize,
        fill: impl Fn(usize, &mut [S]) + Sync + 'a,
    ) -> Self {
        assert_eq!(layout.precision, S::PRECISION);
        let fill = move |top, band: &mut [u8]| fill(top, bytemuck::cast_slice_mut(band));
        Self { layout, band_rows, fill: Box::new(fill) }
    }

    /// `fill(y, row)` gives the samples of row y, where white is 1. They are rounded to the
    /// layout's precision.
    pub fn of_rows(layout: Layout, fill: impl Fn(usize, &mut [f32]) + Sync + 'a) -> Self {
        match layout.precision {
            Precision::Eight => Self::rounded::<u8>(layout, Box::new(fill)),
            Precision::Sixteen => Self::rounded::<u16>(layout, Box::new(fill)),
            Precision::Float => Self::rounded::<f32>(layout, Box::new(fill)),
        }
    }

    /// An image with its own channels. At its own precision, every sample is kept exactly.
    pub fn of_image(image: &'a Image, precision: Precision) -> Self {
        let layout = Layout { precision, ..image.layout() };
        with_samples!(&image.samples, values => Self::of_samples(layout, values))
    }

    /// A picture in sRGB or, as floats, in linear light.
    pub fn of_canvas(canvas: &'a Canvas, precision: Precision) -> Self {
        let (width, height) = (canvas.width(), canvas.height());
        let layout = Layout { width, height, channels: Channels::Rgb, precision };
        let levels = canvas.pixels().as_flattened();
        if precision != Precision::Float {
            return Self::of_samples(layout, levels);
        }
        let linear: [f32; 256] = std::array::from_fn(|level| srgb_to_linear(level as f32 / 255.0));
        Self::of_rows(layout, move |y, row| {
            let levels = &levels[y * row.len()..];
            row.iter_mut()
                .zip(levels)
                .for_each(|(slot, &level)| *slot = linear[usize::from(level)]);
        })
    }

    /// Samples of any precision, row by row.
    pub fn of_samples<S: Sample>(layout: Layout, values: &'a [S]) -> Self {
        let from = move |y: usize| &values[y * layout.row_samples()..];
        if layout.precision == S::PRECISION {
            let copy = move |y, band: &mut [S]| band.copy_from_slice(&from(y)[..band.len()]);
            return Self::of_bands(layout, usual_band_rows(layout), copy);
        }
        Self::of_rows(layout, move |y, row| {
            row.iter_mut().zip(from(y)).for_each(|(slot, value)| *slot = value.to_unit());
        })
    }

    /// Computes whole rows from row `top` down, as bytes in this machine's order. `band` must be
    /// aligned for the layout's samples. Several threads may call this at once.
    pub fn fill(&self, top: usize, band: &mut [u8]) {
        (self.fill)(top, band);
    }

    /// Computes the whole image.
    pub fn to_image(&self) -> Image {
        let Layout { width, height, channels, precision } = self.layout;
        let samples = match precision {
            Precision::Eight => Samples::U8(self.samples()),
            Precision::Sixteen => Samples::U16(self.samples()),
            Precision::Float => Samples::F32(self.samples()),
        };
        Image::new(width, height, channels, samples)
    }

    fn samples<S: Sample>(&self) -> Vec<S> {
        let (row, rows) = (self.layout.row_samples(), self.band_rows);
        let mut samples = bytemuck::zeroed_vec(row * self.layout.height);
        let fill =
            |(): &mut (), top, band: &mut [S]| self.fill(top, bytemuck::cast_slice_mut(band));
        gfx::fill_bands(&mut samples, row, rows, || (), fill);
        samples
    }

    fn rounded<S: Sample>(layout: Layout, fill: Box<FillRow<'a>>) -> Self {
        Self::of_bands(layout, usual_band_rows(layout), move |top, band: &mut [S]| {
            let mut values = vec![0.0; layout.row_samples()];
            for (y, row) in (top..).zip(band.chunks_exact_mut(values.len())) {
                fill(y, &mut values);
                let pairs = row.iter_mut().zip(&values);
                gfx::vectorised(
                    #[inline(always)]
                    || pairs.for_each(|(slot, &value)| *slot = S::from_unit(value)),
                );
            }
        })
    }
}

type FillRow<'a> = dyn Fn(usize, &mut [f32]) + Sync + 'a;

/// Rows enough for a band to be worth handing to another thread.
fn usual_band_rows(layout: Layout) -> usize {
    (1_usize << 18).div_ceil(layout.row_samples().max(1))
}
