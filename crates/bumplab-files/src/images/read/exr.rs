//! OpenEXR: colour or a single channel of any name, as halves or floats.

use exr::block::UncompressedBlock;
use exr::block::lines::LineRef;
use exr::meta::attribute::{ChannelDescription, SampleType};
use exr::prelude::{Vec2, f16};
use rayon::prelude::*;

use super::source::Source;
use crate::images::error::Cause;
use bumplab_maps::memory::zeroed;
use bumplab_maps::{Channels, Image, Samples};

fn failed(error: exr::error::Error) -> Cause {
    match error {
        exr::error::Error::NotSupported(what) => Cause::unsupported("EXR", what),
        error => Cause::damaged("EXR", error),
    }
}

/// Reads the full-size level of the first part.
pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    let reader = exr::block::read(source, false).map_err(failed)?;
    let meta = reader.meta_data().clone();
    let header = meta.headers.first().ok_or_else(|| Cause::damaged("EXR", "it has no parts"))?;
    let size = [header.layer_size.x(), header.layer_size.y()];
    let (channels, picked) = pick(&header.channels.list)?;
    let count = channels.count();
    let mut values: Vec<f32> = zeroed(size, count)?;
    let mut chunks = reader
        .filter_chunks(false, |_, _, block| block.layer == 0 && block.level == Vec2(0, 0))
        .map_err(failed)?;
    loop {
        let some: Vec<_> = chunks.by_ref().take(16).collect::<Result<_, _>>().map_err(failed)?;
        if some.is_empty() {
            return Ok(Image::new(size[0], size[1], channels, Samples::F32(values)));
        }
        let unpack = |chunk| UncompressedBlock::decompress_chunk(chunk, &meta, false);
        let blocks: Result<Vec<_>, _> = some.into_par_iter().map(unpack).collect();
        for line in blocks.map_err(failed)?.iter().flat_map(|block| block.lines(&header.channels)) {
            let at = line.location;
            if let Some(channel) = picked.iter().position(|&index| index == at.channel) {
                let start = (at.position.y() * size[0] + at.position.x()) * count + channel;
                let slots = values.iter_mut().skip(start).step_by(count);
                copy(line, header.channels.list[at.channel].sample_type, slots);
            }
        }
    }
}

/// The channels that we use, and their places in the file's list. A name may follow a layer's
/// name and a dot, as in `ViewLayer.Combined.R`.
fn pick(list: &[ChannelDescription]) -> Result<(Channels, Vec<usize>), Cause> {
    let names: Vec<String> = list.iter().map(|channel| channel.name.to_string()).collect();
    let find = |wanted: &str| {
        let in_layer = |name: &String| name.rsplit('.').next().is_some_and(|last| last == wanted);
        let plain = names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        plain.or_else(|| names.iter().position(in_layer))
    };
    let all = |wanted: &[&str]| wanted.iter().map(|name| find(name)).collect::<Option<Vec<_>>>();
    let alpha = find("A").filter(|_| names.len() > 1);
    let others: Vec<usize> = (0..names.len()).filter(|&index| Some(index) != alpha).collect();
    let mut picked = (all(&["R", "G", "B"]).or_else(|| all(&["X", "Y", "Z"])))
        .or_else(|| all(&["Y"]))
        .or((others.len() == 1).then_some(others))
        .ok_or_else(|| Cause::unsupported("EXR", format!("channels {}", names.join(", "))))?;
    let channels = Channels::with(picked.len() == 3, alpha.is_some());
    picked.extend(alpha);
    Ok((channels, picked))
}

fn copy<'a>(line: LineRef, stored: SampleType, slots: impl Iterator<Item = &'a mut f32>) {
    let (halves, words) = (line.value.as_chunks().0, line.value.as_chunks().0);
    match stored {
        SampleType::F16 => slots.zip(halves).for_each(|(v, b)| *v = f16::from_ne_bytes(*b).into()),
        SampleType::F32 => slots.zip(words).for_each(|(v, b)| *v = f32::from_ne_bytes(*b)),
        SampleType::U32 => slots.zip(words).for_each(|(v, b)| *v = u32::from_ne_bytes(*b) as f32),
    }
}
