//! The first pass over a band: which triangle is nearest at each sample.

use std::array::from_fn;
use std::ops::Range;

use super::bins::{Bins, ProjectedBatch};
use super::run::{LANES, Lanes, Run};
use super::scanline::scan;
use super::shader::Shader;
use crate::camera::Projected;
use crate::clip::clip;
use crate::edge_function;
use crate::pixels::centre;

/// The triangle at a sample that shows the backdrop.
pub const NOTHING: u32 = u32::MAX;

/// A thread's depth buffer, which holds one band at a time.
pub struct DepthBuffer<'a> {
    bins: &'a Bins<'a>,
    /// The band's rows of samples.
    pub rows: Range<usize>,
    /// Groups of lanes in a row of the buffer, with one to spare.
    groups: usize,
    /// The number of the nearest triangle at each sample.
    ids: Vec<[u32; LANES]>,
    /// How near that triangle is there.
    nearness: Vec<Lanes>,
}

impl<'a> DepthBuffer<'a> {
    pub fn new(bins: &'a Bins) -> Self {
        let groups = bins.size[0].div_ceil(LANES) + 1;
        Self {
            bins,
            rows: 0..0,
            groups,
            ids: vec![[0; LANES]; groups * bins.band_rows],
            nearness: vec![[0.0; LANES]; groups * bins.band_rows],
        }
    }

    /// The nearest triangle at each sample of one of the band's rows, counted from its top.
    #[inline(always)]
    pub fn ids_of(&self, row: usize) -> &[u32] {
        self.ids[row * self.groups..][..self.groups].as_flattened()
    }

    /// Clears the buffer, and draws the triangles of a band into it.
    #[inline(always)]
    pub fn find_nearest(&mut self, band: usize, shader: &dyn Shader) {
        let bins = self.bins;
        self.rows = band * bins.band_rows..bins.size[1].min((band + 1) * bins.band_rows);
        self.nearness.fill([f32::MIN; LANES]);
        self.ids.fill([NOTHING; LANES]);
        let rows = self.rows.clone();
        for list in bins.in_band(band) {
            let mut projected = bins.batch_of(list[0]);
            for &id in list {
                if id >= projected.ids.end {
                    projected = bins.batch_of(id);
                }
                let (.., corners @ [a, b, c]) = projected.triangle(id);
                if bins.is_cut(corners) || projected.batch.has_holes {
                    self.fill_clipped_or_holed(projected, id, shader);
                    continue;
                }
                let plane = NearnessPlane::through(corners);
                scan(
                    [a.point(), b.point(), c.point()],
                    &rows,
                    bins.size[0],
                    #[inline(always)]
                    |y, columns| self.fill(id, &plane, y, columns, |_| [false; LANES]),
                );
            }
        }
    }

    /// A triangle that is clipped or has holes.
    #[inline(never)]
    fn fill_clipped_or_holed(&mut self, projected: &ProjectedBatch, id: u32, shader: &dyn Shader) {
        let triangle @ (.., corners) = projected.triangle(id);
        let plane = NearnessPlane::through(corners);
        let holes = |x, y| {
            let ask = || shader.holes(&Run::new(triangle, [x, y], LANES));
            projected.batch.has_holes.then(ask).unwrap_or_default()
        };
        for part in clip(corners, self.bins.nearest) {
            scan(part, &self.rows.clone(), self.bins.size[0], |y, columns| {
                self.fill(id, &plane, y, columns, |x| holes(x, y));
            });
        }
    }

    /// The depth test, on some columns of one row.
    #[inline(always)]
    fn fill(
        &mut self,
        id: u32,
        plane: &NearnessPlane,
        y: usize,
        columns: Range<usize>,
        holes: impl Fn(usize) -> [bool; LANES],
    ) {
        let (left, length) = (columns.start as u32, columns.len() as u32);
        let row = (y - self.rows.start) * self.groups;
        let mut group = columns.start / LANES;
        loop {
            let x = group * LANES;
            let (here, holes) = (plane.at(x, y), holes(x));
            let (nearness, ids) = (&mut self.nearness[row + group], &mut self.ids[row + group]);
            // Masks of bits, unlike an `if`, keep the compiler from branching on each lane.
            let mask = |condition: bool| u32::from(condition).wrapping_neg();
            let (mut new_nearness, mut new_ids) = (*nearness, *ids);
            for lane in 0..LANES {
                let inside = ((x + lane) as u32).wrapping_sub(left) < length && !holes[lane];
                let here = if inside { here[lane] } else { f32::MIN };
                let old = new_nearness[lane];
                new_ids[lane] ^= (new_ids[lane] ^ id) & mask(here > old);
                new_nearness[lane] = if here > old { here } else { old };
            }
            (*nearness, *ids) = (new_nearness, new_ids);
            group += 1;
            if group * LANES >= columns.end {
                break;
            }
        }
    }
}

/// A triangle's nearness at one corner, and what a step across or down adds to it. That is less
/// work for each sample than weighing the three corners.
struct NearnessPlane {
    corner: Projected,
    across: f64,
    down: f64,
}

impl NearnessPlane {
    #[inline(always)]
    fn through([a, b, c]: [Projected; 3]) -> Self {
        let ([ax, ay], [bx, by], [cx, cy]) = (a.point(), b.point(), c.point());
        let (to_b, to_c) = (f64::from(b.nearness - a.nearness), f64::from(c.nearness - a.nearness));
        let scale = 1.0 / edge_function(b.point(), c.point(), a.point());
        let across = (to_b * (cy - ay) - to_c * (by - ay)) * scale;
        Self { corner: a, across, down: (to_c * (bx - ax) - to_b * (cx - ax)) * scale }
    }

    #[inline(always)]
    fn at(&self, x: usize, y: usize) -> Lanes {
        let ([left, top], [x, y]) = (self.corner.point(), centre([x, y]));
        let (x, y) = (x - left, y - top);
        let first = (f64::from(self.corner.nearness) + x * self.across + y * self.down) as f32;
        from_fn(|lane| first + self.across as f32 * lane as f32)
    }
}
