//! Models in `render`, `view`, `displace` and `check`.

#[path = "../../../bumplab-files/tests/models/sample.rs"]
mod sample;

use std::f32::consts::PI;
use std::fs;

use bumplab_files::models::is_model;
use bumplab_testkit::{Difference, shared};
use gfx::{Canvas, Rgb};
pub use sample::Sample;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

pub const QUAD: &str =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
/// The normal (0.6, 0, 0.8).
pub const TILTED: Rgb = [204, 128, 230];
const FROM_THE_FRONT: &str = "--size 32 --fov 0 --eye 0.5,0.5,5 --target 0.5,0.5,0";

pub fn png(size: usize, pixel: impl Fn(usize, usize) -> Rgb + Sync) -> Vec<u8> {
    Canvas::from_fn(size, size, pixel).to_png().unwrap()
}

/// Writes `a.obj`: a square whose material has these lines.
pub fn write_obj(sandbox: &Sandbox, material: &str) {
    sandbox.write("a.obj", format!("mtllib a.mtl\nusemtl </script><b>x\n{QUAD}"));
    sandbox.write("a.mtl", format!("newmtl </script><b>x\r\n{material}\r\n"));
}

pub fn shared_models() -> Vec<String> {
    let files =
        walkdir::WalkDir::new(shared("data/models")).sort_by_file_name().into_iter().flatten();
    files
        .filter(|file| is_model(file.path()))
        .map(|file| file.path().display().to_string())
        .collect()
}

#[track_caller]
pub fn assert_same_picture(sandbox: &Sandbox, first: &str, second: &str) {
    assert_eq!(Difference::between(&sandbox.picture(first).1, &sandbox.picture(second).1).max(), 0);
}

/// The middle pixel of a square, seen from the front.
fn middle(sandbox: &Sandbox, arguments: &str) -> Rgb {
    sandbox.ok(&format!("render {arguments} -o out.png {FROM_THE_FRONT}"));
    sandbox.picture("out.png").1[16 * 32 + 16]
}

/// Asserts that a model is lit as a white square is whose normals are (x, 0, z).
#[track_caller]
fn assert_normal(sandbox: &Sandbox, arguments: &str, [x, z]: [f32; 2]) {
    let mut plain = Sample::quad();
    plain.set("NORMAL", &[[x, 0.0, z]; 4]);
    plain.set_material(json!({}));
    sandbox.write("plain.glb", plain.glb());
    for light in ["1,0,1", "-1,0.5,2"] {
        let [actual, expected] = [arguments, "plain.glb"]
            .map(|model| middle(sandbox, &format!("{model} --gloss 0.15 --light {light}"))[0]);
        assert!(actual.abs_diff(expected) <= 2, "{actual} is not {expected} under {light}");
    }
}

#[test]
fn a_gltf_normal_map_obeys_its_transform_its_scale_and_a_mirroring_node() {
    let sandbox = Sandbox::new();
    sandbox.write("map.png", png(1, |_, _| TILTED));
    let turned = json!({"index": 0, "extensions": {"KHR_texture_transform": {"rotation": PI}}});
    let mirror = json!({"mesh": 0, "scale": [-1, 1, 1], "translation": [1, 0, 0]});
    for (texture, node, normal) in [
        (json!({"index": 0}), json!({"mesh": 0}), [0.6, 0.8]),
        (turned, json!({"mesh": 0}), [-0.6, 0.8]),
        (json!({"index": 0, "scale": 0.5}), json!({"mesh": 0}), [0.351, 0.936]),
        (json!({"index": 0}), mirror, [-0.6, 0.8]),
    ] {
        let mut quad = Sample::quad();
        quad.set_material(json!({"normalTexture": texture}));
        quad.json["nodes"][0] = node;
        sandbox.write("a.glb", quad.glb());
        assert_normal(&sandbox, "a.glb", normal);
    }
}

#[test]
fn an_mtl_bump_map_is_normals_if_it_is_blue_and_heights_if_it_is_grey() {
    let sandbox = Sandbox::new();
    sandbox.write("my maps/wall n.png", png(1, |_, _| TILTED));
    write_obj(&sandbox, "map_Bump -bm 0.5 my maps\\wall n.png");
    assert_normal(&sandbox, "a.obj", [0.351, 0.936]);
    // 2% of the width, times 37.5, is a slope of 0.75 up to the right.
    sandbox.write("ramp.png", png(256, |x, _| [x as u8; 3]));
    write_obj(&sandbox, "bump ramp.png -bm 37.5");
    assert_normal(&sandbox, "a.obj --technique normal", [-0.6, 0.8]);
}

#[test]
fn options_override_a_models_maps() {
    let sandbox = Sandbox::new();
    for (name, colour) in [
        ("red.png", [255, 0, 0]),
        ("white.png", [255; 3]),
        ("right.png", TILTED),
        ("left.png", [51, 128, 230]),
    ] {
        sandbox.write(name, png(1, |_, _| colour));
    }
    write_obj(&sandbox, "map_Kd red.png\nnorm right.png");
    let [red, green, _] = middle(&sandbox, "a.obj");
    assert!(red > 2 * green);
    assert_normal(&sandbox, "a.obj --color white.png --normal left.png", [-0.6, 0.8]);
    assert!(sandbox.exits(1, "render a.obj -o red.png").stderr.contains("--force"));
}

