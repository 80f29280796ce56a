//! Step 7.

use gfx::Canvas;
use sweep::Sweep::{Horizontal, Vertical};

use super::kit::*;
use crate::value::Value;

/// Stands for a `Sweep`, which is another type in the learner's crate.
#[derive(Clone, Copy)]
pub struct SweepAxis {
    pub vertical: bool,
}

/// A picture whose halves can be compared on paper.
#[derive(Clone, Copy)]
pub struct Ramps;

impl Ramps {
    pub fn canvas(self) -> Canvas {
        Canvas::from_fn(128, 128, |x, y| [x, 2 * y, x * y / 64].map(|level| level as u8))
    }
}

impl Value for SweepAxis {
    fn numbers(&self) -> Vec<f32> {
        Vec::new()
    }

    fn show(&self) -> String {
        if self.vertical { "Sweep::Vertical" } else { "Sweep::Horizontal" }.into()
    }
}

impl Value for Ramps {
    fn numbers(&self) -> Vec<f32> {
        Vec::new()
    }

    fn show(&self) -> String {
        "one whose pixel (x, y) is [x, 2 * y, x * y / 64]".into()
    }
}

const AXES: [SweepAxis; 2] = [SweepAxis { vertical: false }, SweepAxis { vertical: true }];

pub const LIGHT_AT: Formula<(SweepAxis, usize), V3> = Formula {
    inputs: || AXES.into_iter().flat_map(|way| (0..6).map(move |k| (way, k))).collect(),
    scene: Some(|light_at| {
        let pictures = AXES.map(|way| light::bumped(light_at((way, 5))));
        Canvas::from_fn(128, 128, |x, y| pictures[y / 64].get(x, y))
    }),
    mistakes: &[wrong(
        &FENCE_POSTS,
        &[|(way, k)| {
            let along = -0.9 + 1.8 * k as f32 / 6.0;
            if way.vertical { v3(0.0, along, 0.8) } else { v3(along, 0.3, 0.8) }
        }],
    )],
    ..formula!(
        "lib.rs",
        "light_at",
        "LIGHT, with its x (Sweep::Horizontal) or its y (Sweep::Vertical) set to -0.9 + 1.8 k / 5",
        |(sweep, k)| sweep::light_at(
            if sweep.vertical { sweep::Sweep::Vertical } else { sweep::Sweep::Horizontal },
            k
        ),
    )
};

pub const CONTRAST: Formula<(SweepAxis, Ramps), f64> = Formula {
    inputs: || AXES.map(|way| (way, Ramps)).into(),
    mistakes: &[
        wrong(
            &HALVES_SWAPPED,
            &[|(way, ramps)| {
                -sweep::contrast(if way.vertical { Vertical } else { Horizontal }, &ramps.canvas())
            }],
        ),
        wrong(
            &AXES_SWAPPED,
            &[|(way, ramps)| {
                sweep::contrast(if way.vertical { Horizontal } else { Vertical }, &ramps.canvas())
            }],
        ),
    ],
    ..formula!(
        "lib.rs",
        "contrast",
        "in the cell from 32 to 64 each way, the mean_level of the first half minus that of the second",
        |(sweep, picture)| sweep::contrast(
            if sweep.vertical { sweep::Sweep::Vertical } else { sweep::Sweep::Horizontal },
            &picture.canvas()
        ),
    )
};
