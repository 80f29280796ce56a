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
    /// Reads `size` samples, `step` texels apart, from the sample at `corner`. `None` if all their
    /// normals are the same.
    pub fn read(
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
        let (first, mut row) = (map.at(corner[0] * step, corner[1] * step), [Vector3::z(); REGION]);
        let row = &mut row[..size[0]];
        (0..size[1]).step_by(3).find(|&y| {
            read_row(y, row);
            row.iter().any(|normal| normal.x != first.x || normal.y != first.y)
        })?;
        let mut normals = [[Vector3::z(); REGION]; REGION];
        (0..size[1]).for_each(|y| read_row(y, &mut normals[y][..size[0]]));
        let mut region =
            Self { size, right: RegionSlopes::default(), down: RegionSlopes::default() };
        split(
            normals.as_flattened(),
            region.right.as_flattened_mut(),
            region.down.as_flattened_mut(),
        );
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
        *rounding += (columns * rows) as f32 * ROUNDING * (SIDE as f32).sqrt();
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x * SIDE, y * SIDE))) {
            let gaps = |across: &RegionSlopes, downwards: &RegionSlopes| {
                let [top, bottom] = [y, y + SIDE].map(|y| climb::<SIDE>(|i| across[y][x + i]));
                let [left, right] = [x, x + SIDE].map(|x| climb::<SIDE>(|i| downwards[y + i][x]));
                [curl(top, right, bottom, left).abs(), curl(top, -right, bottom, -left).abs()]
            };
            // Swapping red and green also negates both slopes, which changes no gap.
            let (as_stored, swapped) =
                (gaps(&self.right, &self.down), gaps(&self.down, &self.right));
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
