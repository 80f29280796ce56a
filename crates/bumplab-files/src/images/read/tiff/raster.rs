//! Putting the strips or tiles together.

use std::io::SeekFrom;

use bumplab_maps::memory::zeroed;

use super::chunk::{self, Word};
use super::codecs::Codec;
use super::layout::Layout;
use super::tags::Tags;
use crate::images::error::Cause;

/// The stored numbers of the picked bands, row by row and with each pixel's together. A *sparse* file
/// leaves chunks out, and their samples are `absent`.
pub fn gather<W: Word>(tags: &mut Tags, layout: &Layout, absent: W) -> Result<Vec<W>, Cause> {
    check_lengths(layout, tags.length)?;
    let ([width, height], [chunk_width, chunk_height]) = (layout.size, layout.chunk_size);
    let ([across, down], count, bands) =
        (layout.grid(), layout.picked.len(), layout.bands_in_chunk());
    let mut values: Vec<W> = zeroed(layout.size, count)?;
    let takes_whole_pixels = layout.picked.iter().copied().eq(0..bands);
    // Most files are strips of the very samples that we want, and those need no copy.
    let is_direct = takes_whole_pixels && chunk_width == width;
    let mut buffer =
        zeroed([chunk_width, if is_direct { 0 } else { chunk_height.min(height) }], bands)?;

    let source = tags.source();
    for (index, &[place, length]) in layout.chunks.iter().enumerate() {
        let plane = index / (across * down);
        let (left, top) = (index % across * chunk_width, index / across % down * chunk_height);
        let (columns, rows) = (chunk_width.min(width - left), chunk_height.min(height - top));
        // Each band of this chunk that we want, and the channel that it becomes.
        let in_chunk = |band: &usize| band.checked_sub(plane).filter(|&own| own < bands);
        let wanted: Vec<_> = layout
            .picked
            .iter()
            .zip(0..)
            .filter_map(|(band, to)| Some((in_chunk(band)?, to)))
            .collect();
        if wanted.is_empty() {
            continue;
        }
        let target = &mut values[top * width * count..][..rows * width * count];
        let samples =
            if is_direct { &mut *target } else { &mut buffer[..rows * chunk_width * bands] };
        if is_absent(layout, [place, length]) {
            samples.fill(absent);
        } else {
            // Seeking empties the buffer, and the next chunk usually starts in it.
            if source.stream_position().map_err(Cause::Unreadable)? != place {
                source.seek(SeekFrom::Start(place)).map_err(Cause::Unreadable)?;
            }
            chunk::decode(layout, source, length, plane, samples)?;
        }
        if is_direct {
            continue;
        }
        let stored_rows = buffer.chunks_exact(chunk_width * bands);
        for (row, stored) in target.chunks_exact_mut(width * count).zip(stored_rows) {
            let row = &mut row[left * count..][..columns * count];
            if takes_whole_pixels {
                row.copy_from_slice(&stored[..row.len()]);
                continue;
            }
            for &(band, channel) in &wanted {
                let pixels = row.chunks_exact_mut(count).zip(stored.chunks_exact(bands));
                pixels.for_each(|(pixel, stored): (&mut [W], _)| pixel[channel] = stored[band]);
            }
        }
    }
    Ok(values)
}

fn is_absent(layout: &Layout, [place, length]: [u64; 2]) -> bool {
    place == 0 || length == 0 && layout.codec != Codec::None
}

/// Refuses a file that cannot hold the pixels that it claims, before any memory is taken for them.
fn check_lengths(layout: &Layout, file_length: u64) -> Result<(), Cause> {
    // The most pixels that a stored byte can stand for: a flat row of a fax takes one bit.
    let most = if layout.codec == Codec::None { 16 } else { 1 << 19 };
    let [chunk_width, chunk_height] = layout.chunk_size;
    let last_rows = (layout.size[1] - 1) % chunk_height + 1;
    let least = (chunk_width as u64).saturating_mul(last_rows as u64) / most;
    let mut stored = layout.chunks.iter().filter(|&&chunk| !is_absent(layout, chunk));
    if stored.any(|&[place, _]| place.saturating_add(least) >= file_length) {
        return Err(Cause::damaged("TIFF", "a strip or tile lies past its end"));
    }
    // Tiles overhang the picture, but not by this much.
    if chunk_width > layout.size[0].max(1 << 15) * 2 {
        return Err(Cause::damaged("TIFF", "its tiles are far wider than it is"));
    }
    Ok(())
}
