//! Places at which to sample a large map.

/// Up to `count` places spread evenly over `0..size`. Each is moved by its own small amount, so
/// that they cannot all fall on the same part of a regular pattern.
pub fn spread(size: usize, count: usize) -> impl Iterator<Item = usize> {
    let count = count.min(size);
    (0..count).map(move |i| {
        let (start, end) = (i * size / count, (i + 1) * size / count);
        start + (i.wrapping_mul(40_503) & 0xffff) * (end - start) / 0x1_0000
    })
}
