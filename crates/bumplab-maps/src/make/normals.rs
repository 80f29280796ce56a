//! Normal maps, from a height map or a photo. An image is taken as a sheet of frames, each a
//! surface of its own. Most images are a single frame.

use encode::encode;
use height::{BLANK_PHOTO_DEPTH, Depth, HeightField, Kernel, Photo, normal_from_slope, tiling};
use rayon::prelude::*;
use texture::{Green, Rows, Wrap};

use super::brightness::Brightness;
use crate::image::{Channels, Image, Layout, Precision, Sample};
use crate::memory::NoRoom;
use crate::stream::Stream;

/// How heights become normals. What is `None` is chosen from the image.
#[derive(Clone, Copy, Debug, Default)]
pub struct NormalSettings {
    /// How far black lies below white. An image has no model units.
    pub depth: Option<Depth>,
    /// How slopes are measured.
    pub kernel: Kernel,
    /// What lies past the border, across and down.
    pub wrap: Option<[Wrap; 2]>,
    /// Whether black is high and white is low.
    pub invert: bool,
    /// The standard deviation of a Gaussian blur, in texels.
    pub blur: f32,
    /// The size of one frame of a sprite sheet.
    pub cell: Option<[usize; 2]>,
    /// Which way green points in the result.
    pub green: Green,
}

/// What was chosen for an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NormalChoices {
    /// Whether its heights are a guess from its brightness.
    pub is_photo: bool,
    /// How many frames it has.
    pub frames: usize,
    /// The depth that they share.
    pub depth: Depth,
    /// What lies past their borders, if that is the same for all.
    pub wrap: Option<[Wrap; 2]>,
    /// Whether the terraces of 8-bit heights are smoothed away.
    pub smooths_terraces: bool,
}

/// Why settings do not suit an image.
#[derive(Debug, thiserror::Error)]
pub enum SheetError {
    /// The depth is in a model's units.
    #[error("a depth of {0} is in a model's units, and an image has none")]
    Units(Depth),
    /// The image is no whole number of cells.
    #[error("{} is {}x{}, which cells of {}x{} do not fill", path.display(), size[0], size[1], cell[0], cell[1])]
    Cells {
        /// Its file.
        path: std::path::PathBuf,
        /// Its columns and rows.
        size: [usize; 2],
        /// Those of a cell.
        cell: [usize; 2],
    },
    /// There is no memory for so many frames.
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

/// An image, ready to give its normals.
pub struct Sheet<'a> {
    image: &'a Image,
    settings: NormalSettings,
    is_photo: bool,
    level: Option<f32>,
    depth: Depth,
    cell: [usize; 2],
    /// Row by row.
    frames: Vec<Cell<'a>>,
}

/// One frame of a sheet.
struct Cell<'a> {
    heights: Box<dyn Rows<f32> + Send + 'a>,
    wrap: [Wrap; 2],
    /// For a photo that is not blank, the depth at which it has the usual tilt.
    depth: Option<Depth>,
}

impl<'a> Cell<'a> {
    fn new(brightness: Brightness<'a>, is_photo: bool, settings: NormalSettings) -> Self {
        let width = brightness.size()[0];
        let wrap = settings.wrap.unwrap_or_else(|| tiling(&brightness));
        if !is_photo {
            return Self { heights: Box::new(brightness), wrap, depth: None };
        }
        let photo = Photo::new(brightness, wrap);
        let measured = settings
            .depth
            .is_none()
            .then(|| photo.depth())
            .filter(|&depth| depth != BLANK_PHOTO_DEPTH);
        let depth = measured.map(|texels| {
            // The depth that is used is the one that is printed, so a user can repeat the result.
            let exact = Depth::Share(texels / width as f32);
            exact.to_string().parse().unwrap_or(exact)
        });
        Self { heights: Box::new(photo), wrap, depth }
    }
}

/// One depth for frames of one width, which is the median of their own. With a depth for each, the
/// light on an animation would flicker.
pub fn shared_depth(mut depths: Vec<Depth>) -> Option<Depth> {
    let share = |depth: &Depth| depth.texels(1).unwrap_or_default();
    depths.sort_by(|a, b| share(a).total_cmp(&share(b)));
    depths.get(depths.len() / 2).copied()
}

