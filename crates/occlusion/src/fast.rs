//! The same horizons, for a run of texels at once.
//!
//! All texels take the same walks, so each stop of a whole run reads two more runs. The rows are
//! copied once with what lies beyond their ends, and then no loop has to ask where the edge is.

use texture::{Grid, Wrap, lerp};

use crate::walk::{DIRECTIONS, Stop, walks};
use crate::{open_sky, steeper};

/// The texels of a run. Their horizons fit in the processor's registers.
const RUN: usize = 32;
/// The rows that a thread takes at a time.
const BAND: usize = 32;

/// Exactly [`occlusion`](crate::occlusion). It needs room for one more copy of the heights.
pub fn occlusion(heights: &Grid<f32>, depth: f32, wrap: [Wrap; 2]) -> Grid<f32> {
    let (width, height) = (heights.width(), heights.height());
    let mut open = vec![0.0; width * height];
    if open.is_empty() {
        return Grid::new(width, height, open);
    }
    let (walks, padded) = (walks(heights, depth), Padded::new(heights, wrap));
    let stops = || walks.iter().flatten();
    gfx::fill_bands(&mut open, width, BAND, Vec::new, |columns, top, band| {
        let rows_from = |y: usize| -> Vec<_> {
            stops()
                .map(|stop| stop.between.map(|[_, down]| padded.row(y as isize + down)))
                .collect()
        };
        let rows: Vec<_> = (top..top + band.len() / width).map(rows_from).collect();
        for x in (0..width).step_by(RUN) {
            let column = |[right, _]: [isize; 2]| padded.column(x as isize + right);
            columns.clear();
            columns.extend(stops().map(|stop| stop.between.map(column)));
            for ((y, row), rows) in (top..).zip(band.chunks_mut(width)).zip(&rows) {
                let here = padded.run(padded.row(y as isize) + column([0, 0]));
                let shares = gfx::vectorised(
                    #[inline(always)]
                    || open_shares(&padded, &walks, depth, here, [rows, columns]),
                );
                row[x..].iter_mut().zip(shares).for_each(|(slot, share)| *slot = share);
            }
        }
    });
    Grid::new(width, height, open)
}

/// The occlusion of the run `here`. `rows` and `columns` place the two runs of each stop in turn.
#[inline(always)]
fn open_shares(
    padded: &Padded,
    walks: &[Vec<Stop>],
    depth: f32,
    here: &[f32; RUN],
    [rows, columns]: [&[[usize; 2]]; 2],
) -> [f32; RUN] {
    let (mut places, mut sums) = (rows.iter().zip(columns), [0.0; RUN]);
    for walk in walks {
        let mut steepest = [0.0; RUN];
        for (stop, (rows, columns)) in walk.iter().zip(&mut places) {
            let (first, second) =
                (padded.run(rows[0] + columns[0]), padded.run(rows[1] + columns[1]));
            for i in 0..RUN {
                let there = lerp(first[i], second[i], stop.share);
                steepest[i] = steeper(steepest[i], (there - here[i]) * (depth / stop.distance));
            }
        }
        for i in 0..RUN {
            sums[i] += open_sky(steepest[i]);
        }
    }
    sums.iter_mut().for_each(|sum| *sum /= DIRECTIONS as f32);
    sums
}

/// Heights in which a run may start anywhere. Each row goes on for a run beyond both its ends.
struct Padded {
    texels: Grid<f32>,
    /// The columns between the two margins. Mirrored rows repeat only after twice their width.
    period: usize,
    wrap: [Wrap; 2],
}

impl Padded {
    fn new(heights: &Grid<f32>, wrap: [Wrap; 2]) -> Self {
        let width = heights.width();
        let period = if wrap[0] == Wrap::Mirror { 2 * width } else { width };
        let columns: Vec<_> = (0..period + 2 * RUN)
            .map(|x| wrap[0].index(x as isize - RUN as isize, width))
            .collect();
        let texels =
            Grid::from_fn(columns.len(), heights.height(), |x, y| heights.get(columns[x], y));
        Self { texels, period, wrap }
    }

    /// Where row `y` starts among the texels.
    fn row(&self, y: isize) -> usize {
        self.wrap[1].index(y, self.texels.height()) * self.texels.width()
    }

    /// Where in a row the run from column `x` starts.
    fn column(&self, x: isize) -> usize {
        match self.wrap[0] {
            Wrap::Clamp => Wrap::Clamp.index(x + RUN as isize, self.period + RUN),
            Wrap::Repeat | Wrap::Mirror => Wrap::Repeat.index(x, self.period) + RUN,
        }
    }

    #[inline(always)]
    fn run(&self, start: usize) -> &[f32; RUN] {
        self.texels.texels()[start..].first_chunk().expect("a run ends within the margin")
    }
}
