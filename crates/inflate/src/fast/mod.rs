//! The heights that [`relaxed_body`](crate::relaxed_body) creeps towards, in a time that is in
//! proportion to the number of texels.
//!
//! Relaxation mends a small ripple at once and a broad error hardly at all. At half the size a
//! broad error is half as broad, so *multigrid* relaxes at every size down to one texel. Each such
//! round proposes a change, and the method of *conjugate gradients* takes the best step along it,
//! which keeps thin and ragged shapes from slowing it down.

mod level;
mod plane;

use texture::{Grid, Rows};

use crate::outline::is_inside;
use crate::{PRESSURE, body_height};
use level::{Level, multigrid};
use plane::Plane;

/// The memory that [`body`] and [`bevel`](fn@crate::bevel) need for each texel, at most.
pub const BYTES_PER_TEXEL: usize = 72;

/// The body inside the outline that `alpha` draws, in texel widths above the ground. A picture
/// that is all inside has no outline, and stays on the ground.
pub fn body(alpha: &Grid<f32>) -> Grid<f32> {
    if alpha.texels().iter().all(|&alpha| is_inside(alpha)) {
        return alpha.map(|_| 0.0);
    }
    membrane(alpha, 0.0).map(body_height)
}

/// Solves Poisson's equation inside the outline. `spring` also pulls each texel towards 0.
pub(crate) fn membrane(alpha: &Grid<f32>, spring: f32) -> Grid<f32> {
    /// The share of the error's energy that may remain. Heights are then right to 1 part in 1,000.
    const TOLERANCE: f64 = 1e-7;
    /// Several times what the most ragged shapes need.
    const MOST_ROUNDS: usize = 100;
    let mut levels = Level::all(alpha, spring);
    let (mut solution, mut direction) = (Plane::zeros(alpha.size()), Plane::zeros(alpha.size()));
    levels[0].residual = Plane::of(alpha, |alpha| PRESSURE * f32::from(is_inside(alpha)));
    let (mut first, mut last) = (None, f64::INFINITY);
    for _ in 0..MOST_ROUNDS {
        multigrid(&mut levels);
        let Level { equations, residual, change, spare } = &mut levels[0];
        let energy = residual.dot(change);
        if energy <= TOLERANCE * *first.get_or_insert(energy) {
            break;
        }
        let keep = (energy / last) as f32;
        direction.update(change, |old, change| change + keep * old);
        equations.apply(&direction, residual, spare, |_, _, pull, _| pull);
        let step = (energy / direction.dot(spare)) as f32;
        solution.update(&direction, |old, direction| old + step * direction);
        residual.update(spare, |old, pull| old - step * pull);
        last = energy;
    }
    // Texels outside are in no equation, and hold whatever the coarser sizes left there.
    let pairs = solution.texels().iter().zip(alpha.texels());
    let inside = pairs.map(|(&value, &alpha)| if is_inside(alpha) { value } else { 0.0 });
    Grid::new(alpha.width(), alpha.height(), inside.collect())
}
