//! Normal maps, from a height map, a photo or a sprite. An image is taken as a sheet of frames,
//! each a surface of its own. Most images are a single frame.

use std::ops::Range;

use encode::encode;
use height::{Depth, HeightField, normal_from_slope};
use nalgebra::Vector2;
use rayon::prelude::*;
use texture::{Grid, Normal, Rows, Texel, Wrap};

use super::frame::{Frame, as_printed};
use super::settings::{NormalChoices, NormalSettings, Source};
use super::sprite::Body;
use crate::image::{Channels, Image, Layout, Precision, Sample};
use crate::memory::NoRoom;
use crate::stream::Stream;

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
    source: Source,
    level: Option<f32>,
    depth: Depth,
    cell: [usize; 2],
    /// Row by row.
    frames: Vec<Frame<'a>>,
}

/// One depth for frames of one width, which is the median of their own. With a depth for each, the
/// light on an animation would flicker.
pub fn shared_depth(mut depths: Vec<Depth>) -> Option<Depth> {
    let share = |depth: &Depth| depth.texels(1).unwrap_or_default();
    depths.sort_by(|a, b| share(a).total_cmp(&share(b)));
    depths.get(depths.len() / 2).copied()
}

impl<'a> Sheet<'a> {
    /// Measures each frame. If the image `is_photo`, its heights are guessed: see [`Source`].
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
        let source = if is_photo {
            Source::of_picture(image, cell, settings.bevel)
        } else {
            Source::Heights
        };
        let count = size[0] / cell[0] * (size[1] / cell[1]);
        image.check_room(
            FRAME_BYTES / (cell[0] * cell[1]) + bytes_per_texel(source, settings, count),
        )?;
        let (columns, brightness) = (size[0] / cell[0], image.brightness());
        let frame = |i| {
            let corner = [i % columns * cell[0], i / columns * cell[1]];
            Frame::new(brightness.within(corner, cell), source, settings)
        };
        let frames: Vec<_> = (0..count).into_par_iter().map(frame).collect();
        let measured = || shared_depth(frames.iter().filter_map(|frame| frame.depth).collect());
        let depth = settings.depth.or_else(measured).unwrap_or_else(|| match source {
            // A photo's heights already follow its contrast.
            Source::Photo => as_printed(0.01 * ((cell[0] * cell[1]) as f32).sqrt(), cell[0]),
            Source::Heights | Source::Sprite => Depth::default_for(cell[0]),
        });
        let level = if is_photo { None } else { image.coarse_level() };
        let sheet = Self { image, settings, source, level, depth, cell, frames };
        // A wide blur needs much room on each thread.
        let work = sheet.field(&sheet.frames[0]).band_bytes() * rayon::current_num_threads();
        image.check_room(work / (size[0] * size[1]))?;
        Ok(sheet)
    }

    /// What was chosen.
    pub fn choices(&self) -> NormalChoices {
        let (frames, first) = (&self.frames, &self.frames[0]);
        let bodies = || frames.iter().filter_map(|frame| Some(frame.body.as_ref()?.0));
        NormalChoices {
            is_photo: self.source != Source::Heights,
            source: self.source,
            with_pale_joints: frames.iter().filter(|frame| frame.has_pale_joints).count(),
            body: bodies().find(|&body| body == Body::Inflated).or(bodies().next()),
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

    /// The same normals, to be drawn. Their green is up, whatever the settings say.
    pub fn normals(&self) -> Grid<Normal> {
        let [width, height] = self.image.size();
        let (mut texels, rows) = (vec![Normal::default(); width * height], self.band_rows());
        gfx::fill_bands(
            &mut texels,
            width,
            rows,
            || (),
            |(), top, band| {
                self.fill(top, band, |slope| Normal::pack(normal_from_slope(slope)));
            },
        );
        Grid::new(width, height, texels)
    }

    /// The heights in texels whose normals those are, but for the blur. What is invisible is NaN.
    pub(super) fn heights(&self) -> Result<Grid<f32>, NoRoom> {
        self.image.check_room(size_of::<f32>())?;
        let ([width, height], [cell_width, cell_height]) = (self.image.size(), self.cell);
        let mut texels = vec![0.0; width * height];
        gfx::fill_rows(&mut texels, width, |y, row| {
            let frames = &self.frames[y / cell_height * (width / cell_width)..];
            for (run, frame) in row.chunks_exact_mut(cell_width).zip(frames) {
                let (y, depth) = (y % cell_height, self.field(frame).depth);
                frame.heights.read(0, y, run);
                run.iter_mut().for_each(|height| *height *= depth);
                if let Some((_, body)) = &frame.body {
                    let pairs = run.iter_mut().zip(body.row(y));
                    pairs.for_each(|(height, body)| *height += self.settings.scales.coarse * body);
                }
            }
        });
        Ok(Grid::new(width, height, texels))
    }

    fn stream_of<S: Sample, const N: usize>(&self) -> Stream<'_> {
        let (channels, precision) = (Channels::with(true, N == 4), S::PRECISION);
        let layout = Layout { channels, precision, ..self.image.layout() };
        let green = self.settings.green;
        Stream::of_bands(layout, self.band_rows(), move |top, band: &mut [S]| {
            let band = band.as_chunks_mut::<N>().0;
            self.fill(
                top,
                band,
                #[inline(always)]
                move |slope| {
                    let levels = encode(green.orient(normal_from_slope(slope))).push(255.0);
                    std::array::from_fn(|channel| S::from_level(levels[channel]))
                },
            );
            if N == 4 {
                for (y, row) in (top..).zip(band.chunks_exact_mut(layout.width)) {
                    let pairs = row.iter_mut().zip(self.image.alphas(y));
                    pairs.for_each(|(pixel, alpha)| pixel[N - 1] = S::from_unit(alpha));
                }
            }
        })
    }

    fn field<'f>(&self, frame: &'f Frame) -> HeightField<'f> {
        let NormalSettings { invert, kernel, blur, scales, .. } = self.settings;
        let depth = self.depth.texels(self.cell[0]).expect("model units are refused earlier");
        let depth = if self.source == Source::Sprite { depth * scales.fine } else { depth };
        let depth = if invert == frame.has_pale_joints { depth } else { -depth };
        let (heights, wrap) = (&*frame.heights, frame.wrap);
        HeightField { heights, depth, wrap, kernel, level: self.level, blur }
    }

    fn band_rows(&self) -> usize {
        self.field(&self.frames[0]).band_rows()
    }

    /// Writes `pixel(slope)` for whole rows from row `top` down.
    fn fill<T>(&self, top: usize, band: &mut [T], pixel: impl Fn(Vector2<f32>) -> T + Copy) {
        let (width, [cell_width, cell_height]) = (self.image.width, self.cell);
        let (bottom, columns) = (top + band.len() / width, width / cell_width);
        for row in top / cell_height..bottom.div_ceil(cell_height) {
            let origin = row * cell_height;
            let (first, end) = (top.max(origin), bottom.min(origin + cell_height));
            for (column, frame) in self.frames[row * columns..][..columns].iter().enumerate() {
                let rows = first - origin..end - origin;
                let band = &mut band[(first - top) * width + column * cell_width..];
                let Some((_, body)) = &frame.body else {
                    self.field(frame).fill(rows, band, width, pixel);
                    continue;
                };
                let slopes = self.slopes_on(body, frame, rows);
                for (row, slopes) in band.chunks_mut(width).zip(slopes.chunks(cell_width)) {
                    gfx::vectorised(
                        #[inline(always)]
                        || row.iter_mut().zip(slopes).for_each(|(to, &slope)| *to = pixel(slope)),
                    );
                }
            }
        }
    }

    /// The slopes of some rows of a sprite's paint and its body together. Each is measured apart:
    /// beyond the outline there is no paint, but the body comes down to the ground.
    fn slopes_on(&self, body: &Grid<f32>, frame: &Frame, rows: Range<usize>) -> Vec<Vector2<f32>> {
        let (paint, width) = (self.field(frame), self.cell[0]);
        let (depth, wrap) = (self.settings.scales.coarse, [Wrap::Mirror; 2]);
        let [mut slopes, of_body] = [paint, HeightField { heights: body, depth, wrap, ..paint }]
            .map(|field| {
                let mut slopes = vec![Vector2::zeros(); rows.len() * width];
                field.fill(rows.clone(), &mut slopes, width, |slope| slope);
                slopes
            });
        let mut heights = vec![0.0; slopes.len()];
        rows.zip(heights.chunks_mut(width)).for_each(|(y, row)| frame.heights.read(0, y, row));
        for ((slope, of_body), height) in slopes.iter_mut().zip(of_body).zip(heights) {
            *slope += if height.is_nan() { Vector2::zeros() } else { of_body };
        }
        slopes
    }
}

/// The memory that so many frames take while they are measured, for each texel of the sheet.
fn bytes_per_texel(source: Source, settings: NormalSettings, frames: usize) -> usize {
    let at_once = frames.min(rayon::current_num_threads());
    match source {
        Source::Photo => 5,
        Source::Sprite if settings.has_body() => {
            size_of::<f32>() + inflate::fast::BYTES_PER_TEXEL * at_once / frames
        }
        Source::Heights | Source::Sprite => 0,
    }
}
