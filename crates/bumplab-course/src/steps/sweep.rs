//! The figures of step 7.

use sweep::{Sweep, contrast, light_at, mean_level, pictures, report};

use crate::quote::Quote;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[7],
    name: "sweep",
    lesson: crate_file!("sweep/README.md"),
    formulas: &[formulas!("sweep/src/lib.rs": "light_at", "contrast")],
    make,
};

fn make() -> Vec<Output> {
    let frames = pictures(Sweep::Horizontal).into_iter().enumerate();
    let frames = frames.map(|(k, picture)| Output::picture(format!("l{k}.png"), picture));
    frames
        .chain([
            Output::text("07-sweep.txt", report(Sweep::Horizontal)),
            Output::film("07-vertical.png", 3, &pictures(Sweep::Vertical)),
            Output::text("07-vertical.txt", report(Sweep::Vertical)),
        ])
        .collect()
}

pub fn quotes() -> Vec<Quote> {
    let to_light = light_at(Sweep::Horizontal, 1);
    let picture = light::bumped(to_light);
    vec![
        Quote::number("sweep-x", to_light.x, 2),
        Quote::number("left-mean", mean_level(&picture, 32..48, 32..64) as f32, 2),
        Quote::number("right-mean", mean_level(&picture, 48..64, 32..64) as f32, 2),
        Quote::number("sweep-contrast", contrast(Sweep::Horizontal, &picture) as f32, 2),
    ]
}
