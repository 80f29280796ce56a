//! From a file's stored numbers to grey or RGB samples.

use bumplab_maps::memory::zeroed;
use bumplab_maps::{Channels, Image, Sample, Samples, with_samples};
use exr::prelude::f16;
use tiff::tags::Tag;

use super::chunk::Word;
use super::codecs::Codec;
use super::layout::{Layout, Model, Number};
use super::raster::gather;
use super::tags::Tags;
use crate::images::error::Cause;

const YCBCR_COEFFICIENTS: Tag = Tag::from_u16_exhaustive(529);
const REFERENCE_BLACK_WHITE: Tag = Tag::from_u16_exhaustive(532);

pub fn read(tags: &mut Tags, layout: &Layout) -> Result<Image, Cause> {
    let mut samples = if layout.model == Model::Palette {
        palette(tags, layout)?
    } else {
        numbers(tags, layout)?
    };
    if layout.model == Model::YCbCr {
        // A JPEG has the usual values, whatever the tags say.
        let (luma, references) = match layout.codec {
            Codec::Jpeg(_) => Default::default(),
            _ => (tags.numbers(YCBCR_COEFFICIENTS)?, tags.numbers(REFERENCE_BLACK_WHITE)?),
        };
        with_samples!(&mut samples, values => ycbcr_to_rgb(values, layout, &luma, &references));
    }
    let has_colour = !matches!(layout.model, Model::Grey | Model::WhiteIsZero);
    let channels = Channels::with(has_colour, layout.has_alpha);
    Ok(Image::new(layout.size[0], layout.size[1], channels, samples))
}

/// Inverts the greys of a file in which 0 is white.
pub fn put_white_on_top(image: &mut Image, layout: &Layout) {
    if layout.model == Model::WhiteIsZero {
        with_samples!(&mut image.samples, values => {
            let greys = values.iter_mut().step_by(layout.picked.len());
            greys.for_each(|grey| *grey = Sample::from_unit(1.0 - grey.to_unit()));
        });
    }
}

/// Whole numbers span black to white. Signed ones of 32 bits or more are the exception, and are taken
/// at face value as floats are: on that span a float could not tell 100 metres from 101.
fn numbers(tags: &mut Tags, layout: &Layout) -> Result<Samples, Cause> {
    let absent = absent(tags, layout)?;
    Ok(match (layout.number, layout.bits) {
        (_, ..=8) => Samples::U8(full_range(gather(tags, layout, absent as u8)?, layout)),
        (Number::Float, 16) => floats(tags, layout, absent, |v: u16| f16::from_bits(v).to_f32())?,
        (_, ..=16) => Samples::U16(full_range(gather(tags, layout, absent as u16)?, layout)),
        (Number::Float, 32) => {
            Samples::F32(bytemuck::cast_vec(gather(tags, layout, absent as u32)?))
        }
        (Number::Float, _) => floats(tags, layout, absent, |v: u64| f64::from_bits(v) as f32)?,
        (Number::Signed, 32) => floats(tags, layout, absent, |v: u32| v.cast_signed() as f32)?,
        (Number::Signed, _) => floats(tags, layout, absent, |v: u64| v.cast_signed() as f32)?,
        (Number::Unsigned, 32) => {
            floats(tags, layout, absent, |v: u32| v as f32 / u32::MAX as f32)?
        }
        (Number::Unsigned, _) => floats(tags, layout, absent, |v: u64| v as f32 / u64::MAX as f32)?,
    })
}

/// The bits of a sample that a sparse file leaves out: GDAL's value for no data, or else 0.
fn absent(tags: &mut Tags, layout: &Layout) -> Result<u64, Cause> {
    let text = tags.value(Tag::GdalNodata)?;
    let text = String::from_utf8_lossy(text.as_bytes());
    let value: f64 = text.trim_end_matches('\0').trim().parse().unwrap_or(0.0);
    Ok(match (layout.number, layout.bits) {
        (Number::Unsigned, _) => value as u64,
        (Number::Signed, _) => (value as i64).cast_unsigned(),
        (Number::Float, 16) => f16::from_f64(value).to_bits().into(),
        (Number::Float, 32) => (value as f32).to_bits().into(),
        (Number::Float, _) => value.to_bits(),
    })
}

