//! Telling a wall with pale mortar, in which dark is not deep.

use std::f32::consts::PI;

use height::{blur, blur_margin, contrast, shrunk};
use texture::{Grid, Rows, Wrap};

/// The side of the largest copy of a square photo that is searched. Two more halve it.
const SIDE: f32 = 256.0;
/// The blur that gives a texel's surround. Joints are lines that are thinner than this.
const SIGMA: f32 = 2.5;
/// How far a line reaches to each side of its middle, in texels.
const REACH: usize = 10;
const DIRECTIONS: usize = 16;

/// Whether a photo has many long, thin, unbroken lines that are paler than what lies beside them,
/// and few that are darker. Mortar runs on without a break, and neither bricks nor pebbles do.
pub fn has_pale_joints(brightness: &dyn Rows<f32>) -> bool {
    /// At one size at least, pale lines must outweigh dark ones so many times...
    const TIMES: f64 = 3.0;
    /// ...and hold this share of all the contrast.
    const SHARE: f64 = 0.09;
    let size = brightness.size();
    let shrink = (SIDE / (size[0] as f32 * size[1] as f32).sqrt()).min(1.0);
    let mut copy = shrunk(brightness, size.map(|side| (side as f32 * shrink).ceil() as usize));
    let (mut is_clear, mut balance) = (false, 0.0);
    for _ in 0..3 {
        if copy.width().min(copy.height()) <= 2 * REACH {
            break;
        }
        let contrasts = contrasts(&copy);
        let (all, [pale, dark]) = (mean_square(contrasts.texels()), lines(&contrasts));
        is_clear |= pale > (TIMES * dark).max(SHARE * all);
        balance += pale - dark;
        copy = shrunk(&copy, copy.size().map(|side| side.div_ceil(2)));
    }
    is_clear && balance > 0.0
}

/// Each texel against its surround, with [`REACH`] more on every side. Near a hole it is 0.
fn contrasts(photo: &Grid<f32>) -> Grid<f32> {
    let ([width, height], margin) = (photo.size(), REACH + blur_margin(SIGMA));
    let [columns, rows] = [width, height].map(|side| {
        let places = -(margin as isize)..(side + margin) as isize;
        places.map(|place| Wrap::Mirror.index(place, side)).collect::<Vec<_>>()
    });
    let padded = Grid::from_fn(columns.len(), rows.len(), |x, y| photo.get(columns[x], rows[y]));
    let (surround, inset) = (blur(padded.clone(), SIGMA), margin - REACH);
    Grid::from_fn(surround.width(), surround.height(), |x, y| {
        let contrast = contrast(padded.get(x + inset, y + inset), surround.get(x, y));
        if contrast.is_nan() { 0.0 } else { contrast }
    })
}

/// The mean square of the contrast that lies in pale lines, and of that in dark lines. A line's
/// contrast is its mean less its standard deviation, so that a break or a lone spot makes it 0.
/// Lines are tried in all directions, through the texels of every third row.
fn lines(contrasts: &Grid<f32>) -> [f64; 2] {
    const LENGTH: usize = 2 * REACH + 1;
    let [width, height] = contrasts.size().map(|side| side - 2 * REACH);
    let (mut totals, rows) = ([0.0; 2], (0..height).step_by(3));
    let [mut sums, mut squares] = [(); 2].map(|()| vec![0.0_f32; width]);
    for direction in 0..DIRECTIONS {
        let (sin, cos) = libm::sincosf(PI * direction as f32 / DIRECTIONS as f32);
        let line: [_; LENGTH] = std::array::from_fn(|step| {
            [cos, sin].map(|c| (REACH as f32 + (step as f32 - REACH as f32) * c).round() as usize)
        });
        for y in rows.clone() {
            sums.fill(0.0);
            squares.fill(0.0);
            for [right, down] in line {
                let slots = sums.iter_mut().zip(&mut squares);
                for ((sum, square), contrast) in slots.zip(&contrasts.row(y + down)[right..]) {
                    *sum += contrast;
                    *square += contrast * contrast;
                }
            }
            for (sum, square) in sums.iter().zip(&squares) {
                let mean = sum / LENGTH as f32;
                let variance = square / LENGTH as f32 - mean * mean;
                if mean * mean > variance {
                    let contrast = mean.abs() - variance.max(0.0).sqrt();
                    totals[usize::from(mean < 0.0)] += f64::from(contrast * contrast);
                }
            }
        }
    }
    totals.map(|total| total / (width * rows.len()) as f64)
}

fn mean_square(values: &[f32]) -> f64 {
    values.iter().map(|value| f64::from(value * value)).sum::<f64>() / values.len() as f64
}
