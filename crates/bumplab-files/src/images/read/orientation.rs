//! Turning a camera's picture the way up that it is shown.

use crate::images::error::Cause;
use bumplab_maps::memory::zeroed;
use bumplab_maps::with_samples;
use bumplab_maps::{Image, Sample};

/// Applies the value of an EXIF or TIFF orientation tag. 1, and any value that is not defined,
/// changes nothing.
pub fn apply(mut image: Image, tag: u8) -> Result<Image, Cause> {
    if !(2..=8).contains(&tag) {
        return Ok(image);
    }
    let (stored, count) = ([image.width, image.height], image.channels.count());
    if tag >= 5 {
        (image.width, image.height) = (image.height, image.width);
    }
    let width = image.width;
    with_samples!(&mut image.samples, values => *values = turn(values, stored, width, count, tag)?);
    Ok(image)
}

fn turn<S: Sample>(
    values: &[S],
    stored: [usize; 2],
    width: usize,
    count: usize,
    tag: u8,
) -> Result<Vec<S>, Cause> {
    let mut turned = zeroed(stored, count)?;
    gfx::fill_rows(&mut turned, width * count, |y, row| {
        for (x, pixel) in row.chunks_exact_mut(count).enumerate() {
            let (x, y) = if tag >= 5 { (y, x) } else { (x, y) };
            let x = if matches!(tag, 2 | 3 | 7 | 8) { stored[0] - 1 - x } else { x };
            let y = if matches!(tag, 3 | 4 | 6 | 7) { stored[1] - 1 - y } else { y };
            pixel.copy_from_slice(&values[(y * stored[0] + x) * count..][..count]);
        }
    });
    Ok(turned)
}
