//! EXR: scan lines, zipped in blocks on all threads.
//!
//! The `exr` crate makes the blocks. The header is put together here, because that crate writes the
//! attributes that it does not know in another order on every run.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use bumplab_maps::{Channels, Layout};
use exr::block::{BlockIndex, UncompressedBlock};
use exr::meta::attribute::{self, Text};
use exr::meta::{BlockDescription, header::Header};
use exr::prelude::{ChannelDescription, Compression, LineOrder, SampleType, Vec2, f16};
use rayon::prelude::*;

use super::bands::{BLOCK_ROWS, Bands};
use crate::images::metadata::exr::{Attribute, Description};

fn failed(error: exr::error::Error) -> io::Error {
    match error {
        exr::error::Error::Io(cause) => cause,
        other => io::Error::other(other),
    }
}

pub fn encode(file: &mut BufWriter<File>, bands: Bands, kept: &Description) -> io::Result<()> {
    let (Layout { width, height, channels, .. }, row_bytes) = (bands.layout, bands.row_bytes());
    // The format lists channels by the alphabet.
    let mut names: Vec<_> = names(channels, kept).into_iter().zip(0..).collect();
    names.sort();
    let stored = if kept.is_half { SampleType::F16 } else { SampleType::F32 };
    let describe =
        |name: &[u8]| ChannelDescription::named(Text::from_slice_unchecked(name), stored);
    let list = names.iter().map(|(name, _)| describe(name)).collect();
    let origin = Vec2(kept.origin[0], kept.origin[1]);
    let mut header = Header::new("".into(), (width, height), list)
        .with_encoding(Compression::ZIP16, BlockDescription::ScanLines, LineOrder::Increasing)
        .with_position(origin);
    header.shared_attributes.display_window.position = origin;
    header.own_attributes.layer_name = None;
    let kind_of_alpha = kept.kind_of_alpha.iter().filter(|_| channels.has_alpha());
    write_header(file, &header, &kept.attributes.iter().chain(kind_of_alpha).collect::<Vec<_>>())?;

    let compress = |top: usize, bytes: &[u8]| {
        let pixel_size = Vec2(width, bytes.len() / row_bytes);
        let index =
            BlockIndex { layer: 0, pixel_position: Vec2(0, top), pixel_size, level: Vec2(0, 0) };
        let block = UncompressedBlock::from_lines(&header.channels, index, |line| {
            let row = &bytes[(line.location.position.y() - top) * row_bytes..];
            let first: usize = names[line.location.channel].1;
            let samples = row.as_chunks::<4>().0[first..].iter().step_by(names.len());
            if kept.is_half {
                let halves = samples.map(|v| f16::from_f32(f32::from_ne_bytes(*v)).to_ne_bytes());
                line.value.as_chunks_mut().0.iter_mut().zip(halves).for_each(|(to, v)| *to = v);
            } else {
                line.value.as_chunks_mut().0.iter_mut().zip(samples).for_each(|(to, v)| *to = *v);
            }
        });
        block.compress_to_chunk(std::slice::from_ref(&header))
    };
    // A table of the blocks' places comes before them, and is filled in last.
    let (table, mut places) = (file.stream_position()?, Vec::new());
    file.write_all(&vec![0; 8 * header.chunk_count])?;
    bands.each(|top, band| {
        let blocks = band.par_chunks(BLOCK_ROWS * row_bytes).enumerate();
        let chunks: Vec<_> = blocks.map(|(i, b)| compress(top + i * BLOCK_ROWS, b)).collect();
        chunks.into_iter().try_for_each(|chunk| {
            places.extend(file.stream_position()?.to_le_bytes());
            chunk.and_then(|chunk| chunk.write(file, 1)).map_err(failed)
        })
    })?;
    file.seek(SeekFrom::Start(table))?;
    file.write_all(&places)
}

/// The names of the picture's channels, in its order. They are the old ones wherever those fit.
fn names(channels: Channels, kept: &Description) -> Vec<Vec<u8>> {
    let in_layer = |letter: u8| [&kept.prefix[..], &[letter]].concat();
    let mut names = match (channels.has_colour(), &kept.colours[..]) {
        (false, [grey]) if *grey != in_layer(b'A') || !channels.has_alpha() => vec![grey.clone()],
        (true, [_, _, _]) => kept.colours.clone(),
        (false, _) => vec![in_layer(b'Y')],
        (true, [x, y]) => {
            let third = if x.ends_with(b"X") { b'Z' } else { b'B' };
            vec![x.clone(), y.clone(), in_layer(third)]
        }
        (true, _) => b"RGB".map(in_layer).into(),
    };
    if channels.has_alpha() {
        names.push(kept.alpha.clone().unwrap_or_else(|| in_layer(b'A')));
    }
    names
}

/// Writes the start of the file. An attribute in `kept` takes the place of the header's own.
fn write_header(file: &mut impl Write, header: &Header, kept: &[&Attribute]) -> io::Result<()> {
    const VERSION: u32 = 2;
    const LONG_NAMES: u32 = 0x400;
    let channels = header.channels.list.iter().map(|channel| channel.name.as_slice());
    let mut names = channels.chain(kept.iter().flat_map(|a| [&a.name[..], &a.kind[..]]));
    let flags = if names.any(|name| name.len() > 31) { LONG_NAMES } else { 0 };
    file.write_all(&exr::meta::magic_number::BYTES)?;
    file.write_all(&(VERSION | flags).to_le_bytes())?;
    for (name, value) in header.all_named_attributes() {
        if kept.iter().all(|attribute| attribute.name != name) {
            attribute::write(name, &value, file).map_err(failed)?;
        }
    }
    for Attribute { name, kind, value } in kept {
        let length = (value.len() as u32).to_le_bytes();
        file.write_all(&[&name[..], &[0], kind, &[0], &length, value].concat())?;
    }
    file.write_all(&[0])
}
