//! A sprite: what counts as one, the body that it gets, and the depth of its paint.

use height::{HeightField, spread};
use inflate::is_inside;
use rustc_hash::FxHashSet;
use texture::{Grid, Rows};

use crate::image::{Image, Precision};
use crate::names::Name;
use crate::role::Role;

/// The mean tilt that a sprite's paint is given, in degrees.
const PAINT_TILT: f32 = 12.0;

/// What a sprite's outline became.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    /// It is round all over.
    Inflated,
    /// It has a flat top, and a rim that is so many texels wide.
    Bevelled(f32),
}

impl Body {
    /// The body of one frame, and its heights in texels. `bevel` is the rim's width, if that is
    /// given. `None` if the frame has no outline.
    pub(super) fn of(alpha: &Grid<f32>, bevel: Option<f32>) -> Option<(Self, Grid<f32>)> {
        let has = |inside: bool| alpha.texels().iter().any(|&alpha| is_inside(alpha) == inside);
        if !has(true) || !has(false) {
            return None;
        }
        let side = alpha.width().min(alpha.height());
        match bevel.or_else(|| is_tile(alpha).then(|| side.div_ceil(16) as f32)) {
            None => Some((Self::Inflated, inflate::body(alpha))),
            Some(width) => Some((Self::Bevelled(width), inflate::bevel(alpha, width))),
        }
    }
}

/// Whether a shape runs along so much of its border that it must go on in other tiles, as a piece
/// of ground with a ragged top does. Inflated, all of it would lean towards that one edge.
fn is_tile(alpha: &Grid<f32>) -> bool {
    let [width, height] = alpha.size();
    let rows = [0, height - 1].into_iter().flat_map(|y| alpha.row(y).iter().copied());
    let columns = (0..height).flat_map(|y| [alpha.get(0, y), alpha.get(width - 1, y)]);
    let covered = rows.chain(columns).filter(|&alpha| is_inside(alpha)).count();
    covered as f32 > 0.45 * (2 * (width + height)) as f32
}

/// The depth in texels at which paint tilts by [`PAINT_TILT`] on average, given its heights at a
/// depth of 1. It is less where a few edges would have to grow steeper than `steepest` to reach
/// that mean. `None` if there are no slopes to measure.
pub(super) fn paint_depth(paint: &HeightField, steepest: f32) -> Option<f32> {
    const DEEPEST: f32 = 100.0;
    let slopes = sample_slopes(paint);
    let sharpest = slopes.iter().copied().fold(0.0, f32::max);
    let limit = DEEPEST.min(steepest / sharpest);
    // Tilt is nearly in proportion to depth, so a few corrections in proportion find it.
    let corrected = |depth: f32, _| {
        let tilts = slopes.iter().map(|slope| f64::from(libm::atanf(slope * depth)));
        let tilt = (tilts.sum::<f64>() / slopes.len() as f64) as f32;
        limit.min(depth * PAINT_TILT.to_radians() / tilt)
    };
    (sharpest > 0.0).then(|| (0..4).fold(1.0, corrected))
}

/// How steep some thousands of texels are, from all over a height field.
fn sample_slopes(field: &HeightField) -> Vec<f32> {
    let [width, height] = field.heights.size();
    let (mut heights, mut slopes) = (vec![0.0; width], vec![0.0; width]);
    let mut sample = Vec::new();
    for y in spread(height, 64) {
        field.heights.read(0, y, &mut heights);
        field.fill(y..y + 1, &mut slopes, width, |slope| slope.norm());
        let columns = spread(width, 128).map(|x| (x + y) % width);
        sample.extend(columns.filter(|&x| !heights[x].is_nan()).map(|x| slopes[x]));
    }
    sample
}

impl Image {
    /// Whether its frames are tiny, or are small and drawn from a palette.
    pub(super) fn is_pixel_art(&self, [width, height]: [usize; 2]) -> bool {
        let has_palette = || {
            let mut colours = FxHashSet::default();
            let mut places = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
            places.all(|(x, y)| {
                colours.extend(
                    Some(self.at(x, y))
                        .filter(|rgba| rgba[3] > 0.0)
                        .map(|rgba| rgba.map(f32::to_bits)),
                );
                colours.len() <= 256
            })
        };
        width * height <= 32 * 32 || width * height <= 64 * 64 && has_palette()
    }

    /// Whether a grey image is a cut-out drawing, such as an icon or lettering, and no height map.
    /// A drawing has a few flat tones, and heights have many. To ask for a `bevel` says that it
    /// is a drawing, and the `name` of a height map that it is none.
    pub fn is_grey_sprite(&self, name: &Name, bevel: Option<f32>) -> bool {
        if name.role == Some(Role::Height) || !self.is_sprite() {
            return false;
        }
        if bevel.is_some_and(|width| width > 0.0) {
            return true;
        }
        let (mut counts, mut row) = ([0_usize; 256], vec![[0.0; 4]; self.width]);
        for y in 0..self.height {
            self.read(0, y, &mut row);
            for &[red, green, blue, _] in row.iter().filter(|rgba| is_inside(rgba[3])) {
                counts[usize::from(gfx::to_byte(red.max(green).max(blue) * 255.0))] += 1;
            }
        }
        counts.sort_unstable();
        // Gentle heights in more than 8 bits may well lie within a few levels of a byte.
        let tones = if self.precision() == Precision::Eight { 5 } else { 1 };
        10 * counts[256 - tones..].iter().sum::<usize>() >= 9 * counts.iter().sum::<usize>()
    }
}
