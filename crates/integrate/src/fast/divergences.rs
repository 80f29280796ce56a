//! [`divergence_at`](crate::divergence_at) for a band of rows, with each slope worked out once.

use gfx::vectorised;
use nalgebra::Vector3;
use texture::{Rows, Wrap};

use crate::slopes::{divergence, split};

/// One row of slopes. `right` has one more at each end, from beyond the edge.
#[derive(Clone)]
struct SlopeRow {
    right: Vec<f32>,
    down: Vec<f32>,
}

/// Fills `band` with the divergences of the rows from `top` down.
pub fn fill_divergence(
    map: &dyn Rows<Vector3<f32>>,
    wrap: [Wrap; 2],
    top: usize,
    band: &mut [f32],
) {
    let [width, height] = map.size();
    let mut normals = vec![Vector3::zeros(); width];
    let mut read = |y: isize, SlopeRow { right, down }: &mut SlopeRow| {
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
    let mut rows = vec![SlopeRow { right: vec![0.0; width + 2], down: vec![0.0; width] }; 3];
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
