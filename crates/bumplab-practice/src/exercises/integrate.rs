//! Step 17.

use integrate::slope;

use super::kit::*;

pub const SLOPE: Formula<V3, V2> = Formula {
    inputs: normals,
    rules: &[rule(
        "the normal is tilted by more than 85°",
        "A wall has no slope that a number can hold. Divide by a z of at least `LEAST_Z`.",
        &[v3(0.8, 0.5996, 0.02), v3(-0.6, 0.8, 0.0), v3(0.96, 0.0, -0.28)],
    )],
    algebra: Some(
        "given normal:3
        slope = (-normal.x, normal.y) / max(normal.z, 0.09)",
    ),
    scene: Some(|slope| {
        square(&|point| gfx::to_rgb((slope(dome(point * 1.5)) * 60.0).push(0.0).add_scalar(128.0)))
    }),
    mistakes: &[
        reworded(
            wrong(&GREEN_FLIPPED, &[|normal| slope(flip_green(normal))]),
            "Your y has the wrong sign. A normal leans downhill, which gives one minus. Its y \
            points up the picture and the slope's y down it, which gives another. So y ends up \
            with none.",
        ),
        reworded(
            wrong(&RED_FLIPPED, &[|normal| slope(flip_red(normal))]),
            "Your x has the wrong sign. A normal that leans to the right belongs to a surface that \
            falls to the right, so x takes a minus.",
        ),
        reworded(
            wrong(&HEIGHT_AS_DEPTH, &[|normal| -slope(normal)]),
            "Both components have the wrong sign, which turns hills into hollows. x takes a minus, \
            and y takes none.",
        ),
    ],
    ..formula!(
        "slopes.rs",
        "slope",
        "a normal leans downhill by xy / z; its y points up the picture, and the slope's y down it; take z as at least LEAST_Z",
        |normal| integrate::slope(normal),
    )
};

pub const CURL: Formula<(f32, f32, f32, f32), f32> = Formula {
    inputs: || {
        vec![
            (1.0, 2.0, 1.0, 2.0),
            (1.0, 0.0, 0.0, 0.0),
            (0.5, 2.0, -1.0, 7.0),
            (-3.0, 1.25, 4.0, 0.3),
            (2.5, -0.4, 0.7, -6.0),
        ]
    },
    algebra: Some(
        "given top right bottom left
        curl = top + right - bottom - left",
    ),
    ..formula!(
        "curl.rs",
        "curl",
        "add the climbs that the walk follows, and subtract those that it goes against",
        |(top, right, bottom, left)| integrate::curl(top, right, bottom, left),
    )
};
