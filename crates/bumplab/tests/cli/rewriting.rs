//! Replacing a user's file loses nothing of it.

use bumplab_maps::Precision::Eight;
use texture::Rows;

use crate::check::fixtures::*;
use crate::sandbox::Sandbox;

#[test]
fn a_colour_sprite_is_never_touched() {
    let sandbox = cases(&["slime.png"]);
    let before = sandbox.files();
    for command in [
        "check slime.png --green up --fix",
        "convert . --normalize -o . --force",
        "convert slime.png --swizzle bgr --green up --to-green up -o slime.png --force",
        "blend slime.png slime.png -o slime.png --force",
    ] {
        sandbox.exits(1, command);
    }
    assert!(sandbox.files() == before);
}

#[test]
fn a_file_that_holds_more_than_its_picture_is_refused_by_name() {
    for name in
        ["layers_normal.exr", "extra_plain_normal.tif", "pages_normal.tif", "water_normal.png"]
    {
        let sandbox = cases(&[name]);
        let before = sandbox.files();
        let refusal =
            sandbox.exits(1, &format!("convert {name} --flip-green -o {name} --force")).stderr;
        assert!(refusal.contains("would lose") && refusal.contains("-o"), "{refusal}");
        let other = if report(&sandbox, name)["green"] == "up" { "down" } else { "up" };
        let left = sandbox.exits(1, &format!("check {name} --fix --green {other}")).stdout;
        assert!(left.contains("left: replacing"), "{left}");
        assert!(sandbox.files() == before);
    }
}

#[test]
fn a_turned_map_is_offered_both_repairs_and_given_neither() {
    let (sandbox, upright) = (Sandbox::new(), hills_map());
    for (turn, is_clockwise) in [("clockwise", true), ("anticlockwise", false)] {
        let source = |x: usize, y: usize| if is_clockwise { [y, 127 - x] } else { [127 - y, x] };
        let turned = image([128, 128], Eight, |x, y| upright.at(source(x, y)[0], source(x, y)[1]));
        let truth = normal_map([128, 128], Eight, &|x, y| {
            if is_clockwise { hills(y, 128.0 - x) } else { hills(128.0 - y, x) }
        });
        save(&sandbox, "map.png", &turned);
        let report = report(&sandbox, "map.png --fix --green up");
        sandbox.exits(1, "convert map.png --to-green up -o copy.png");
        assert_eq!(load(&sandbox, "map.png").samples, turned.samples);
        let help = report["faults"][0]["help"].as_str().unwrap();
        help.lines().for_each(|line| drop(sandbox.ok(line.strip_prefix("bumplab ").unwrap())));
        assert!(angles(&load(&sandbox, &format!("map_{turn}.png")), &truth).1 < 1.0, "{turn}");
    }
}

#[test]
fn a_repair_in_place_is_not_made_twice() {
    let (sandbox, map) = (Sandbox::new(), hills_map());
    let bgr = changed(&map, |[r, g, b, _]| [b, g, r]);
    for (spoiled, options) in
        [(bgr, "--swizzle bgr"), (flipped(&map), "--green down --to-green up")]
    {
        save(&sandbox, "map.png", &spoiled);
        for code in [0, 1] {
            sandbox.exits(code, &format!("convert map.png {options} -o map.png --force"));
            assert_eq!(load(&sandbox, "map.png").samples, map.samples);
        }
    }
}

#[test]
fn a_background_is_made_flat_only_in_a_copy() {
    let (sandbox, map) = (Sandbox::new(), hills_map());
    let atlas =
        image([128, 128], Eight, |x, y| if x < 90 { map.at(x, y) } else { [0.0, 0.0, 0.0, 1.0] });
    save(&sandbox, "atlas.png", &atlas);
    save(&sandbox, "detail.png", &map);
    sandbox.exits(1, "convert atlas.png --size 64x64 -o atlas.png --force");
    sandbox.exits(1, "blend detail.png atlas.png -o atlas.png --force");
    for command in ["convert atlas.png --strength 2", "blend atlas.png detail.png"] {
        sandbox.ok(&format!("{command} -o atlas.png --force"));
        assert_eq!(load(&sandbox, "atlas.png").at(100, 50), [0.0, 0.0, 0.0, 1.0]);
    }
    sandbox.ok("convert atlas.png --normalize -o copy.png");
    assert_eq!(load(&sandbox, "copy.png").at(100, 50)[2], 1.0);
}

#[test]
fn a_jpeg_does_not_replace_the_png_of_its_name() {
    let sandbox = cases(&["gutter_black.jpg", "good.png"]);
    sandbox.write("j/a.jpg", sandbox.read("gutter_black.jpg"));
    sandbox.write("j/a.png", sandbox.read("good.png"));
    let before = sandbox.files();
    for inputs in ["j", "j/a.jpg"] {
        let said =
            sandbox.ok(&format!("convert {inputs} --to-green up --green down -o j --force")).stderr;
        assert!(said.contains("has a PNG of the same name") && sandbox.files() == before, "{said}");
    }
}

#[test]
#[cfg(unix)]
fn a_batch_that_is_stopped_reports_each_file_that_it_replaced() {
    use std::process::{Command, Stdio};
    let (sandbox, map) = (Sandbox::new(), hills_map());
    // A pipe that nobody writes to is the slowest of first files.
    assert!(sandbox.finish(Command::new("mkfifo").arg("slow.png")).code == Some(0));
    let names = ["a.png", "b.png", "c.png"];
    names.iter().for_each(|name| save(&sandbox, name, &flipped(&map)));
    let mut command = Command::new(env!("CARGO_BIN_EXE_bumplab"));
    command.args("convert --threads 2 --to-green up -o . --force slow.png".split(' ')).args(names);
    let mut child = command.current_dir(sandbox.path("")).stdout(Stdio::piped()).spawn().unwrap();
    while load(&sandbox, "c.png").samples != map.samples {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    sandbox.finish(Command::new("kill").args(["-TERM", &child.id().to_string()]));
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(names.iter().all(|name| printed.contains(name)), "{printed}");
}
