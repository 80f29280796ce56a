//! Which way green points: the way that closes the loops in regions from all over the map.

use nalgebra::Vector3;
use rayon::prelude::*;
use texture::{Green, Rows};

use crate::curl::{LoopGaps, REGION, Region};

/// The way to read a normal map's red and green that closes its loops.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DetectedGreen {
    /// `None` where both ways fit as well: a flat map, straight ridges, or normals of no surface.
    pub green: Option<Green>,
    /// The loops close only if red and green change places. `green` is then for after the change.
    pub swapped: bool,
    /// How much better this reading closes them than the other green does: 0 is no better, and 1
    /// leaves no gap at all.
    pub margin: f32,
    /// Small loops and large ones ask for different readings, so there is no answer. That happens
    /// where fine detail of one convention was laid over shapes of the other.
    pub scales_disagree: bool,
}

/// The scales at which loops are walked: the texels in one step, and how many regions are enough.
const SCALES: [(usize, usize); 4] = [(1, 512), (4, 48), (16, 16), (64, 4)];

/// Finds the reading that closes the loops best, at every scale that prefers one. Each region of
/// the map counts the same, however wide its gaps are, so the seams of an atlas cannot outweigh its
/// islands. A normal that is not a number is a hole, and no loop crosses it.
pub fn detect_green(map: &dyn Rows<Vector3<f32>>) -> DetectedGreen {
    let [width, height] = map.size();
    let scales = SCALES.iter().filter(|&&(step, _)| step == 1 || width.min(height) >= 16 * step);
    let readings: Vec<DetectedGreen> = scales
        .filter_map(|&(step, enough)| best_reading(&measure_regions(map, step, enough)))
        .collect();
    let Some(&clearest) = readings.iter().max_by(|a, b| a.margin.total_cmp(&b.margin)) else {
        return DetectedGreen::default();
    };
    if readings
        .iter()
        .all(|other| (other.green, other.swapped) == (clearest.green, clearest.swapped))
    {
        clearest
    } else {
        DetectedGreen { scales_disagree: true, ..DetectedGreen::default() }
    }
}

/// The reading that the regions of one scale prefer, if there is one.
fn best_reading(regions: &[LoopGaps]) -> Option<DetectedGreen> {
    let best = |[up, down]: [f32; 2]| up.min(down);
    let for_swapping = regions
        .iter()
        .map(|region| preference([best(region.swapped), best(region.as_stored)], region.slack));
    let swapped = significant_mean(for_swapping).is_some_and(|mean| mean > 0.05);
    let gaps = |region: &LoopGaps| if swapped { region.swapped } else { region.as_stored };
    let for_up =
        significant_mean(regions.iter().map(|region| preference(gaps(region), region.slack)))?;
    let green = Some(if for_up > 0.0 { Green::Up } else { Green::Down });
    Some(DetectedGreen { green, swapped, margin: for_up.abs(), scales_disagree: false })
}

/// Compares the gaps that two readings leave: from 1, where only the first closes the loops, to
/// -1, where only the second does.
fn preference([first, second]: [f32; 2], slack: f32) -> f32 {
    (second - first) / (first + second + slack)
}

/// The mean of some preferences, if it is four standard errors from 0. So a few regions must
/// prefer a reading strongly, while many need only agree.
fn significant_mean(values: impl ExactSizeIterator<Item = f32> + Clone) -> Option<f32> {
    // Chance scatters preferences at least this much, even where a few happen to agree.
    const LEAST_SCATTER: f32 = 0.125;
    let count = values.len() as f32;
    let mean = values.clone().sum::<f32>() / count;
    let variance = values.map(|value| (value - mean) * (value - mean)).sum::<f32>() / count;
    let error = ((variance + LEAST_SCATTER * LEAST_SCATTER) / count).sqrt();
    (mean.abs() > 4.0 * error).then_some(mean)
}

/// The gaps of `enough` regions from all over the map, where one sample is `step` texels wide.
fn measure_regions(map: &dyn Rows<Vector3<f32>>, step: usize, enough: usize) -> Vec<LoopGaps> {
    let samples = map.size().map(|side| side / step);
    let [across, down] = samples.map(|side| side.div_ceil(REGION));
    let regions = across * down;
    // Each round takes regions from the whole map, so that any round may be the last.
    let rounds = regions.div_ceil(enough / 2) | 1;
    let mut gaps: Vec<LoopGaps> = Vec::new();
    for round in 0..rounds {
        let corner = |index: usize| [index % across * REGION, index / across * REGION];
        let corners: Vec<[usize; 2]> = (round..regions).step_by(rounds).map(corner).collect();
        let measured = corners.par_iter().with_min_len(16 / step.min(16)).map(|&corner| {
            let size = [0, 1].map(|axis| REGION.min(samples[axis] - corner[axis]));
            Region::read(map, corner, size, step)?.loop_gaps()
        });
        gaps.extend(measured.collect::<Vec<_>>().into_iter().flatten());
        if gaps.len() >= enough {
            break;
        }
    }
    // Copies of one region repeat its accidents, so they count once.
    gaps.sort_by(|a, b| a.slack.total_cmp(&b.slack));
    gaps.dedup();
    gaps
}
