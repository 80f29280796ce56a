//! Step 8.

use super::kit::*;

pub const TEXEL_POSITION: Formula<(f32, f32), f32> = Formula {
    inputs: || vec![(0.125, 4.0), (0.5, 4.0), (0.3, 128.0), (0.82, 10.0), (0.6, 7.0)],
    rules: &[rule(
        "the coordinate is at the texture's edge",
        "The edges lie half a texel beyond the outermost centres, at -0.5 and at size - 0.5. \
            Do not clamp or wrap the result.",
        &[(0.0, 4.0), (1.0, 4.0)],
    )],
    algebra: Some(
        "given coordinate size
        position = coordinate * size - 0.5",
    ),
    mistakes: &[
        reworded(
            wrong(&HALF_TEXEL, &[|(coordinate, size)| coordinate * size]),
            "Your positions count from the texture's edge. The first centre lies half a texel \
            further in and must get 0, so take 0.5 off.",
        ),
        reworded(
            wrong(&HALF_TEXEL, &[|(coordinate, size)| coordinate * (size - 1.0)]),
            "You put the coordinates 0 and 1 on the first and the last centre. They are the \
            texture's edges, half a texel further out. Scale by the whole size, and take 0.5 off.",
        ),
    ],
    ..formula!(
        "filter.rs",
        "texel_position",
        "scale the coordinate by the size; the first centre is half a texel in from the edge",
        |(coordinate, size)| texture::texel_position(coordinate, size),
    )
};

pub const BILINEAR: Formula<([[f32; 2]; 2], f32, f32), f32> = Formula {
    inputs: || {
        let points = [(0.0, 0.0), (1.0, 0.0), (0.5, 0.5), (0.25, 0.75), (0.9, 0.2)];
        let squares = [[[0.0, 10.0], [100.0, 40.0]], [[7.0, -2.0], [3.0, 11.0]]];
        squares.into_iter().flat_map(|texels| points.map(|(x, y)| (texels, x, y))).collect()
    },
    algebra: Some(
        "given a b c d x y
        top = lerp(a, b, x)
        bottom = lerp(c, d, x)
        value = lerp(top, bottom, y)",
    ),
    scene: Some(|bilinear| {
        square(&|p| {
            [gfx::to_byte(bilinear((
                [[0.0, 255.0], [90.0, 30.0]],
                (1.0 + p.x) / 2.0,
                (1.0 - p.y) / 2.0,
            ))); 3]
        })
    }),
    mistakes: &[reworded(
        wrong(&AXES_SWAPPED, &[|(texels, x, y)| texture::bilinear(texels, y, x)]),
        "Either x and y have changed places, or b and c have. a and b are the top row, and c \
            and d the bottom one. x mixes within a row, and y between the rows.",
    )],
    ..formula!(
        "filter.rs",
        "bilinear",
        "lerp along each row by x, then between the two results by y",
        |(texels, x, y)| texture::bilinear(texels, x, y),
    )
};

pub const RENORMALISE: Formula<V3, V3> = Formula {
    inputs: || {
        vec![V3::z(), v3(0.0, 0.0, 0.8), v3(0.3, -0.2, 0.6), v3(-0.5, 0.4, 0.1), v3(0.1, 0.7, -0.2)]
    },
    rules: &[
        rule(
            "the normals cancel altogether",
            "Their mean is (0, 0, 0), which has no direction. Give the flat normal, (0, 0, 1).",
            &[v3(0.0, 0.0, 0.0)],
        ),
        rule(
            "the normals nearly cancel",
            "Their mean is short, but it has a direction. Only a length of exactly 0 gives the \
            flat normal.",
            &[v3(0.006, 0.0, 0.002)],
        ),
    ],
    algebra: Some(
        "given mean:3
        normal = mean / length(mean)",
    ),
    scene: Some(|renormalise| square(&|point| lit(renormalise(blurred_ridges(point))))),
    mistakes: &[shown(
        &NOT_RENORMALISED,
        &[|mean| mean, |mean| if mean == V3::zeros() { V3::z() } else { mean }],
    )],
    ..formula!(
        "texel.rs",
        "renormalise",
        "divide the mean by its norm(), or give (0, 0, 1) if that is 0",
        |mean| texture::renormalise(mean),
    )
};
