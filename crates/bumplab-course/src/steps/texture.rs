//! The figures of step 8: the lab's normal map from very near and from very far.

use encode::{decode, encode};
use gfx::{Canvas, Rgb, to_rgb};
use light::{LIGHT, lit};
use nalgebra::{Point2, UnitVector3, Vector2, Vector3};
use texture::{
    Filter, Footprint, Grid, Normal, Sampler, Texel, Wrap, anisotropic, bilinear, lerp,
    linear_to_srgb, mip_chain, mip_level, renormalise, sample, sample_footprint, texel_position,
};

use crate::BACKDROP;
use crate::diagram::{AMBER, Diagram, INK, MUTED, PANEL, at, by};
use crate::lettering::write;
use crate::quote::Quote;
use crate::step::{Output, Step, crate_file, formulas};

pub const STEP: Step = Step {
    numbers: &[8],
    name: "texture",
    lesson: crate_file!("texture/README.md"),
    formulas: &[
        formulas!("texture/src/filter.rs": "lerp", "texel_position", "bilinear", "mip_level"),
        formulas!("texture/src/lib.rs": "mean_around", "halved"),
        formulas!("texture/src/texel.rs": "renormalise"),
        formulas!("texture/src/texture.wgsl": "texel_position", "bilinear"),
    ],
    make: || {
        vec![
            three_lerps(),
            Output::picture("08-nearest.png", close_up(Filter::Nearest)),
            Output::picture("08-bilinear.png", close_up(Filter::Bilinear)),
            Output::picture("08-repeat.png", beyond_the_edge(Wrap::Repeat)),
            Output::picture("08-clamp.png", beyond_the_edge(Wrap::Clamp)),
            Output::picture("08-mirror.png", beyond_the_edge(Wrap::Mirror)),
            Output::picture("08-levels.png", levels()),
            Output::picture("08-far-bilinear.png", floor(&plain(Filter::Bilinear))),
            Output::picture("08-far-trilinear.png", floor(&plain(Filter::Trilinear))),
            Output::picture("08-far-anisotropic.png", floor(&along_the_footprint)),
        ]
    },
};

/// The lesson's example: four texels by rows, and the shares across and down among their centres.
const TEXELS: [[f32; 2]; 2] = [[10.0, 50.0], [30.0, 110.0]];
const ACROSS: f32 = 0.25;
const DOWN: f32 = 0.5;

pub fn quotes() -> Vec<Quote> {
    vec![
        Quote::number("texel-x", texel_position(0.4375, 4.0), 3),
        Quote::number("bilinear-value", bilinear(TEXELS, ACROSS, DOWN), 3),
        Quote::number("mip-level", mip_level(Vector2::x() * 8.0, Vector2::y() * 8.0), 3),
        Quote::number("half-light", 255.0 * linear_to_srgb(0.5), 0),
    ]
}

/// The example's bilinear mix, lerp by lerp.
fn three_lerps() -> Output {
    let mut diagram = Diagram::new(250.0);
    let place = |s: f32, t: f32| at(116.0 + 112.0 * s, 70.0 + 112.0 * t);
    for (column, row) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        diagram.block(place(column as f32 - 0.5, row as f32 - 0.5), by(110.0, 110.0), PANEL);
    }
    for (row, (name, aside)) in [("upper", -14.0), ("lower", 16.0)].into_iter().enumerate() {
        let ([left, right], t) = (TEXELS[row], row as f32);
        diagram.line(&[place(0.0, t), place(1.0, t)], MUTED);
        for (s, value, side) in [(0.0, left, -20.0), (1.0, right, 22.0)] {
            diagram.dot(place(s, t), 4.0, INK);
            diagram.label(place(s, t) + by(side, 0.0), &value.to_string(), INK);
        }
        diagram.dot(place(ACROSS, t), 4.0, AMBER);
        let text = format!("{name} = {}", lerp(left, right, ACROSS));
        diagram.label(place(ACROSS, t) + by(26.0, aside), &text, AMBER);
    }
    diagram.line(&[place(ACROSS, 0.0), place(ACROSS, 1.0)], AMBER);
    diagram.dot(place(ACROSS, DOWN), 6.0, AMBER);
    let text = format!("value = {}", bilinear(TEXELS, ACROSS, DOWN));
    diagram.label(place(ACROSS, DOWN) + by(48.0, 0.0), &text, AMBER);
    diagram.arrow(place(0.0, -0.3), place(ACROSS, -0.3), INK);
    diagram.label(place(ACROSS, -0.3) + by(32.0, 0.0), &format!("s = {ACROSS}"), INK);
    diagram.arrow(place(-0.58, 0.0), place(-0.58, DOWN), INK);
    diagram.label(place(-0.8, 0.2), &format!("t =\n{DOWN}"), INK);
    diagram.label(at(310.0, 62.0), "texel\ncentres", MUTED);
    diagram.finish("08-mix.svg")
}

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
    let (mut canvas, mut left) =
        (Canvas::new(2 * genmap::SIZE + 14, genmap::SIZE + 22, BACKDROP), 0);
    for (number, level) in domes().into_iter().enumerate() {
        for (i, texel) in level.texels().iter().enumerate() {
            canvas.set(left + i % level.width(), i / level.width(), to_rgb(encode(texel.value())));
        }
        if level.width() >= 8 {
            let below = at((left + level.width() / 2) as f32, level.height() as f32 + 11.0);
            write(&mut canvas, &number.to_string(), below, 11.0, INK);
        }
        left += level.width() + 2;
    }
    canvas
}

/// Reads a normal in the mip levels of the domes.
type Read<'a> = dyn Fn(&[Grid<Normal>], Point2<f32>, Footprint) -> Vector3<f32> + Sync + 'a;

fn plain(filter: Filter) -> impl Fn(&[Grid<Normal>], Point2<f32>, Footprint) -> Vector3<f32> {
    let sampler = Sampler { filter, ..Sampler::default() };
    move |levels, uv, footprint| sample_footprint(levels, sampler, uv, footprint)
}

fn along_the_footprint(
    levels: &[Grid<Normal>],
    uv: Point2<f32>,
    footprint: Footprint,
) -> Vector3<f32> {
    let trilinear = |uv, level| sample(levels, Sampler::default(), uv, level);
    renormalise(anisotropic(uv, footprint, [genmap::SIZE as f32; 2], trilinear))
}

/// The plane as a floor that runs to the horizon, which is the top of the picture.
fn floor(read: &Read) -> Canvas {
    let levels = domes();
    let uv = |x: f32, y: f32| Point2::new(x - 128.0, 200.0) / (y * 1.6);
    Canvas::from_fn(256, 112, |x, y| {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        let step = |by: Vector2<f32>| uv(x + by.x, y + by.y) - uv(x, y);
        let footprint = Footprint { across: step(Vector2::x()), down: step(Vector2::y()) };
        lit_plane(read(&levels, uv(x, y), footprint))
    })
}
