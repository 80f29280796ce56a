//! A Gaussian blur whose cost grows only with the logarithm of its radius.

use texture::Grid;

/// Blurs a grid that has no holes, with the standard deviation `sigma` in texels. The result lacks
/// [`blur_margin`] texels on each side, whose blur would need values from outside the grid.
/// Panics if the grid is smaller than its margins.
pub fn blur(mut grid: Grid<f32>, sigma: f32) -> Grid<f32> {
    for (gap, weight) in passes(sigma) {
        for [right, down] in [[gap, 0], [0, gap]] {
            let (width, height) = (grid.width() - 2 * right, grid.height() - 2 * down);
            let mut blurred = Vec::with_capacity(width * height);
            for y in 0..height {
                let line = |tap: usize| &grid.row(y + tap * down)[tap * right..][..width];
                let (before, middle, after) = (line(0), line(1), line(2));
                blurred.extend(
                    (0..width).map(|x| blur_three([before[x], middle[x], after[x]], weight)),
                );
            }
            grid = Grid::new(width, height, blurred);
        }
    }
    grid
}

/// How many texels [`blur`] takes off each side.
pub fn blur_margin(sigma: f32) -> usize {
    passes(sigma).map(|(gap, _)| gap).sum()
}

/// The middle one of three values, mixed with `weight` of each of the others.
#[inline(always)]
pub(crate) fn blur_three([before, middle, after]: [f32; 3], weight: f32) -> f32 {
    middle + weight * ((before - middle) + (after - middle))
}

/// Three-tap blurs, as (gap, weight of each outer tap), that together have the standard
/// deviation `sigma`. Two at each gap make a cubic B-spline, which is close to a Gaussian
/// (the "à trous" scheme of Holschneider and others, 1989).
pub(crate) fn passes(sigma: f32) -> impl Iterator<Item = (usize, f32)> {
    let mut variance = sigma * sigma;
    (0..).map_while(move |pass| {
        let gap = 1_usize << (pass / 2);
        // A pass adds 2 · weight · gap² to the variance.
        let spread = 2.0 * (gap * gap) as f32;
        let weight = (variance / spread).min(0.25);
        variance -= weight * spread;
        (weight > 0.0).then_some((gap, weight))
    })
}
