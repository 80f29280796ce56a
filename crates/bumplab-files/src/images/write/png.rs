//! PNG. Each band is filtered and compressed on its own, so that all threads share the work.

use std::io::{self, Write};

use bumplab_maps::{Channels, Layout, Precision};
use png::chunk::{ChunkType, IDAT};
use png::{BitDepth, ColorType, Encoder, EncodingError, Writer};
use rayon::prelude::*;

use super::bands::Bands;
use super::zlib::{Piece, Zlib};
use crate::images::metadata::png::Chunks;

pub fn encode(file: &mut dyn Write, bands: Bands, kept: Option<&Chunks>) -> io::Result<()> {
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
    let mut writer = encoder.write_header().map_err(cause)?;
    let carry = |writer: &mut Writer<_>, follows_pixels: bool| {
        let chunks = kept.into_iter().flat_map(|kept| kept.true_of(layout));
        chunks
            .filter(|chunk| chunk.follows_pixels == follows_pixels)
            .try_for_each(|chunk| writer.write_chunk(ChunkType(chunk.name), &chunk.data))
            .map_err(cause)
    };
    carry(&mut writer, false)?;
    write_pixels(bands, |bytes| writer.write_chunk(IDAT, bytes).map_err(cause))?;
    carry(&mut writer, true)?;
    writer.finish().map_err(cause)
}

/// The `png` crate's own conversion would turn a full disk into text.
fn cause(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(cause) => cause,
        other => other.into(),
    }
}

/// Hands `write` the compressed rows, a band at a time.
fn write_pixels(bands: Bands, mut write: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let (layout, rows, row_bytes) = (bands.layout, bands.rows, bands.row_bytes());
    let (mut zlib, mut waiting) = (Zlib::default(), Vec::new());
    let mut flush = |pieces: Vec<Piece>| pieces.into_iter().try_for_each(|p| write(&zlib.join(p)));
    let mut last_row = vec![0; row_bytes];
    bands.each_batch(|top, batch| {
        let compress = |start: usize| {
            let above = start.checked_sub(1).map_or(&last_row[..], |y| &batch[y * row_bytes..]);
            let band = &batch[start * row_bytes..batch.len().min((start + rows) * row_bytes)];
            let is_last = top + start + rows >= layout.height;
            Piece::new(&filtered(&above[..row_bytes], band, layout), is_last)
        };
        let (starts, earlier) = (0..batch.len() / row_bytes, std::mem::take(&mut waiting));
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| waiting = starts.into_par_iter().step_by(rows).map(compress).collect());
            flush(earlier)
        })?;
        last_row.copy_from_slice(&batch[batch.len() - row_bytes..]);
        Ok(())
    })?;
    flush(waiting)
}

/// A band's rows as PNG stores them: each byte less the Paeth filter's guess at it. On maps, trying
/// every filter for every row picks this one anyway.
fn filtered<'a>(mut above: &'a [u8], band: &'a [u8], layout: Layout) -> Vec<u8> {
    const PAETH: u8 = 4;
    let (row_bytes, pixel) = (above.len(), above.len() / layout.width);
    let mut lines = vec![PAETH; band.len() / row_bytes * (row_bytes + 1)];
    for (line, row) in lines.chunks_exact_mut(row_bytes + 1).zip(band.chunks_exact(row_bytes)) {
        gfx::vectorised(
            #[inline(always)]
            || {
                let (first, rest) = line[1..].split_at_mut(pixel);
                (0..pixel).for_each(|i| first[i] = row[i].wrapping_sub(above[i]));
                let neighbours = row.iter().zip(&above[pixel..]).zip(above);
                for ((slot, byte), ((&left, &up), &corner)) in
                    rest.iter_mut().zip(&row[pixel..]).zip(neighbours)
                {
                    *slot = byte.wrapping_sub(paeth(left, up, corner));
                }
                if layout.precision == Precision::Sixteen {
                    for sample in line[1..].as_chunks_mut().0 {
                        *sample = u16::from_ne_bytes(*sample).to_be_bytes();
                    }
                }
            },
        );
        above = row;
    }
    lines
}

/// Whichever neighbour is nearest to `left + up − corner`, with ties in the order given.
#[inline(always)]
fn paeth(left: u8, up: u8, corner: u8) -> u8 {
    let (from_left, from_up) = (up.abs_diff(corner), left.abs_diff(corner));
    // Where the corner does not lie between the others, it is the furthest of the three.
    let is_between = (left < corner) == (corner < up);
    let from_corner = if is_between { from_left.abs_diff(from_up) } else { u8::MAX };
    let (nearer, distance) = if from_left <= from_up { (left, from_left) } else { (up, from_up) };
    if distance <= from_corner { nearer } else { corner }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_filter_guesses_as_the_specification_does_for_all_neighbours() {
        for neighbours in (0..1_u32 << 24).map(u32::to_le_bytes) {
            let [left, up, corner, _] = neighbours;
            let estimate = i32::from(left) + i32::from(up) - i32::from(corner);
            let distance = |&byte: &u8| (estimate - i32::from(byte)).abs();
            let nearest = [left, up, corner].into_iter().min_by_key(distance);
            assert_eq!(Some(super::paeth(left, up, corner)), nearest, "{neighbours:?}");
        }
    }
}
