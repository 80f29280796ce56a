//! An image in memory, and the grids that can be made of it.

mod sample;

use std::path::PathBuf;

use texture::{Grid, Rows};

use crate::memory::{NoRoom, check_room};
pub use sample::{Precision, Sample};

/// The channels of a pixel, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// One grey.
    Grey = 1,
    /// Grey and alpha.
    GreyAlpha,
    /// Red, green and blue.
    Rgb,
    /// Red, green, blue and alpha.
    Rgba,
}

impl Channels {
    /// How many there are.
    pub fn count(self) -> usize {
        self as usize
    }

    /// Whether the last one is alpha.
    pub fn has_alpha(self) -> bool {
        matches!(self, Self::GreyAlpha | Self::Rgba)
    }

    /// Whether there are a red, a green and a blue.
    pub fn has_colour(self) -> bool {
        matches!(self, Self::Rgb | Self::Rgba)
    }

    /// The channels of an image with or without colour and alpha.
    pub fn with(colour: bool, alpha: bool) -> Self {
        [[Self::Grey, Self::GreyAlpha], [Self::Rgb, Self::Rgba]][usize::from(colour)]
            [usize::from(alpha)]
    }
}

/// All about an image but its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The channels of each pixel.
    pub channels: Channels,
    /// The size of each sample.
    pub precision: Precision,
}

impl Layout {
    /// The number of samples in one row.
    pub fn row_samples(self) -> usize {
        self.width * self.channels.count()
    }
}

/// The samples of an image: row by row from the top left, with each pixel's channels together.
#[derive(Clone, Debug, PartialEq)]
pub enum Samples {
    /// From a file of 8 bits or fewer.
    U8(Vec<u8>),
    /// From a file of 16 bits.
    U16(Vec<u16>),
    /// From a file of floats, or of integers wider than 16 bits.
    F32(Vec<f32>),
}

/// Evaluates `$body` with `$values` bound to the vector inside [`Samples`](crate::Samples),
/// whatever its type.
#[macro_export]
macro_rules! with_samples {
    ($samples:expr, $values:ident => $body:expr) => {
        match $samples {
            $crate::Samples::U8($values) => $body,
            $crate::Samples::U16($values) => $body,
            $crate::Samples::F32($values) => $body,
        }
    };
}

/// An image with its file's own channels and sample type.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// Where it came from, for messages.
    pub path: PathBuf,
    /// The number of columns, which is at least 1.
    pub width: usize,
    /// The number of rows, which is at least 1.
    pub height: usize,
    /// The channels of each pixel.
    pub channels: Channels,
    /// `width * height * channels.count()` samples.
    pub samples: Samples,
}

impl Image {
    /// An image that comes from no file. Panics unless the samples fill it exactly.
    pub fn new(width: usize, height: usize, channels: Channels, samples: Samples) -> Self {
        let count = with_samples!(&samples, values => values.len());
        assert_eq!(count, width * height * channels.count(), "samples of a {width}×{height} image");
        Self { path: "the image".into(), width, height, channels, samples }
    }

    /// The size of its samples.
    pub fn precision(&self) -> Precision {
        match self.samples {
            Samples::U8(_) => Precision::Eight,
            Samples::U16(_) => Precision::Sixteen,
            Samples::F32(_) => Precision::Float,
        }
    }

    /// Its size, channels and precision.
    pub fn layout(&self) -> Layout {
        let Self { width, height, channels, .. } = *self;
        Layout { width, height, channels, precision: self.precision() }
    }

    /// Refuses now unless `bytes` more for each pixel can be had. Call it before large work: an
    /// allocation that fails later ends the program without a message.
    pub fn check_room(&self, bytes: usize) -> Result<(), NoRoom> {
        check_room([self.width, self.height], bytes).map_err(|cause| cause.of(&self.path))
    }

    /// The step between its values, if that is as coarse as a byte's. That is so for an 8-bit
    /// image, and for one that was only widened to 16 bits afterwards, in either usual way.
    pub fn coarse_level(&self) -> Option<f32> {
        match &self.samples {
            Samples::U8(_) => Some(1.0 / 255.0),
            Samples::U16(values) => {
                let divides = |&step: &u16| values.iter().all(|&v| v % step == 0 || v == u16::MAX);
                [257, 256].into_iter().find(divides).map(|step| f32::from(step) / 65535.0)
            }
            Samples::F32(_) => None,
        }
    }

