//! `bumplab convert`, run as a user runs it.

use bumplab_maps::{Image, Precision::*, Samples};
use texture::Rows;

use crate::check::fixtures::*;
use crate::sandbox::Sandbox;

fn convert(source: &Image, options: &str) -> Image {
    let sandbox = Sandbox::new();
    save(&sandbox, "in.png", source);
    sandbox.ok(&format!("convert in.png -o out.png {options}"));
    load(&sandbox, "out.png")
}

fn pixels(image: &Image) -> Vec<[u8; 3]> {
    crate::pictures::rgb8(image).into_texels()
}

#[test]
fn flipping_changes_only_green_and_twice_restores_every_sample() {
    for (precision, name) in [(Eight, "png"), (Eight, "tga"), (Sixteen, "png"), (Sixteen, "tif")] {
        let map = normal_map([32, 32], precision, &bump);
        let source = image([32, 32], precision, |x, y| {
            let [r, g, b, _] = map.at(x, y);
            [r, g, b * 0.97, x as f32 / 31.0]
        });
        let sandbox = Sandbox::new();
        save(&sandbox, &format!("a.{name}"), &source);
        sandbox.ok(&format!("convert a.{name} --flip-green -o b.{name}"));
        sandbox.ok(&format!("convert b.{name} --flip-green -o c.{name}"));
        let expected = changed(&source, |[r, g, b, a]| [r, 1.0 - g, b, a]);
        assert_eq!(load(&sandbox, &format!("b.{name}")).samples, expected.samples);
        assert_eq!(load(&sandbox, &format!("c.{name}")).samples, source.samples);
    }
}

