//! The loop that fills every picture, so that a formula only has to describe one pixel.

use rayon::prelude::*;

/// Calls `fill(y, row)` for each row of `pixels`, on all threads and with vector instructions.
///
/// Mark the closure `#[inline(always)]` and the formulas that it calls `#[inline]`: only code that
/// is inlined into this loop is compiled for the wider vectors.
pub fn fill_rows<T: Send>(pixels: &mut [T], width: usize, fill: impl Fn(usize, &mut [T]) + Sync) {
    share_rows(pixels, width.max(1), &|y, row| {
        vectorised(
            #[inline(always)]
            || fill(y, row),
        );
    });
}

/// Takes any `fill` through one pointer, so that it is compiled once and not for every picture.
fn share_rows<T: Send>(pixels: &mut [T], width: usize, fill: &(dyn Fn(usize, &mut [T]) + Sync)) {
    // Fewer pixels than this are done sooner than another thread wakes.
    const PIXELS_PER_TASK: usize = 8192;
    let rows = PIXELS_PER_TASK.div_ceil(width);
    fill_bands(
        pixels,
        width,
        rows,
        || (),
        |(), top, band| {
            (top..).zip(band.chunks_mut(width)).for_each(|(y, row)| fill(y, row));
        },
    );
}

/// Cuts `pixels` into bands of `rows` rows, and calls `fill(scratch, top row, band)` for each, on
/// all threads. A thread makes its own `scratch()`, as room to work in from one band to the next.
pub fn fill_bands<T: Send, S>(
    pixels: &mut [T],
    width: usize,
    rows: usize,
    scratch: impl Fn() -> S + Sync + Send,
    fill: impl Fn(&mut S, usize, &mut [T]) + Sync + Send,
) {
    let bands = pixels.par_chunks_mut((width * rows).max(1)).enumerate();
    bands.for_each_init(scratch, |scratch, (number, band)| fill(scratch, number * rows, band));
}

/// Runs `work` with the vector instructions that this processor has. The result is the same
/// with and without them, because Rust never fuses or reorders floating-point operations.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    work()
}
