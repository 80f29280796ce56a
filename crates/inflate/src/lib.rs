#![doc = include_str!("../README.md")]

mod bevel;
pub mod fast;
mod outline;

pub use bevel::bevel;
pub use fast::body;
pub use outline::{is_inside, weights_at};

use nalgebra::Vector4;
use texture::{Grid, Rows, Wrap};

/// What pushes the membrane up. With 4, the body of a disc is exactly as high as a ball.
pub const PRESSURE: f32 = 4.0;

/// The body inside the outline that `alpha` draws, in texel widths above the ground. It starts from
/// a flat membrane, and relaxes every texel `sweeps` times.
///
/// A shape n texels wide needs about n² sweeps, so for any but a small one call [`body`], which
/// finds the same heights much sooner.
pub fn relaxed_body(alpha: &Grid<f32>, sweeps: usize) -> Grid<f32> {
    let [width, height] = alpha.size();
    let mut membrane = alpha.map(|_| 0.0);
    for _ in 0..sweeps {
        for y in 0..height {
            for x in (0..width).filter(|&x| is_inside(alpha.get(x, y))) {
                let [left, right] = [-1, 1].map(|i| Wrap::Clamp.index(x as isize + i, width));
                let [above, below] = [-1, 1].map(|i| Wrap::Clamp.index(y as isize + i, height));
                let places = [(left, y), (right, y), (x, above), (x, below)];
                let neighbours = Vector4::from(places.map(|(x, y)| membrane.get(x, y)));
                membrane.texels_mut()[y * width + x] = relaxed(neighbours, weights_at(alpha, x, y));
            }
        }
    }
    membrane.map(body_height)
}

/// The membrane's value at a texel, as Poisson's equation asks for it: the weighted mean of its
/// four neighbours, raised by the pressure. Away from the outline every weight is 1.
#[inline]
pub fn relaxed(neighbours: Vector4<f32>, weights: Vector4<f32>) -> f32 {
    (neighbours.dot(&weights) + PRESSURE) / weights.sum()
}

/// The body's height in texels where the membrane has this value. A value below 0, which a solver
/// may leave beside the outline, is the ground.
#[inline]
pub fn body_height(membrane: f32) -> f32 {
    membrane.max(0.0).sqrt()
}
