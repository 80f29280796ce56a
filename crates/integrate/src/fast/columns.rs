//! What is left of Poisson's equation once the rows are waves. Down the column of each wave,
//!
//! ```text
//! h[y - 1] - (2 + curvature) h[y] + h[y + 1] = divergence[y]
//! ```
//!
//! The answer to one lone divergence dies away on both sides by a fixed ratio a row. So one sweep
//! down and one sweep up, each carrying a fading sum, give the answer to them all.

use gfx::vectorised;
use rayon::prelude::*;
use texture::Wrap;

/// The columns that a thread takes at once.
const STRIP: usize = 256;

/// Turns the divergence of each wave into its height. Wave 0 is the constant one.
pub fn solve(texels: &mut [f32], curvatures: &[f64], wrap: Wrap) {
    let width = curvatures.len();
    let constant = sum_twice(texels.iter().step_by(width).map(|&d| f64::from(d)).collect(), wrap);
    // The root of r + 1 / r = 2 + curvature that is below 1.
    let mut ratios: Vec<f64> =
        curvatures.iter().map(|c| 1.0 + c / 2.0 - (c + c * c / 4.0).sqrt()).collect();
    ratios[0] = 0.0;

    let mut strips: Vec<Vec<&mut [f32]>> = ratios.chunks(STRIP).map(|_| Vec::new()).collect();
    for row in texels.chunks_mut(width) {
        strips.iter_mut().zip(row.chunks_mut(STRIP)).for_each(|(strip, part)| strip.push(part));
    }
    strips.par_iter_mut().enumerate().for_each(|(index, rows)| {
        let ratios = &ratios[index * STRIP..][..rows[0].len()];
        let mut sums = lead_in(rows, ratios, wrap);
        sweep(rows, ratios, &mut sums, |sum, _| sum);
        rows.reverse();
        match wrap {
            Wrap::Repeat => sums = lead_in(rows, ratios, wrap),
            // The row in the mirror is as high as the last one.
            _ => sums.iter_mut().zip(ratios).for_each(|(sum, ratio)| *sum /= 1.0 - ratio),
        }
        sweep(rows, ratios, &mut sums, |sum, ratio| -ratio * sum);
    });
    texels.iter_mut().step_by(width).zip(constant).for_each(|(texel, h)| *texel = h as f32);
}

/// Carries `sums` through the rows, and leaves `keep(sum, ratio)` in each texel.
fn sweep(
    rows: &mut [&mut [f32]],
    ratios: &[f64],
    sums: &mut [f64],
    keep: impl Fn(f64, f64) -> f64,
) {
    vectorised(
        #[inline(always)]
        || {
            for row in rows {
                for ((texel, sum), &ratio) in row.iter_mut().zip(&mut *sums).zip(ratios) {
                    *sum = f64::from(*texel) + ratio * *sum;
                    *texel = keep(*sum, ratio) as f32;
                }
            }
        },
    );
}

/// The sums with which a sweep arrives at the first row, from the endless copies before it.
fn lead_in(rows: &[&mut [f32]], ratios: &[f64], wrap: Wrap) -> Vec<f64> {
    let period = rows.len() * if wrap == Wrap::Repeat { 1 } else { 2 };
    // Anything from further back has faded to less than e⁻²⁰ of itself.
    let slowest = ratios.iter().copied().fold(0.0, f64::max);
    let reach = period.min((20.0 / (1.0 - slowest)) as usize);
    let mut sums = vec![0.0; ratios.len()];
    for y in -(reach as isize)..0 {
        let row = rows[wrap.index(y, rows.len())].iter();
        for ((&texel, sum), ratio) in row.zip(&mut sums).zip(ratios) {
            *sum = f64::from(texel) + ratio * *sum;
        }
    }
    // The periods before that one add a geometric series.
    let series = |(sum, &ratio): (f64, &f64)| sum / (1.0 - libm::pow(ratio, period as f64));
    sums.into_iter().zip(ratios).map(series).collect()
}

/// The constant wave never fades: its divergences add up to slopes, and those to heights.
fn sum_twice(mut column: Vec<f64>, wrap: Wrap) -> Vec<f64> {
    let centre = |column: &mut [f64]| {
        let mean = column.iter().sum::<f64>() / column.len() as f64;
        column.iter_mut().for_each(|value| *value -= mean);
    };
    let mut slope = 0.0;
    for value in &mut column {
        slope += *value;
        *value = slope;
    }
    if wrap == Wrap::Repeat {
        // A surface that tiles comes down as far as it goes up.
        centre(&mut column);
    }
    let mut height = 0.0;
    for value in &mut column {
        (*value, height) = (height, height + *value);
    }
    centre(&mut column);
    column
}
