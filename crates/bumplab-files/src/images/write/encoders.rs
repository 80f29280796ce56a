//! The four output formats, each fed band by band.

use std::fs::File;
use std::io::{self, BufWriter, Write};

use rayon::prelude::*;

use super::bands::{BLOCK_ROWS, Bands};
use bumplab_maps::{Channels, Layout, Precision};

pub fn png(file: &mut dyn Write, bands: Bands) -> io::Result<()> {
    let mut watched = Watched { file, failure: None };
    let outcome = png_stream(&mut watched, bands);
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

fn png_stream(file: &mut Watched, bands: Bands) -> io::Result<()> {
    use png::{BitDepth, ColorType, Compression, Encoder, Filter};
    let Layout { width, height, channels, precision } = bands.layout;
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
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    bands.each(|_, band| {
        if wide {
            bytemuck::cast_slice_mut::<_, u16>(band).iter_mut().for_each(|v| *v = v.to_be());
        }
        stream.write_all(band)
    })?;
    stream.finish()?;
    Ok(writer.finish()?)
}

/// A TGA file is 18 bytes and then its pixels. The `image` crate would need them all at once.
pub fn tga(file: &mut dyn Write, bands: Bands) -> io::Result<()> {
    const TOP_ROW_FIRST: u8 = 0x20;
    let Layout { width, height, channels, .. } = bands.layout;
    let mut header = [0; 18];
    header[2] = if channels.has_colour() { 2 } else { 3 };
    header[12..14].copy_from_slice(&(width as u16).to_le_bytes());
    header[14..16].copy_from_slice(&(height as u16).to_le_bytes());
    header[16] = 8 * channels.count() as u8;
    header[17] = TOP_ROW_FIRST | if channels.has_alpha() { 8 } else { 0 };
    file.write_all(&header)?;
    bands.each(|_, band| {
        if channels.has_colour() {
            band.chunks_exact_mut(channels.count()).for_each(|pixel| pixel.swap(0, 2));
        }
        file.write_all(band)
    })
}

/// One uncompressed strip for each band.
pub fn tiff(file: &mut BufWriter<File>, bands: Bands) -> io::Result<()> {
    use tiff::encoder::{Rational, TiffEncoder};
    use tiff::tags::Tag;
    let failed = |error| match error {
        tiff::TiffError::IoError(cause) => cause,
        other => io::Error::other(other),
    };
    let (Layout { width, height, channels, precision }, rows) = (bands.layout, bands.rows);
    let mut encoder = TiffEncoder::new(file).map_err(failed)?;
    let mut directory = encoder.image_directory().map_err(failed)?;
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    bands.each(|_, band| {
        offsets.push(directory.write_data(&*band).map_err(failed)? as u32);
        lengths.push(band.len() as u32);
        Ok(())
    })?;
    let for_each_channel = |value: u16| vec![value; channels.count()];
    let mut shorts = vec![
        (Tag::BitsPerSample, for_each_channel(8 * precision.bytes() as u16)),
        (Tag::SampleFormat, for_each_channel(if precision == Precision::Float { 3 } else { 1 })),
        (Tag::Compression, vec![1]),
        (Tag::PhotometricInterpretation, vec![if channels.has_colour() { 2 } else { 1 }]),
        (Tag::SamplesPerPixel, vec![channels.count() as u16]),
        (Tag::ResolutionUnit, vec![1]),
    ];
    // The value 2 says that colours are not multiplied by alpha.
    shorts.extend(channels.has_alpha().then(|| (Tag::ExtraSamples, vec![2])));
    let longs = [
        (Tag::ImageWidth, vec![width as u32]),
        (Tag::ImageLength, vec![height as u32]),
        (Tag::RowsPerStrip, vec![rows as u32]),
        (Tag::StripOffsets, offsets),
        (Tag::StripByteCounts, lengths),
    ];
    for (tag, values) in shorts {
        directory.write_tag(tag, &values[..]).map_err(failed)?;
    }
    for (tag, values) in longs {
        directory.write_tag(tag, &values[..]).map_err(failed)?;
    }
    for tag in [Tag::XResolution, Tag::YResolution] {
        directory.write_tag(tag, Rational { n: 1, d: 1 }).map_err(failed)?;
    }
    directory.finish().map_err(failed)
}

/// Scan lines of floats, zipped in blocks on all threads.
pub fn exr(file: &mut BufWriter<File>, bands: Bands) -> io::Result<()> {
    use exr::block::writer::ChunksWriter;
    use exr::block::{BlockIndex, UncompressedBlock};
    use exr::meta::{BlockDescription, header::Header};
    use exr::prelude::{ChannelDescription, Compression, LineOrder, SampleType, Vec2};
    let failed = |error| match error {
        exr::error::Error::Io(cause) => cause,
        other => io::Error::other(other),
    };
    let (Layout { width, height, channels, .. }, row_bytes) = (bands.layout, bands.row_bytes());
    // The format lists channels by the alphabet, which is our order backwards.
    let names: &[&str] = match channels {
        Channels::Grey => &["Y"],
        Channels::GreyAlpha => &["A", "Y"],
        Channels::Rgb => &["B", "G", "R"],
        Channels::Rgba => &["A", "B", "G", "R"],
    };
    let list = names.iter().map(|name| ChannelDescription::named(*name, SampleType::F32));
    let mut header = Header::new("".into(), (width, height), list.collect()).with_encoding(
        Compression::ZIP16,
        BlockDescription::ScanLines,
        LineOrder::Increasing,
    );
    header.own_attributes.layer_name = None;
    let written = exr::block::write(file, [header].into_iter().collect(), true, |meta, writer| {
        let compress = |top: usize, bytes: &[u8]| {
            let pixel_size = Vec2(width, bytes.len() / row_bytes);
            let index = BlockIndex {
                layer: 0,
                pixel_position: Vec2(0, top),
                pixel_size,
                level: Vec2(0, 0),
            };
            let block = UncompressedBlock::from_lines(&meta.headers[0].channels, index, |line| {
                let row = &bytes[(line.location.position.y() - top) * row_bytes..];
                let channel = names.len() - 1 - line.location.channel;
                let samples = row.as_chunks::<4>().0[channel..].iter().step_by(names.len());
                line.value.as_chunks_mut().0.iter_mut().zip(samples).for_each(|(to, v)| *to = *v);
            });
            block.compress_to_chunk(&meta.headers)
        };
        Ok(bands.each(|top, band| {
            let blocks = band.par_chunks(BLOCK_ROWS * row_bytes).enumerate();
            let chunks: Vec<_> = blocks.map(|(i, b)| compress(top + i * BLOCK_ROWS, b)).collect();
            (top / BLOCK_ROWS..)
                .zip(chunks)
                .try_for_each(|(index, chunk)| writer.write_chunk(index, chunk?))
                .map_err(failed)
        })?)
    });
    written.map_err(failed)
}
