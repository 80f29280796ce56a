//! Square height maps with no header, as terrain tools exchange them.

use std::io::SeekFrom;
use std::path::Path;

use super::source::Source;
use crate::extension::extension;
use crate::images::error::Cause;
use bumplab_maps::memory::zeroed;
use bumplab_maps::{Channels, Image, Samples};

pub fn read(source: &mut dyn Source, path: &Path) -> Result<Image, Cause> {
    let may_be_bytes = extension(path) == "raw";
    let bytes = source.seek(SeekFrom::End(0)).map_err(Cause::Unreadable)?;
    source.rewind().map_err(Cause::Unreadable)?;
    let side_of = |size: u64| {
        let side = (bytes / size).isqrt();
        (side * side * size == bytes).then_some(side as usize)
    };
    // Unity also writes 8-bit terrains. Only its sizes count, or a cut file could pass for one.
    let unity = |side: &usize| may_be_bytes && *side >= 33 && (side - 1).is_power_of_two();
    let (side, samples) = if let Some(side) = side_of(2) {
        let mut values: Vec<u16> = zeroed([side, side], 1)?;
        source.read_exact(bytemuck::cast_slice_mut(&mut values)).map_err(Cause::Unreadable)?;
        if is_big_endian(bytemuck::cast_slice(&values)) {
            values.iter_mut().for_each(|value| *value = u16::from_be(*value));
        } else {
            values.iter_mut().for_each(|value| *value = u16::from_le(*value));
        }
        (side, Samples::U16(values))
    } else if let Some(side) = side_of(1).filter(unity) {
        let mut values = zeroed([side, side], 1)?;
        source.read_exact(&mut values).map_err(Cause::Unreadable)?;
        (side, Samples::U8(values))
    } else {
        return Err(Cause::NotSquare(bytes));
    };
    Ok(Image::new(side, side, Channels::Grey, samples))
}

/// Along a terrain the high byte changes slowly and the low byte wildly, which gives the order
/// away. A byte that never changes says nothing, and then the order is the usual little-endian.
fn is_big_endian(heights: &[[u8; 2]]) -> bool {
    let [first, second] = [0, 1].map(|byte| {
        let steps = heights.iter().zip(&heights[1..]).map(|(a, b)| a[byte].abs_diff(b[byte]));
        steps.map(u64::from).sum::<u64>()
    });
    first > 0 && 2 * first < second
}
