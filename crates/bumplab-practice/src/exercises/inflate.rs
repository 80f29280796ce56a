//! Step 24.

use inflate::PRESSURE;
use nalgebra::Vector4;

use super::kit::*;

pub const RELAXED: Formula<(Vector4<f32>, Vector4<f32>), f32> = Formula {
    inputs: || {
        let rows = [
            ([0.0, 0.0, 0.0, 0.0], [1.0, 1.0, 1.0, 1.0]),
            ([6.0, 10.0, 7.0, 9.0], [1.0, 1.0, 1.0, 1.0]),
            ([0.0, 9.0, 3.0, 4.0], [2.0, 1.0, 1.0, 1.0]),
            ([5.5, 2.25, 0.0, 13.0], [0.0, 1.0, 3.5, 1.0]),
            ([31.0, 0.0, 17.5, 0.0], [1.0, 1.25, 1.0, 7.0]),
        ];
        rows.map(|(neighbours, weights)| (neighbours.into(), weights.into())).into()
    },
    is_valid: |(_, weights)| weights.min() >= 0.0 && weights.sum() > 0.0,
    algebra: Some(
        "given neighbours:4 weights:4 PRESSURE
        value = (dot(neighbours, weights) + PRESSURE) / sum(weights)",
    ),
    constants: || vec![PRESSURE],
    mistakes: &[
        wrong(&NO_PRESSURE, &[|(neighbours, weights)| neighbours.dot(&weights) / weights.sum()]),
        wrong(&OUTLINE_UNWEIGHTED, &[|(neighbours, _)| (neighbours.sum() + PRESSURE) / 4.0]),
    ],
    ..formula!(
        "lib.rs",
        "relaxed",
        "add up each neighbour times its weight, add PRESSURE, and divide by the sum of the weights",
        |(neighbours, weights)| inflate::relaxed(neighbours, weights),
    )
};

pub const BODY_HEIGHT: Formula<f32, f32> = Formula {
    inputs: || vec![0.0, 9.0, 400.0, 2.0, 0.3],
    rules: &[rule(
        "the membrane's value is below 0",
        "A negative number has no square root. Take it as 0, which is the ground.",
        &[-0.01, -4.0],
    )],
    algebra: Some(
        "given membrane
        height = sqrt(max(membrane, 0))",
    ),
    scene: Some(|body_height| {
        // Over a disc of radius r the membrane is r² less the square of the distance to its middle.
        let discs = [(v2(-4.0, 3.0), 9.0), (v2(8.0, -5.0), 4.0), (v2(-1.0, -10.0), 2.0)];
        square(&|point| {
            let point = point * 14.0;
            let disc = discs.into_iter().find(|(middle, radius)| (point - middle).norm() < *radius);
            let Some((middle, radius)) = disc else { return BACKDROP };
            let height = |at: V2| body_height(radius * radius - (at - middle).norm_squared());
            let slope = |step: V2| (height(point + step) - height(point - step)) / 0.1;
            lit(height::normal_from_slope(v2(slope(v2(0.05, 0.0)), slope(v2(0.0, 0.05)))))
        })
    }),
    mistakes: &[shown(&NO_SQUARE_ROOT, &[|membrane| membrane.max(0.0), |membrane| membrane])],
    ..formula!(
        "lib.rs",
        "body_height",
        "the square root of the membrane's value, which counts as at least 0",
        |membrane| inflate::body_height(membrane),
    )
};
