//! Whether a surface tiles, and the slant that rounding gives one that does not.

use nalgebra::{Vector2, Vector3};
use texture::{Grid, Rows, Wrap};

use crate::slopes::slope;

/// Whether the surface meets itself across the picture, and down it.
///
/// `tolerance` is the slope that the file's rounding alone could add to every texel.
pub fn tiling(map: &dyn Rows<Vector3<f32>>, tolerance: f32) -> [Wrap; 2] {
    let [width, height] = map.size();
    let across = |along, line| slope(map.at(along, line));
    let down = |along, line| slope(map.at(line, along)).yx();
    [axis_tiling(&across, width, height, tolerance), axis_tiling(&down, height, width, tolerance)]
}

/// The slope at a place along a line: first its part along the line, then its part across.
type Lines<'a> = &'a dyn Fn(usize, usize) -> Vector2<f32>;

fn axis_tiling(slope_at: Lines, length: usize, lines: usize, tolerance: f32) -> Wrap {
    if length < 3 || lines == 0 {
        return Wrap::Clamp;
    }
    // A fold along the seam, such as the joint between two tiles, changes the slope along a line.
    // But if the two edges are one curve, they rise and fall together from line to line. On rough
    // ground that shows only over a stretch.
    let stretch = (lines / 8).clamp(1, 32);
    let profile = |at: usize| -> Vec<f32> {
        let slopes: Vec<f32> = (0..lines).map(|line| slope_at(at, line).y).collect();
        slopes.chunks(stretch).map(|stretch| stretch.iter().sum()).collect()
    };
    let apart = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f32>();
    let (first, last) = (profile(0), profile(length - 1));
    let near = apart(&first, &profile(2)).max(apart(&last, &profile(length - 3)));
    let far = apart(&first, &profile(length / 3));
    // JPEG rounds the two edges in different blocks.
    let rounding = (tolerance * lines as f32).min(far) / 2.0;
    let edges_meet = apart(&first, &last) <= 1.5 * near + rounding;

    // The edges of a ramp are alike too, but at different heights: every line climbs the same.
    let mean_slope = |line| (0..length).map(|at| f64::from(slope_at(at, line).x)).sum::<f64>();
    let some_lines = (0..lines).step_by(lines.div_ceil(16) | 1);
    let climbs: Vec<f32> =
        some_lines.map(|line| (mean_slope(line) / length as f64) as f32).collect();
    let climb = climbs.iter().sum::<f32>() / climbs.len() as f32;
    let is_ramp =
        climb.abs() > tolerance && climbs.iter().all(|c| (c - climb).abs() < 0.2 * climb.abs());

    if edges_meet && !is_ramp { Wrap::Repeat } else { Wrap::Clamp }
}

/// Levels each free axis whose mean slope is below `tolerance`.
///
/// A program that rounds down instead of to the nearest tilts every normal by half a level. Nobody
/// sees that in the light, but over 1,000 texels it adds up to a climb of four.
pub fn remove_slant(heights: &mut Grid<f32>, wrap: [Wrap; 2], tolerance: f32) {
    let (width, height) = (heights.width(), heights.height());
    let slant = |wrap, length: usize, lines: usize, rise: &dyn Fn(usize) -> f32| {
        let total: f64 = (0..lines).map(|line| f64::from(rise(line))).sum();
        let mean = (total / lines as f64 / (length as f64 - 1.0)) as f32;
        if wrap != Wrap::Repeat && mean.abs() < tolerance { mean } else { 0.0 }
    };
    let right = slant(wrap[0], width, height, &|y| heights.get(width - 1, y) - heights.get(0, y));
    let down = slant(wrap[1], height, width, &|x| heights.get(x, height - 1) - heights.get(x, 0));
    if right != 0.0 || down != 0.0 {
        let from_middle = |at: usize, length: usize| at as i32 as f32 - (length - 1) as f32 / 2.0;
        gfx::fill_rows(heights.texels_mut(), width, |y, row| {
            for (x, texel) in row.iter_mut().enumerate() {
                *texel -= right * from_middle(x, width) + down * from_middle(y, height);
            }
        });
    }
}
