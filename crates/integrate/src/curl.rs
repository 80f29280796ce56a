//! Which way green points. A walk round a loop on a real surface ends at the height where it began.

use nalgebra::Vector3;
use rayon::prelude::*;
use texture::Green;

use crate::slopes::split;
use texture::Rows;

/// What a clockwise walk round a square gains in height: 0 on any real surface. `top` and `bottom`
/// are the climbs to the right along those sides, `left` and `right` the climbs downwards.
#[inline]
pub fn curl(top: f32, right: f32, bottom: f32, left: f32) -> f32 {
    (top - bottom) + (right - left)
}

/// What a map's loops say about it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Verdict {
    /// `None` where both ways fit as well: a flat map, straight ridges, or normals of no surface.
    pub green: Option<Green>,
    /// The loops close only if red and green change places. `green` is then for after the change.
    pub swapped: bool,
}

/// The side of the patches that vote, in samples.
const PATCH: usize = 32;
/// More votes than this tell nothing new.
const ENOUGH: usize = 512;

/// Lets patches from all over the map vote on the reading that closes their loops best.
/// A few must be sure; many need only agree. So the seams of an atlas cannot outvote its islands.
pub fn judge(map: &dyn Rows<Vector3<f32>>) -> Verdict {
    let [width, height] = map.size();
    // A large smooth map hardly changes across a patch, so look again with the samples further apart.
    let spacings =
        [1, 8, 64].into_iter().filter(|&step| step == 1 || width.min(height) >= 16 * step);
    let mut verdicts = spacings.map(|step| count(&collect_votes(map, step)));
    verdicts.find(|verdict| verdict.green.is_some()).unwrap_or_default()
}

/// How far a patch's loops are from closing, with green up and with green down.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Vote {
    as_stored: [f32; 2],
    swapped: [f32; 2],
    /// A gap of this size proves nothing.
    slack: f32,
}

fn count(votes: &[Vote]) -> Verdict {
    // From 1, where only the first reading closes the loops, to -1, where only the second does.
    let margin =
        |[first, second]: [f32; 2], slack: f32| (second - first) / (first + second + slack);
    let green = |gaps: fn(&Vote) -> [f32; 2]| {
        let lead = clear_lead(votes.iter().map(|vote| margin(gaps(vote), vote.slack)))?;
        Some(if lead > 0.0 { Green::Up } else { Green::Down })
    };
    let best = |[up, down]: [f32; 2]| up.min(down);
    let for_swapping = votes.iter().map(|v| margin([best(v.swapped), best(v.as_stored)], v.slack));
    match clear_lead(for_swapping) {
        Some(lead) if lead > 0.05 => {
            let green = green(|vote| vote.swapped);
            Verdict { green, swapped: green.is_some() }
        }
        _ => Verdict { green: green(|vote| vote.as_stored), swapped: false },
    }
}

/// The mean of the margins, if it is four standard errors from a draw.
fn clear_lead(margins: impl ExactSizeIterator<Item = f32> + Clone) -> Option<f32> {
    // Chance scatters margins at least this much, even where a few happen to agree.
    const LEAST_SCATTER: f32 = 0.125;
    let count = margins.len() as f32;
    let mean = margins.clone().sum::<f32>() / count;
    let variance = margins.map(|margin| (margin - mean) * (margin - mean)).sum::<f32>() / count;
    let error = ((variance + LEAST_SCATTER * LEAST_SCATTER) / count).sqrt();
    (mean.abs() > 4.0 * error).then_some(mean)
}

fn collect_votes(map: &dyn Rows<Vector3<f32>>, step: usize) -> Vec<Vote> {
    let samples = map.size().map(|side| side / step);
    let [across, down] = samples.map(|side| side.div_ceil(PATCH));
    let patches = across * down;
    // Each round takes patches from the whole map, so that any round may be the last.
    let rounds = patches.div_ceil(ENOUGH / 2) | 1;
    let mut votes: Vec<Vote> = Vec::new();
    for round in 0..rounds {
        let patch = |index: usize| [index % across * PATCH, index / across * PATCH];
        let corners: Vec<[usize; 2]> = (round..patches).step_by(rounds).map(patch).collect();
        let cast = corners.par_iter().with_min_len(16).map(|&corner| {
            let size = [0, 1].map(|axis| PATCH.min(samples[axis] - corner[axis]));
            Patch::read(map, corner, size, step)?.vote()
        });
        votes.extend(cast.collect::<Vec<_>>().into_iter().flatten());
        if votes.len() >= ENOUGH {
            break;
        }
    }
    // Copies of one patch repeat its accidents, so they have one vote between them.
    votes.sort_by(|a, b| a.slack.total_cmp(&b.slack));
    votes.dedup();
    votes
}

