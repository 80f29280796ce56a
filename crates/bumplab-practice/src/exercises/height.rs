//! Step 9.

use height::{Kernel, Window, gradient, normal_from_slope};

use super::kit::*;

pub const GRADIENT: Formula<(Window, [f32; 3]), V2> = Formula {
    inputs: || {
        let windows = [
            [[0., 1., 2.]; 3],
            [[6.; 3], [3.; 3], [0.; 3]],
            [[1., 7., 2.], [0., 3., 9.], [5., 4., 8.]],
            [[0.9, 0.1, 0.4], [0.8, 0.5, 0.2], [0.3, 0.7, 0.0]],
        ];
        [Kernel::Central, Kernel::Sobel, Kernel::Scharr]
            .into_iter()
            .flat_map(|kernel| windows.map(|window| (window, kernel.weights())))
            .collect()
    },
    algebra: Some(
        "given window:9 weights:3
        rightwards = dot(weights, column(window, 2) - column(window, 0))
        upwards = dot(weights, row(window, 0) - row(window, 2))
        gradient = (rightwards, upwards) / 2",
    ),
    mistakes: &[
        wrong(&SLOPE_DOUBLED, &[|(window, weights)| gradient(window, weights) * 2.0]),
        reworded(
            wrong(
                &GREEN_FLIPPED,
                &[|(window, weights)| gradient(window, weights).component_mul(&v2(1.0, -1.0))],
            ),
            "Your y is the rise down the picture. It must be the rise up it: the top row, which is \
            `window[0]`, minus the bottom row.",
        ),
        reworded(
            wrong(
                &RED_FLIPPED,
                &[|(window, weights)| gradient(window, weights).component_mul(&v2(-1.0, 1.0))],
            ),
            "Your x is the rise to the left. It must be the rise to the right: the last column \
            minus the first.",
        ),
        reworded(
            wrong(&HEIGHT_AS_DEPTH, &[|(window, weights)| -gradient(window, weights)]),
            "Both components have the wrong sign. A gradient points uphill: right minus left, and \
            top minus bottom. The minus signs come later, in `normal_from_slope`.",
        ),
    ],
    ..formula!(
        "slope.rs",
        "gradient",
        "right minus left in each row and top minus bottom in each column, weighted, per texel",
        |(window, weights)| height::gradient(window, weights),
    )
};

pub const NORMAL_FROM_SLOPE: Formula<V2, V3> = Formula {
    inputs: || vec![V2::zeros(), v2(0.75, 0.0), v2(0.0, -0.75), v2(-0.5, 2.0), v2(0.3, 0.1)],
    algebra: Some(
        "given slope:2
        normal = normalize((-slope.x, -slope.y, 1))",
    ),
    scene: Some(|normal_from_slope| {
        ball(&|frame, uv| shade::to_world(frame, normal_from_slope(-dome(uv).xy() / dome(uv).z)))
    }),
    mistakes: &[
        reworded(
            shown(&GREEN_FLIPPED, &[|slope| flip_green(normal_from_slope(slope))]),
            "Your y has the wrong sign. The slope's y and the normal's both point up the picture, \
            and a normal leans downhill, so it takes -slope.y.",
        ),
        reworded(
            shown(&RED_FLIPPED, &[|slope| flip_red(normal_from_slope(slope))]),
            "Your x has the wrong sign. A normal leans downhill, so it takes -slope.x.",
        ),
        reworded(
            shown(&HEIGHT_AS_DEPTH, &[|slope| normal_from_slope(-slope)]),
            "Your normal leans uphill. It must lean downhill, so it takes -slope.x and -slope.y.",
        ),
        reworded(
            wrong(
                &CHANNELS_SWAPPED,
                &[|slope| normal_from_slope(slope).xzy(), |slope| normal_from_slope(slope).yxz()],
            ),
            "Two components have changed places. x is to the right, y is up the picture, and z, \
            which gets the 1, points out of the surface.",
        ),
    ],
    ..formula!(
        "slope.rs",
        "normal_from_slope",
        "lean (0, 0, 1) against the slope, and normalise",
        |slope| height::normal_from_slope(slope),
    )
};
