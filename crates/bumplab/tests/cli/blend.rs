//! `bumplab blend`, run as a user runs it.

use bumplab_maps::{Image, Precision::*};
use texture::Rows;

use crate::check::fixtures::*;
use crate::sandbox::Sandbox;

fn blend(base: &Image, detail: &Image, options: &str) -> Image {
    let sandbox = Sandbox::new();
    save(&sandbox, "base.png", base);
    save(&sandbox, "detail.png", detail);
    sandbox.ok(&format!("blend base.png detail.png -o out.png {options}"));
    load(&sandbox, "out.png")
}

fn leaning(degrees: f32) -> Image {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    image([2, 2], Sixteen, |_, _| [sin, 0.0, cos].map(|c| c / 2.0 + 0.5))
}

#[test]
fn a_flat_map_changes_nothing_on_either_side() {
    let worn = changed(&hills_map(), |[r, g, b, _]| [r, g, b * 0.96]);
    for map in [hills_map(), flipped(&hills_map()), worn] {
        for flat in [128, 127].map(|level| bytes(4, &[[level, level, 255]; 16])) {
            assert!(blend(&map, &flat, "").samples == map.samples);
            // Where both are flat, the base's way of writing it stays.
            let [over_flat, alone] = [&blend(&flat, &map, ""), &map]
                .map(|image| crate::pictures::rgb8(image).into_texels());
            let is_flat = |pixel: &[u8; 3]| matches!(pixel, [127 | 128, 127 | 128, _]);
            assert!(over_flat.iter().zip(&alone).all(|(a, b)| a == b || is_flat(a) && is_flat(b)));
        }
    }
}

#[test]
fn tilts_the_same_way_add_up() {
    assert!(angles(&blend(&leaning(25.0), &leaning(15.0), ""), &leaning(40.0)).1 < 0.01);
    assert!(
        angles(&blend(&leaning(25.0), &leaning(15.0), "--strength -1"), &leaning(10.0)).1 < 0.01
    );
}

#[test]
fn conventions_may_differ_and_the_result_has_the_bases() {
    let (base, detail) = (hills_map(), normal_map([32, 32], Eight, &bump));
    let expected = blend(&base, &detail, "");
    assert_eq!([expected.width, expected.height], [128, 128]);
    assert!(angles(&expected, &base).0 > 3.0);
    assert!(angles(&blend(&base, &flipped(&detail), ""), &expected).1 < 0.7);
    assert!(angles(&blend(&flipped(&base), &detail, ""), &flipped(&expected)).1 < 0.7);
    assert!(angles(&blend(&flipped(&base), &detail, "--to-green up"), &expected).1 < 0.7);
}

#[test]
fn the_detail_is_stretched_or_tiled_over_the_base() {
    let (flat, detail) =
        (bytes(96, &[[128, 128, 255]; 96 * 96]), normal_map([32, 32], Sixteen, &bump));
    let stretched = normal_map([96, 96], Sixteen, &|x, y| 3.0 * bump(x / 3.0, y / 3.0));
    assert!(angles(&blend(&flat, &detail, ""), &stretched).1 < 1.5);
    let tiled = image([96, 96], Sixteen, |x, y| detail.at(x % 32, y % 32));
    assert!(angles(&blend(&flat, &detail, "--repeat 3"), &tiled).1 < 0.02);
    assert_eq!(blend(&flat, &detail, "--repeat 7 --size 50x20").layout().row_samples(), 150);
}

#[test]
fn the_bases_alpha_stays_and_the_details_is_a_mask() {
    let base = changed(&leaning(25.0), |[r, g, b, _]| [r, g, b, 0.25]);
    let decal = image([2, 2], Sixteen, |x, _| {
        let [r, g, b, _] = leaning(15.0).at(0, 0);
        [r, g, b, x as f32]
    });
    let blended = blend(&base, &decal, "");
    assert_eq!(blended.at(0, 0), base.at(0, 0));
    assert!((blended.at(1, 0)[0] - leaning(40.0).at(0, 0)[0]).abs() < 1e-4);
}

#[test]
fn a_height_map_and_an_input_as_output_are_refused() {
    let sandbox = Sandbox::new();
    save(&sandbox, "map.png", &hills_map());
    save(&sandbox, "grey.png", &changed(&photo(), |[r, ..]| [r; 3]));
    assert!(
        sandbox
            .exits(1, "blend map.png grey.png -o out.png")
            .stderr
            .contains("bumplab normal grey.png")
    );
    assert!(sandbox.exits(1, "blend map.png map.png -o map.png").stderr.contains("--force"));
    assert!(!sandbox.path("out.png").exists());
}
