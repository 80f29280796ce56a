//! PNG, fed band by band.

use std::io::{self, Write};

use bumplab_maps::{Channels, Layout, Precision};
use png::chunk::ChunkType;
use png::{BitDepth, ColorType, Compression, Encoder, Filter, Writer};

use super::bands::Bands;
use crate::images::metadata::png::Chunks;

pub fn encode(file: &mut dyn Write, bands: Bands, kept: Option<&Chunks>) -> io::Result<()> {
    let mut watched = Watched { file, failure: None };
    let outcome = stream(&mut watched, bands, kept);
    watched.failure.map_or(outcome, Err)
}

/// Keeps the first failure to write. The `png` crate turns some into text, and drops others.
struct Watched<'a> {
    file: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write_all(bytes).map(|()| bytes.len());
        written.map_err(|cause| self.failure.get_or_insert(cause).kind().into())
    }

    /// The file's owner flushes it at the end.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn stream(file: &mut Watched, bands: Bands, kept: Option<&Chunks>) -> io::Result<()> {
    let layout @ Layout { width, height, channels, precision } = bands.layout;
    let mut encoder = Encoder::new(file, width as u32, height as u32);
    encoder.set_color(match channels {
        Channels::Grey => ColorType::Grayscale,
        Channels::GreyAlpha => ColorType::GrayscaleAlpha,
        Channels::Rgb => ColorType::Rgb,
        Channels::Rgba => ColorType::Rgba,
    });
    let wide = precision == Precision::Sixteen;
    encoder.set_depth(if wide { BitDepth::Sixteen } else { BitDepth::Eight });
    encoder.set_compression(Compression::Fast);
    // On maps, trying every filter for every row picks this one anyway.
    encoder.set_filter(Filter::Paeth);
    let mut writer = encoder.write_header()?;
    let carry = |writer: &mut Writer<_>, follows_pixels: bool| {
        let chunks = kept.into_iter().flat_map(|kept| kept.true_of(layout));
        chunks
            .filter(|chunk| chunk.follows_pixels == follows_pixels)
            .try_for_each(|chunk| writer.write_chunk(ChunkType(chunk.name), &chunk.data))
    };
    carry(&mut writer, false)?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    bands.each(|_, band| {
        if wide {
            bytemuck::cast_slice_mut::<_, u16>(band).iter_mut().for_each(|v| *v = v.to_be());
        }
        stream.write_all(band)
    })?;
    stream.finish()?;
    carry(&mut writer, true)?;
    Ok(writer.finish()?)
}
