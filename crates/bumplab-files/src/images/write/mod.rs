//! Writing images, in the format that the name gives. A file is written whole or not at all.

mod animation;
mod bands;
mod exr;
mod format;
mod png;
mod tga;
mod tiff;
mod zlib;

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

use bumplab_maps::memory::check_room;
use bumplab_maps::{Image, Precision, Stream};
use gfx::Canvas;

use super::alpha::Alpha;
use super::error::{Cause, Error};
use super::metadata::{Metadata, png::Chunks};
use crate::output;
pub use animation::{is_animation, write_animation};
pub(super) use bands::Bands;
pub use format::Format;

/// Writes an image with its own channels, and with the precision nearest to its own that the
/// format holds. Where that is its own, every sample is kept exactly.
pub fn write(path: &Path, image: &Image) -> Result<(), Error> {
    write_stream(path, &Stream::of_image(image, Format::of(path)?.nearest(image.precision())))
}

/// Writes a picture in sRGB or, to a format of floats, in linear light.
pub fn write_canvas(path: &Path, canvas: &Canvas) -> Result<(), Error> {
    write_stream(path, &Stream::of_canvas(canvas, Format::of(path)?.nearest(Precision::Eight)))
}

/// Writes an image while it is computed: later bands are filled on other threads as earlier ones
/// are compressed. Panics unless the format holds its precision: see [`Format::nearest`].
pub fn write_stream(path: &Path, stream: &Stream) -> Result<(), Error> {
    let format = Format::of(path)?;
    let bands = Bands::new(stream, format).map_err(|cause| cause.of(path))?;
    Ok(output::write_with(path, |file| encode(file, format, bands))?)
}

/// Encodes a file that holds nothing but its pixels.
pub(super) fn encode(file: &mut BufWriter<File>, format: Format, bands: Bands) -> io::Result<()> {
    match format {
        Format::Png => png::encode(file, bands, None),
        Format::Tga => tga::encode(file, bands, &Default::default()),
        Format::Tiff => tiff::encode(file, bands, &[], Alpha::Straight),
        Format::Exr => exr::encode(file, bands, &Default::default()),
    }
}

/// Encodes a file in the format of the one that it replaces, and with that one's metadata.
pub(super) fn encode_with(
    file: &mut BufWriter<File>,
    bands: Bands,
    metadata: &Metadata,
    alpha: Alpha,
) -> io::Result<()> {
    match metadata {
        Metadata::Png(chunks) => png::encode(file, bands, Some(chunks)),
        Metadata::Tga(fields) => tga::encode(file, bands, fields),
        Metadata::Tiff(fields) => tiff::encode(file, bands, fields, alpha),
        Metadata::Exr(header) => exr::encode(file, bands, header),
    }
}

/// The bytes of a PNG file, to embed in another file. `name` stands in messages. Panics for floats.
pub fn to_png(stream: &Stream, name: &Path) -> Result<Vec<u8>, Error> {
    to_png_with(stream, name, None)
}

pub(super) fn to_png_with(
    stream: &Stream,
    name: &Path,
    kept: Option<&Chunks>,
) -> Result<Vec<u8>, Error> {
    let layout = stream.layout;
    let bytes_per_pixel = layout.channels.count() * layout.precision.bytes();
    let room = check_room([layout.width, layout.height], 2 * bytes_per_pixel).map_err(Cause::from);
    let bands =
        room.and_then(|()| Bands::new(stream, Format::Png)).map_err(|cause| cause.of(name))?;
    let mut bytes = Vec::new();
    png::encode(&mut bytes, bands, kept).map_err(|cause| output::Error::io(name, cause))?;
    Ok(bytes)
}
