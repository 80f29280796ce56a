//! `bumplab tangents`.

use bumplab_files::images;
use bumplab_files::models::{self, NewImage, Repairs, TangentRepair};
use serde_json::json;

use crate::models::{QUAD, Sample, TILTED, assert_same_picture, png, shared_models, write_obj};
use crate::sandbox::Sandbox;

const ALONG_X: [f32; 4] = [1.0, 0.0, 0.0, 1.0];

#[track_caller]
pub fn assert_tangents(glb: &[u8], expected: [f32; 4]) {
    for tangent in Sample::of_glb(glb).tangents() {
        assert!((0..4).all(|k| (tangent[k] - expected[k]).abs() < 1e-6), "{tangent:?}");
    }
}

/// The image that the first material of a GLB file has as its normal map.
fn normal_map(glb: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let file = Sample::of_glb(glb);
    let follow =
        |list: &str, index: &serde_json::Value| &file.json[list][index.as_u64().unwrap() as usize];
    let texture = follow("textures", &file.json["materials"][0]["normalTexture"]["index"]);
    bumplab_testkit::read_png(file.bytes(&follow("images", &texture["source"])["bufferView"]))
        .unwrap()
}

#[test]
fn obj_and_gltf_give_the_same_right_handed_tangents_by_either_method() {
    let sandbox = Sandbox::new();
    sandbox.write("a.obj", QUAD);
    sandbox.write("b.GLB", Sample::quad().glb());
    for method in ["mikktspace", "gram-schmidt"] {
        let outcome = sandbox.ok(&format!("tangents a.obj b.GLB --force --method {method}"));
        assert!(outcome.stdout.starts_with("a.obj -> a_tangents.glb: tangents for 2 triangles\n"));
        assert_tangents(&sandbox.read("a_tangents.glb"), ALONG_X);
        assert_tangents(&sandbox.read("b_tangents.glb"), ALONG_X);
    }
}

#[test]
fn only_replace_changes_valid_tangents() {
    let (sandbox, mut quad, own) = (Sandbox::new(), Sample::quad(), [0.0, 1.0, 0.0, -1.0]);
    quad.set("TANGENT", &[own; 4]);
    sandbox.write("a.glb", quad.glb());
    assert!(sandbox.ok("tangents a.glb -o kept.glb").stdout.contains("--replace"));
    assert_tangents(&sandbox.read("kept.glb"), own);
    sandbox.ok("tangents a.glb -o new.glb --replace");
    assert_tangents(&sandbox.read("new.glb"), ALONG_X);
}

#[test]
fn a_folder_is_converted_past_a_bad_file_and_without_its_earlier_results() {
    let sandbox = Sandbox::new();
    sandbox.write("in/bad.obj", "v 0 0 0\nf 1 2 3");
    sandbox.write("in/deep/good.obj", QUAD);
    assert!(
        sandbox
            .exits(1, "tangents in")
            .stderr
            .contains("bad.obj: line 2: v index 2 is out of range")
    );
    assert!(!sandbox.path("in/bad_tangents.glb").exists());
    assert_tangents(&sandbox.read("in/deep/good_tangents.glb"), ALONG_X);
    assert!(sandbox.exits(1, "tangents in/deep").stderr.contains("--force"));
    assert_eq!(sandbox.ok("tangents in/deep --force").stdout.lines().count(), 1);
}

