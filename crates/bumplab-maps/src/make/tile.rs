//! Making a picture repeat with no seam.
//!
//! Two things give a seam away: a step in tone, and a straight line at which the detail changes.
//! So the tones of opposite edges are levelled first. Then each edge is continued past the seam by
//! its own mirror image, and the two are joined along a winding line. Detail is mixed only within a
//! hair of that line, so nothing is seen twice through itself.

use std::f32::consts::TAU;

use height::shrunk;
use texture::{Grid, Rows, Wrap, lerp, resize};

use super::brightness::is_height;
use crate::image::{Image, Sample};
use crate::memory::NoRoom;
use crate::role::Role;
use crate::with_samples;

/// How far the join strays from the seam, how wide it is, and how far a local step in tone is
/// spread: each as a share of the picture's length.
const STRAY: f32 = 0.02;
const FEATHER: f32 = 0.01;
const FADE: f32 = 0.12;
/// At so many places along the seam, the tones are measured.
const KNOTS: usize = 24;

/// What a channel holds.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// A colour, a height or the like, which may be levelled.
    Tone,
    /// The part of a normal along this axis, which a mirror across that axis reverses.
    Lean(usize),
    /// Alpha, or a normal's z.
    Other,
}

impl Image {
    /// The image, changed so that it repeats both ways. Where each pixel comes from depends only on
    /// the image's size, so all the maps of a material still match. Only pixels within 3% of an
    /// edge move. A [`Role::Normal`] must be in the standard encoding, with either green.
    pub fn tiled(mut self, role: Role) -> Result<Self, NoRoom> {
        self.check_room(2 * size_of::<f32>())?;
        let count = self.channels.count();
        let alpha = self.channels.has_alpha().then_some(count - 1);
        // Alpha comes last, so it is still as it was when the colours ask what it hides.
        for index in 0..count {
            let channel = match (role, index) {
                _ if Some(index) == alpha => Meaning::Other,
                (Role::Normal, 0 | 1) => Meaning::Lean(index),
                (Role::Normal, _) => Meaning::Other,
                _ => Meaning::Tone,
            };
            let plane = self.to_grid(|rgba| match rgba {
                [.., opacity] if Some(index) == alpha => opacity,
                [.., opacity] if opacity > 0.0 && is_height(rgba[index]) => rgba[index],
                _ => f32::NAN,
            })?;
            let plane = tiled(plane, channel);
            with_samples!(&mut self.samples, samples => {
                let pairs = samples.iter_mut().skip(index).step_by(count).zip(plane.texels());
                pairs.for_each(|(sample, &value)| *sample = Sample::from_unit(value));
            });
        }
        Ok(self)
    }
}

/// The same for heights, in which NaN is a hole.
pub(super) fn tiled_heights(heights: Grid<f32>) -> Grid<f32> {
    tiled(heights, Meaning::Tone)
}

fn tiled(plane: Grid<f32>, channel: Meaning) -> Grid<f32> {
    [0, 1].into_iter().fold(plane, |plane, axis| joined(&plane, axis, channel))
}

/// Joins the two ends of each row or, along `axis` 1, of each column.
fn joined(plane: &Grid<f32>, axis: usize, channel: Meaning) -> Grid<f32> {
    let (length, lines) = (plane.size()[axis], plane.size()[1 - axis]);
    let at = |along, line| if axis == 0 { plane.get(along, line) } else { plane.get(line, along) };
    let (mean_step, steps) = if channel == Meaning::Tone {
        steps(length, lines, axis, &at)
    } else {
        (0.0, vec![0.0; lines])
    };
    // For each place along a line: how much of the mean step, and of the line's own, it takes up.
    let shares: Vec<_> =
        (0..length).map(|along| shares((along as f32 + 0.5) / length as f32)).collect();
    let levelled = |along: usize, line: usize| {
        at(along, line) + mean_step * shares[along][0] + steps[line] * shares[along][1]
    };
    let joins: Vec<_> =
        (0..lines).map(|line| winding((line as f32 + 0.5) / lines as f32)).collect();
    let feather = (FEATHER * length as f32).max(2.0);
    let reach = (STRAY * length as f32 + feather / 2.0).ceil() as usize;
    Grid::from_fn(plane.width(), plane.height(), |x, y| {
        let (along, line) = if axis == 0 { (x, y) } else { (y, x) };
        let (own, opposite) = (levelled(along, line), length - 1 - along);
        if along.min(opposite) >= reach {
            return own;
        }
        let join = joins[line] * STRAY * length as f32;
        let past_join =
            along.min(opposite) as f32 + 0.5 + if along < opposite { -join } else { join };
        let share = (0.5 - past_join / feather).clamp(0.0, 1.0);
        let other = levelled(opposite, line);
        let other = if channel == Meaning::Lean(axis) { 1.0 - other } else { other };
        match (own.is_nan(), other.is_nan()) {
            (_, true) => own,
            (true, _) if share > 0.0 => other,
            _ => own + (other - own) * share,
        }
    })
}

/// How far the tone at the end of a line lies above that at its start: the mean over all lines,
/// and what each line and its neighbours have beyond that.
fn steps(
    length: usize,
    lines: usize,
    axis: usize,
    at: &(dyn Fn(usize, usize) -> f32 + Sync),
) -> (f32, Vec<f32>) {
    let strip = (STRAY * length as f32).ceil() as usize;
    let steps = Grid::from_fn(strip, lines, |i, line| at(length - 1 - i, line) - at(i, line));
    let or_none = |step: f32| if step.is_nan() { 0.0 } else { step };
    let mean = or_none(shrunk(&steps, [1, 1]).get(0, 0));
    let knots = shrunk(&steps, [1, KNOTS.min(lines)]).map(|step| or_none(step - mean));
    // The rows are joined first, and joining the columns must not part them again.
    let wrap = if axis == 0 { Wrap::Clamp } else { Wrap::Repeat };
    (mean, resize(&knots, [1, lines], [wrap; 2]).into_texels())
}

/// The mean step is spread evenly over the whole picture, and a line's own fades out near each end.
/// `place` runs from 0 to 1.
fn shares(place: f32) -> [f32; 2] {
    let fade = |distance: f32| lerp(0.5, 0.0, (distance / FADE).min(1.0));
    [(0.5 - place) / (1.0 - STRAY), fade(place) - fade(1.0 - place)]
}

/// Where the join lies, from -1 to 1, at a `place` from 0 to 1 along the seam. It ends as it began.
fn winding(place: f32) -> f32 {
    let waves = [(5.0, 0.35), (13.0, 0.3), (29.0, 0.2), (53.0, 0.15)];
    waves.iter().map(|(count, size)| size * libm::sinf(count * (TAU * place + 1.0))).sum()
}
