//! What a directory says about its pixels.
//!
//! A pixel has one sample in each *band*. The picture is cut into *chunks*, which are strips of whole
//! rows or tiles. A chunk holds all the bands, or only one if the file is *planar*.

use bumplab_maps::memory::check_room;
use tiff::tags::Tag;

use super::codecs::Codec;
use super::tags::Tags;
use crate::images::error::Cause;

/// What the first bands of a pixel stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Grey,
    WhiteIsZero,
    Palette,
    Rgb,
    YCbCr,
}

/// What kind of number a sample is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Unsigned,
    Signed,
    Float,
}

/// How samples were turned into differences before they were compressed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Predictor {
    None,
    Horizontal,
    Float,
}

/// All that it takes to find and decode the samples.
pub struct Layout {
    /// The stored columns and rows.
    pub size: [usize; 2],
    /// The EXIF code of the turn that shows them.
    pub orientation: u8,
    pub model: Model,
    pub number: Number,
    /// The bits of a sample.
    pub bits: usize,
    /// How many bands there are.
    pub bands: usize,
    /// Those that we read: the colours, and then alpha.
    pub picked: Vec<usize>,
    pub has_alpha: bool,
    pub is_premultiplied: bool,
    pub is_planar: bool,
    /// The columns and rows of a chunk.
    pub chunk_size: [usize; 2],
    /// The place and the length of each chunk: left to right, downwards, and then band by band.
    pub chunks: Vec<[u64; 2]>,
    /// The columns and rows of pixels that share one Cb and one Cr.
    pub subsampling: [usize; 2],
    pub codec: Codec,
    pub predictor: Predictor,
    /// Whether samples have their bytes in the other order than this machine's.
    pub is_swapped: bool,
    /// Whether each stored byte has its bits backwards.
    pub is_bit_reversed: bool,
}

fn unsupported(what: impl ToString) -> Cause {
    Cause::unsupported("TIFF", what)
}

impl Layout {
    pub fn of(tags: &mut Tags) -> Result<Self, Cause> {
        let size = [tags.count_or(Tag::ImageWidth, 0)?, tags.count_or(Tag::ImageLength, 0)?];
        check_room(size, 0)?;
        let (bands, bits) =
            (tags.count_or(Tag::SamplesPerPixel, 1)?, tags.count_or(Tag::BitsPerSample, 1)?);
        let number = match (tags.count_or(Tag::SampleFormat, 1)?, bits) {
            (1 | 4, 1..=16 | 32 | 64) => Number::Unsigned,
            (2, 8 | 16 | 32 | 64) => Number::Signed,
            (3, 16 | 32 | 64) => Number::Float,
            (5 | 6, _) => return Err(unsupported("complex numbers")),
            _ => return Err(unsupported(format!("these {bits}-bit samples"))),
        };
        let extras = tags.numbers(Tag::ExtraSamples)?;
        let is_picture = number == Number::Unsigned && bits <= 16;
        let Bands { model, picked, alpha } =
            Bands::of(model(tags, number, bits)?, bands, &extras, is_picture)?;
        let codec = Codec::of(tags)?;
        let (chunk_size, chunks) = chunks(tags, size)?;
        let layout = Self {
            size,
            orientation: tags.count_or(Tag::Orientation, 1).map_or(1, |code| code.min(9) as u8),
            model,
            number,
            bits,
            bands,
            picked,
            has_alpha: alpha.is_some(),
            is_premultiplied: alpha == Some(PREMULTIPLIED),
            is_planar: bands > 1 && tags.count_or(Tag::PlanarConfiguration, 1)? == 2,
            chunk_size,
            chunks,
            subsampling: subsampling(tags, model)?,
            predictor: match tags.count_or(Tag::Predictor, 1)? {
                2 if codec.takes_predictor() => Predictor::Horizontal,
                3 if codec.takes_predictor() => Predictor::Float,
                _ => Predictor::None,
            },
            codec,
            is_swapped: tags.is_swapped(),
            is_bit_reversed: tags.count_or(Tag::FillOrder, 1)? == 2,
        };
        layout.check().map(|()| layout)
    }

