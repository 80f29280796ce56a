//! Pictures whose content is known, for the tests of this crate and of the commands.

use std::f32::consts::TAU;

use bumplab_maps::Precision::Eight;
use bumplab_maps::{Channels, Image, Precision, Sample, Samples};
use libm::{cosf, expf, sincosf, sinf};
use nalgebra::Vector3;
use texture::{Grid, Rows, linear_to_srgb, srgb_to_linear};

/// A height in texels at a point in texels, with y down the picture.
pub type HeightAt<'a> = &'a dyn Fn(f32, f32) -> f32;

/// h = 4 exp(-r² / 50) about the middle of a 32 × 32 picture.
pub fn bump(x: f32, y: f32) -> f32 {
    4.0 * expf(-((x - 16.0).powi(2) + (y - 16.0).powi(2)) / 50.0)
}

/// Rolling ground that tiles every 128 texels.
pub fn hills(x: f32, y: f32) -> f32 {
    let (u, v) = (x * TAU / 128.0, y * TAU / 128.0);
    1.5 * sinf(3.0 * u + 2.0 * sinf(2.0 * v)) + 1.2 * cosf(5.0 * v + 1.5 * sinf(4.0 * u))
}

/// An image of `pixel(x, y)`, where white is 1. `N` is 3, or 4 with alpha.
pub fn image<const N: usize>(
    [width, height]: [usize; 2],
    precision: Precision,
    pixel: impl Fn(usize, usize) -> [f32; N],
) -> Image {
    let values = (0..width * height).flat_map(|at| pixel(at % width, at / width));
    let samples = match precision {
        Precision::Eight => Samples::U8(values.map(u8::from_unit).collect()),
        Precision::Sixteen => Samples::U16(values.map(u16::from_unit).collect()),
        Precision::Float => Samples::F32(values.collect()),
    };
    Image::new(width, height, Channels::with(true, N == 4), samples)
}

/// An 8-bit image of the pixels given row by row.
pub fn bytes(width: usize, pixels: &[[u8; 3]]) -> Image {
    Image::new(width, pixels.len() / width, Channels::Rgb, Samples::U8(pixels.concat()))
}

/// The green-up normal map of a surface, by central differences.
pub fn normal_map(size: [usize; 2], precision: Precision, h: HeightAt) -> Image {
    image(size, precision, |x, y| {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        let normal =
            Vector3::new(h(x - 1.0, y) - h(x + 1.0, y), h(x, y + 1.0) - h(x, y - 1.0), 2.0);
        normal.normalize().map(|c| c / 2.0 + 0.5).into()
    })
}

pub fn hills_map() -> Image {
    normal_map([128, 128], Precision::Eight, &hills)
}

/// A copy with `change` applied to each pixel.
pub fn changed<const N: usize>(source: &Image, change: impl Fn([f32; 4]) -> [f32; N]) -> Image {
    image([source.width, source.height], source.precision(), |x, y| change(source.at(x, y)))
}

pub fn flipped(source: &Image) -> Image {
    changed(source, |[r, g, b, _]| [r, 1.0 - g, b])
}

/// Brownish, with the blotches of light and shade that a photo has.
pub fn photo() -> Image {
    image([128, 128], Precision::Eight, |x, y| {
        [0.6, 0.45, 0.3].map(|c| c * (1.0 + 0.2 * hills(x as f32, y as f32)))
    })
}

/// The mean and the greatest angle between the normals of two maps, in degrees.
pub fn angles(first: &Image, second: &Image) -> (f32, f32) {
    let [first, second] = [first, second].map(|image| normals(image).into_texels());
    assert_eq!(first.len(), second.len());
    let each = first.iter().zip(&second).map(|(a, b)| (a - b).norm().to_degrees());
    (each.clone().sum::<f32>() / first.len() as f32, each.fold(0.0, f32::max))
}

/// Each way to spoil a map that can be undone, with the faults that name it.
pub fn spoiled(map: &Image) -> Vec<(Image, &'static [&'static str])> {
    let swapped = |order: [usize; 3]| {
        (changed(map, |rgba| order.map(|c| rgba[c])), &["swapped-channels"][..])
    };
    let mut all = Vec::from([[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(swapped));
    all.push((changed(map, |[r, g, ..]| [1.0, g, g, r]), &["swapped-channels"]));
    all.push((changed(map, |[r, g, ..]| [r, g, 0.0]), &["missing-blue"]));
    for curve in [linear_to_srgb, srgb_to_linear] {
        all.push((changed(map, |[r, g, b, _]| [r, g, b].map(curve)), &["srgb-curve"]));
    }
    all.push((
        changed(map, |[r, g, b, _]| [b, g, r].map(linear_to_srgb)),
        &["swapped-channels", "srgb-curve"],
    ));
    all
}

/// The map wrapped round a globe, with its normals in the globe's axes.
pub fn in_object_space(map: &Image) -> Image {
    let normals = normals(map);
    image([map.width, map.height], Eight, |x, y| {
        let (sin_u, cos_u) = sincosf(x as f32 / map.width as f32 * std::f32::consts::TAU);
        let (sin_v, cos_v) = sincosf(y as f32 / map.height as f32 * std::f32::consts::PI);
        let (out, east) =
            (Vector3::new(sin_v * sin_u, cos_v, sin_v * cos_u), Vector3::new(cos_u, 0.0, -sin_u));
        let n = normals.get(x, y);
        (east * n.x + out.cross(&east) * n.y + out * n.z).map(|c| c / 2.0 + 0.5).into()
    })
}

/// The colours as bytes, without alpha.
pub fn rgb8(image: &Image) -> Grid<[u8; 3]> {
    image.to_grid(|[r, g, b, _]| [r, g, b].map(u8::from_unit)).unwrap()
}

/// The unit normals that the pixels encode, with green as it is stored.
pub fn normals(image: &Image) -> Grid<Vector3<f32>> {
    image
        .to_grid(|[r, g, b, _]| encode::decode(Vector3::new(r, g, b) * 255.0).into_inner())
        .unwrap()
}
