//! The one rule for replacing an input: all that it holds besides its picture is carried into the
//! new file, or there is no new file.

use std::path::Path;

use bumplab_maps::Stream;

use super::error::Error;
use super::metadata::{Metadata, Original};
use super::read::{self, Survey};
use super::write::{self, Bands, Format};
use crate::output::{self, Output};

/// Writes an image that was made of `inputs`, under the rule of [`Output::protect`]. If it replaces
/// one of them, it keeps that file's metadata, or fails with [`output::Error::WouldLose`].
///
/// Panics unless the format holds the stream's precision: see [`Format::nearest`].
pub fn write_output(output: &Output, inputs: &[&Path], stream: &Stream) -> Result<(), Error> {
    let path = &output.path;
    let (format, original) = replaced(output, inputs)?;
    let Some(original) = original else {
        let bands = Bands::new(stream, format).map_err(|cause| cause.of(path))?;
        return Ok(output.write_with(inputs, |file| write::encode(file, format, bands))?);
    };
    refuse_to_lose(path, original.lost_to(stream.layout))?;
    let Original { metadata, alpha, .. } = original;
    let stored = alpha.store(stream);
    let bands = Bands::new(&stored, format).map_err(|cause| cause.of(path))?;
    Ok(output.write_with(inputs, |file| write::encode_with(file, bands, &metadata, alpha))?)
}

/// The verdict of [`write_output`] on a result of the input's own size, with nothing written.
pub fn check_output(output: &Output, inputs: &[&Path]) -> Result<(), Error> {
    let (_, original) = replaced(output, inputs)?;
    refuse_to_lose(&output.path, original.map_or(Vec::new(), |original| original.lost))
}

/// The bytes of a PNG file to take the place of `original`, an image embedded in a model, under the
/// rule of [`write_output`]. A JPEG or a still WebP simply becomes a PNG. `name` stands in messages.
///
/// Panics for floats.
pub fn rewritten(original: &[u8], name: &Path, stream: &Stream) -> Result<Vec<u8>, Error> {
    let Survey { format, original: found } = read::survey_bytes(original, name)?;
    let (lost, chunks) = match &found {
        Some(png @ Original { metadata: Metadata::Png(chunks), .. }) => {
            (png.lost_to(stream.layout), Some(chunks))
        }
        _ if read::is_animated_webp(original) => (vec!["its other frames".into()], None),
        _ if ["JPEG", "WebP"].contains(&format) => (Vec::new(), None),
        _ => (vec![format!("its {format} format")], None),
    };
    refuse_to_lose(name, lost)?;
    write::to_png_with(stream, name, chunks)
}

/// The format of an output, and the input that it replaces, if any.
fn replaced(output: &Output, inputs: &[&Path]) -> Result<(Format, Option<Original>), Error> {
    let path = &output.path;
    output.protect(inputs)?;
    let format = Format::of(path)?;
    if !(output.may_replace_input && path.is_file() && output.is_one_of(inputs)) {
        return Ok((format, None));
    }
    let survey = read::survey(path)?;
    match survey.original.filter(|original| format == format_of(&original.metadata)) {
        Some(original) => Ok((format, Some(original))),
        None => Err(would_lose(path, vec![format!("its {} format", survey.format)])),
    }
}

fn format_of(metadata: &Metadata) -> Format {
    match metadata {
        Metadata::Png(_) => Format::Png,
        Metadata::Tga(_) => Format::Tga,
        Metadata::Tiff(_) => Format::Tiff,
        Metadata::Exr(_) => Format::Exr,
    }
}

fn refuse_to_lose(path: &Path, things: Vec<String>) -> Result<(), Error> {
    if things.is_empty() { Ok(()) } else { Err(would_lose(path, things)) }
}

fn would_lose(path: &Path, things: Vec<String>) -> Error {
    output::Error::WouldLose { path: path.to_owned(), things }.into()
}