#[test]
fn to_green_flips_only_what_needs_it_and_a_second_run_changes_nothing() {
    let sandbox = Sandbox::new();
    let files = [
        ("maps/up.png", hills_map()),
        ("maps/deep/down.png", flipped(&hills_map())),
        ("maps/logo.png", photo()),
    ];
    files.iter().for_each(|(name, image)| save(&sandbox, name, image));
    let before = files.each_ref().map(|(name, _)| sandbox.read(name));
    sandbox.exits(1, "convert maps --to-green up -o maps");
    for flips in [1, 0] {
        let printed = sandbox.ok("convert maps --to-green up -o maps --force").stdout;
        assert_eq!(printed.matches("flipped").count(), flips, "{printed}");
        assert_eq!(
            files.each_ref().map(|(name, _)| sandbox.read(name)),
            [&before[0], &before[0], &before[2]].map(Vec::clone)
        );
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_a_folder_of_jpegs_is_converted_in_place_once() {
    let sandbox = Sandbox::new();
    for (map, name) in [("Color", "a"), ("NormalGL", "b"), ("NormalDX", "c")] {
        let source = format!("data/materials/Bricks102/Bricks102_1K-JPG_{map}.jpg");
        sandbox.write(
            &format!("maps/{name}.jpg"),
            std::fs::read(bumplab_testkit::shared(&source)).unwrap(),
        );
    }
    for written in [1, 0] {
        assert_eq!(
            sandbox.ok("convert maps --to-green up -o maps --force").stdout.matches('→').count(),
            written
        );
    }
    assert!(angles(&load(&sandbox, "maps/c.png"), &load(&sandbox, "maps/b.jpg")).0 < 2.0);
}

#[test]
fn a_word_on_green_for_a_whole_folder_does_not_outweigh_the_pixels() {
    let sandbox = Sandbox::new();
    save(&sandbox, "maps/up.png", &hills_map());
    save(&sandbox, "maps/ramp.png", &bytes(1, &[[128, 204, 230]]));
    sandbox.ok("convert maps --green down --to-green up -o maps --force");
    assert!(load(&sandbox, "maps/up.png").samples == hills_map().samples);
    assert_eq!(sandbox.picture("maps/ramp.png").1, [[128, 51, 230]]);

    let alone = sandbox.ok("convert maps/up.png --green down --to-green up -o told.png");
    assert!(alone.stderr.contains("its pixels say up"), "{alone:?}");
    assert!(load(&sandbox, "told.png").samples == flipped(&hills_map()).samples);
}

#[test]
fn to_green_asks_where_it_cannot_tell() {
    let sandbox = Sandbox::new();
    let leaning = bytes(1, &[[128, 204, 230]]);
    save(&sandbox, "ramp.png", &leaning);
    assert!(sandbox.exits(1, "convert ramp.png --to-green down").stderr.contains("--green"));
    assert!(!sandbox.path("ramp_dx.png").exists());
    sandbox.ok("convert ramp.png --to-green down --green up");
    assert_eq!(sandbox.picture("ramp_dx.png").1, [[128, 51, 230]]);

    // A name will do, unless the result keeps it and would be flipped again by the next run.
    sandbox.exits(1, "convert ramp_dx.png --to-green up -o ramp_dx.png --force");
    sandbox.ok("convert ramp_dx.png --to-green up -o back.png");
    assert_eq!(load(&sandbox, "back.png").samples, leaning.samples);
}

#[test]
fn rebuilding_z_survives_a_pixel_that_is_too_long() {
    let rebuilt =
        pixels(&convert(&bytes(3, &[[128, 128, 0], [204, 128, 0], [255, 255, 0]]), "--rebuild-z"));
    assert!(
        matches!(rebuilt[..], [[128, 128, 255], [204, 128, 229 | 230], [255, 255, 128]]),
        "{rebuilt:?}"
    );
}

#[test]
fn resizing_filters_vectors() {
    let roof = bytes(2, &[[204, 128, 230], [51, 128, 230], [204, 128, 230], [51, 128, 230]]);
    assert_eq!(pixels(&convert(&roof, "--size 1x1")), [[128, 128, 255]]);
    for size in ["1x1", "37x5", "100x70"] {
        let flat = convert(&bytes(64, &[[128, 128, 255]; 64 * 64]), &format!("--size {size}"));
        assert_eq!(format!("{}x{}", flat.width, flat.height), size);
        assert!(pixels(&flat).iter().all(|&pixel| pixel == [128, 128, 255]));
    }
    let halved = convert(&normal_map([128, 128], Sixteen, &hills), "--size 64x64");
    assert_eq!(halved.precision(), Sixteen);
    assert!(
        angles(&halved, &normal_map([64, 64], Sixteen, &|x, y| hills(2.0 * x, 2.0 * y) / 2.0)).0
            < 1.0
    );
}

#[test]
fn resizing_keeps_green_and_lets_no_hidden_colour_in() {
    let sprite = image([2, 1], Eight, |x, _| [[0.5, 0.2, 0.9, 1.0], [1.0, 0.5, 0.5, 0.0]][x]);
    for green in ["up", "down"] {
        let shrunk = convert(&sprite, &format!("--size 1x1 --green {green}"));
        assert!(
            matches!(&shrunk.samples, Samples::U8(rgba) if matches!(rgba[..], [128, 51, 229 | 230, 128])),
            "{shrunk:?}"
        );
    }
}

#[test]
fn strength_multiplies_slopes_and_flat_stays_flat() {
    let map = normal_map([128, 128], Sixteen, &hills);
    for strength in [-1.0, 0.0, 2.5] {
        let expected = normal_map([128, 128], Sixteen, &|x, y| strength * hills(x, y));
        assert!(angles(&convert(&map, &format!("--strength {strength}")), &expected).1 < 0.02);
    }
    assert_eq!(
        pixels(&convert(&bytes(2, &[[128, 128, 255], [127, 127, 255]]), "--strength 20")),
        [[128, 128, 255]; 2]
    );
}

#[test]
fn normalising_restores_lengths_and_keeps_directions() {
    let map = normal_map([128, 128], Sixteen, &hills);
    let restored = convert(
        &changed(&map, |[r, g, b, _]| [r, g, b].map(|c| 0.5 + (c - 0.5) * 0.85)),
        "--normalize",
    );
    let (Samples::U16(restored), Samples::U16(original)) = (restored.samples, map.samples) else {
        panic!("16 bits were lost")
    };
    assert!(restored.iter().zip(original).all(|(a, b)| a.abs_diff(b) <= 2));
}

#[test]
fn floats_from_minus_one_to_one_are_read_as_vectors() {
    let (sandbox, map) = (Sandbox::new(), normal_map([128, 128], Float, &hills));
    save(&sandbox, "signed.exr", &changed(&map, |[r, g, b, _]| [r, g, b].map(|c| 2.0 * c - 1.0)));
    sandbox.ok("check signed.exr --green up");
    sandbox.ok("convert signed.exr --to-green down -o down.png");
    assert!(angles(&load(&sandbox, "down.png"), &flipped(&map)).1 < 0.01);
}

#[test]
fn wrong_requests_are_refused_and_write_nothing() {
    let sandbox = Sandbox::new();
    save(&sandbox, "map.png", &hills_map());
    save(&sandbox, "grey.png", &changed(&photo(), |[r, ..]| [r; 3]));
    for options in [
        "",
        "--swizzle rrb",
        "--size 0x4",
        "--strength nan",
        "--flip-green --to-green up",
        "--flip-green -o out.jpg",
    ] {
        sandbox.exits(2, &format!("convert map.png {options}"));
    }
    for line in [
        "grey.png --flip-green",
        "map.png --swizzle ag",
        "map.png --undo-srgb",
        "map.png --flip-green -o map.png",
    ] {
        assert!(sandbox.exits(1, &format!("convert {line}")).stderr.contains("help:"));
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_map_is_halved_within_a_gibibyte_and_a_larger_result_is_refused() {
    let sandbox = Sandbox::new();
    save(&sandbox, "large.png", &bytes(8192, &vec![[128, 128, 255]; 8192 * 8192]));
    let capped = |size: &str| {
        let script = format!(
            "ulimit -v 1048576; exec \"$0\" convert large.png --threads 2 --size {size} -o {size}.png"
        );
        sandbox.finish(std::process::Command::new("sh").args([
            "-c",
            &script,
            env!("CARGO_BIN_EXE_bumplab"),
        ]))
    };
    assert_eq!(capped("4096").code, Some(0));
    let (width, halved) = sandbox.picture("4096.png");
    assert!(width == 4096 && halved.iter().all(|&pixel| pixel == [128, 128, 255]));
    let refusal = capped("30000");
    assert!(refusal.code == Some(1) && refusal.stderr.contains("30000"), "{refusal:?}");
    assert!(!sandbox.path("30000.png").exists());
}
