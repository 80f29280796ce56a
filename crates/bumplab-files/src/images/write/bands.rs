//! Computing the next rows of an image while the last ones are being compressed.

use std::io;

use super::format::Format;
use crate::images::error::Cause;
use bumplab_maps::memory::zeroed;
use bumplab_maps::{Layout, Stream};

/// Every band but the last has a multiple of this many rows, which is one block of an EXR file.
pub const BLOCK_ROWS: usize = 16;

/// The rows of an image, still to be computed.
pub struct Bands<'a> {
    pub layout: Layout,
    /// The rows in a band. It does not depend on the number of threads, so no file does.
    pub rows: usize,
    stream: &'a Stream<'a>,
    /// How many bands are computed at once.
    ahead: usize,
    /// One is filled while the other is compressed. Words keep any type of sample aligned.
    buffers: [Vec<u32>; 2],
}

impl<'a> Bands<'a> {
    pub fn new(stream: &'a Stream<'a>, format: Format) -> Result<Self, Cause> {
        let (layout, rows) = (stream.layout, stream.band_rows);
        assert_eq!(format.nearest(layout.precision), layout.precision);
        format.check_size(layout)?;
        let (rows, ahead) = match format {
            // The blocks of one band are compressed side by side, and that is most of the work.
            Format::Exr => (rows.max(8 * BLOCK_ROWS), 1),
            Format::Png => (rows, rayon::current_num_threads().min(16)),
            // Compression runs on one thread, and a few others are enough to keep it fed.
            _ => (rows, rayon::current_num_threads().min(6)),
        };
        let rows = rows.clamp(1, layout.height.max(1)).next_multiple_of(BLOCK_ROWS);
        let ahead = ahead.min(layout.height.div_ceil(rows));
        let words = (layout.channels.count() * layout.precision.bytes()).div_ceil(4);
        let buffer = |rows: usize| zeroed([layout.width, rows.min(layout.height)], words);
        let second = if layout.height > rows * ahead { rows * ahead } else { 0 };
        Ok(Self { layout, rows, stream, ahead, buffers: [buffer(rows * ahead)?, buffer(second)?] })
    }

    /// The bytes in one row.
    pub fn row_bytes(&self) -> usize {
        self.layout.row_samples() * self.layout.precision.bytes()
    }

    /// Calls `take(top, bytes)` for each band from the top down, on this thread.
    pub fn each(self, mut take: impl FnMut(usize, &mut [u8]) -> io::Result<()>) -> io::Result<()> {
        let (rows, band_bytes) = (self.rows, self.rows * self.row_bytes());
        self.each_batch(|top, batch| {
            let mut bands = (top..).step_by(rows).zip(batch.chunks_mut(band_bytes));
            bands.try_for_each(|(top, band)| take(top, band))
        })
    }

    /// The same for all the bands that were computed at once.
    pub fn each_batch(
        mut self,
        mut take: impl FnMut(usize, &mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (height, rows, stream) = (self.layout.height, self.rows, self.stream);
        let (row_bytes, step) = (self.row_bytes(), rows * self.ahead);
        let mut ready = 0..0;
        loop {
            let next = ready.end..height.min(ready.end + step);
            let [filling, filled] = self.buffers.each_mut().map(|b| bytemuck::cast_slice_mut(b));
            rayon::in_place_scope(|scope| {
                let bands = filling[..next.len() * row_bytes].chunks_mut(rows * row_bytes);
                for (top, band) in next.clone().step_by(rows).zip(bands) {
                    scope.spawn(move |_| stream.fill(top, band));
                }
                match ready.len() {
                    0 => Ok(()),
                    count => take(ready.start, &mut filled[..count * row_bytes]),
                }
            })?;
            if next.is_empty() {
                return Ok(());
            }
            self.buffers.swap(0, 1);
            ready = next;
        }
    }
}