#[test]
fn what_cannot_be_done_is_refused_and_nothing_is_written() {
    let (sandbox, mut old) = (Sandbox::new(), Sample::quad());
    old.json["asset"]["version"] = json!("1.0");
    sandbox.write("old.glb", old.glb());
    sandbox.write("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    sandbox.write("a.fbx", "");
    for (file, cause) in [
        ("old.glb", "only 2.0"),
        ("bare.obj", "no texture coordinates"),
        ("a.fbx", "not OBJ, glTF, GLB, PLY or STL"),
    ] {
        assert!(sandbox.exits(1, &format!("tangents {file} -o out.glb")).stderr.contains(cause));
    }
    assert!(!sandbox.path("out.glb").exists());
    assert!(sandbox.exits(2, "tangents bare.obj -o out.obj").stderr.contains(".glb or .gltf"));
    assert!(sandbox.exits(1, "tangents old.glb -o old.glb").stderr.contains("--force"));
}

#[test]
fn a_primitive_with_no_uvs_gets_a_note() {
    let (sandbox, mut bare) = (Sandbox::new(), Sample::quad());
    bare.unset("TEXCOORD_0");
    sandbox.write("a.glb", bare.glb());
    assert!(sandbox.ok("tangents a.glb").stderr.contains("mesh 0 has no texture coordinates"));
    assert_eq!(sandbox.read("a_tangents.glb"), bare.glb());
}

#[test]
fn a_result_in_another_folder_stands_alone_and_gives_the_same_picture() {
    let (sandbox, mut model) = (Sandbox::new(), Sample::rich());
    model.json["materials"][0]["normalTexture"] = json!({"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1, "scale": [1, -3]}}});
    model.json["nodes"][1]["scale"] = json!([-1, 2, 1]);
    sandbox.write("in/a.gltf", model.gltf("a.bin"));
    sandbox.write("in/a.bin", &model.buffer);
    sandbox.write("in/map.png", png(1, |_, _| TILTED));
    sandbox.ok("render in/a.gltf -o before.png --size 64");
    sandbox.ok("tangents in/a.gltf -o out/a.gltf");
    std::fs::remove_dir_all(sandbox.path("in")).unwrap();
    assert!(!sandbox.ok("render out/a.gltf -o after.png --size 64").stderr.contains("warning"));
    assert_same_picture(&sandbox, "before.png", "after.png");
}

#[test]
fn an_mtl_bump_map_of_any_kind_becomes_a_green_up_png() {
    let sandbox = Sandbox::new();
    sandbox.write("n.png", png(1, |_, _| [128, 204, 230]));
    images::write(&sandbox.path("n.tga"), &images::read(&sandbox.path("n.png")).unwrap()).unwrap();
    // It rises by 2 texels, the least default depth, over 16: a slope of 0.125 to the right.
    sandbox.write("grey.png", png(16, |x, _| [16 * x as u8; 3]));
    for (line, option, expected) in [
        ("map_Bump -bm 0.5 n.png", "", [128, 204, 230]),
        ("norm n.tga", "", [128, 204, 230]),
        ("bump n.png", "--green down", [128, 51, 230]),
        ("bump grey.png", "", [112, 128, 254]),
    ] {
        write_obj(&sandbox, line);
        sandbox.ok(&format!("tangents a.obj -o a.glb {option}"));
        let (width, texels) = normal_map(&sandbox.read("a.glb"));
        let middle = texels[width / 2 * (width + 1)];
        assert!((0..3).all(|k| middle[k].abs_diff(expected[k]) <= 1), "{line}: {middle:?}");
    }
}

#[test]
fn a_file_that_is_no_image_is_never_copied() {
    let sandbox = Sandbox::new();
    sandbox.write("map.png", "my private thoughts");
    sandbox.write("b.glb", Sample::rich().glb());
    write_obj(&sandbox, "map_Kd map.png\nbump map.png");
    for input in ["a.obj", "b.glb"] {
        assert!(sandbox.ok(&format!("tangents {input} -o out.glb")).stderr.contains("warning"));
        assert!(!String::from_utf8_lossy(&sandbox.read("out.glb")).contains("private"));
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let (sandbox, mut obj) = (Sandbox::new(), Vec::new());
    bumplab_files::models::write_mesh(
        &mesh::shapes::sphere(80),
        bumplab_files::models::MeshFormat::Obj,
        &mut obj,
    )
    .unwrap();
    sandbox.write("a.obj", obj);
    let [one, two, seven] = [1, 2, 7].map(|threads| {
        sandbox.ok(&format!("tangents a.obj -o a.glb --threads {threads}"));
        sandbox.read("a.glb")
    });
    assert!(one == two && one == seven);
}

#[test]
#[ignore = "needs the public files, Node, and `npm ci` in crates/bumplab-viewer"]
fn in_public_files_the_khronos_validator_finds_no_error_in_any_output() {
    let sandbox = Sandbox::new();
    sandbox.write("map.png", png(4, |x, y| [40 * (x + y) as u8; 3]));
    let (mut flat, mut strip, mut zeros) = (Sample::rich(), Sample::mirrored(), Sample::quad());
    flat.unset("NORMAL");
    strip.set_indices(&[1, 0, 3, 2, 5, 4, 4]);
    strip.primitive()["mode"] = 5.into();
    zeros.set("TEXCOORD_0", &[[0.5; 2]; 4]);
    zeros.set("TANGENT", &[[0.0; 4]; 4]);
    let mut inputs = shared_models();
    for (name, sample) in [
        ("rich.glb", Sample::rich()),
        ("flat.glb", flat),
        ("strip.glb", strip),
        ("zeros.glb", zeros),
    ] {
        sandbox.write(name, sample.glb());
        inputs.push(name.into());
    }
    write_obj(&sandbox, "map_Kd -s 2 2 map.png\nbump -clamp on map.png\nmap_Ke map.png\nd 0.5");
    sandbox.write(
        "a.obj",
        [&sandbox.read("a.obj")[..], b"v 0 0 1 1 0 0\nf 1 2 5\nf 1/1 1/1 2/2"].concat(),
    );
    inputs.push("a.obj".into());

    let mut outputs = Vec::new();
    let mut run = |name: String, args: &[&str]| {
        let outcome = sandbox.run(&[args, &["-o", &name]].concat());
        assert_eq!(outcome.code, Some(0), "{args:?}: {}", outcome.stderr);
        outputs.push(name);
    };
    for (number, input) in inputs.iter().enumerate() {
        run(format!("out/{number}.glb"), &["tangents", input]);
        run(format!("{number}.gltf"), &["tangents", input, "--replace"]);
        run(
            format!("out/{number}-textbook.glb"),
            &["tangents", input, "--replace", "--method", "gram-schmidt"],
        );
    }
    for shape in ["sphere", "a.obj", "rich.glb"] {
        run(
            format!("out/displaced-{shape}.glb"),
            &["displace", shape, "--height", "map.png", "--triangles", "2000"],
        );
    }
    // The other file is there to show that the validator does find errors.
    assert_eq!(sandbox.validate(&outputs), vec!["[]"; outputs.len()]);
    assert!(sandbox.validate(&["zeros.glb"])[0].contains("ACCESSOR_VECTOR3_NON_UNIT"));
}

#[test]
#[ignore = "needs Node, and `npm ci` in crates/bumplab-viewer"]
fn the_khronos_validator_finds_no_error_after_tangents_or_a_repair() {
    let (sandbox, mut outputs) = (crate::model_cases::cases(), Vec::new());
    let names = std::fs::read_dir(sandbox.path("")).unwrap().flatten().map(|file| file.file_name());
    let names: Vec<String> = names.map(|name| name.into_string().unwrap()).collect();
    // Draco's own decoder leaves weights that do not add up to 1.
    for name in names.iter().filter(|name| name.contains(".gl") && *name != "draco_decoded.glb") {
        for form in ["glb", "gltf"] {
            outputs.push(format!("out/{name}.{form}"));
            sandbox.ok(&format!("tangents {name} --replace -o out/{name}.{form}"));
        }
        let model = models::read(&sandbox.path(name)).unwrap();
        if !model.unknown_extensions.is_empty() {
            continue;
        }
        let bump_maps =
            (0..model.images.len()).filter(|&n| model.bump_maps.contains(&model.images[n]));
        let images =
            bump_maps.map(|number| (number, NewImage::Png(png(2, |_, _| TILTED)))).collect();
        let repairs = Repairs { tangents: Some(TangentRepair::All), images };
        for (path, bytes) in models::repaired(&sandbox.path(name), repairs).unwrap() {
            std::fs::write(path, bytes).unwrap();
            outputs.push(name.clone());
        }
    }
    assert_eq!(sandbox.validate(&outputs), vec!["[]"; outputs.len()]);
}
