//! A walk round a loop on a real surface ends at the height where it began. The height by which it
//! misses is the loop's gap.

use nalgebra::Vector3;
use texture::Rows;

use crate::slopes::split;

/// What a clockwise walk round a square gains in height: 0 on any real surface. `top` and `bottom`
/// are the climbs to the right along those sides, `left` and `right` the climbs downwards.
#[inline]
pub fn curl(top: f32, right: f32, bottom: f32, left: f32) -> f32 {
    (top - bottom) + (right - left)
}

/// The side of a [`Region`], in samples.
pub(crate) const REGION: usize = 32;

/// The sum of the gaps of a region's loops, under each way to read the map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct LoopGaps {
    /// With green up, and with green down.
    pub as_stored: [f32; 2],
    /// The same, after red and green have changed places.
    pub swapped: [f32; 2],
    /// A gap of this size proves nothing.
    pub slack: f32,
}

/// The slopes of a part of the map, by row and column.
pub(crate) struct Region {
    size: [usize; 2],
    right: RegionSlopes,
    down: RegionSlopes,
}

type RegionSlopes = [[f32; REGION]; REGION];

impl Region {
    /// Reads `size` samples from the sample at `corner`. Each is the mean slope of a square `step`
    /// texels wide, which hides finer bumps. `None` if the normals are all the same.
    pub fn read(
        map: &dyn Rows<Vector3<f32>>,
        corner: [usize; 2],
        size: [usize; 2],
        step: usize,
    ) -> Option<Self> {
        let [left, top] = corner.map(|sample| sample * step);
        let mut row = vec![Vector3::z(); size[0] * step];
        // The smallest bump tilts three rows, so every third is enough to tell that there is none.
        let tilt = |normal: &Vector3<f32>| [normal.x, normal.y].map(f32::to_bits);
        let first = tilt(&map.at(left, top));
        (0..size[1]).step_by(3).find(|&y| {
            map.read(left, top + y * step, &mut row);
            row.iter().any(|normal| tilt(normal) != first)
        })?;
        let mut region =
            Self { size, right: RegionSlopes::default(), down: RegionSlopes::default() };
        let [mut slopes, mut sums] = [(); 2].map(|()| [(); 2].map(|()| vec![0.0; row.len()]));
        // Four rows of a large square will do.
        let rows = (0..step).step_by(step.div_ceil(4));
        let texels = (rows.len() * step) as f32;
        for y in 0..size[1] {
            let [right, down] = &mut sums;
            map.read(left, top + y * step, &mut row);
            split(&row, right, down);
            for within in rows.clone().skip(1) {
                let [right, down] = &mut slopes;
                map.read(left, top + y * step + within, &mut row);
                split(&row, right, down);
                for (sums, slopes) in sums.iter_mut().zip(&slopes) {
                    sums.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope);
                }
            }
            for (means, sums) in [&mut region.right[y], &mut region.down[y]].into_iter().zip(&sums)
            {
                match step {
                    1 => means[..sums.len()].copy_from_slice(sums),
                    _ => (means.iter_mut().zip(sums.chunks_exact(step)))
                        .for_each(|(mean, run)| *mean = run.iter().sum::<f32>() / texels),
                }
            }
        }
        Some(region)
    }

    /// `None` if rounding to bytes could explain every gap.
    pub fn loop_gaps(&self) -> Option<LoopGaps> {
        let mut total = LoopGaps { as_stored: [0.0; 2], swapped: [0.0; 2], slack: 0.0 };
        let (mut rounding, mut largest) = (0.0, 0.0f32);
        self.walk::<2>(&mut total, &mut rounding, &mut largest);
        self.walk::<4>(&mut total, &mut rounding, &mut largest);
        // The largest loop is left to chance, so that one alone decides nothing.
        total.slack = rounding + largest;
        let gaps = total.as_stored.iter().chain(&total.swapped);
        gaps.into_iter().any(|&gap| gap > rounding).then_some(total)
    }

    /// Adds the gaps of all the loops with one length of side.
    fn walk<const SIDE: usize>(&self, total: &mut LoopGaps, rounding: &mut f32, largest: &mut f32) {
        /// The usual gap that rounding to bytes leaves in a loop, for a side of 1.
        const ROUNDING: f32 = 0.004;
        let [columns, rows] = self.size.map(|side| (side - 1) / SIDE);
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x * SIDE, y * SIDE))) {
            let gaps = |across: &RegionSlopes, downwards: &RegionSlopes| {
                let [top, bottom] = [y, y + SIDE].map(|y| climb::<SIDE>(|i| across[y][x + i]));
                let [left, right] = [x, x + SIDE].map(|x| climb::<SIDE>(|i| downwards[y + i][x]));
                [curl(top, right, bottom, left).abs(), curl(top, -right, bottom, -left).abs()]
            };
            // Swapping red and green also negates both slopes, which changes no gap.
            let (as_stored, swapped) =
                (gaps(&self.right, &self.down), gaps(&self.down, &self.right));
            if as_stored[0].is_nan() {
                continue;
            }
            *rounding += ROUNDING * (SIDE as f32).sqrt();
            for green in 0..2 {
                total.as_stored[green] += as_stored[green];
                total.swapped[green] += swapped[green];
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
