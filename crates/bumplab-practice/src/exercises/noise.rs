//! Step 10.

use super::kit::*;

pub const NOISE: Formula<([f32; 4], V2), f32> = Formula {
    inputs: || {
        let points = [v2(0.0, 0.0), v2(1.0, 0.0), v2(0.25, 0.0), v2(0.3, 0.9), v2(0.8, 0.4)];
        let cells = [[0.1, 0.9, 0.6, 0.2], [0.7, 0.3, 0.05, 0.95]];
        cells.into_iter().flat_map(|corners| points.map(|within| (corners, within))).collect()
    },
    algebra: Some(
        "given top_left top_right bottom_left bottom_right within:2
        weight = within * within * (3 - 2 * within)
        top = lerp(top_left, top_right, weight.x)
        bottom = lerp(bottom_left, bottom_right, weight.x)
        noise = lerp(top, bottom, weight.y)",
    ),
    scene: Some(|noise| {
        let height = |point: V2| {
            let cell = point.map(f32::floor);
            let corners = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(x, y)| noise::integer_hash(cell.x as u32 + x, cell.y as u32 + y, 3));
            noise((corners, point - cell))
        };
        square(&|point| {
            let point = point.add_scalar(2.0) * 3.0;
            let rise = |step: V2| height(point + step) - height(point - step);
            lit(height::normal_from_slope(v2(rise(v2(0.005, 0.0)), rise(v2(0.0, 0.005))) * 80.0))
        })
    }),
    mistakes: &[
        shown(
            &CREASED,
            &[|([a, b, c, d], within)| texture::bilinear([[a, b], [c, d]], within.x, within.y)],
        ),
        reworded(
            wrong(&AXES_SWAPPED, &[|(corners, within)| noise::noise(corners, within.yx())]),
            "Either within's x and y have changed places, or corners 1 and 2 have. Corners 0 and 1 \
            are the top, and 2 and 3 the bottom. x mixes along those, and y between them.",
        ),
    ],
    ..formula!(
        "lib.rs",
        "noise",
        "ease each of within's parts by t² (3 - 2t), then mix along the top, along the bottom, and between",
        |(corners, within)| noise::noise(corners, within),
    )
};

pub const FBM: Formula<[f32; noise::OCTAVES], f32> = Formula {
    inputs: || {
        vec![
            [1.0, 0.0, 0.0, 0.0, 0.0],
            [1.0; 5],
            [0.3, 0.9, 0.1, 0.7, 0.4],
            [0.8, 0.2, 0.6, 0.0, 0.9],
        ]
    },
    algebra: Some(
        "given layer0 layer1 layer2 layer3 layer4
        first_amplitude = 0.5
        octave = (0, 1, 2, 3, 4)
        amplitude = first_amplitude * pow(0.5, octave)
        height = dot(amplitude, (layer0, layer1, layer2, layer3, layer4))",
    ),
    ..formula!(
        "lib.rs",
        "fbm",
        "half of layer(0), plus a quarter of layer(1), and so on for all OCTAVES",
        |layers| noise::fbm(|octave| layers[octave]),
    )
};
