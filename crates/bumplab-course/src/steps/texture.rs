//! The figures of step 8: the lab's normal map from very near and from very far.

use encode::{decode, encode};
use gfx::{Canvas, Rgb, to_rgb};
use light::{LIGHT, lit};
use nalgebra::{Point2, UnitVector3, Vector2, Vector3};
use texture::{
    Filter, Footprint, Grid, Normal, Sampler, Texel, Wrap, mip_chain, sample, sample_footprint,
};

use crate::BACKDROP;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[8],
    name: "texture",
    lesson: crate_file!("texture/README.md"),
    formulas: &[
        formulas!("texture/src/filter.rs": "texel_position", "bilinear", "mip_level"),
        formulas!("texture/src/lib.rs": "mean_around", "sample", "sample_footprint", "halved"),
        formulas!("texture/src/texel.rs": "renormalise"),
        formulas!("texture/src/texture.wgsl": "texel_position", "bilinear"),
    ],
    make: || {
        vec![
            Output::picture("08-nearest.png", close_up(Filter::Nearest)),
            Output::picture("08-bilinear.png", close_up(Filter::Bilinear)),
            Output::picture("08-repeat.png", beyond_the_edge(Wrap::Repeat)),
            Output::picture("08-clamp.png", beyond_the_edge(Wrap::Clamp)),
            Output::picture("08-mirror.png", beyond_the_edge(Wrap::Mirror)),
            Output::picture("08-levels.png", levels()),
            Output::picture("08-far-bilinear.png", floor(Filter::Bilinear)),
            Output::picture("08-far-trilinear.png", floor(Filter::Trilinear)),
        ]
    },
};

/// The mip chain of the normals of `normalmap.png`, decoded from its bytes.
fn domes() -> Vec<Grid<Normal>> {
    let map = genmap::normal_map();
    let normal = |x, y| Normal::pack(*decode(Vector3::from(map.get(x, y)).cast()));
    mip_chain(Grid::from_fn(map.width(), map.height(), normal), [Wrap::Repeat; 2])
}

fn lit_plane(normal: Vector3<f32>) -> Rgb {
    lit(UnitVector3::new_unchecked(normal), LIGHT)
}

/// The corner where four domes meet, at ten pixels to a texel.
fn close_up(filter: Filter) -> Canvas {
    let (levels, sampler) = (domes(), Sampler { filter, ..Sampler::default() });
    let along = |pixel: usize| (20.0 + (pixel as f32 + 0.5) / 10.0) / genmap::SIZE as f32;
    Canvas::from_fn(240, 240, |x, y| {
        lit_plane(sample(&levels, sampler, Point2::new(along(x), 1.0 - along(y)), 0.0))
    })
}

/// A ramp with a letter F on it, from −1 to 2 each way. The image itself is the brighter square.
fn beyond_the_edge(wrap: Wrap) -> Canvas {
    let image = Grid::from_fn(8, 8, |x, y| match (x, y) {
        (2, 1..=6) | (3..=5, 1) | (3..=4, 3) => 1.0,
        _ => 0.2 + 0.04 * (x + y) as f32,
    });
    let sampler = Sampler { wrap: [wrap; 2], filter: Filter::Nearest };
    let levels = mip_chain(image, sampler.wrap);
    Canvas::from_fn(192, 192, |x, y| {
        let uv = Point2::new(x as f32 - 63.5, 127.5 - y as f32) / 64.0;
        let inside = uv.iter().all(|coordinate| (0.0..1.0).contains(coordinate));
        let ink = if inside {
            Vector3::new(255.0, 225.0, 170.0)
        } else {
            Vector3::new(140.0, 150.0, 175.0)
        };
        to_rgb(ink * sample(&levels, sampler, uv, 0.0))
    })
}

/// The mip chain, from left to right.
fn levels() -> Canvas {
    let (mut canvas, mut left) = (Canvas::new(2 * genmap::SIZE + 14, genmap::SIZE, BACKDROP), 0);
    for level in domes() {
        for (i, texel) in level.texels().iter().enumerate() {
            canvas.set(left + i % level.width(), i / level.width(), to_rgb(encode(texel.value())));
        }
        left += level.width() + 2;
    }
    canvas
}

/// The plane as a floor that runs to the horizon, which is the top of the picture.
fn floor(filter: Filter) -> Canvas {
    let (levels, sampler) = (domes(), Sampler { filter, ..Sampler::default() });
    let uv = |x: f32, y: f32| Point2::new(x - 128.0, 200.0) / (y * 1.6);
    Canvas::from_fn(256, 112, |x, y| {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        let step = |by: Vector2<f32>| uv(x + by.x, y + by.y) - uv(x, y);
        let footprint = Footprint { across: step(Vector2::x()), down: step(Vector2::y()) };
        lit_plane(sample_footprint(&levels, sampler, uv(x, y), footprint))
    })
}