    /// How many chunks there are across and down.
    pub fn grid(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.size[axis].div_ceil(self.chunk_size[axis]))
    }

    /// How many bands one chunk holds.
    pub fn bands_in_chunk(&self) -> usize {
        if self.is_planar { 1 } else { self.bands }
    }

    /// Whether a sample fills 1, 2, 4 or 8 whole bytes.
    pub fn has_whole_bytes(&self) -> bool {
        matches!(self.bits, 8 | 16 | 32 | 64)
    }

    fn check(&self) -> Result<(), Cause> {
        if self.size.contains(&0) || self.chunk_size.contains(&0) {
            return Err(Cause::damaged("TIFF", "there are no pixels"));
        }
        let [across, down] = self.grid();
        if self.chunks.len() != across * down * self.bands / self.bands_in_chunk() {
            return Err(Cause::damaged("TIFF", "its strips or tiles do not fill it"));
        }
        let is_jpeg = matches!(self.codec, Codec::Jpeg(_));
        let has_blocks = self.subsampling != [1, 1] && !self.is_planar && !is_jpeg;
        if self.predictor != Predictor::None && (!self.has_whole_bytes() || has_blocks) {
            Err(unsupported("a predictor on packed samples"))
        } else if has_blocks && self.bands != 3 {
            Err(unsupported("subsampled YCbCr with more bands"))
        } else if is_jpeg && self.bits != 8 {
            Err(unsupported(format!("{}-bit JPEG", self.bits)))
        } else if self.codec == Codec::Fax && self.bits * self.bands != 1 {
            Err(Cause::damaged("TIFF", "fax compression of more than one bit"))
        } else {
            Ok(())
        }
    }
}

fn model(tags: &mut Tags, number: Number, bits: usize) -> Result<Model, Cause> {
    let is_unsigned = number == Number::Unsigned;
    Ok(match tags.count_or(Tag::PhotometricInterpretation, 1)? {
        0 => Model::WhiteIsZero,
        1 => Model::Grey,
        2 => Model::Rgb,
        3 if is_unsigned && bits <= 16 => Model::Palette,
        6 if is_unsigned && matches!(bits, 8 | 16) => Model::YCbCr,
        5 => return Err(unsupported("CMYK")),
        8..=10 => return Err(unsupported("L*a*b*")),
        other => return Err(unsupported(format!("colour model {other} in {bits} bits"))),
    })
}

/// The values of the tag ExtraSamples that mean alpha. Any other band is neither colour nor alpha.
const PREMULTIPLIED: f64 = 1.0;
const STRAIGHT: f64 = 2.0;

/// The bands that make the picture.
struct Bands {
    model: Model,
    picked: Vec<usize>,
    /// How the last of them is alpha, if it is.
    alpha: Option<f64>,
}

impl Bands {
    /// `extras` describes the last bands. Samples that are no picture's are measurements.
    fn of(model: Model, bands: usize, extras: &[f64], is_picture: bool) -> Result<Self, Cause> {
        let colours = if matches!(model, Model::Rgb | Model::YCbCr) { 3 } else { 1 };
        if bands < colours {
            return Err(Cause::damaged("TIFF", "some channels are missing"));
        }
        let described = (bands.saturating_sub(extras.len())..bands).zip(extras.iter().copied());
        let mut alphas = described
            .filter(|&(band, kind)| band >= colours && [PREMULTIPLIED, STRAIGHT].contains(&kind));
        // Old programs write one band too many, say nothing of it, and mean alpha.
        let unsaid = (extras.is_empty() && bands == colours + 1).then_some((colours, STRAIGHT));
        let alpha = alphas.next().or(unsaid);
        // GDAL calls RGB of more than 8 bits grey, with more bands after the first.
        let greys = alpha.map_or(bands, |(band, _)| band);
        let is_rgb = model == Model::Grey && (greys == 3 || greys > 3 && is_picture);
        let (model, colours) = if is_rgb { (Model::Rgb, 3) } else { (model, colours) };
        let picked = (0..colours).chain(alpha.map(|(band, _)| band)).collect();
        Ok(Self { model, picked, alpha: alpha.map(|(_, kind)| kind) })
    }
}

fn chunks(tags: &mut Tags, size: [usize; 2]) -> Result<([usize; 2], Vec<[u64; 2]>), Cause> {
    let (chunk_size, places, lengths) = if tags.directory.contains(Tag::TileOffsets) {
        let tile = [tags.count_or(Tag::TileWidth, 0)?, tags.count_or(Tag::TileLength, 0)?];
        (tile, Tag::TileOffsets, Tag::TileByteCounts)
    } else {
        let strip = [size[0], tags.count_or(Tag::RowsPerStrip, size[1])?];
        (strip, Tag::StripOffsets, Tag::StripByteCounts)
    };
    let pairs = tags.numbers(places)?.into_iter().zip(tags.numbers(lengths)?);
    Ok((chunk_size, pairs.map(|(place, length)| [place as u64, length as u64]).collect()))
}

fn subsampling(tags: &mut Tags, model: Model) -> Result<[usize; 2], Cause> {
    if model != Model::YCbCr {
        return Ok([1, 1]);
    }
    match tags.numbers(Tag::ChromaSubsampling)?[..] {
        [] => Ok([2, 2]),
        [x @ (1.0 | 2.0 | 4.0), y @ (1.0 | 2.0 | 4.0)] => Ok([x as usize, y as usize]),
        _ => Err(Cause::damaged("TIFF", "its subsampling is not 1, 2 or 4")),
    }
}
