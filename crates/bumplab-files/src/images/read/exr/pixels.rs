//! The samples of one layer, placed in the display window.
//!
//! A file stores only its *data window*. Its *display window* is the picture, and whatever of that
//! has no data is transparent black.

use bumplab_maps::memory::zeroed;
use bumplab_maps::{Channels, Image, Samples};
use exr::block::UncompressedBlock;
use exr::block::reader::Reader;
use exr::meta::attribute::{IntegerBounds, SampleType};
use exr::prelude::{Vec2, f16};
use rayon::prelude::*;

use super::layers::Layer;
use crate::images::error::Cause;
use crate::images::read::source::Source;

pub fn failed(error: exr::error::Error) -> Cause {
    match error {
        exr::error::Error::NotSupported(what) => Cause::unsupported("EXR", what),
        error => Cause::damaged("EXR", error),
    }
}

/// Reads the full-size level. A layer of two colours gets a blue of 0.
///
/// Also tells whether all its own alpha is 1, which is cheap to see while each line is at hand.
pub fn read(reader: Reader<&mut dyn Source>, layer: &Layer) -> Result<(Image, bool), Cause> {
    let meta = reader.meta_data().clone();
    let header = &meta.headers[layer.part];
    let (display, data) = (header.shared_attributes.display_window, header.data_window());
    check_windows(display, data)?;
    let size = [display.size.x(), display.size.y()];
    let adds_alpha = layer.alpha.is_none() && !data.contains(display);
    let channels = Channels::with(layer.colours.len() > 1, layer.alpha.is_some() || adds_alpha);
    let count = channels.count();
    let mut values: Vec<f32> = zeroed(size, count)?;
    let shift =
        |of: fn(Vec2<i32>) -> i32| of(data.position) as isize - of(display.position) as isize;
    let shift = [shift(Vec2::x), shift(Vec2::y)];

    let is_wanted = |part: usize, level: Vec2<usize>| part == layer.part && level == Vec2(0, 0);
    let mut chunks = reader
        .filter_chunks(false, |_, _, block| is_wanted(block.layer, block.level))
        .map_err(failed)?;
    let mut is_opaque = true;
    loop {
        let some: Vec<_> = chunks.by_ref().take(16).collect::<Result<_, _>>().map_err(failed)?;
        if some.is_empty() {
            return Ok((Image::new(size[0], size[1], channels, Samples::F32(values)), is_opaque));
        }
        let unpack = |chunk| UncompressedBlock::decompress_chunk(chunk, &meta, false);
        let blocks: Result<Vec<_>, _> = some.into_par_iter().map(unpack).collect();
        let blocks = blocks.map_err(failed)?;
        if !blocks.iter().all(|block| is_wanted(block.index.layer, block.index.level)) {
            return Err(Cause::damaged("EXR", "a block is not where its table says"));
        }
        for line in blocks.iter().flat_map(|block| block.lines(&header.channels)) {
            let at = line.location;
            let colour = layer.colours.iter().position(|&place| place == at.channel);
            let channel = colour.or((layer.alpha == Some(at.channel)).then_some(count - 1));
            let y = at.position.y().checked_add_signed(shift[1]).filter(|&y| y < size[1]);
            let (Some(channel), Some(y)) = (channel, y) else { continue };
            let left = at.position.x() as isize + shift[0];
            let [start, end] = [left, left + at.sample_count as isize]
                .map(|x| (y * size[0] + x.clamp(0, size[0] as isize) as usize) * count);
            let pixels = &mut values[start..end];
            let stored = header.channels.list[at.channel].sample_type;
            let hidden = left.min(0).unsigned_abs() * stored.bytes_per_sample();
            let bytes = line.value.get(hidden..).unwrap_or_default();
            copy(bytes, stored, pixels.iter_mut().skip(channel).step_by(count));
            if adds_alpha {
                pixels.chunks_exact_mut(count).for_each(|pixel| pixel[count - 1] = 1.0);
            } else if colour.is_none() && is_opaque {
                is_opaque = pixels.chunks_exact(count).all(|pixel| pixel[count - 1] == 1.0);
            }
        }
    }
}

/// One wrong byte in a window would have a tiny file ask for gigabytes of emptiness.
fn check_windows(display: IntegerBounds, data: IntegerBounds) -> Result<(), Cause> {
    const WIDEST_EMPTY_FRAME: usize = 16384;
    let is_mostly_empty = display.size.area() / 64 > data.size.area();
    let (first, last) = (data.position.max(display.position), data.end().min(display.end()));
    if first.x() >= last.x() || first.y() >= last.y() {
        Err(Cause::damaged("EXR", "its display window shows none of its pixels"))
    } else if is_mostly_empty && display.size.x().max(display.size.y()) > WIDEST_EMPTY_FRAME {
        Err(Cause::damaged("EXR", "its display window is huge and all but empty"))
    } else {
        Ok(())
    }
}

fn copy<'a>(bytes: &[u8], stored: SampleType, slots: impl Iterator<Item = &'a mut f32>) {
    let (halves, words) = (bytes.as_chunks().0, bytes.as_chunks().0);
    match stored {
        SampleType::F16 => slots.zip(halves).for_each(|(v, b)| *v = f16::from_ne_bytes(*b).into()),
        SampleType::F32 => slots.zip(words).for_each(|(v, b)| *v = f32::from_ne_bytes(*b)),
        SampleType::U32 => slots.zip(words).for_each(|(v, b)| *v = u32::from_ne_bytes(*b) as f32),
    }
}
