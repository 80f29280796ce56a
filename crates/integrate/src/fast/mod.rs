//! The surface that [`relaxed_heights`](crate::relaxed_heights) creeps towards, found directly.
//!
//! Poisson's equation ties each height to its neighbours in both directions. A Fourier transform
//! writes each row as a sum of waves, and no wave is tied to another (Frankot and Chellappa, 1988;
//! Simchony, Chellappa and Shao, 1990). As in Hockney's method (1965), only the rows are
//! transformed. That leaves one easy equation down the column of each wave.

mod columns;
mod divergences;
mod waves;

use gfx::fill_bands;
use nalgebra::Vector3;
use texture::{Grid, Rows, Wrap};

use divergences::fill_divergence;
use waves::Waves;

/// The rows that a thread takes at once, and keeps in its cache from one stage to the next.
const BAND: usize = 32;

/// The surface of a green-up normal map, in texel widths above its mean.
///
/// `wrap` is for x, then y. Along an axis that repeats, the surface meets itself with no seam.
/// Along any other its edges are free.
pub fn heights(map: &dyn Rows<Vector3<f32>>, wrap: [Wrap; 2]) -> Grid<f32> {
    let [width, height] = map.size();
    let mut texels = vec![0.0; width * height];
    if texels.is_empty() {
        return Grid::new(width, height, texels);
    }
    // A free edge behaves as if the surface went on in a mirror.
    let wrap = wrap.map(|wrap| if wrap == Wrap::Repeat { wrap } else { Wrap::Mirror });
    let waves = Waves::new(width, wrap[0]);
    let analyse = |(): &mut (), top, band: &mut [f32]| {
        fill_divergence(map, wrap, top, band);
        waves.analyse(band);
    };
    fill_bands(&mut texels, width, BAND, || (), analyse);
    columns::solve(&mut texels, &waves.curvatures(), wrap[1]);
    fill_bands(&mut texels, width, BAND, || (), |(), _, band| waves.synthesise(band));
    Grid::new(width, height, texels)
}
