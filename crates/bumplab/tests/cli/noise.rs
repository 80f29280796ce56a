//! `bumplab noise`, run as a user runs it.

use std::io::Cursor;

use bumplab_files::images;
use bumplab_maps::Precision;
use bumplab_testkit::Difference;
use noise::{Field, Hash, ORBIT_SECONDS, disc};
use texture::Grid;

use crate::sandbox::Sandbox;

fn heights(sandbox: &Sandbox, name: &str) -> Grid<f32> {
    images::read(&sandbox.path(name)).unwrap().heights().unwrap()
}

#[test]
fn the_default_is_the_shaders_disc() {
    let sandbox = Sandbox::new();
    sandbox.ok("noise -o disc.png");
    assert!(sandbox.picture("disc.png").1 == disc(Field::SHADER, 0.0, 512, 512).pixels());
    sandbox.ok("noise -o disc.png --size 90x70 --time -2.5");
    assert!(sandbox.picture("disc.png").1 == disc(Field::SHADER, -2.5, 90, 70).pixels());
}

#[test]
fn a_height_map_holds_the_field_in_16_bits() {
    let sandbox = Sandbox::new();
    sandbox.ok("noise -o h.png --map height --size 50x20 --seed 9 --time 1000000");
    assert_eq!(
        images::read(&sandbox.path("h.png")).unwrap().layout().precision,
        Precision::Sixteen
    );
    let (found, field) =
        (heights(&sandbox, "h.png"), Field { hash: Hash::Integer(9), ..Field::SHADER });
    for (x, y) in [(0, 0), (17, 3), (49, 19)] {
        let (u, v) = ((x as f64 + 0.5) / 50.0, (y as f64 + 0.5) / 20.0);
        assert!((found.get(x, y) - field.height(20_000.0 + u, 10_000.0 + v)).abs() < 2e-5);
    }
}

#[test]
fn the_normal_map_is_that_of_the_height_map_at_the_printed_depth() {
    let sandbox = Sandbox::new();
    for (options, green, edges) in [("--tile", "up", "wrap"), ("--seed 3", "down", "clamp")] {
        sandbox.ok(&format!("noise -o h.png --map height --size 200x120 {options}"));
        let line =
            format!("noise -o n.png --map normal --size 200x120 --to-green {green} {options}");
        let printed = sandbox.ok(&line).stdout;
        let depth = &printed[printed.find("--depth").unwrap()..];
        sandbox.ok(&format!(
            "normal h.png -o m.png {depth} --to-green {green} --edges {edges} --bits 8"
        ));
        let [ours, theirs] = ["n.png", "m.png"].map(|name| sandbox.picture(name).1);
        assert_eq!(Difference::between(&ours, &theirs).max(), 0);
    }
}

#[test]
fn only_a_tiled_map_has_no_seam() {
    let sandbox = Sandbox::new();
    for (options, tiles) in [("--tile", true), ("--tile --seed 1 --time 7", true), ("", false)] {
        sandbox.ok(&format!("noise -o h.png --map height --size 300 {options}"));
        let map = heights(&sandbox, "h.png");
        let jump = |a: usize, b: usize| -> f32 {
            let steps = |i| {
                (map.get(a, i) - map.get(b, i)).abs().max((map.get(i, a) - map.get(i, b)).abs())
            };
            (0..300).map(steps).sum()
        };
        let largest_inside = (1..300).map(|i| jump(i - 1, i)).fold(0.0, f32::max);
        assert_eq!(jump(299, 0) <= largest_inside, tiles, "{options}");
    }
}

#[test]
fn every_map_comes_in_any_shape_and_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for map in ["lit", "height", "normal"] {
        for (width, height) in [(1, 1), (70_001, 3), (2, 500), (333, 257)] {
            let line = format!("noise --map {map} --size {width}x{height} --time 1e6");
            sandbox.ok(&format!("{line} -o one.png --threads 1"));
            sandbox.ok(&format!("{line} -o seven.png --threads 7"));
            let image = images::read(&sandbox.path("one.png")).unwrap();
            assert_eq!((image.width, image.height), (width, height));
            assert!(sandbox.read("one.png") == sandbox.read("seven.png"));
        }
    }
}

#[test]
fn an_animation_is_one_orbit_that_loops_in_four_seconds() {
    let sandbox = Sandbox::new();
    for frames in [1, 5] {
        sandbox.ok(&format!("noise -o orbit.PNG --size 40x30 --time 2 --frames {frames}"));
        let file = Cursor::new(sandbox.read("orbit.PNG"));
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let control = reader.info().animation_control.unwrap();
        assert_eq!((control.num_frames, control.num_plays), (frames, 0));
        for frame in 0..frames {
            let mut bytes = vec![0; 40 * 30 * 3];
            reader.next_frame(&mut bytes).unwrap();
            let time = 2.0 + f64::from(frame) / f64::from(frames) * ORBIT_SECONDS;
            assert!(bytes == disc(Field::SHADER, time, 40, 30).pixels().as_flattened());
            let delay = reader.info().frame_control.unwrap();
            assert_eq!(u32::from(delay.delay_num) * frames, 4 * u32::from(delay.delay_den));
        }
    }
}

#[test]
fn wrong_usage_is_explained_and_writes_nothing() {
    let sandbox = Sandbox::new();
    for (options, cause) in [
        ("a.png --size 0x5", "at least 1 pixel"),
        ("a.png --size 100000x100000", "limit"),
        ("a.png --time NaN", "seconds"),
        ("a.png --frames 0", "--frames"),
        ("a.png --frames 3 --map height", "lit disc"),
        ("a.tga --frames 3", "animation"),
        ("a.tga --map height", "16-bit"),
        ("a.png --depth 2%", "--map normal"),
        ("a.png --map normal --depth 2u", "model's units"),
        ("a.jpg", ".png"),
    ] {
        let outcome = sandbox.exits(2, &format!("noise -o {options}"));
        assert!(outcome.stderr.contains(cause), "{options}: {}", outcome.stderr);
    }
    assert_eq!(std::fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}