#[test]
fn only_a_double_sided_material_shows_its_back() {
    let (sandbox, mut quad) = (Sandbox::new(), Sample::quad());
    quad.set_indices(&[0, 2, 1, 0, 3, 2]);
    for double_sided in [false, true] {
        quad.set_material(json!({"doubleSided": double_sided}));
        sandbox.write("a.glb", quad.glb());
        assert_eq!(middle(&sandbox, "a.glb --background 000000") != [0; 3], double_sided);
    }
}

#[test]
fn a_materials_name_is_never_markup_in_the_viewer() {
    let sandbox = Sandbox::new();
    write_obj(&sandbox, "Kd 1 0 0");
    sandbox.write("b.glb", Sample::rich().glb());
    for model in ["a.obj", "b.glb"] {
        sandbox.ok(&format!("view {model} -o page.html"));
        assert!(!String::from_utf8(sandbox.read("page.html")).unwrap().contains("<b>x"));
    }
}

/// The report on a model whose material has the normal map `map.png`, and its codes of faults and
/// of notes.
fn check(sandbox: &Sandbox, mut model: Sample) -> (Value, [Vec<String>; 2]) {
    model.set_material(json!({"normalTexture": {"index": 0}}));
    sandbox.write("a.glb", model.glb());
    let outcome = sandbox.run(&["check", "a.glb", "--json"]);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let codes = ["faults", "notes"].map(|list| {
        let findings = report[list].as_array().unwrap().iter();
        findings.map(|finding| finding["code"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    });
    assert_eq!(
        (&report["kind"], outcome.code),
        (&json!("mesh"), Some(i32::from(!codes[0].is_empty())))
    );
    (report, codes)
}

/// A green-up normal map of a round hill, or with `green` -1 a green-down one.
fn hill(green: f32) -> Vec<u8> {
    png(32, |x, y| {
        let (x, y) = (x as f32 - 15.5, 15.5 - y as f32);
        let fall = 8.0 / 50.0 * libm::expf(-(x * x + y * y) / 50.0);
        gfx::to_rgb(encode::encode(
            nalgebra::Vector3::new(x * fall, green * y * fall, 1.0).normalize(),
        ))
    })
}

fn quad_with(tangent: [f32; 4]) -> Sample {
    let mut quad = Sample::quad();
    quad.set("TANGENT", &[tangent; 4]);
    quad
}

#[test]
fn check_names_what_is_wrong_with_tangents_and_its_advice_mends_it() {
    let sandbox = Sandbox::new();
    sandbox.write("map.png", hill(1.0));
    for (model, fault) in [
        (Sample::quad(), "missing-tangents"),
        (quad_with([2.0, 0.0, 0.0, 1.0]), "non-unit-tangents"),
        (quad_with([1.0, 0.0, 0.0, 0.0]), "non-unit-tangents"),
        (quad_with([1.0, 0.0, 0.0, -1.0]), "wrong-handedness"),
        (quad_with([0.0, 1.0, 0.0, 1.0]), "not-mikktspace"),
    ] {
        let (report, [faults, _]) = check(&sandbox, model);
        assert_eq!(faults, [fault]);
        let advice =
            report["faults"][0]["help"].as_str().unwrap().split_once("bumplab ").unwrap().1;
        let (force, result) =
            if advice.contains("--fix") { ("", "a.glb") } else { ("--force", "a_tangents.glb") };
        sandbox.ok(&format!("{advice} {force}"));
        assert!(sandbox.ok(&format!("check {result}")).stdout.contains("0.00° from MikkTSpace"));
    }
    let (report, codes) = check(&sandbox, quad_with([0.96, 0.28, 0.0, 1.0]));
    assert_eq!(codes, [vec![], vec!["not-mikktspace"]]);
    assert!((report["degrees_from_mikktspace"]["mean"].as_f64().unwrap() - 16.26).abs() < 0.01);
}

#[test]
fn check_tells_of_mirrored_degenerate_and_absent_uvs() {
    let sandbox = Sandbox::new();
    sandbox.write("map.png", hill(1.0));
    let (report, [_, notes]) = check(&sandbox, Sample::mirrored());
    assert_eq!((notes, &report["mirrored_triangles"]), (vec!["mirrored-uvs".into()], &json!(2)));
    let mut quad = quad_with([1.0, 0.0, 0.0, 1.0]);
    quad.set("TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [1.0, 0.0]]);
    assert_eq!(check(&sandbox, quad.clone()).1[0], ["degenerate-uvs"]);
    quad.unset("TEXCOORD_0");
    assert_eq!(check(&sandbox, quad).1[0], ["no-uvs"]);
}

#[test]
fn check_looks_at_the_maps_that_a_model_uses() {
    let (sandbox, sound) = (Sandbox::new(), quad_with([1.0, 0.0, 0.0, 1.0]));
    assert_eq!(check(&sandbox, sound.clone()).1[0], ["missing-texture"]);
    let grey = png(8, |x, _| [30 * x as u8; 3]);
    for (map, fault) in
        [(hill(-1.0), "wrong-green"), (b"text".into(), "unreadable-texture"), (grey, "height-map")]
    {
        sandbox.write("map.png", map);
        assert_eq!(check(&sandbox, sound.clone()).1[0], [fault]);
    }
    write_obj(&sandbox, "bump map.png");
    sandbox.ok("check a.obj");
    fs::remove_file(sandbox.path("a.mtl")).unwrap();
    assert!(sandbox.exits(1, "check a.obj").stdout.contains("[missing-material]"));
}
