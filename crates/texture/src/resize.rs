//! A texture at another size: the mean over each new texel's area when it shrinks, and linear
//! interpolation when it grows.

use crate::{Grid, Texel, Wrap};

/// Texel (x, y) of `source` at a new width and height.
pub fn resized_texel<T: Texel>(
    source: &Grid<T>,
    [width, height]: [usize; 2],
    wrap: [Wrap; 2],
    x: usize,
    y: usize,
) -> T {
    let mut mean = T::Value::default();
    for (column, column_weight) in taps(x, source.width(), width, wrap[0]) {
        let mut column_mean = T::Value::default();
        for (row, row_weight) in taps(y, source.height(), height, wrap[1]) {
            column_mean = column_mean + source.get(column, row).term() * row_weight;
        }
        mean = mean + column_mean * column_weight;
    }
    T::pack(T::finish(mean))
}

/// A tap is an old texel and its weight. These are the taps of texel `new`, along an axis that
/// goes from `from` texels to `to`.
pub(crate) fn taps(
    new: usize,
    from: usize,
    to: usize,
    wrap: Wrap,
) -> impl Iterator<Item = (usize, f32)> {
    let scale = from as f64 / to as f64;
    // A box one old texel wide, slid over the old texels, is linear interpolation.
    let width = scale.max(1.0);
    let low = (new as f64 + 0.5) * scale - width / 2.0;
    let high = low + width;
    (low.floor() as isize..high.ceil() as isize).map(move |old| {
        let overlap = high.min(old as f64 + 1.0) - low.max(old as f64);
        (wrap.index(old, from), (overlap / width) as f32)
    })
}
