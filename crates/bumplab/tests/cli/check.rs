//! `bumplab check` on images, run as a user runs it.

mod fix;
pub mod fixtures;
mod judging;

use bumplab_files::images;
use bumplab_maps::{Content, Image, Name, Precision::*, Role};
use fixtures::*;
use libm::{cosf, sinf};
use serde_json::Value;
use texture::Rows;
use texture::Wrap;

use crate::sandbox::Sandbox;

fn check(name: &str, image: &Image) -> Value {
    let sandbox = Sandbox::new();
    save(&sandbox, name, image);
    report(&sandbox, name)
}

/// Runs the command that `check` suggests for a file's first fault, twice, and gives the name
/// of the result.
pub fn repair(sandbox: &Sandbox, arguments: &str) -> String {
    let report = report(sandbox, arguments);
    let command = report["faults"][0]["help"].as_str().unwrap().strip_prefix("bumplab ").unwrap();
    let (printed, after) = (sandbox.ok(command).stdout, sandbox.files());
    sandbox.run(&command.split(' ').collect::<Vec<_>>());
    assert!(sandbox.files() == after, "{command} is not safe to repeat");
    let (_, rest) = printed.split_once(" → ").or(printed.split_once("wrote ")).unwrap();
    rest.split([':', '\n']).next().unwrap().to_owned()
}

#[test]
fn a_bump_tells_its_green_and_flat_maps_and_ridges_do_not() {
    let up = normal_map([32, 32], Eight, &bump);
    assert!(up.at(16, 10)[1] > 0.6, "above the centre the bump faces up");
    let ridges = normal_map([96, 96], Eight, &|x, y| 2.0 * sinf(x / 5.0) + cosf(y / 3.0));
    let flats = [128, 127].map(|level| bytes(1, &[[level, level, 255]]));
    for (map, green) in [
        (&up, "up"),
        (&flipped(&up), "down"),
        (&ridges, "unknown"),
        (&flats[0], "unknown"),
        (&flats[1], "unknown"),
    ] {
        let report = check("map.png", map);
        assert_eq!((&report["kind"], &report["green"]), (&"normal-map".into(), &green.into()));
        assert!(faults(&report).is_empty(), "{report}");
    }
}

#[test]
fn the_labs_map_is_green_down() {
    let sandbox = Sandbox::new();
    sandbox.write("domes.png", genmap::normal_map().to_png().unwrap());
    assert!(sandbox.ok("check domes.png").stdout.contains("green down (DirectX)"));
}

#[test]
fn each_fault_is_named_and_its_command_repairs_it() {
    let map = hills_map();
    let mut cases = spoiled(&map);
    cases.push((changed(&map, |[r, g, ..]| [r, g, 1.0]), &["missing-blue"]));
    for (spoiled, codes) in cases {
        let sandbox = Sandbox::new();
        save(&sandbox, "map.png", &spoiled);
        assert_eq!(faults(&report(&sandbox, "map.png")), codes);
        if is_turned(&spoiled) {
            continue;
        }
        let repaired = repair(&sandbox, "map.png");
        assert!(faults(&report(&sandbox, &repaired)).is_empty(), "{codes:?}");
        assert!(angles(&load(&sandbox, &repaired), &map).1 < 1.5, "{codes:?}");
    }
}

#[test]
fn a_name_or_a_project_that_wants_the_other_green_is_a_fault() {
    let sandbox = Sandbox::new();
    for (name, option, code) in [
        ("a_NormalGL.png", "", "misnamed"),
        ("b_nor_gl_1k.png", "", "misnamed"),
        ("c.png", " --green up", "wrong-green"),
        ("d_nor_dx.png", " --green up", "wrong-green"),
    ] {
        save(&sandbox, name, &flipped(&hills_map()));
        assert_eq!(faults(&report(&sandbox, &format!("{name}{option}"))), [code]);
        let repaired = repair(&sandbox, &format!("{name}{option}"));
        assert_eq!(load(&sandbox, &repaired).samples, hills_map().samples);
        sandbox.ok(&format!("check --green up {repaired}"));
    }
}

#[test]
fn terraces_are_found_and_smoothed_and_neither_panels_nor_shingles_are_taken_for_them() {
    let sandbox = Sandbox::new();
    let gentle = |x: f32, y: f32| hills(x / 4.0, y / 4.0);
    let rounded = normal_map([512, 512], Eight, &|x, y| (gentle(x, y) / 0.3).round() * 0.3);
    save(&sandbox, "map.png", &rounded);
    assert_eq!(faults(&report(&sandbox, "map.png")), ["terraces"]);
    let repaired = repair(&sandbox, "map.png");
    sandbox.ok(&format!("check {repaired}"));
    let truth = normal_map([512, 512], Sixteen, &gentle);
    assert!(angles(&load(&sandbox, &repaired), &truth).0 < angles(&rounded, &truth).0 / 3.0);

    let panels = |x: f32, y: f32| f32::from(x % 32.0 > 6.0 && y % 20.0 > 6.0);
    for surface in [&panels as HeightAt, &|_, y| (y / 16.0).floor()] {
        assert!(faults(&check("map.png", &normal_map([256, 256], Eight, surface))).is_empty());
    }
}

