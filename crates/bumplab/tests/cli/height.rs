//! `bumplab height`, run as a user runs it.

use bumplab_maps::{Channels, Image, Precision::*, Sample, Samples};
use texture::Rows;

use crate::check::fixtures::*;
use crate::sandbox::Sandbox;

fn correlation(first: &Image, second: &Image) -> f64 {
    let greys = |image: &Image| image.to_grid(|[grey, ..]| f64::from(grey)).unwrap().into_texels();
    correlation_of(greys(first), greys(second))
}

pub fn correlation_of(first: Vec<f64>, second: Vec<f64>) -> f64 {
    let centred = |values: Vec<f64>| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (first, second) = (centred(first), centred(second));
    dot(&first, &second) / (dot(&first, &first) * dot(&second, &second)).sqrt()
}

/// A 16-bit height map in which black to white is 20 texels.
fn height_map([width, height]: [usize; 2], h: HeightAt) -> Image {
    let grey = |at: usize| 0.5 + h((at % width) as f32 + 0.5, (at / width) as f32 + 0.5) / 20.0;
    let samples = (0..width * height).map(grey).map(u16::from_unit).collect();
    Image::new(width, height, Channels::Grey, Samples::U16(samples))
}

fn recover(map: &Image, options: &str) -> (Image, String) {
    let sandbox = Sandbox::new();
    save(&sandbox, "map_normal.png", map);
    let printed = sandbox.ok(&format!("height map_normal.png {options}")).stdout;
    (load(&sandbox, "map_height.png"), printed)
}

#[test]
fn heights_come_back_and_the_printed_depth_gives_the_normals_back() {
    let cases: [([usize; 2], HeightAt, &str); 3] = [
        ([256, 256], &|x, y| 2.0 * hills(x / 2.0, y / 2.0), " tiles;"),
        ([301, 203], &|x, y| 2.0 * hills(x / 3.0, y / 2.5) + (x - y) / 100.0, "does not tile"),
        ([256, 150], &|x, y| 2.0 * hills(x / 2.0, y / 2.0), "tiles across"),
    ];
    for (size, surface, edges) in cases {
        let (sandbox, original) = (Sandbox::new(), height_map(size, surface));
        save(&sandbox, "original.png", &original);
        sandbox.ok("normal original.png --depth 20px --bits 16 -o first.png");
        let printed = sandbox.ok("height first.png -o found.png").stdout;
        assert!(printed.contains(edges), "{printed}");
        let found = load(&sandbox, "found.png");
        assert_eq!(found.layout(), original.layout());
        assert!(correlation(&found, &original) > 0.9999, "{edges}");

        let depth = printed.split_whitespace().find(|word| word.ends_with('%')).unwrap();
        sandbox.ok(&format!("normal found.png --depth {depth} --bits 16 -o second.png"));
        assert!(angles(&load(&sandbox, "first.png"), &load(&sandbox, "second.png")).0 < 0.2);
    }
}

#[test]
fn either_green_gives_the_same_heights() {
    let (from_down, printed) = recover(&flipped(&hills_map()), "");
    assert!(printed.contains("green down (by its pixels)"), "{printed}");
    assert!(correlation(&from_down, &recover(&hills_map(), "").0) > 0.999_999);
    assert!(correlation(&recover(&hills_map(), "--green down").0, &from_down) < 0.7);
}

#[test]
fn a_map_that_was_rounded_down_has_no_slant() {
    let faint = |x: f32, y: f32| 0.2 * hills(x / 1.5, y / 1.5);
    let exact = normal_map([500, 300], Float, &faint);
    let truncated =
        image([500, 300], Eight, |x, y| exact.at(x, y).map(|c| (c * 255.0).floor() / 255.0));
    assert!(correlation(&recover(&truncated, "").0, &height_map([500, 300], &faint)) > 0.98);
}

#[test]
fn a_ramp_is_a_ramp_unless_it_has_to_tile_and_a_flat_map_has_no_depth() {
    let ramp = normal_map([64, 64], Sixteen, &|x, _| x / 10.0);
    let (found, printed) = recover(&ramp, "");
    assert!(correlation(&found, &height_map([64, 64], &|x, _| x / 10.0)) > 0.9999);
    assert!(printed.contains("--depth 9.84"), "63 steps of 0.1 are 9.84% of 64: {printed}");
    for (map, options) in [
        (&ramp, "--edges wrap"),
        (&bytes(1, &[[128, 128, 255]]), ""),
        (&bytes(7, &[[127, 127, 255]; 35]), ""),
    ] {
        assert!(recover(map, options).1.contains("--depth 0%"));
    }
}

#[test]
fn a_sprite_keeps_its_alpha_and_its_hidden_colour_is_flat() {
    let map = normal_map([32, 32], Eight, &bump);
    let [first, second] = [[0.0; 4], [0.9, 0.1, 0.3, 0.0]].map(|hidden| {
        recover(&image([40, 32], Eight, |x, y| if x < 32 { map.at(x, y) } else { hidden }), "").0
    });
    assert_eq!(first.samples, second.samples);
    assert!(first.at(16, 16)[0] > 0.99 && first.at(16, 16)[3] == 1.0 && first.at(35, 3)[3] == 0.0);
}

#[test]
fn a_faulty_map_is_read_as_if_repaired() {
    let two_channels = changed(&hills_map(), |[r, g, ..]| [r, g, 0.0]);
    assert!(correlation(&recover(&two_channels, "").0, &height_map([128, 128], &hills)) > 0.999);
}

#[test]
fn a_materials_folder_gives_one_height_map_and_a_photo_gives_a_guess() {
    let sandbox = Sandbox::new();
    for (name, image) in [
        ("wall_NormalGL", hills_map()),
        ("wall_NormalDX", flipped(&hills_map())),
        ("wall_Color", photo()),
        ("lawn", photo()),
    ] {
        save(&sandbox, &format!("in/{name}.png"), &image);
    }
    let printed = sandbox.ok("height in -o out").stdout;
    assert!(
        printed.lines().count() == 2 && printed.contains("guess") && printed.contains("NormalGL"),
        "{printed}"
    );
    assert!(correlation(&load(&sandbox, "out/lawn_height.png"), &photo()) > 0.8);
    assert!(sandbox.exits(1, "height out/wall_Height.png").stderr.contains("--from photo"));
}

#[test]
fn the_bytes_do_not_depend_on_the_threads() {
    let map = normal_map([701, 333], Eight, &hills);
    let [one, two, seven] =
        [1, 2, 7].map(|threads| recover(&map, &format!("--threads {threads}")).0.samples);
    assert!(one == two && one == seven);
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_published_normal_maps_give_their_published_heights() {
    // What a plain least-squares solve in SciPy reaches, rounded down.
    for ([map, heights], least) in materials().into_iter().zip([0.99, 0.995, 0.89, 0.805]) {
        let reached = correlation(&recover(&map, "").0, &heights);
        assert!(reached >= least, "{}: {reached}", map.path.display());
    }
}
