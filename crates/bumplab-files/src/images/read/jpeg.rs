//! JPEG. The `image` crate would fill the missing part of a cut file with grey and say nothing, so
//! this calls its decoder directly.

use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::orientation;
use super::source::Source;
use crate::images::error::Cause;
use bumplab_maps::memory::{check_room, zeroed};
use bumplab_maps::{Channels, Image, Samples};

pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    let failed = |error| match error {
        DecodeErrors::Unsupported(what) => Cause::unsupported("JPEG", format!("{what:?}")),
        error => Cause::damaged("JPEG", error),
    };
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(Cause::Unreadable)?;
    // Cameras leave stray bytes between their headers, so only the pixels are read strictly.
    let options = DecoderOptions::default().set_max_width(1 << 16).set_max_height(1 << 16);
    let bytes = zune_jpeg::zune_core::bytestream::ZCursor::new(bytes);
    let mut decoder = JpegDecoder::new_with_options(bytes, options.set_strict_mode(false));
    decoder.decode_headers().map_err(failed)?;
    let (channels, space) = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => (Channels::Grey, ColorSpace::Luma),
        _ => (Channels::Rgb, ColorSpace::RGB),
    };
    decoder.set_options(options.set_strict_mode(true).jpeg_set_out_colorspace(space));
    let size = decoder.info().map_or([0, 0], |info| [info.width, info.height].map(usize::from));
    // A progressive file is held as 16-bit coefficients, twice over, until its last scan.
    let working = if decoder.buffers_all_coefficients() == Some(true) { 4 } else { 0 };
    check_room(size, channels.count() * (1 + working))?;
    let turn = decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let mut values = zeroed(size, channels.count())?;
    decoder.decode_into(&mut values).map_err(failed)?;
    let image = Image::new(size[0], size[1], channels, Samples::U8(values));
    orientation::apply(image, turn.map_or(1, Orientation::to_exif))
}
