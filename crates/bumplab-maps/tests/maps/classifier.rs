//! One table of pictures, each with what it is.

use bumplab_maps::Precision::{Eight, Float, Sixteen};
use bumplab_maps::{Content, Curve, Image, Storage};
use libm::{cosf, sinf};
use texture::{Rows, linear_to_srgb, srgb_to_linear};

use crate::pictures::*;

/// A verdict in a few words: the order of channels, any curve, and green.
fn verdict(image: &Image) -> String {
    match Content::of(image) {
        Content::Normals(Storage { encoding, green, .. }) => {
            let curve = Some(encoding.curve).filter(|&curve| curve != Curve::None);
            let curve = curve.map_or(String::new(), |curve| format!(" {curve:?}"));
            format!("{}{curve} {}", encoding.order, green.map_or("?".into(), |g| g.to_string()))
        }
        other => format!("{other:?}"),
    }
}

/// A picture of 256 pixels, each the colour of its number.
fn swatch(pixel: impl Fn(u8) -> [u8; 4]) -> Image {
    image([16, 16], Eight, |x, y| pixel((16 * y + x) as u8).map(|c| f32::from(c) / 255.0))
}

fn named(name: &str, image: Image) -> Image {
    Image { path: name.into(), ..image }
}

/// A corner of the hills on a background.
fn island(background: [f32; 4]) -> Image {
    let hills = hills_map();
    image([200, 150], Eight, |x, y| if x < 90 && y < 90 { hills.at(x, y) } else { background })
}

/// A disc of one colour with a black outline, on a clear ground.
fn sprite([r, g, b]: [f32; 3]) -> Image {
    image([32, 32], Eight, |x, y| match (x as i32 - 16).pow(2) + (y as i32 - 16).pow(2) {
        ..170 => [r, g, b, 1.0],
        170..210 => [0.0, 0.0, 0.0, 1.0],
        _ => [0.0; 4],
    })
}

#[test]
fn each_picture_is_what_it_was_made_to_be() {
    let map = hills_map();
    let hills_as = |change: fn([f32; 4]) -> [f32; 3]| changed(&map, change);
    let tinted = |tint: [f32; 3]| changed(&photo(), |[r, ..]| tint.map(|c| c * r / 0.6));
    let palette = [[230, 90, 80, 255], [70, 220, 90, 255], [90, 60, 40, 255]];
    let ridges = normal_map([96, 96], Eight, &|x, y| 2.0 * sinf(x / 5.0) + cosf(y / 3.0));
    let floats = normal_map([64, 64], Float, &hills);
    let table = [
        ("a grey ramp", swatch(|v| [v, v, v, 255]), "Grey"),
        ("a grey with a faint tint", swatch(|v| [v, v.saturating_add(1), v, 255]), "Grey"),
        (
            "grey over hidden magenta",
            swatch(|v| if v < 200 { [255, 0, 255, 0] } else { [v, v, v, 255] }),
            "Grey",
        ),
        ("black and white", swatch(|v| [v / 128 * 255, v / 128 * 255, v / 128 * 255, 255]), "Grey"),
        ("a brown ramp", swatch(|v| [v, v / 2, v / 3, 255]), "Colour"),
        ("a blue sky", swatch(|v| [110 + v / 8, 170 + v / 8, 235, 255]), "Colour"),
        ("teal", swatch(|_| [0, 128, 128, 255]), "Colour"),
        ("lavender", swatch(|_| [120, 135, 235, 255]), "Colour"),
        ("a photo", photo(), "Colour"),
        ("a photo named as a normal map", named("a_normal.png", photo()), "Colour"),
        ("olive cloth", tinted([0.5, 0.5, 0.0]), "Colour"),
        ("pink cloth", tinted([0.9, 0.5, 0.5]), "Colour"),
        ("lilac cloth", tinted([0.73, 0.73, 0.95]), "Colour"),
        ("blue cloth", tinted([0.22, 0.22, 0.9]), "Colour"),
        ("two colours near the sphere", swatch(|v| palette[usize::from(v % 2)]), "Colour"),
        ("three colours near the sphere", swatch(|v| palette[usize::from(v % 3)]), "Colour"),
        ("a pink sprite", sprite([1.0, 0.5, 0.5]), "Colour"),
        ("an olive sprite", sprite([0.5, 0.5, 0.0]), "Colour"),
        (
            "a pink button in its normal state",
            named("button_normal.png", sprite([1.0, 0.5, 0.5])),
            "Colour",
        ),
        ("a flat map", swatch(|_| [128, 128, 255, 255]), "rgb ?"),
        ("a ramp", swatch(|_| [70, 128, 242, 255]), "rgb ?"),
        ("straight ridges", ridges, "rgb ?"),
        ("one bump", normal_map([32, 32], Eight, &bump), "rgb up"),
        ("hills", map.clone(), "rgb up"),
        ("hills in 16 bits", normal_map([64, 64], Sixteen, &hills), "rgb up"),
        ("cliffs", normal_map([128, 128], Eight, &|x, y| 30.0 * hills(x, y)), "rgb up"),
        ("hills with green down", flipped(&map), "rgb down"),
        ("hills named as a colour map", named("a_color.png", map.clone()), "rgb up"),
        ("hills on black", island([0.0, 0.0, 0.0, 1.0]), "rgb up"),
        ("hills on white", island([1.0; 4]), "rgb up"),
        ("hills on grey", island([0.5, 0.5, 0.5, 1.0]), "rgb up"),
        ("hills on magenta", island([1.0, 0.0, 1.0, 1.0]), "rgb up"),
        ("hills on a clear ground", island([0.9, 0.1, 0.1, 0.0]), "rgb up"),
        ("red and blue swapped", hills_as(|[r, g, b, _]| [b, g, r]), "bgr up"),
        ("red and green swapped", hills_as(|[r, g, b, _]| [g, r, b]), "grb up"),
        ("green and blue swapped", hills_as(|[r, g, b, _]| [r, b, g]), "rbg up"),
        ("the same, and worn short", hills_as(|[r, g, b, _]| [r, 0.95 * b, g]), "rbg up"),
        ("blue empty", hills_as(|[r, g, ..]| [r, g, 0.0]), "rg up"),
        ("blue full", hills_as(|[r, g, ..]| [r, g, 1.0]), "rg up"),
        ("DXT5nm", changed(&map, |[r, g, ..]| [1.0, g, g, r]), "ag up"),
        ("DXT5nm that looks grey", changed(&map, |[r, g, ..]| [g, g, g, r]), "ag up"),
        (
            "saved as colour",
            hills_as(|[r, g, b, _]| [r, g, b].map(linear_to_srgb)),
            "rgb SrgbEncoded up",
        ),
        (
            "loaded as colour",
            hills_as(|[r, g, b, _]| [r, g, b].map(srgb_to_linear)),
            "rgb SrgbDecoded up",
        ),
        (
            "signed floats",
            changed(&floats, |[r, g, b, _]| [r, g, b].map(|c| 2.0 * c - 1.0)),
            "rgb Signed up",
        ),
        ("a globe", in_object_space(&map), "ObjectSpace"),
    ];
    let verdicts = table.iter().map(|(what, image, expected)| (what, verdict(image), expected));
    let wrong: Vec<_> = verdicts.filter(|(_, verdict, expected)| verdict != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
