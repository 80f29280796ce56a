//! Step 3.

use genmap::{SIZE, normal_at};
use gfx::{Canvas, to_rgb};

use super::kit::*;

pub const NORMAL_AT: Formula<(usize, usize), V3> = Formula {
    inputs: || vec![(16, 16), (24, 16), (16, 6), (9, 27), (21, 13), (5, 10), (31, 19), (12, 1)],
    rules: &[
        rule(
            "the pixel lies outside the circle",
            "That is the floor between the domes, whose normal is (0, 0, 1).",
            &[(0, 0), (29, 3), (4, 28)],
        ),
        rule(
            "the pixel lies exactly on the circle",
            "There r² is 1, which counts as floor. The test is r² < 1, not r² ≤ 1.",
            &[(0, 16), (16, 0)],
        ),
        rule(
            "the pixel lies in another cell than the first",
            "The dome repeats every CELL pixels, so take x % CELL and y % CELL.",
            &[(56, 16), (16, 70), (127, 110)],
        ),
    ],
    algebra: Some(
        "given x y CELL
        c = mod((x, y), CELL) / CELL * 2 - 1
        r2 = square(c.x) + square(c.y)
        normal = if(r2 < 1, (c.x, c.y, sqrt(1 - r2)), (0, 0, 1))",
    ),
    constants: || vec![genmap::CELL as f32],
    scene: Some(|normal_at| {
        Canvas::from_fn(SIZE, SIZE, |x, y| to_rgb(encode::encode(normal_at((x, y)))))
    }),
    mistakes: &[
        reworded(
            wrong(&GREEN_FLIPPED, &[|(x, y)| flip_green(*normal_at(x, y))]),
            "Your y has the wrong sign, which makes a green-up map. This one is green-down: cy \
            grows with the row, and goes into the normal as it is.",
        ),
        wrong(&RED_FLIPPED, &[|(x, y)| flip_red(*normal_at(x, y))]),
        reworded(
            wrong(&HEIGHT_AS_DEPTH, &[|(x, y)| flip_red(flip_green(*normal_at(x, y)))]),
            "Your x and y both have the wrong sign, which makes bowls. The normals of a dome point \
            away from its middle, so x is positive on the right and y in the lower half.",
        ),
        reworded(
            wrong(
                &CHANNELS_SWAPPED,
                &[
                    |(x, y)| normal_at(x, y).yxz(),
                    |(x, y)| normal_at(x, y).xzy(),
                    |(x, y)| normal_at(x, y).zyx(),
                    |(x, y)| dome_at(x, y, 0.0, |c, z2| c.push(z2.sqrt()).xzy()),
                ],
            ),
            "Two components have changed places. The normal is (cx, cy, z), where cx comes from \
            the column x, cy from the row y, and z points out of the picture.",
        ),
        reworded(
            wrong(&HALF_TEXEL, &[|(x, y)| dome_at(x, y, 0.5, |c, z2| c.push(z2.sqrt()))]),
            "Your normals are those of the pixels' centres, half a pixel further on. That is often \
            the better choice, but the lab's map takes x and y as they are.",
        ),
        wrong(
            &NO_ROOT,
            &[
                |(x, y)| dome_at(x, y, 0.0, |c, z2| c.push(z2)),
                |(x, y)| dome_at(x, y, 0.0, |c, z2| c.push(z2).normalize()),
            ],
        ),
        wrong(
            &NO_FLOOR,
            &[
                |(x, y)| no_floor(x, y, |c, z2| c.push(z2.sqrt())),
                |(x, y)| no_floor(x, y, |c, z2| c.push(z2.sqrt()).normalize()),
                |(x, y)| no_floor(x, y, |c, z2| c.push(z2.max(0.0).sqrt())),
                |(x, y)| no_floor(x, y, |c, z2| c.push(z2.max(0.0).sqrt()).normalize()),
            ],
        ),
    ],
    ..formula!(
        "lib.rs",
        "normal_at",
        "cx and cy run from -1 to 1 across a CELL; inside the circle the normal is (cx, cy, √(1 - r²))",
        |(x, y)| *genmap::normal_at(x, y),
    )
};

fn in_cell(x: usize, y: usize, shift: f32) -> V2 {
    v2((x % 32) as f32, (y % 32) as f32).map(|c| (c + shift) / 16.0 - 1.0)
}

fn dome_at(x: usize, y: usize, shift: f32, normal: fn(V2, f32) -> V3) -> V3 {
    let c = in_cell(x, y, shift);
    if c.norm() < 1.0 { normal(c, 1.0 - c.norm_squared()) } else { V3::z() }
}

fn no_floor(x: usize, y: usize, normal: fn(V2, f32) -> V3) -> V3 {
    normal(in_cell(x, y, 0.0), 1.0 - in_cell(x, y, 0.0).norm_squared())
}
