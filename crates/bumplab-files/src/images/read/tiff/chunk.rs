//! From the bytes of one strip or tile to a number for each of its samples.

use std::io::{BufRead, Read};

use bumplab_maps::memory::zeroed;

use super::codecs::Codec;
use super::layout::{Layout, Predictor};
use crate::images::error::Cause;
use crate::images::read::source::next_bytes;

/// The bits of one sample, whatever kind of number they spell.
pub trait Word: bytemuck::Pod {
    /// The low bits of `bits`.
    fn truncated(bits: u64) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn swap_bytes(self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            fn truncated(bits: u64) -> Self {
                bits as Self
            }

            fn wrapping_add(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            fn swap_bytes(self) -> Self {
                self.swap_bytes()
            }
        }
    )*};
}

words!(u8, u16, u32, u64);

/// Fills `out` with the first rows of a chunk of `length` bytes. `plane` is its band, in a planar
/// file. Every pixel gets a sample in each of the chunk's bands.
pub fn decode<W: Word>(
    layout: &Layout,
    input: &mut dyn BufRead,
    length: u64,
    plane: usize,
    out: &mut [W],
) -> Result<(), Cause> {
    let (bands, [width, height]) = (layout.bands_in_chunk(), layout.chunk_size);
    let [across, down] = layout.subsampling;
    let rows = out.len() / (width * bands);
    let blocks = [width.div_ceil(across), rows.div_ceil(down)];
    let block_of = |pixel: usize| pixel / width / down * blocks[0] + pixel % width / across;
    if across * down > 1 && layout.is_planar && (1..=2).contains(&plane) {
        // A plane of Cb or Cr has one sample for each block.
        let mut stored = zeroed(blocks, 1)?;
        numbers(layout, input, length, [blocks[0], height], 1, &mut stored)?;
        out.iter_mut().enumerate().for_each(|(pixel, value)| *value = stored[block_of(pixel)]);
    } else if across * down > 1 && !layout.is_planar && !matches!(layout.codec, Codec::Jpeg(_)) {
        // Each block is its Ys row by row, one Cb and one Cr.
        let (ys, mut stored) = (across * down, zeroed(blocks, across * down + 2)?);
        numbers(layout, input, length, [blocks[0], height], ys + 2, &mut stored)?;
        for (pixel, values) in out.chunks_exact_mut(3).enumerate() {
            let block = &stored[block_of(pixel) * (ys + 2)..];
            let y = block[pixel / width % down * across + pixel % width % across];
            values.copy_from_slice(&[y, block[ys], block[ys + 1]]);
        }
    } else {
        numbers(layout, input, length, [width, height], bands, out)?;
    }
    Ok(())
}

/// Fills `out` with the stored numbers of a chunk of this `size`, which has `bands` for each pixel.
fn numbers<W: Word>(
    layout: &Layout,
    input: &mut dyn BufRead,
    length: u64,
    size: [usize; 2],
    bands: usize,
    out: &mut [W],
) -> Result<(), Cause> {
    // Some programs misstate the length of uncompressed chunks, which their size tells anyway.
    let mut limited = input.take(if layout.codec == Codec::None { u64::MAX } else { length });
    let mut decompress = |out: &mut [u8]| {
        if !layout.is_bit_reversed || matches!(layout.codec, Codec::Jpeg(_)) {
            return layout.codec.decompress(&mut limited, out, size, bands);
        }
        let mut bytes = next_bytes(&mut limited, length).map_err(|e| Cause::damaged("TIFF", e))?;
        bytes.iter_mut().for_each(|byte| *byte = byte.reverse_bits());
        layout.codec.decompress(&mut &bytes[..], out, size, bands)
    };
    let row = size[0] * bands;
    if !layout.has_whole_bytes() {
        let row_bytes = (row * layout.bits).div_ceil(8);
        let mut packed = zeroed([1, out.len() / row], row_bytes)?;
        decompress(&mut packed)?;
        let rows = out.chunks_exact_mut(row).zip(packed.chunks_exact(row_bytes));
        rows.for_each(|(out, packed)| unpack(packed, layout.bits, out));
        return Ok(());
    }
    decompress(bytemuck::cast_slice_mut(out))?;
    if layout.is_swapped && layout.predictor != Predictor::Float {
        out.iter_mut().for_each(|word| *word = word.swap_bytes());
    }
    let rows = out.chunks_exact_mut(row);
    match layout.predictor {
        Predictor::None => {}
        Predictor::Horizontal => rows.for_each(|row| accumulate(row, bands)),
        Predictor::Float => rows.for_each(|row| undo_float_predictor(row, bands)),
    }
    Ok(())
}

/// Samples of up to 16 `bits` follow each other with no gaps, the highest bit first.
fn unpack<W: Word>(packed: &[u8], bits: usize, out: &mut [W]) {
    let (mut bytes, mut pending, mut count) = (packed.iter(), 0_u64, 0);
    for word in out {
        while count < bits {
            pending = pending << 8 | u64::from(bytes.next().copied().unwrap_or(0));
            count += 8;
        }
        count -= bits;
        *word = W::truncated(pending >> count & ((1 << bits) - 1));
    }
}

/// Adds to each sample the same band's in the pixel to its left.
fn accumulate<W: Word>(row: &mut [W], bands: usize) {
    /// With `N` known, the sums stay in registers.
    fn pixels<W: Word, const N: usize>(row: &mut [W]) {
        let mut sum = [W::zeroed(); N];
        for pixel in row.as_chunks_mut::<N>().0 {
            sum = std::array::from_fn(|band| sum[band].wrapping_add(pixel[band]));
            *pixel = sum;
        }
    }
    match bands {
        1 => pixels::<W, 1>(row),
        3 => pixels::<W, 3>(row),
        4 => pixels::<W, 4>(row),
        _ => (bands..row.len()).for_each(|i| row[i] = row[i].wrapping_add(row[i - bands])),
    }
}

/// A row holds the highest bytes of all its samples, then the next highest and so on, as differences.
fn undo_float_predictor<W: Word>(row: &mut [W], bands: usize) {
    let mut bytes: Vec<u8> = bytemuck::cast_slice(row).to_vec();
    accumulate(&mut bytes, bands);
    let count = row.len();
    for (i, word) in row.iter_mut().enumerate() {
        let own = (0..size_of::<W>()).map(|rank| u64::from(bytes[rank * count + i]));
        *word = W::truncated(own.fold(0, |bits, byte| bits << 8 | byte));
    }
}
