//! `bumplab check --fix`.

use bumplab_files::images;
use serde_json::Value;
use texture::Rows;

use super::fixtures::*;
use crate::samples::samples;
use crate::sandbox::Sandbox;

/// Runs `check --fix` on the whole sandbox, and sees that a dry run before it and a second run after
/// it change nothing. Gives the faults that are left, each of which must have a reason.
fn fix(sandbox: &Sandbox, options: &str) -> Vec<String> {
    let run = |mode: &str| -> Vec<Value> {
        let line = format!("check . --json {mode} {options}");
        let printed = sandbox.run(&line.split_whitespace().collect::<Vec<_>>()).stdout;
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let left = |reports: &[Value]| {
        let each = |r: &Value| {
            faults(r)
                .iter()
                .map(|code| format!("{} {code}", r["file"].as_str().unwrap()))
                .collect::<Vec<_>>()
        };
        let mut all: Vec<String> = reports.iter().flat_map(each).collect();
        all.sort();
        all
    };
    let before = sandbox.files();
    let foretold = run("--dry-run");
    assert!(sandbox.files() == before, "a dry run changed a file");
    let (reports, after) = (run("--fix"), sandbox.files());
    assert_eq!(left(&foretold), left(&reports));
    for fault in reports.iter().flat_map(|report| report["faults"].as_array().unwrap()) {
        let is_command = fault["help"].as_str().is_some_and(|help| help.starts_with("bumplab "));
        assert!(fault["doubt"].is_string() || !is_command, "{fault}");
    }
    assert_eq!(left(&run("--fix")), left(&reports));
    assert!(sandbox.files() == after, "a second run changed a file");
    left(&reports)
}

#[test]
fn every_certain_fault_is_repaired_in_place_with_its_green() {
    let (sandbox, map) = (Sandbox::new(), hills_map());
    let all: Vec<_> = [&map, &flipped(&map)].into_iter().flat_map(spoiled).collect();
    let certain: Vec<_> = all.iter().filter(|(image, _)| !is_turned(image)).collect();
    for (number, (image, _)) in certain.iter().enumerate() {
        save(&sandbox, &format!("{number}.png"), image);
    }
    assert_eq!(fix(&sandbox, "--green up"), [""; 0]);
    for (number, (_, codes)) in certain.iter().enumerate() {
        assert!(angles(&load(&sandbox, &format!("{number}.png")), &map).0 < 0.5, "{codes:?}");
    }
}

#[test]
fn a_map_named_for_the_other_green_gets_a_twin_and_the_pair_passes() {
    let (sandbox, map) = (Sandbox::new(), hills_map());
    save(&sandbox, "wall_NormalDX.TGA", &flipped(&map));
    assert_eq!(fix(&sandbox, "--green up"), [""; 0]);
    assert_eq!(load(&sandbox, "wall_NormalGL.TGA").samples, map.samples);
    assert_eq!(load(&sandbox, "wall_NormalDX.TGA").samples, flipped(&map).samples);
    sandbox.ok("check . --green down");
    let alone = sandbox.exits(1, "check wall_NormalDX.TGA --green up").stdout;
    assert!(alone.contains("use wall_NormalGL.TGA"), "{alone}");
}

#[test]
fn what_is_not_certain_is_left_with_its_reason() {
    let sandbox = cases(&["gutter_black.jpg"]);
    save(&sandbox, "flat_NormalDX.png", &bytes(1, &[[128, 128, 255]]));
    save(&sandbox, "photo_normal.png", &photo());
    let before = sandbox.files();
    let left = ["./flat_NormalDX.png wrong-green", "./photo_normal.png colour-image"];
    assert_eq!(fix(&sandbox, "--green up"), left);
    assert!(fix(&sandbox, "--green down").contains(&"./gutter_black.jpg wrong-green".into()));
    assert!(sandbox.files() == before);
}

/// A sandbox with `model.obj`, whose material names `map`.
fn with_model(map: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("model.obj", samples().read("model.obj"));
    sandbox.write("model.mtl", format!("newmtl wall\r\nnorm {map}\r\n"));
    sandbox
}

#[test]
fn a_model_is_made_to_name_the_repaired_map() {
    for (name, successor) in [("a_nor_gl.png", "a_nor_dx.png"), ("a.jpg", "a.png")] {
        let sandbox = with_model(name);
        sandbox.write(name, cases(&["gutter_black.jpg"]).read("gutter_black.jpg"));
        assert_eq!(fix(&sandbox, "--green down"), [""; 0]);
        assert_eq!(
            sandbox.read("model.mtl"),
            format!("newmtl wall\r\nnorm {successor}\r\n").as_bytes()
        );
    }
}

#[test]
fn a_model_is_not_made_to_name_another_picture() {
    let sandbox = with_model("a_nor_dx.png");
    save(&sandbox, "a_nor_dx.png", &flipped(&hills_map()));
    save(
        &sandbox,
        "a_nor_gl.png",
        &normal_map([128, 128], bumplab_maps::Precision::Eight, &|x, y| hills(y, x)),
    );
    let before = sandbox.files();
    assert_eq!(fix(&sandbox, "--green up"), ["./model.obj wrong-green"]);
    assert!(sandbox.files() == before);
}

/// A glTF triangle with no tangents, whose normal map has this URI.
fn triangle(uri: &str) -> String {
    // Three corners, as positions and then as UVs.
    let buffer = "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAAAAAAAAAAgD8AAIA/AACAPwAAAAAAAAAA";
    let json = serde_json::json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"normalTexture": {"index": 0}}],
        "textures": [{"source": 0}],
        "images": [{"uri": uri}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"byteLength": 60, "uri": format!("data:application/octet-stream;base64,{buffer}")}],
    });
    json.to_string()
}

