//! The heights whose slopes are nearest to a normal map's, in the sense of least squares.
//!
//! They solve Poisson's equation (Frankot and Chellappa, 1988; Simchony, Chellappa and Shao, 1990).
//! As in Hockney's method (1965), only the rows go through a Fourier transform. That leaves one
//! easy equation for each column.

use gfx::vectorised;
use nalgebra::Vector3;
use rayon::prelude::*;
use texture::{Grid, Wrap};

use crate::columns;
use crate::slopes::split;
use crate::waves::Waves;
use texture::Rows;

/// The rows that a thread takes at once, and keeps in its cache from one stage to the next.
const BAND: usize = 32;

/// How much the slopes spread out from a texel, given those of its four neighbours: slopes to the
/// right for `left` and `right`, slopes downwards for `above` and `below`. It is positive in a hollow.
#[inline]
pub fn divergence(left: f32, right: f32, above: f32, below: f32) -> f32 {
    ((right - left) + (below - above)) / 2.0
}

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
    texels.par_chunks_mut(BAND * width).enumerate().for_each(|(index, band)| {
        fill_divergence(map, wrap, index * BAND, band);
        waves.analyse(band);
    });
    columns::solve(&mut texels, &waves.curvatures(), wrap[1]);
    texels.par_chunks_mut(BAND * width).for_each(|band| waves.synthesise(band));
    Grid::new(width, height, texels)
}

/// One row of slopes. `right` has one more at each end, from beyond the edge.
#[derive(Clone)]
struct Slopes {
    right: Vec<f32>,
    down: Vec<f32>,
}

fn fill_divergence(map: &dyn Rows<Vector3<f32>>, wrap: [Wrap; 2], top: usize, band: &mut [f32]) {
    let [width, height] = map.size();
    let mut normals = vec![Vector3::zeros(); width];
    let mut read = |y: isize, Slopes { right, down }: &mut Slopes| {
        map.read(0, wrap[1].index(y, height), &mut normals);
        vectorised(
            #[inline(always)]
            || split(&normals, &mut right[1..], down),
        );
        // In a mirror, a slope towards the glass runs the other way.
        (right[0], right[width + 1]) = match wrap[0] {
            Wrap::Repeat => (right[width], right[1]),
            _ => (-right[1], -right[width]),
        };
        if wrap[1] != Wrap::Repeat && !(0..height as isize).contains(&y) {
            down.iter_mut().for_each(|slope| *slope = -*slope);
        }
    };
    let mut rows = vec![Slopes { right: vec![0.0; width + 2], down: vec![0.0; width] }; 3];
    read(top as isize - 1, &mut rows[1]);
    read(top as isize, &mut rows[2]);
    for (y, row) in (top as isize..).zip(band.chunks_mut(width)) {
        rows.rotate_left(1);
        read(y + 1, &mut rows[2]);
        let beside = rows[1].right.iter().zip(&rows[1].right[2..]);
        let around = beside.zip(rows[0].down.iter().zip(&rows[2].down));
        for (texel, ((&left, &right), (&above, &below))) in row.iter_mut().zip(around) {
            *texel = divergence(left, right, above, below);
        }
    }
}
