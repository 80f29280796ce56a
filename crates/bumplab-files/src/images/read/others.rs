//! BMP, WebP and the pixels of TGA, through the `image` crate.

use image::codecs::{bmp::BmpDecoder, webp::WebPDecoder};
use image::{ImageDecoder, ImageError, ImageResult};

use super::orientation;
use super::source::Source;
use crate::images::alpha;
use crate::images::error::Cause;
use bumplab_maps::memory::{check_room, zeroed};
use bumplab_maps::{Channels, Image, Samples};

pub fn bmp(source: &mut dyn Source) -> Result<Image, Cause> {
    let mut image = read(BmpDecoder::new(source), "BMP")?;
    alpha::fill_padding(&mut image);
    Ok(image)
}

pub fn webp(source: &mut dyn Source) -> Result<Image, Cause> {
    read(WebPDecoder::new(source), "WebP")
}

/// Whether the bytes are a WebP file of several frames.
pub fn is_animated_webp(bytes: &[u8]) -> bool {
    WebPDecoder::new(std::io::Cursor::new(bytes)).is_ok_and(|decoder| decoder.has_animation())
}

pub fn read(decoder: ImageResult<impl ImageDecoder>, name: &'static str) -> Result<Image, Cause> {
    let failed = |error| match error {
        ImageError::Unsupported(what) => Cause::unsupported(name, what),
        error => Cause::damaged(name, error),
    };
    let mut decoder = decoder.map_err(failed)?;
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
    orientation::apply(Image::new(size[0], size[1], channels, Samples::U8(values)), turn.to_exif())
}