/// Makes the lowest number 0 and the highest the most that `W` holds.
fn full_range<W: Word + Into<u64>>(mut values: Vec<W>, layout: &Layout) -> Vec<W> {
    let (highest, white) = ((1_u64 << layout.bits) - 1, (1 << (8 * size_of::<W>())) - 1);
    if layout.number == Number::Signed {
        let half = W::truncated(1 << (layout.bits - 1));
        values.iter_mut().for_each(|value| *value = value.wrapping_add(half));
    } else if highest != white {
        let spread = |level: u64| W::truncated((level * white + highest / 2) / highest);
        let levels: Vec<W> = (0..=highest).map(spread).collect();
        values.iter_mut().for_each(|value| *value = levels[((*value).into() & highest) as usize]);
    }
    values
}

fn floats<W: Word>(
    tags: &mut Tags,
    layout: &Layout,
    absent: u64,
    convert: impl Fn(W) -> f32,
) -> Result<Samples, Cause> {
    let stored = gather(tags, layout, W::truncated(absent))?;
    let mut floats = zeroed(layout.size, layout.picked.len())?;
    floats.iter_mut().zip(stored).for_each(|(float, word)| *float = convert(word));
    Ok(Samples::F32(floats))
}

/// A palette lists all its reds, then its greens and then its blues, in 16 bits.
fn palette(tags: &mut Tags, layout: &Layout) -> Result<Samples, Cause> {
    let table: Vec<u16> = tags.numbers(Tag::ColorMap)?.iter().map(|&level| level as u16).collect();
    if table.len() != 3 << layout.bits {
        return Err(Cause::damaged("TIFF", "its palette is not of its depth"));
    }
    // Programs widen a byte by 257, by 256 or not at all.
    let step = [257, 256].into_iter().find(|step| table.iter().all(|level| level % step == 0));
    let step = step.or(table.iter().all(|&level| level < 256).then_some(1));
    let wide = |table: &[u16]| table.iter().map(|level| level.to_unit()).collect::<Vec<_>>();
    let narrow = |step: u16| table.iter().map(|level| ((level / step) as u8).to_unit()).collect();
    let table = step.map_or_else(|| wide(&table), narrow);
    Ok(match (layout.bits, step) {
        (..=8, Some(_)) => Samples::U8(look_up(&gather(tags, layout, 0_u8)?, &table, layout)?),
        (..=8, None) => Samples::U16(look_up(&gather(tags, layout, 0_u8)?, &table, layout)?),
        _ => Samples::U16(look_up(&gather(tags, layout, 0_u16)?, &table, layout)?),
    })
}

fn look_up<W: Copy + Into<usize>, S: Sample>(
    stored: &[W],
    table: &[f32],
    layout: &Layout,
) -> Result<Vec<S>, Cause> {
    let (bands, entries) = (layout.picked.len(), table.len() / 3);
    let mut values = zeroed(layout.size, bands + 2)?;
    for (pixel, stored) in values.chunks_exact_mut(bands + 2).zip(stored.chunks_exact(bands)) {
        let colours = (0..3).map(|channel| table[channel * entries + stored[0].into()]);
        let alpha = stored.get(1).map(|&alpha| alpha.into() as f32 / (entries - 1) as f32);
        pixel.iter_mut().zip(colours.chain(alpha)).for_each(|(slot, v)| *slot = S::from_unit(v));
    }
    Ok(values)
}

/// Section 21 of the specification. `luma` is the share of red, green and blue in Y. `references` has
/// the codes of Y's black and white, and then those of zero and the highest for Cb and for Cr.
fn ycbcr_to_rgb<S: Sample>(values: &mut [S], layout: &Layout, luma: &[f64], references: &[f64]) {
    let white = f64::from((1_u32 << layout.bits) - 1);
    let middle = (white + 1.0) / 2.0;
    let [red, green, blue] = luma.try_into().unwrap_or([0.299, 0.587, 0.114]).map(|v| v as f32);
    let codes = references.try_into().unwrap_or([0.0, white, middle, white, middle, white]);
    let spans = [white, middle - 1.0, middle - 1.0];
    let zeros = [0, 1, 2].map(|band| (codes[2 * band] / white) as f32);
    let scales =
        [0, 1, 2].map(|band| (spans[band] / (codes[2 * band + 1] - codes[2 * band])) as f32);
    for pixel in values.chunks_exact_mut(layout.picked.len()) {
        let [y, cb, cr] =
            [0, 1, 2].map(|band| (pixel[band].to_unit() - zeros[band]) * scales[band]);
        let (r, b) = (y + cr * (2.0 - 2.0 * red), y + cb * (2.0 - 2.0 * blue));
        let g = (y - red * r - blue * b) / green;
        pixel[..3].copy_from_slice(&[r, g, b].map(S::from_unit));
    }
}