    /// The one colour channel that holds anything, if the other two are 0 throughout. Programs
    /// save heights like that, mostly in red.
    pub fn lone_channel(&self) -> Option<usize> {
        let (mut used, mut row) = ([false; 3], vec![[0.0; 4]; self.width]);
        for y in (0..self.height).filter(|_| self.channels.has_colour()) {
            self.read(0, y, &mut row);
            used = [0, 1, 2].map(|c| used[c] || row.iter().any(|rgba| rgba[c] != 0.0));
            if used.iter().filter(|&&used| used).count() > 1 {
                return None;
            }
        }
        used.iter().position(|&used| used)
    }

    /// The alpha of each pixel in row `y`.
    pub fn alphas(&self, y: usize) -> Vec<f32> {
        let mut row = vec![0.0; self.width];
        self.read_with(0, y, &mut row, |[.., alpha]| alpha);
        row
    }

    /// Whether any pixel has an alpha of 0.
    pub fn hides_pixels(&self) -> bool {
        self.channels.has_alpha() && (0..self.height).any(|y| self.alphas(y).contains(&0.0))
    }

    /// Fills `run` with `convert(rgba)` of the pixels from (x, y) rightwards.
    #[inline(always)]
    pub fn read_with<T>(&self, x: usize, y: usize, run: &mut [T], convert: impl Fn([f32; 4]) -> T) {
        let start = (y * self.width + x) * self.channels.count();
        with_samples!(&self.samples, values => {
            let values = &values[start..];
            match self.channels {
                Channels::Grey => unpack(values, run, |[v]| convert([v, v, v, 1.0])),
                Channels::GreyAlpha => unpack(values, run, |[v, a]| convert([v, v, v, a])),
                Channels::Rgb => unpack(values, run, |[r, g, b]| convert([r, g, b, 1.0])),
                Channels::Rgba => unpack(values, run, &convert),
            }
        });
    }

    /// A grid of `texel(rgba)` for each pixel. Fails if the memory cannot be had.
    pub fn to_grid<T: Copy + Send + Sync>(
        &self,
        texel: impl Fn([f32; 4]) -> T + Sync,
    ) -> Result<Grid<T>, NoRoom> {
        const RUN: usize = 256;
        self.check_room(size_of::<T>())?;
        let mut texels = vec![texel(self.at(0, 0)); self.width * self.height];
        gfx::fill_rows(
            &mut texels,
            self.width,
            #[inline(always)]
            |y, row| {
                let mut pixels = [[0.0; 4]; RUN];
                for (i, run) in row.chunks_mut(RUN).enumerate() {
                    self.read(i * RUN, y, &mut pixels[..run.len()]);
                    run.iter_mut().zip(&pixels).for_each(|(slot, &rgba)| *slot = texel(rgba));
                }
            },
        );
        Ok(Grid::new(self.width, self.height, texels))
    }
}

/// Red, green, blue and alpha, where white is 1. A grey fills all three colours, and a missing
/// alpha is 1.
impl Rows<[f32; 4]> for Image {
    fn size(&self) -> [usize; 2] {
        [self.width, self.height]
    }

    fn read(&self, x: usize, y: usize, run: &mut [[f32; 4]]) {
        self.read_with(x, y, run, |rgba| rgba);
    }

    /// Setting up the loop of `read` would cost more than one pixel does.
    #[inline]
    fn at(&self, x: usize, y: usize) -> [f32; 4] {
        let count = self.channels.count();
        with_samples!(&self.samples, values => {
            let pixel = &values[(y * self.width + x) * count..][..count];
            let colour = |c: usize| pixel[if self.channels.has_colour() { c } else { 0 }].to_unit();
            let alpha = if self.channels.has_alpha() { pixel[count - 1].to_unit() } else { 1.0 };
            [colour(0), colour(1), colour(2), alpha]
        })
    }
}

/// Converts pixels of `N` samples each. With `N` known, the loop can use vector instructions.
#[inline(always)]
fn unpack<S: Sample, T, const N: usize>(
    samples: &[S],
    run: &mut [T],
    convert: impl Fn([f32; N]) -> T,
) {
    let pixels = &samples.as_chunks::<N>().0[..run.len()];
    gfx::vectorised(
        #[inline(always)]
        || {
            for (slot, pixel) in run.iter_mut().zip(pixels) {
                *slot = convert(std::array::from_fn(|channel| pixel[channel].to_unit()));
            }
        },
    );
}