#[test]
fn other_images_are_faults_only_where_a_normal_map_is_meant() {
    let grey = changed(&photo(), |[r, ..]| [r; 3]);
    assert_eq!(faults(&check("wall.png", &grey)), ["height-map"]);
    assert_eq!(faults(&check("wall.png", &photo())), ["colour-image"]);
    assert_eq!(faults(&check("wall.png", &in_object_space(&hills_map()))), ["object-space"]);

    let sandbox = Sandbox::new();
    for (name, image) in [("wall_height", &grey), ("logo", &photo()), ("wall_normal", &hills_map())]
    {
        save(&sandbox, &format!("assets/{name}.png"), image);
    }
    sandbox.write("assets/notes.txt", "no image");
    assert_eq!(sandbox.ok("check assets --green up --json").stdout.lines().count(), 3);
    assert_eq!(report(&sandbox, "assets/wall_height.png")["kind"], "other");
    save(&sandbox, "assets/floor_normal.png", &grey);
    assert!(sandbox.exits(1, "check assets").stderr.contains("faults in 1 of 4 files"));
}

#[test]
fn the_background_of_an_atlas_or_a_sprite_is_no_fault() {
    let map = hills_map();
    for background in [[0.0, 0.0, 0.0, 1.0], [1.0; 4], [0.9, 0.1, 0.1, 0.0]] {
        let island =
            image(
                [300, 200],
                Eight,
                |x, y| if x < 90 && y < 90 { map.at(x, y) } else { background },
            );
        let report = check("map.png", &island);
        assert!(faults(&report).is_empty() && report["green"] == "up", "{report}");
    }
}

#[test]
fn a_broken_file_gets_its_line_and_stops_nothing() {
    let sandbox = Sandbox::new();
    save(&sandbox, "good.png", &hills_map());
    sandbox.write("cut.png", &sandbox.read("good.png")[..200]);
    let printed = sandbox.exits(1, "check cut.png missing.png good.png --json").stdout;
    let reports: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        reports.iter().map(faults).collect::<Vec<_>>(),
        [&["unreadable"][..], &["unreadable"], &[]]
    );
}

#[test]
#[cfg(unix)]
fn a_suggested_command_quotes_its_file() {
    let sandbox = Sandbox::new();
    save(&sandbox, "it's $HOME.png", &changed(&hills_map(), |[r, g, ..]| [r, g, 0.0]));
    let printed = sandbox.run(&["check", "it's $HOME.png"]).stdout;
    let command = printed.split_once("help: bumplab ").unwrap().1;
    let script = format!("exec \"$0\" {command}");
    let mut shell = std::process::Command::new("sh");
    sandbox.finish(shell.args(["-c", &script, env!("CARGO_BIN_EXE_bumplab")]));
    assert_eq!(sandbox.run(&["check", "it's $HOME.png"]).code, Some(0), "{printed}");
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_published_maps_have_no_faults_and_their_green_is_found() {
    for folder in ["data/materials", "data/models"] {
        let folder = bumplab_testkit::shared(folder);
        let printed = Sandbox::new().run(&["check", "--json", folder.to_str().unwrap()]).stdout;
        let reports = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let mut normal_maps = 0;
        for report in reports.filter(|report| report["kind"] != "mesh") {
            assert!(faults(&report).is_empty(), "{report}");
            if report["kind"] == "normal-map" {
                let is_directx = report["file"].as_str().unwrap().ends_with("DX.jpg");
                assert_eq!(report["green"], if is_directx { "down" } else { "up" }, "{report}");
                normal_maps += 1;
            }
        }
        assert!(normal_maps >= 4);
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_each_fault_made_from_each_published_map_is_named() {
    for [map, heights] in materials() {
        assert_eq!(check("map.tga", &flipped(&map))["green"], "down");
        let level =
            |x: f32, y: f32| heights.at(x as usize % heights.width, y as usize % heights.height)[0];
        let terraced =
            normal_map([heights.width, heights.height], Eight, &|x, y| 20.0 * level(x, y));
        let mut cases = spoiled(&map);
        cases.extend([(in_object_space(&map), &["object-space"][..]), (terraced, &["terraces"])]);
        for (spoiled, codes) in cases {
            assert_eq!(faults(&check("map.tga", &spoiled)), codes, "{}", map.path.display());
        }
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_published_textures_are_what_their_names_say_and_tile_only_when_whole() {
    for material in std::fs::read_dir(bumplab_testkit::shared("data/materials")).unwrap() {
        for file in std::fs::read_dir(material.unwrap().path()).unwrap() {
            let image = images::read(&file.unwrap().path()).unwrap();
            let role = Name::of(&image.path).role.unwrap();
            let content = Content::of(&Image { path: "nameless".into(), ..image.clone() });
            let agrees = match role {
                Role::Normal => matches!(content, Content::Normals(_)),
                Role::Colour => content == Content::Colour,
                _ => content == Content::Grey,
            };
            assert!(agrees, "{} is {content}", image.path.display());
            assert_eq!(image.tiling(), [Wrap::Repeat; 2], "{}", image.path.display());
            if Name::of(&image.path).role == Some(Role::Height) {
                let part = image.brightness().within([100, 0], [700, image.height]);
                assert_eq!(
                    height::tiling(&part),
                    [Wrap::Clamp, Wrap::Repeat],
                    "{}",
                    image.path.display()
                );
            }
        }
    }
}

#[test]
fn every_command_takes_a_wrongly_stored_map_for_a_normal_map() {
    let sandbox = crate::samples::samples();
    sandbox.write("model.mtl", "newmtl wall\nmap_Bump map.png\n");
    for (spoiled, codes) in spoiled(&hills_map()) {
        save(&sandbox, "map.png", &spoiled);
        assert!(
            sandbox.exits(1, "normal map.png").stderr.contains("a normal map already"),
            "{codes:?}"
        );
        assert!(
            sandbox
                .exits(1, "render plane --height map.png -o a.png")
                .stderr
                .contains("not a height map")
        );
        assert!(sandbox.ok("tangents model.obj -o a.glb").stderr.contains("read as if repaired"));
    }
}
