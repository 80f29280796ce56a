//! BMP, TGA and WebP, through the `image` crate.

use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::orientation;
use super::source::Source;
use crate::images::error::Cause;
use bumplab_maps::memory::{check_room, zeroed};
use bumplab_maps::{Channels, Image, Samples};

pub fn read(
    source: &mut dyn Source,
    format: ImageFormat,
    name: &'static str,
) -> Result<Image, Cause> {
    let failed = |error| match error {
        ImageError::Unsupported(what) => Cause::unsupported(name, what),
        error => Cause::damaged(name, error),
    };
    let mut reader = ImageReader::with_format(source, format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    let size = [width as usize, height as usize];
    let colour_type = decoder.color_type();
    let channels = Channels::with(colour_type.has_color(), colour_type.has_alpha());
    if usize::from(colour_type.bytes_per_pixel()) != channels.count() {
        return Err(Cause::unsupported(name, "more than 8 bits"));
    }
    // These decoders keep a working copy of their own.
    check_room(size, channels.count() + 4)?;
    let turn = decoder.orientation().map_err(failed)?;
    let mut values: Vec<u8> = zeroed(size, channels.count())?;
    decoder.read_image(&mut values).map_err(failed)?;
    if channels.has_alpha() && format != ImageFormat::WebP {
        // Many programs write 32-bit TGA and BMP with a fourth byte that is merely padding.
        let count = channels.count();
        if values.chunks_exact(count).all(|pixel| pixel[count - 1] == 0) {
            values.chunks_exact_mut(count).for_each(|pixel| pixel[count - 1] = 255);
        }
    }
    orientation::apply(Image::new(size[0], size[1], channels, Samples::U8(values)), turn.to_exif())
}