impl<'a> Sheet<'a> {
    /// Measures each frame. If the image `is_photo`, its heights are guessed from its brightness.
    pub fn new(
        image: &'a Image,
        is_photo: bool,
        settings: NormalSettings,
    ) -> Result<Self, SheetError> {
        const FRAME_BYTES: usize = 512;
        if let Some(depth @ Depth::Units(_)) = settings.depth {
            return Err(SheetError::Units(depth));
        }
        let (size, cell) = (image.size(), settings.cell.unwrap_or(image.size()));
        if !size[0].is_multiple_of(cell[0]) || !size[1].is_multiple_of(cell[1]) {
            return Err(SheetError::Cells { path: image.path.clone(), size, cell });
        }
        image.check_room(FRAME_BYTES / (cell[0] * cell[1]))?;
        let (columns, brightness) = (size[0] / cell[0], image.brightness());
        let frame = |i| {
            let corner = [i % columns * cell[0], i / columns * cell[1]];
            Cell::new(brightness.within(corner, cell), is_photo, settings)
        };
        let frames: Vec<_> =
            (0..columns * (size[1] / cell[1])).into_par_iter().map(frame).collect();
        let measured = || shared_depth(frames.iter().filter_map(|frame| frame.depth).collect());
        let depth = settings.depth.or_else(measured).unwrap_or(Depth::default_for(cell[0]));
        let level = if is_photo { None } else { image.coarse_level() };
        let sheet = Self { image, settings, is_photo, level, depth, cell, frames };
        // A wide blur needs much room on each thread.
        let work = sheet.field(&sheet.frames[0]).band_bytes() * rayon::current_num_threads();
        image.check_room(work / (size[0] * size[1]))?;
        Ok(sheet)
    }

    /// What was chosen.
    pub fn choices(&self) -> NormalChoices {
        let (frames, first) = (&self.frames, &self.frames[0]);
        NormalChoices {
            is_photo: self.is_photo,
            frames: frames.len(),
            depth: self.depth,
            wrap: frames.iter().all(|frame| frame.wrap == first.wrap).then_some(first.wrap),
            smooths_terraces: self.level.is_some(),
        }
    }

    /// The normal map, with the image's own alpha.
    pub fn stream(&self, precision: Precision) -> Stream<'_> {
        match (precision, self.image.channels.has_alpha()) {
            (Precision::Eight, false) => self.stream_of::<u8, 3>(),
            (Precision::Eight, true) => self.stream_of::<u8, 4>(),
            (Precision::Sixteen, false) => self.stream_of::<u16, 3>(),
            (Precision::Sixteen, true) => self.stream_of::<u16, 4>(),
            (Precision::Float, false) => self.stream_of::<f32, 3>(),
            (Precision::Float, true) => self.stream_of::<f32, 4>(),
        }
    }

    fn stream_of<S: Sample, const N: usize>(&self) -> Stream<'_> {
        let (channels, precision) = (Channels::with(true, N == 4), S::PRECISION);
        let layout = Layout { channels, precision, ..self.image.layout() };
        let rows = self.field(&self.frames[0]).band_rows();
        Stream::of_bands(layout, rows, move |top, band: &mut [S]| {
            let band = band.as_chunks_mut::<N>().0;
            self.fill_normals(top, band);
            if N == 4 {
                for (y, row) in (top..).zip(band.chunks_exact_mut(layout.width)) {
                    let pairs = row.iter_mut().zip(self.image.alphas(y));
                    pairs.for_each(|(pixel, alpha)| pixel[N - 1] = S::from_unit(alpha));
                }
            }
        })
    }

    fn field<'f>(&self, frame: &'f Cell) -> HeightField<'f> {
        let NormalSettings { invert, kernel, blur, .. } = self.settings;
        let depth = self.depth.texels(self.cell[0]).expect("model units are refused earlier");
        let depth = if invert { -depth } else { depth };
        let (heights, wrap) = (&*frame.heights, frame.wrap);
        HeightField { heights, depth, wrap, kernel, level: self.level, blur }
    }

    fn fill_normals<S: Sample, const N: usize>(&self, top: usize, band: &mut [[S; N]]) {
        let (width, [cell_width, cell_height]) = (self.image.width, self.cell);
        let (bottom, columns) = (top + band.len() / width, width / cell_width);
        let green = self.settings.green;
        for row in top / cell_height..bottom.div_ceil(cell_height) {
            let origin = row * cell_height;
            let (first, end) = (top.max(origin), bottom.min(origin + cell_height));
            for (column, frame) in self.frames[row * columns..][..columns].iter().enumerate() {
                self.field(frame).fill(
                    first - origin..end - origin,
                    &mut band[(first - top) * width + column * cell_width..],
                    width,
                    #[inline(always)]
                    move |slope| {
                        let levels = encode(green.orient(normal_from_slope(slope))).push(255.0);
                        std::array::from_fn(|channel| S::from_level(levels[channel]))
                    },
                );
            }
        }
    }
}
