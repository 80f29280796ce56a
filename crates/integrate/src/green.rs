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
}

/// More regions than this tell nothing new.
const ENOUGH: usize = 512;

/// Finds the reading that closes the loops best. Each region of the map counts the same, however
/// wide its gaps are, so the seams of an atlas cannot outweigh its islands.
pub fn detect_green(map: &dyn Rows<Vector3<f32>>) -> DetectedGreen {
    let [width, height] = map.size();
    // A large smooth map hardly changes across a region, so try samples further apart too.
    let spacings =
        [1, 8, 64].into_iter().filter(|&step| step == 1 || width.min(height) >= 16 * step);
    let mut readings = spacings.map(|step| best_reading(&measure_regions(map, step)));
    readings.find(|reading| reading.green.is_some()).unwrap_or_default()
}

fn best_reading(regions: &[LoopGaps]) -> DetectedGreen {
    let green = |gaps: fn(&LoopGaps) -> [f32; 2]| {
        let for_up = regions.iter().map(|region| preference(gaps(region), region.slack));
        Some(if significant_mean(for_up)? > 0.0 { Green::Up } else { Green::Down })
    };
    let best = |[up, down]: [f32; 2]| up.min(down);
    let for_swapping = regions
        .iter()
        .map(|region| preference([best(region.swapped), best(region.as_stored)], region.slack));
    match significant_mean(for_swapping) {
        Some(mean) if mean > 0.05 => {
            let green = green(|region| region.swapped);
            DetectedGreen { green, swapped: green.is_some() }
        }
        _ => DetectedGreen { green: green(|region| region.as_stored), swapped: false },
    }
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

/// The gaps of regions from all over the map, which is sampled at every `step`th texel.
fn measure_regions(map: &dyn Rows<Vector3<f32>>, step: usize) -> Vec<LoopGaps> {
    let samples = map.size().map(|side| side / step);
    let [across, down] = samples.map(|side| side.div_ceil(REGION));
    let regions = across * down;
    // Each round takes regions from the whole map, so that any round may be the last.
    let rounds = regions.div_ceil(ENOUGH / 2) | 1;
    let mut gaps: Vec<LoopGaps> = Vec::new();
    for round in 0..rounds {
        let corner = |index: usize| [index % across * REGION, index / across * REGION];
        let corners: Vec<[usize; 2]> = (round..regions).step_by(rounds).map(corner).collect();
        let measured = corners.par_iter().with_min_len(16).map(|&corner| {
            let size = [0, 1].map(|axis| REGION.min(samples[axis] - corner[axis]));
            Region::read(map, corner, size, step)?.loop_gaps()
        });
        gaps.extend(measured.collect::<Vec<_>>().into_iter().flatten());
        if gaps.len() >= ENOUGH {
            break;
        }
    }
    // Copies of one region repeat its accidents, so they count once.
    gaps.sort_by(|a, b| a.slack.total_cmp(&b.slack));
    gaps.dedup();
    gaps
}
