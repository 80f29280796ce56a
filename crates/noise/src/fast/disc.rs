//! [`disc_pixel`](crate::disc_pixel) for a whole picture, a run of pixels at a time.

use std::array::from_fn;

use gfx::{Canvas, Rgb, fill_rows, to_rgb};
use nalgebra::{UnitVector3, Vector3};

use super::scan::{BAND, Lattices, RUN, Scan};
use crate::disc::{
    BACKGROUND, STEP, central_normal, centre, from_middle, lit_rock, on_disc, orbit,
};
use crate::field::Field;

/// The sample's picture at `time` seconds. The disc is round at any aspect, while the field
/// stretches to fill the picture.
pub fn disc(field: Field, time: f64, width: usize, height: usize) -> Canvas {
    let (lattices, to_light) = (Lattices::new(field, time), orbit(time));
    let aspect = width as f32 / height as f32;
    let mut pixels = vec![[0; 3]; width * height];
    fill_rows(
        &mut pixels,
        width * BAND,
        #[inline(always)]
        |band, pixels| {
            for left in (0..width).step_by(RUN) {
                let us: [f32; RUN] = from_fn(|i| centre(left + i, width));
                let xs = us.map(|u| from_middle(u) * aspect);
                let innermost = 0.0_f32.clamp(xs[0], xs[RUN - 1]);
                let mut stencil = None;
                for (y, row) in (band * BAND..).zip(pixels.chunks_mut(width)) {
                    let v = centre(y, height);
                    let covered = |x: f32| on_disc(x, from_middle(v));
                    let mut colours = [BACKGROUND; RUN];
                    if covered(innermost) {
                        let stencil = stencil.get_or_insert_with(
                            #[inline(always)]
                            || Stencil::new(&lattices, &us),
                        );
                        colours = stencil.lit(v, to_light, xs.map(covered));
                    }
                    let run = RUN.min(width - left);
                    row[left..][..run].copy_from_slice(&colours[..run]);
                }
            }
        },
    );
    Canvas::from_pixels(width, height, pixels)
}

/// The five heights that each pixel of a run needs: its own, and one to each side.
struct Stencil<'a> {
    here: Scan<'a>,
    left: Scan<'a>,
    right: Scan<'a>,
    above: Scan<'a>,
    below: Scan<'a>,
}

impl<'a> Stencil<'a> {
    #[inline(always)]
    fn new(lattices: &'a Lattices, us: &[f32; RUN]) -> Self {
        let here = Scan::new(lattices, us);
        Self {
            left: Scan::new(lattices, &us.map(|u| u - STEP)),
            right: Scan::new(lattices, &us.map(|u| u + STEP)),
            above: here.clone(),
            below: here.clone(),
            here,
        }
    }

    #[inline(always)]
    fn lit(&mut self, v: f32, to_light: UnitVector3<f32>, covered: [bool; RUN]) -> [Rgb; RUN] {
        let here = self.here.heights(v);
        let (left, right) = (self.left.heights(v), self.right.heights(v));
        let (above, below) = (self.above.heights(v - STEP), self.below.heights(v + STEP));
        let mut colours = [[0; 3]; RUN];
        for (i, colour) in colours.iter_mut().enumerate() {
            let normal = central_normal(left[i], right[i], above[i], below[i]);
            let levels = lit_rock(here[i], normal, to_light);
            *colour = to_rgb(if covered[i] { levels } else { Vector3::from(BACKGROUND).cast() });
        }
        colours
    }
}
