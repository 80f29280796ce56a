//! TIFF: grey or colour, whole numbers or floats, in strips, tiles or planes.

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::orientation;
use super::source::Source;
use crate::images::error::Cause;
use bumplab_maps::memory::{check_room, zeroed};
use bumplab_maps::with_samples;
use bumplab_maps::{Channels, Image, Sample, Samples};

fn failed(error: TiffError) -> Cause {
    match error {
        TiffError::UnsupportedError(what) => Cause::unsupported("TIFF", what),
        error => Cause::damaged("TIFF", error),
    }
}

pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (usize::MAX, usize::MAX);
    let mut decoder = Decoder::new(source).map_err(failed)?;
    let (width, height) = decoder.dimensions().map_err(failed)?;
    let size = [width as usize, height as usize];
    check_room(size, 0)?;
    let tag = decoder.find_tag_unsigned(Tag::Orientation).ok().flatten().unwrap_or(1);
    let colour_type = decoder.colortype().map_err(failed)?;
    let (channels, bits) = match colour_type {
        ColorType::Gray(bits) => (Channels::Grey, bits),
        ColorType::GrayA(bits) | ColorType::Multiband { bit_depth: bits, num_samples: 2 } => {
            (Channels::GreyAlpha, bits)
        }
        ColorType::RGB(bits) | ColorType::Multiband { bit_depth: bits, num_samples: 3 } => {
            (Channels::Rgb, bits)
        }
        ColorType::RGBA(bits) => (Channels::Rgba, bits),
        other => return Err(Cause::unsupported("TIFF", format!("{other:?}"))),
    };
    let layout = decoder.image_buffer_layout().map_err(failed)?;
    check_room(size, layout.complete_len.div_ceil((size[0] * size[1]).max(1)))?;
    let mut stored = DecodingResult::U8(Vec::new());
    decoder.with_limits(limits).read_image_to_buffer(&mut stored).map_err(failed)?;

    let count = channels.count();
    let mut samples = match (stored, bits) {
        (DecodingResult::U8(packed), 1 | 2 | 4) if count == 1 => unpack(&packed, size, bits)?,
        (DecodingResult::U8(values), 8) => Samples::U8(values),
        (DecodingResult::U16(values), 16) => Samples::U16(values),
        (DecodingResult::F32(values), _) => Samples::F32(values),
        (DecodingResult::I16(values), 16) => {
            Samples::U16(values.into_iter().map(|v| v.cast_unsigned() ^ 0x8000).collect())
        }
        (DecodingResult::F16(values), _) => floats(&values, size, |v| v.to_f32())?,
        (DecodingResult::F64(values), _) => floats(&values, size, |v| v as f32)?,
        (DecodingResult::U32(values), 32) => floats(&values, size, |v| v as f32 / u32::MAX as f32)?,
        _ => return Err(Cause::unsupported("TIFF", format!("these {bits}-bit whole numbers"))),
    };
    with_samples!(&mut samples, values => {
        if values.len() < size[0] * size[1] * count {
            return Err(Cause::damaged("TIFF", "some channels are missing"));
        }
        if layout.planes > 1 {
            *values = interleave(values, size, count)?;
        }
        values.truncate(size[0] * size[1] * count);
    });
    orientation::apply(Image::new(size[0], size[1], channels, samples), tag)
}

fn floats<T: Copy>(
    values: &[T],
    size: [usize; 2],
    convert: fn(T) -> f32,
) -> Result<Samples, Cause> {
    let mut floats = zeroed(size, values.len() / (size[0] * size[1]))?;
    floats.iter_mut().zip(values).for_each(|(float, &value)| *float = convert(value));
    Ok(Samples::F32(floats))
}

/// Spreads greys of 1, 2 or 4 bits over bytes. Each stored row starts on a new byte.
fn unpack(packed: &[u8], size: [usize; 2], bits: u8) -> Result<Samples, Cause> {
    let (bits, white) = (usize::from(bits), (1_u8 << bits) - 1);
    let mut values = zeroed(size, 1)?;
    let rows = packed.chunks_exact((size[0] * bits).div_ceil(8));
    for (row, packed) in values.chunks_exact_mut(size[0]).zip(rows) {
        for (x, value) in row.iter_mut().enumerate() {
            *value = (packed[x * bits / 8] >> (8 - bits - x * bits % 8) & white) * (255 / white);
        }
    }
    Ok(Samples::U8(values))
}

/// Brings together the channels of a file that keeps each one as a plane of its own.
fn interleave<S: Sample>(planes: &[S], size: [usize; 2], count: usize) -> Result<Vec<S>, Cause> {
    let mut values = zeroed(size, count)?;
    for (channel, plane) in planes.chunks_exact(size[0] * size[1]).take(count).enumerate() {
        values.chunks_exact_mut(count).zip(plane).for_each(|(pixel, &v)| pixel[channel] = v);
    }
    Ok(values)
}
