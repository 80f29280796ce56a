#![doc = include_str!("../README.md")]

mod anisotropic;
pub mod fast;
mod filter;
mod green;
mod grid;
mod resize;
mod rows;
mod srgb;
mod texel;
mod wrap;

pub use anisotropic::{MOST_TAPS, Taps, anisotropic, tap_offset, taps};
pub use fast::{Colour, Mips, Normal, SrgbTable, resize, resize_with};
pub use filter::{Filter, Footprint, Sampler, bilinear, lerp, mip_level, texel_position};
pub use green::Green;
pub use grid::Grid;
pub use resize::resized_texel;
pub use rows::Rows;
pub use srgb::{linear_to_srgb, srgb_to_linear};
pub use texel::{Linear, MeanNormal, Texel, renormalise};
pub use wrap::Wrap;

use nalgebra::Point2;

use crate::filter::{nearest_centre, split_level};
use crate::texel::mean_of_four;

/// What one pixel sees of a texture: its value around `uv`, averaged over the pixel's footprint.
/// `levels` is the texture's [`mip_chain`].
pub fn sample_footprint<T: Texel>(
    levels: &[Grid<T>],
    sampler: Sampler,
    uv: Point2<f32>,
    footprint: Footprint,
) -> T::Value {
    let size = levels[0].size().map(|side| side as f32);
    sample(levels, sampler, uv, footprint.level(size))
}

/// The value at `uv`, whose v points up, in one mip level. Level 0 is the full-size texture, and
/// level 1.25 is three parts of level 1 mixed with one part of level 2.
pub fn sample<T: Texel>(
    levels: &[Grid<T>],
    sampler: Sampler,
    uv: Point2<f32>,
    level: f32,
) -> T::Value {
    let Sampler { wrap, filter } = sampler;
    let (mut u, mut v) = (wrap[0].fold(uv.x), wrap[1].fold(uv.y));
    if filter == Filter::Nearest && level <= 0.0 {
        u = nearest_centre(u, levels[0].width() as f32);
        v = nearest_centre(v, levels[0].height() as f32);
    }
    let last = if filter == Filter::Bilinear { 0 } else { levels.len() - 1 };
    let (fine, share) = split_level(level, last as f32);
    let mut mean = mean_around(&levels[fine as usize], wrap, u, v);
    if share > 0.0 {
        mean = lerp(mean, mean_around(&levels[fine as usize + 1], wrap, u, v), share);
    }
    T::finish(mean)
}

/// The bilinear mix of the four texels around (u, v) in one level.
fn mean_around<T: Texel>(level: &Grid<T>, wrap: [Wrap; 2], u: f32, v: f32) -> T::Value {
    let [width, height] = level.size();
    let x = texel_position(u, width as f32);
    // Rows are counted from the top, and v from the bottom.
    let y = texel_position(1.0 - v, height as f32);
    let texel = |right: isize, down: isize| {
        let column = wrap[0].index(x.floor() as isize + right, width);
        let row = wrap[1].index(y.floor() as isize + down, height);
        level.get(column, row).term()
    };
    let square = [[texel(0, 0), texel(1, 0)], [texel(0, 1), texel(1, 1)]];
    bilinear(square, x - x.floor(), y - y.floor())
}

/// A texture and its mip levels: ever smaller copies, down to one texel.
pub fn mip_chain<T: Texel>(base: Grid<T>, wrap: [Wrap; 2]) -> Vec<Grid<T>> {
    let mut levels = vec![base];
    while let Some(last) = levels.last().filter(|level| level.texels().len() > 1) {
        levels.push(halved(last, wrap));
    }
    levels
}

/// The next mip level: half as wide and half as high, rounded down.
fn halved<T: Texel>(finer: &Grid<T>, wrap: [Wrap; 2]) -> Grid<T> {
    let [width, height] = finer.size().map(|side| (side / 2).max(1));
    Grid::from_fn(width, height, |x, y| {
        if finer.size() == [2 * width, 2 * height] {
            let texel = |right, down| finer.get(2 * x + right, 2 * y + down);
            mean_of_four([texel(0, 0), texel(1, 0), texel(0, 1), texel(1, 1)])
        } else {
            // Along an odd side, a new texel does not cover a whole number of old ones.
            resized_texel(finer, [width, height], wrap, x, y)
        }
    })
}