#[test]
fn a_gltf_gets_its_tangents_and_green_up_in_the_maps_that_it_names_or_holds() {
    let (sandbox, map) = (Sandbox::new(), hills_map());
    save(&sandbox, "map.png", &flipped(&map));
    sandbox.write("names.gltf", triangle("map.png"));
    sandbox.ok("tangents names.gltf -o holds.glb");
    assert_eq!(faults(&report(&sandbox, "names.gltf")), ["missing-tangents", "wrong-green"]);
    assert_eq!(faults(&report(&sandbox, "holds.glb")), ["wrong-green"]);

    // The two greens cannot both be had.
    assert_eq!(fix(&sandbox, "--green down"), ["./names.gltf wrong-green"]);
    assert_eq!(fix(&sandbox, ""), [""; 0]);
    assert_eq!(load(&sandbox, "map.png").samples, map.samples);
    let held = bumplab_files::models::read(&sandbox.path("holds.glb")).unwrap().bump_maps;
    let bumplab_scene::ImageSource::Embedded(png) = &held[0].source else { panic!() };
    assert_eq!(images::decode(png, "held".as_ref()).unwrap().samples, map.samples);
}

#[test]
fn ignored_files_are_left_out_even_where_a_model_names_them() {
    let rules = "# théirs\nvendor/\n*_old.png\n!keep_old.png\n";
    for text in [rules.into(), format!("\u{feff}{}", rules.replace('\n', "\r\n"))] {
        let sandbox = with_model("vendor/a.png");
        for name in ["vendor/a.png", "deep/b_old.png", "deep/keep_old.png"] {
            save(&sandbox, name, &flipped(&hills_map()));
        }
        sandbox.write(".bumplabignore", text);
        let printed = sandbox.ok("check deep model.obj --green up --fix").stdout;
        assert!(
            printed.contains("wrote deep/keep_old.png") && printed.matches("wrote").count() == 1,
            "{printed}"
        );
        sandbox.ok("check . --green up");
        sandbox.exits(1, "check vendor/a.png --green up");
        sandbox.write(".bumplabignore", b"\xff\xfev\0");
        assert!(sandbox.exits(1, "check . --green up --fix").stderr.contains(".bumplabignore"));
    }
}

#[test]
fn a_folder_shows_its_faults_and_one_line_of_totals() {
    let sandbox = cases(&["good.png", "blue255.png", "dxt5nm_a.png", "slime.png"]);
    let printed = sandbox.exits(1, "check .").stdout;
    assert!(printed.starts_with("./dxt5nm_a.png") && printed.lines().count() == 4, "{printed}");
    assert!(
        printed.ends_with(
            "checked 3 normal maps, 0 models and 1 other image; --verbose shows 1 note\n"
        )
    );
    assert_eq!(sandbox.exits(1, "check . --verbose").stdout.matches(".png: ").count(), 4);
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_one_fix_repairs_maps_and_models_that_are_spoilt_in_every_way() {
    let sandbox = Sandbox::new();
    for name in ["models", "materials/Bricks102"] {
        sandbox.copy(&bumplab_testkit::shared(&format!("data/{name}")), name);
    }
    let mut originals = Vec::new();
    for [map, _] in materials() {
        // Blue cannot be given back to a map whose lengths were not 1.
        let unit = normals(&map);
        let map = image(unit.size(), map.precision(), |x, y| {
            unit.get(x, y).map(|c| c / 2.0 + 0.5).into()
        });
        let others = spoiled(&map).into_iter().map(|(image, _)| image);
        for spoilt in others.filter(|image| !is_turned(image)).chain([flipped(&map)]) {
            let name = format!("maps/{}.tga", originals.len());
            save(&sandbox, &name, &spoilt);
            originals.push((name, map.clone()));
        }
    }
    // An image is known by its content, so a PNG can stand in for a JPEG.
    let sofa = "models/sofa_03/textures/sofa_03_nor_gl_1k";
    let mirror = "models/NormalTangentMirrorTest/NormalTangentMirrorTest_Normal";
    for (stem, extension) in [(sofa, "jpg"), (mirror, "png")] {
        let [own, png] = [extension, "png"].map(|extension| format!("{stem}.{extension}"));
        let map = load(&sandbox, &own);
        save(&sandbox, &png, &changed(&map, |[r, g, b, _]| [b, 1.0 - g, r]));
        std::fs::rename(sandbox.path(&png), sandbox.path(&own)).unwrap();
        originals.push((png, map));
    }
    let left = fix(&sandbox, "--green up");
    assert!(left.iter().all(|fault| fault.contains("TwoSidedPlane.gltf")), "{left:#?}");
    for (name, original) in originals {
        let (mean, _) = angles(&load(&sandbox, &name), &original);
        assert!(mean < 0.5, "{name} is {mean}° from its original");
    }
}