/// The slopes of a part of the map, by row and column.
struct Patch {
    size: [usize; 2],
    right: Square,
    down: Square,
}

type Square = [[f32; PATCH]; PATCH];

impl Patch {
    /// `None` if all its normals are the same.
    fn read(
        map: &dyn Rows<Vector3<f32>>,
        corner: [usize; 2],
        size: [usize; 2],
        step: usize,
    ) -> Option<Self> {
        let read_row = |y: usize, row: &mut [Vector3<f32>]| match (corner[1] + y, step) {
            (y, 1) => map.read(corner[0], y, row),
            (y, _) => {
                (corner[0]..).zip(row).for_each(|(x, to)| *to = map.at(x * step, y * step));
            }
        };
        // The smallest bump tilts three rows, so every third is enough to tell that there is none.
        let (first, mut row) = (map.at(corner[0] * step, corner[1] * step), [Vector3::z(); PATCH]);
        let row = &mut row[..size[0]];
        (0..size[1]).step_by(3).find(|&y| {
            read_row(y, row);
            row.iter().any(|normal| normal.x != first.x || normal.y != first.y)
        })?;
        let mut normals = [[Vector3::z(); PATCH]; PATCH];
        (0..size[1]).for_each(|y| read_row(y, &mut normals[y][..size[0]]));
        let mut patch = Self { size, right: Square::default(), down: Square::default() };
        split(
            normals.as_flattened(),
            patch.right.as_flattened_mut(),
            patch.down.as_flattened_mut(),
        );
        Some(patch)
    }

    /// `None` if rounding to bytes could explain every gap.
    fn vote(&self) -> Option<Vote> {
        let mut vote = Vote { as_stored: [0.0; 2], swapped: [0.0; 2], slack: 0.0 };
        let (mut rounding, mut largest) = (0.0, 0.0f32);
        self.walk::<2>(&mut vote, &mut rounding, &mut largest);
        self.walk::<4>(&mut vote, &mut rounding, &mut largest);
        // The largest loop is left to chance, so that one alone decides nothing.
        vote.slack = rounding + largest;
        let gaps = vote.as_stored.iter().chain(&vote.swapped);
        gaps.into_iter().any(|&gap| gap > rounding).then_some(vote)
    }

    /// Adds the gaps of all the loops with one length of side.
    fn walk<const SIDE: usize>(&self, vote: &mut Vote, rounding: &mut f32, largest: &mut f32) {
        /// The usual gap that rounding to bytes leaves in a loop, for a side of 1.
        const ROUNDING: f32 = 0.004;
        let [columns, rows] = self.size.map(|side| (side - 1) / SIDE);
        *rounding += (columns * rows) as f32 * ROUNDING * (SIDE as f32).sqrt();
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x * SIDE, y * SIDE))) {
            let gaps = |across: &Square, downwards: &Square| {
                let [top, bottom] = [y, y + SIDE].map(|y| climb::<SIDE>(|i| across[y][x + i]));
                let [left, right] = [x, x + SIDE].map(|x| climb::<SIDE>(|i| downwards[y + i][x]));
                [curl(top, right, bottom, left).abs(), curl(top, -right, bottom, -left).abs()]
            };
            // Swapping red and green also negates both slopes, which changes no gap.
            let (as_stored, swapped) =
                (gaps(&self.right, &self.down), gaps(&self.down, &self.right));
            for green in 0..2 {
                vote.as_stored[green] += as_stored[green];
                vote.swapped[green] += swapped[green];
                *largest = largest.max(as_stored[green]).max(swapped[green]);
            }
        }
    }
}

/// The height gained over `SIDE` texels, by the trapezium rule.
#[inline(always)]
fn climb<const SIDE: usize>(slope: impl Fn(usize) -> f32) -> f32 {
    (slope(0) + slope(SIDE)) / 2.0 + (1..SIDE).map(slope).sum::<f32>()
}
