//! PNG, of every colour type and depth.

use png::{BitDepth, ColorType, Decoder, Limits, Transformations};

use super::source::Source;
use crate::images::error::Cause;
use bumplab_maps::memory::{check_room, zeroed};
use bumplab_maps::{Channels, Image, Samples};

pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    let damaged = |error| Cause::damaged("PNG", error);
    let mut decoder = Decoder::new_with_limits(source, Limits { bytes: 1 << 28 });
    // Palettes and depths under 8 bits become bytes, and a transparent colour becomes alpha.
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = [header.width as usize, header.height as usize];
    check_room(size, 0)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (colour_type, depth) = reader.output_color_type();
    let channels = match colour_type {
        ColorType::Grayscale => Channels::Grey,
        ColorType::GrayscaleAlpha => Channels::GreyAlpha,
        ColorType::Rgb | ColorType::Indexed => Channels::Rgb,
        ColorType::Rgba => Channels::Rgba,
    };
    let samples = if depth == BitDepth::Sixteen {
        let mut values: Vec<u16> = zeroed(size, channels.count())?;
        reader.next_frame(bytemuck::cast_slice_mut(&mut values)).map_err(damaged)?;
        gfx::fill_rows(
            &mut values,
            1 << 14,
            #[inline(always)]
            |_, run| run.iter_mut().for_each(|value| *value = u16::from_be(*value)),
        );
        Samples::U16(values)
    } else {
        let mut values = zeroed(size, channels.count())?;
        reader.next_frame(&mut values).map_err(damaged)?;
        Samples::U8(values)
    };
    Ok(Image::new(size[0], size[1], channels, samples))
}
