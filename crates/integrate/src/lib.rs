#![doc = include_str!("../README.md")]

mod curl;
mod edges;
pub mod fast;
mod green;
mod slopes;

pub use curl::curl;
pub use edges::{remove_slant, tiling};
pub use fast::heights;
pub use green::{DetectedGreen, detect_green};
pub use slopes::{divergence, slope};

use nalgebra::Vector3;
use texture::{Grid, Rows, Wrap};

/// The surface of a green-up normal map, in texel widths above its mean: the heights whose slopes
/// are nearest to the map's. It starts from flat ground and calls [`relax`] on it `sweeps` times.
///
/// `wrap` is for x, then y. Along an axis that repeats, the surface meets itself with no seam.
/// Along any other its edges are free. A map n texels long needs a few times n² sweeps, so for any
/// but a small one call [`heights`], which finds the same surface directly.
pub fn relaxed_heights(map: &dyn Rows<Vector3<f32>>, wrap: [Wrap; 2], sweeps: usize) -> Grid<f32> {
    let [width, height] = map.size();
    let divergences = Grid::from_fn(width, height, |x, y| divergence_at(map, wrap, x, y));
    let mut heights = Grid::new(width, height, vec![0.0; width * height]);
    for _ in 0..sweeps {
        relax(&mut heights, &divergences, wrap);
    }
    // Slopes do not say how high the whole surface lies.
    let mean = heights.texels().iter().sum::<f32>() / (width * height) as f32;
    heights.map(|height| height - mean)
}

/// One pass of relaxation. Each texel in turn gets the height that Poisson's equation asks of it,
/// `left + right + above + below - 4 H = divergence`, as if its neighbours were right.
pub fn relax(heights: &mut Grid<f32>, divergences: &Grid<f32>, wrap: [Wrap; 2]) {
    let [width, height] = heights.size();
    for y in 0..height {
        for x in 0..width {
            let [left, right] = [-1, 1].map(|step| wrap[0].index(x as isize + step, width));
            let [above, below] = [-1, 1].map(|step| wrap[1].index(y as isize + step, height));
            let neighbours = heights.get(left, y)
                + heights.get(right, y)
                + heights.get(x, above)
                + heights.get(x, below);
            heights.texels_mut()[y * width + x] = (neighbours - divergences.get(x, y)) / 4.0;
        }
    }
}

/// The [`divergence`] of a normal map's slopes at texel (x, y).
pub fn divergence_at(map: &dyn Rows<Vector3<f32>>, wrap: [Wrap; 2], x: usize, y: usize) -> f32 {
    // The slope along one axis, at the neighbour that is `step` texels along that axis.
    let neighbour = |axis: usize, step: isize| {
        let (mut texel, size) = ([x, y], map.size()[axis]);
        let place = texel[axis] as isize + step;
        texel[axis] = wrap[axis].index(place, size);
        let slope = slope(map.at(texel[0], texel[1]))[axis];
        // Past a free edge the surface goes on as in a mirror, where uphill becomes downhill.
        let mirrored = wrap[axis] != Wrap::Repeat && !(0..size as isize).contains(&place);
        if mirrored { -slope } else { slope }
    };
    divergence(neighbour(0, -1), neighbour(0, 1), neighbour(1, -1), neighbour(1, 1))
}
