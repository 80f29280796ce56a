//! Step 7.

use std::ops::Range;

use gfx::Canvas;
use light::LIGHT;
use sweep::Sweep::{Horizontal, Vertical};

use super::kit::*;
use crate::value::{Numbers, Shape, Value};

/// Stands for a `Sweep`, which is another type in the learner's crate.
#[derive(Clone, Copy)]
pub struct SweepAxis {
    pub vertical: bool,
}

/// A picture that brightens unevenly, so that no two parts of it have the same contrast.
#[derive(Clone, Copy)]
pub struct Ramps {
    divisor: usize,
}

impl Ramps {
    pub fn canvas(self) -> Canvas {
        let levels = |x, y| [x * x, y * y * 2, x * y].map(|level: usize| level / self.divisor);
        Canvas::from_fn(128, 128, |x, y| levels(x, y).map(|level| level as u8))
    }
}

impl Value for SweepAxis {
    fn numbers(&self) -> Vec<f32> {
        vec![self.vertical.into()]
    }

    fn shape(&self) -> Shape {
        Shape::Choice
    }

    fn refilled(&self, numbers: Numbers) -> Self {
        Self { vertical: numbers.next() == Some(1.0) }
    }

    fn show(&self) -> String {
        if self.vertical { "Sweep::Vertical" } else { "Sweep::Horizontal" }.into()
    }
}

impl Value for Ramps {
    fn numbers(&self) -> Vec<f32> {
        self.divisor.numbers()
    }

    fn shape(&self) -> Shape {
        Shape::Choice
    }

    fn refilled(&self, numbers: Numbers) -> Self {
        Self { divisor: self.divisor.refilled(numbers) }
    }

    fn show(&self) -> String {
        format!("one whose pixel (x, y) is [x², 2y², xy] / {}, as bytes", self.divisor)
    }
}

const ACROSS: SweepAxis = SweepAxis { vertical: false };
const DOWN: SweepAxis = SweepAxis { vertical: true };

/// The last wraps round within the dome's cell, which makes its first halves the brighter ones.
const PICTURES: [Ramps; 3] = [Ramps { divisor: 128 }, Ramps { divisor: 50 }, Ramps { divisor: 9 }];

pub const LIGHT_AT: Formula<(SweepAxis, usize), V3> = Formula {
    inputs: || (0..6).map(|k| (ACROSS, k)).collect(),
    rules: &[rule(
        "the sweep is vertical",
        "Then y runs from -0.9 to 0.9, while x and z are LIGHT's.",
        &[(DOWN, 0), (DOWN, 1), (DOWN, 4), (DOWN, 5)],
    )],
    algebra: Some(
        "given vertical k LIGHT:3
        along = -0.9 + 1.8 * (k / 5)
        light = if(vertical, (LIGHT.x, along, LIGHT.z), (along, LIGHT.y, LIGHT.z))",
    ),
    constants: || LIGHT.numbers(),
    scene: Some(|light_at| {
        let pictures = [ACROSS, DOWN].map(|way| light::bumped(light_at((way, 5))));
        Canvas::from_fn(128, 128, |x, y| pictures[y / 64].get(x, y))
    }),
    mistakes: &[wrong(
        &FENCE_POSTS,
        &[|(way, k)| {
            let along = -0.9 + 1.8 * k as f32 / 6.0;
            if way.vertical { v3(LIGHT.x, along, LIGHT.z) } else { v3(along, LIGHT.y, LIGHT.z) }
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
    inputs: || PICTURES.map(|picture| (ACROSS, picture)).into(),
    rules: &[rule(
        "the sweep is vertical",
        "Then it is the top half minus the bottom half. Each has all the columns of the cell, \
            and half of its rows.",
        &[(DOWN, PICTURES[0]), (DOWN, PICTURES[1]), (DOWN, PICTURES[2])],
    )],
    mistakes: &[
        wrong(
            &HALVES_SWAPPED,
            &[|(way, ramps)| {
                -sweep::contrast(if way.vertical { Vertical } else { Horizontal }, &ramps.canvas())
            }],
        ),
        reworded(
            wrong(
                &AXES_SWAPPED,
                &[|(way, ramps)| {
                    sweep::contrast(
                        if way.vertical { Horizontal } else { Vertical },
                        &ramps.canvas(),
                    )
                }],
            ),
            "You give the vertical contrast for the horizontal sweep. Either the two cases or the \
            two ranges have changed places: `mean_level` takes the columns first, and then the \
            rows.",
        ),
        wrong(
            &OTHER_REGION,
            &[
                |input| between(input, [0..16, 16..32], 0..32),
                |input| between(input, [0..64, 64..128], 0..128),
                |input| between(input, [32..48, 48..64], 0..128),
                |input| between(input, [32..48, 48..64], 0..32),
                |input| between(input, [32..48, 48..64], 32..48),
                |input| between(input, [32..64, 64..96], 32..64),
                |input| between(input, [32..64, 64..96], 32..96),
                |input| between(input, [16..32, 32..48], 16..48),
                |input| between(input, [32..47, 48..63], 32..63),
                |input| between(input, [32..49, 48..65], 32..65),
                |input| between(input, [32..49, 49..64], 32..64),
                |input| between(input, [32..48, 49..64], 32..64),
                |input| between(input, [32..48, 32..64], 32..64),
            ],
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

/// The contrast between any two strips along the sweep, which span `across` at right angles to it.
fn between(
    (way, ramps): (SweepAxis, Ramps),
    strips: [Range<usize>; 2],
    across: Range<usize>,
) -> f64 {
    let picture = ramps.canvas();
    let [first, second] = strips.map(|strip| match way.vertical {
        true => sweep::mean_level(&picture, across.clone(), strip),
        false => sweep::mean_level(&picture, strip, across.clone()),
    });
    first - second
}
