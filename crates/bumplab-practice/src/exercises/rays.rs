//! Step 20.

use super::kit::*;

pub const SLAB: Formula<(f32, f32, f32, f32), [f32; 2]> = Formula {
    inputs: || {
        vec![
            (1., 3., 0., 1.),
            (1., 3., -2., 1.25),
            (-4., 0.5, -1., 2.5),
            (1., 3., 4., -2.),
            (-2., 5., 1.5, -1.6),
        ]
    },
    result_names: &["entry", "exit"],
    algebra: Some(
        "given low high origin inverse
        to_low = (low - origin) * inverse
        to_high = (high - origin) * inverse
        distances = (min(to_low, to_high), max(to_low, to_high))",
    ),
    mistakes: &[wrong(
        &ENTERS_BY_LOW,
        &[|(low, high, origin, inverse)| [low, high].map(|plane| (plane - origin) * inverse)],
    )],
    ..formula!(
        "bounds.rs",
        "slab",
        "the distance to each of the two planes, with the smaller first; one behind the origin is negative",
        |(low, high, origin, inverse)| rays::slab(low, high, origin, inverse),
    )
};
