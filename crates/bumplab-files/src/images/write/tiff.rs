//! TIFF, fed band by band.

use std::fs::File;
use std::io::{self, BufWriter};

use bumplab_maps::{Layout, Precision};
use tiff::encoder::{DirectoryEncoder, Rational, TiffEncoder, TiffKindStandard};
use tiff::tags::{Tag, ValueBuffer};
use tiff::{TiffError, TiffResult};

use super::bands::Bands;
use crate::images::alpha::Alpha;
use crate::images::metadata::tiff::{Field, Value};

fn failed(error: TiffError) -> io::Error {
    match error {
        TiffError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}

/// One uncompressed strip for each band.
pub fn encode(
    file: &mut BufWriter<File>,
    bands: Bands,
    kept: &[Field],
    alpha: Alpha,
) -> io::Result<()> {
    let (Layout { width, height, channels, precision }, rows) = (bands.layout, bands.rows);
    let mut encoder = TiffEncoder::new(file).map_err(failed)?;
    // A colour profile is for grey or for colour, and is of no use to the other.
    let kept = kept.iter().filter(|field| field.suits(channels)).collect();
    let kept = with_directories_written(&mut encoder, kept).map_err(failed)?;
    let mut directory = encoder.image_directory().map_err(failed)?;
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    bands.each(|_, band| {
        let offset = directory.write_data(&*band).map_err(failed)?;
        offsets.push(u32::try_from(offset).map_err(|_| io::ErrorKind::FileTooLarge)?);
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
    ];
    let is_kept = |wanted: Tag| kept.iter().any(|(tag, _)| *tag == wanted);
    // A resolution that names no unit is in inches.
    shorts.extend((!is_kept(Tag::XResolution)).then(|| (Tag::ResolutionUnit, vec![1])));
    // The value 1 says that colours are multiplied by alpha, and 2 that they are not.
    let extra = if alpha.is_premultiplied() { 1 } else { 2 };
    shorts.extend(channels.has_alpha().then(|| (Tag::ExtraSamples, vec![extra])));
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
    for tag in [Tag::XResolution, Tag::YResolution].into_iter().filter(|&tag| !is_kept(tag)) {
        directory.write_tag(tag, Rational { n: 1, d: 1 }).map_err(failed)?;
    }
    write_all(&mut directory, &kept).map_err(failed)?;
    directory.finish().map_err(failed)
}

/// The value of a tag that can go straight into a directory.
enum Ready<'a> {
    Plain(&'a ValueBuffer),
    /// The place of a directory that has been written.
    Pointer(u32),
}

/// Writes the directories that some fields lead to, such as Exif's, whose places must be known first.
fn with_directories_written<'a>(
    encoder: &mut TiffEncoder<&mut BufWriter<File>>,
    fields: Vec<&'a Field>,
) -> TiffResult<Vec<(Tag, Ready<'a>)>> {
    let ready = |field: &'a Field| match &field.value {
        Value::Plain(values) => Ok((field.tag, Ready::Plain(values))),
        Value::Directory(inner) => {
            let inner = with_directories_written(encoder, inner.iter().collect())?;
            let mut directory = encoder.extra_directory()?;
            write_all(&mut directory, &inner)?;
            Ok((field.tag, Ready::Pointer(directory.finish_with_offsets()?.offset)))
        }
    };
    fields.into_iter().map(ready).collect()
}

fn write_all(
    directory: &mut DirectoryEncoder<&mut BufWriter<File>, TiffKindStandard>,
    fields: &[(Tag, Ready)],
) -> TiffResult<()> {
    fields.iter().try_for_each(|(tag, value)| match value {
        Ready::Plain(values) => directory.write_tag_buf(*tag, values),
        Ready::Pointer(offset) => directory.write_tag(*tag, *offset),
    })
}
