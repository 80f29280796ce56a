//! One image as a sheet of frames, each a surface of its own. Most images are a single frame.

use std::fmt;
use std::path::Path;

use bumplab_files::images::{self, Channels, Image, Layout, Precision, Sample};
use encode::encode;
use height::{Depth, HeightField, Photo, normal_from_slope, tiling};
use rayon::prelude::*;
use texture::Rows;
use texture::{Green, Wrap};

use super::Args;
use crate::messages;
use crate::options::Size;

/// An image, and all that was chosen for it.
pub struct Sheet<'a> {
    image: &'a Image,
    args: &'a Args,
    is_photo: bool,
    level: Option<f32>,
    cell: Size,
    /// Row by row.
    frames: Vec<Frame<'a>>,
}

struct Frame<'a> {
    heights: Box<dyn Rows<f32> + Send + 'a>,
    wrap: [Wrap; 2],
    depth: Depth,
}

impl<'a> Frame<'a> {
    fn new(brightness: images::Frame<'a>, is_photo: bool, args: &Args) -> Self {
        let width = brightness.size()[0];
        let wrap = args.edges.given().unwrap_or_else(|| tiling(&brightness));
        if !is_photo {
            let depth = args.depth.unwrap_or(Depth::default_for(width));
            return Self { heights: Box::new(brightness), wrap, depth };
        }
        let photo = Photo::new(brightness, wrap);
        let depth = args.depth.unwrap_or_else(|| {
            // The depth that is used is the one that is printed, so --depth can repeat the result.
            let exact = Depth::Share(photo.depth() / width as f32);
            exact.to_string().parse().unwrap_or(exact)
        });
        Self { heights: Box::new(photo), wrap, depth }
    }
}

impl<'a> Sheet<'a> {
    pub fn new(image: &'a Image, is_photo: bool, args: &'a Args) -> anyhow::Result<Self> {
        let whole = Size { width: image.width, height: image.height };
        let cell = args.cell.unwrap_or(whole);
        if !whole.width.is_multiple_of(cell.width) || !whole.height.is_multiple_of(cell.height) {
            return Err(messages::error(
                format!("{} is {whole}, which cells of {cell} do not fill", image.path.display()),
                "give --cell the size of one frame, with any padding that it has",
            ));
        }
        const FRAME_BYTES: usize = 512;
        image.check_room(FRAME_BYTES / (cell.width * cell.height))?;
        let columns = whole.width / cell.width;
        let frames = (0..columns * (whole.height / cell.height)).into_par_iter().map(|i| {
            let corner = [i % columns * cell.width, i / columns * cell.height];
            Frame::new(image.frame(corner, [cell.width, cell.height]), is_photo, args)
        });
        let level = if is_photo { None } else { image.terrace_level() };
        Ok(Self { image, args, is_photo, level, cell, frames: frames.collect() })
    }

    fn surface<'f>(&self, frame: &'f Frame) -> HeightField<'f> {
        let depth = frame.depth.texels(self.cell.width).expect("model units are refused earlier");
        HeightField {
            heights: &*frame.heights,
            depth: if self.args.invert { -depth } else { depth },
            wrap: frame.wrap,
            kernel: self.args.kernel.into(),
            level: self.level,
            blur: self.args.blur,
        }
    }

    /// Writes the normal map. It is never whole in memory.
    pub fn write(&self, path: &Path, precision: Precision) -> Result<(), images::Error> {
        match (precision, self.image.channels.has_alpha()) {
            (Precision::Eight, false) => self.write_as::<u8, 3>(path),
            (Precision::Eight, true) => self.write_as::<u8, 4>(path),
            (Precision::Sixteen, false) => self.write_as::<u16, 3>(path),
            (Precision::Sixteen, true) => self.write_as::<u16, 4>(path),
            (Precision::Float, false) => self.write_as::<f32, 3>(path),
            (Precision::Float, true) => self.write_as::<f32, 4>(path),
        }
    }

    fn write_as<S: Sample, const N: usize>(&self, path: &Path) -> Result<(), images::Error> {
        let (channels, precision) = (Channels::with(true, N == 4), S::PRECISION);
        let layout = Layout { channels, precision, ..self.image.layout() };
        let rows = self.surface(&self.frames[0]).band_rows();
        images::write_bands(path, layout, rows, &|top, band: &mut [S]| {
            let band = band.as_chunks_mut::<N>().0;
            self.fill_normals(top, band);
            if N == 4 {
                self.copy_alpha(top, band);
            }
        })
    }

    fn fill_normals<S: Sample, const N: usize>(&self, top: usize, band: &mut [[S; N]]) {
        let (width, cell) = (self.image.width, self.cell);
        let (bottom, columns) = (top + band.len() / width, width / cell.width);
        let green = Green::from(self.args.to_green);
        for row in top / cell.height..bottom.div_ceil(cell.height) {
            let origin = row * cell.height;
            let (first, end) = (top.max(origin), bottom.min(origin + cell.height));
            for (column, frame) in self.frames[row * columns..][..columns].iter().enumerate() {
                self.surface(frame).fill(
                    first - origin..end - origin,
                    &mut band[(first - top) * width + column * cell.width..],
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

    fn copy_alpha<S: Sample, const N: usize>(&self, top: usize, band: &mut [[S; N]]) {
        let mut pixels = vec![[0.0; 4]; self.image.width];
        for (y, row) in (top..).zip(band.chunks_exact_mut(self.image.width)) {
            self.image.read_rgba(0, y, &mut pixels);
            row.iter_mut().zip(&pixels).for_each(|(to, from)| to[N - 1] = S::from_unit(from[3]));
        }
    }
}

/// What was chosen, in a few words.
impl fmt::Display for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let first = &self.frames[0];
        f.write_str(if self.is_photo { "photo (heights are a guess)" } else { "height map" })?;
        if self.frames.len() > 1 {
            write!(f, ", {} frames", self.frames.len())?;
        }
        if self.frames.iter().all(|frame| frame.depth == first.depth) {
            write!(f, ", depth {}", first.depth)?;
        } else {
            f.write_str(", a depth for each")?;
        }
        if self.level.is_some() {
            f.write_str(", terraces smoothed")?;
        }
        f.write_str(match first.wrap {
            _ if self.frames.iter().any(|frame| frame.wrap != first.wrap) => ", some edges wrap",
            [Wrap::Repeat, Wrap::Repeat] => ", edges wrap",
            [Wrap::Repeat, _] => ", edges wrap left to right",
            [_, Wrap::Repeat] => ", edges wrap top to bottom",
            _ => ", edges do not wrap",
        })?;
        write!(f, ", green {}", Green::from(self.args.to_green))
    }
}
