//! Models as real exporters write them, in every command. The files are in `models/cases`.

use std::fmt::Write;
use std::fs;

use bumplab_files::models;
use bumplab_testkit::{Difference, workspace};
use nalgebra::Vector3;
use serde_json::{Value, json};

use crate::models::{Sample, TILTED, assert_same_picture, png, write_obj};
use crate::sandbox::Sandbox;
use crate::tangents::assert_tangents;

/// A folder with all the files, the compressed samples, and a height map.
pub fn cases() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["bumplab/tests/cli/models/cases", "bumplab-files/tests/models/files"] {
        for file in fs::read_dir(workspace().join("crates").join(folder)).unwrap().flatten() {
            sandbox.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }
    sandbox.write("ramp.png", png(256, |x, _| [x as u8; 3]));
    sandbox
}

/// The mesh that `displace` writes as OBJ.
pub fn displaced(sandbox: &Sandbox, arguments: &str) -> mesh::Mesh {
    sandbox.ok(&format!("displace {arguments} --triangles 2000 -o out.obj"));
    models::read(&sandbox.path("out.obj")).unwrap().parts.remove(0).mesh
}

fn depth_of(mesh: &mesh::Mesh) -> f32 {
    mesh.bounds().map(|(low, high)| high.z - low.z).unwrap()
}

#[test]
fn a_survey_keeps_its_millimetres_in_every_command() {
    let (sandbox, mut text) = (cases(), String::new());
    let place = |k: usize| {
        Vector3::new(500_000.0 + 0.1 * (k % 21) as f64, 5_000_000.0 + 0.1 * (k / 21) as f64, 100.0)
    };
    for k in 0..21 * 21 {
        let [x, y, z] = place(k).into();
        writeln!(
            text,
            "v {x:.3} {y:.3} {z:.3}\nvt {} {}",
            (k % 21) as f32 / 20.0,
            (k / 21) as f32 / 20.0
        )
        .unwrap();
    }
    for k in (1..21 * 20).filter(|k| k % 21 != 0) {
        writeln!(text, "f{}", [k, k + 1, k + 22, k + 21].map(|n| format!(" {n}/{n}")).concat())
            .unwrap();
    }
    sandbox.write("utm.obj", text);
    sandbox.ok("tangents utm.obj -o utm.glb");
    let flat = "--height ramp.png --depth 0.00001u --triangles 1";
    sandbox.ok(&format!("displace utm.glb {flat} -o again.obj"));
    sandbox.ok(&format!("displace utm.obj {flat} -o again.glb"));
    for name in ["utm.glb", "again.obj", "again.glb"] {
        let model = models::read(&sandbox.path(name)).unwrap();
        let mesh = model.parts[0].mesh.transformed(&model.instances[0].matrix);
        let has = |k| {
            mesh.positions.iter().any(|p| (p.coords.cast() + model.origin - place(k)).norm() < 1e-4)
        };
        assert!((0..21 * 21).all(has), "{name}");
    }
    assert!(
        sandbox
            .ok(&format!("displace utm.obj {flat} -o a.stl"))
            .stderr
            .contains("500001, 5000001, 100")
    );
    sandbox.ok("render utm.glb -o a.png --size 32 --eye 500001,5000001,101 --target 500001,5000001,100 --background 000000");
    assert!(!sandbox.picture("a.png").1.contains(&[0; 3]));
}

#[test]
fn new_bumps_follow_the_uvs_and_the_transform_of_the_colour_map() {
    let sandbox = cases();
    let mut second_set = Sample::quad();
    second_set.set("TEXCOORD_0", &[[0.0, 0.1], [0.1, 0.1], [0.1, 0.0], [0.0, 0.0]]);
    second_set.set("TEXCOORD_1", &[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
    second_set.set_material(
        json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}}),
    );
    sandbox.write("second_set.glb", second_set.glb());
    for model in ["coloured.gltf", "packed.glb", "fallback.gltf", "second_set.glb"] {
        let depth =
            depth_of(&displaced(&sandbox, &format!("{model} --height ramp.png --depth 1u")));
        assert!((0.95..=1.0).contains(&depth), "{model}: {depth}");
    }
}

#[test]
fn blenders_tangents_under_a_texture_transform_pass_and_turn_with_the_texture() {
    let sandbox = cases();
    for model in ["blender_turned.glb", "blender_flipped.glb"] {
        assert!(sandbox.ok(&format!("check {model}")).stdout.contains("0.00° from MikkTSpace"));
        sandbox.ok(&format!("tangents {model} --replace -o ours.glb"));
        assert_tangents(
            &sandbox.read("ours.glb"),
            Sample::of_glb(&sandbox.read(model)).tangents()[0],
        );

        // The same square with its UVs transformed already, and no tangents, must look the same.
        let mut baked = Sample::of_glb(&sandbox.read(model));
        let mut part = models::read(&sandbox.path(model)).unwrap().parts.remove(0);
        part.apply_uv_transform();
        baked.set(
            "TEXCOORD_0",
            &part.mesh.uvs.iter().map(|uv| [uv.x, 1.0 - uv.y]).collect::<Vec<_>>(),
        );
        baked.unset("TANGENT");
        baked.json["materials"][0]["normalTexture"] = json!({"index": 0});
        sandbox.write("baked.glb", baked.glb());
        let [own, baked] = [model, "baked.glb"].map(|name| {
            sandbox.ok(&format!("render {name} -o a.png --size 64"));
            sandbox.picture("a.png").1
        });
        assert!(Difference::between(&own, &baked).max() <= 1, "{model}");
    }
}

#[test]
fn a_colour_map_of_linear_floats_is_embedded_as_srgb() {
    let sandbox = cases();
    sandbox.ok("tangents exr_colour.obj -o a.glb");
    let file = Sample::of_glb(&sandbox.read("a.glb"));
    sandbox.write("colour.png", file.bytes(&file.json["images"][0]["bufferView"]));
    let colours =
        bumplab_files::images::read(&sandbox.path("colour.png")).unwrap().colours().unwrap();
    assert!(colours.get(0, 0)[0].abs_diff(128) <= 1);
}

#[test]
fn an_unknown_required_extension_is_named_by_every_command() {
    let sandbox = cases();
    for command in [
        "check",
        "tangents",
        "render -o a.png --size 8",
        "view -o a.html",
        "displace --height ramp.png --triangles 9 -o a.stl",
    ] {
        let outcome = sandbox.ok(&format!("{command} required.gltf"));
        assert!((outcome.stdout + &outcome.stderr).contains("ACME_unknown"), "{command}");
    }
}

#[test]
fn the_normal_maps_of_a_clear_coat_and_of_a_variant_count() {
    let sandbox = cases();
    for model in ["clearcoat.gltf", "variants.gltf"] {
        let report = sandbox.exits(1, &format!("check {model}")).stdout;
        assert!(
            report.contains("[missing-tangents]") && report.contains("[wrong-green]"),
            "{report}"
        );
    }
    let mut quad = Sample::quad();
    quad.set("TEXCOORD_1", &[[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
    quad.set_material(json!({}));
    quad.json["materials"] = json!([{}, {"normalTexture": {"index": 0, "texCoord": 1}}]);
    quad.primitive()["extensions"] =
        json!({"KHR_materials_variants": {"mappings": [{"material": 1}]}});
    sandbox.write("a.glb", quad.glb());
    sandbox.ok("tangents a.glb -o b.glb");
    assert_tangents(&sandbox.read("b.glb"), [-1.0, 0.0, 0.0, -1.0]);
}

#[test]
fn an_outline_keeps_its_vertices_and_a_morph_target_gets_tangents() {
    let sandbox = cases();
    let primitive = |name: &str| {
        serde_json::from_slice::<Value>(&sandbox.read(name)).unwrap()["meshes"][0]["primitives"][0]
            .take()
    };
    sandbox.ok("tangents outline.gltf morph.gltf");
    let mut after = primitive("outline_tangents.gltf");
    after["attributes"].as_object_mut().unwrap().remove("TANGENT").unwrap();
    assert_eq!(after, primitive("outline.gltf"));
    assert!(primitive("morph_tangents.gltf")["targets"][0]["TANGENT"].is_number());
}

#[test]
fn a_flawed_line_is_counted_and_only_a_lost_face_is_a_fault() {
    let sandbox = cases();
    for model in ["nan_uv.obj", "ind_normal.obj", "two_corners.obj"] {
        assert!(sandbox.ok(&format!("tangents {model}")).stderr.contains(": 1, first on line 11"));
        assert!(sandbox.ok(&format!("check {model}")).stdout.contains(": 1, first on line 11"));
    }
    sandbox.write("hole.obj", [&sandbox.read("nan_uv.obj")[..], b"f 1 2 9"].concat());
    assert!(sandbox.ok("tangents hole.obj").stderr.contains("warning: hole.obj: damaged faces"));
    assert!(sandbox.exits(1, "check hole.obj").stdout.contains("[damaged-faces]"));
}

#[test]
fn a_normal_map_and_a_height_map_are_both_used_under_any_keywords() {
    let sandbox = cases();
    sandbox.write("n.png", png(1, |_, _| TILTED));
    write_obj(&sandbox, "norm n.png");
    sandbox.ok("render a.obj -o normals.png --size 32");
    for [normals, heights] in [["map_Bump", "bump"], ["bump", "norm"], ["map_Bump", "map_Bump"]] {
        write_obj(&sandbox, &format!("{normals} n.png\n{heights} ramp.png"));
        assert!(
            sandbox.ok("tangents a.obj -o a.glb").stderr.contains("no place for its height map")
        );
        for model in ["a.obj", "a.glb"] {
            sandbox.ok(&format!("render {model} -o both.png --size 32"));
            assert_same_picture(&sandbox, "normals.png", "both.png");
        }
        // The default depth is 2% of the texture's width, which is 1.
        assert!((depth_of(&displaced(&sandbox, "a.obj")) - 0.02).abs() < 0.002);
    }
}

#[test]
fn a_pattern_for_udim_tiles_is_called_that() {
    let sandbox = cases();
    assert!(sandbox.exits(1, "check udim.obj").stdout.contains("UDIM tiles"));
    assert!(sandbox.ok("tangents udim.obj").stderr.contains("UDIM tiles"));
}

#[test]
fn compressed_models_work_in_every_command() {
    let sandbox = cases();
    for model in ["draco.glb", "meshopt.glb", "fallback.gltf"] {
        for command in [
            "check",
            "view -o a.html",
            "displace --height ramp.png --triangles 500 -o a.stl",
            "tangents -o out/a.glb",
            "render --size 32 -o before.png",
        ] {
            assert!(!sandbox.ok(&format!("{command} {model}")).stderr.contains("warning"));
        }
        sandbox.ok("render out/a.glb --size 32 -o after.png");
        assert_same_picture(&sandbox, "before.png", "after.png");
    }
}

#[test]
#[cfg(unix)]
fn no_output_replaces_a_buffer_a_library_or_an_image_through_a_link() {
    let sandbox = cases();
    let commands = [("tangents", "glb"), ("render", "png"), ("view", "html"), ("displace", "stl")];
    for (model, file) in [
        ("fallback.gltf", "fallback.bin"),
        ("exr_colour.obj", "exr_colour.mtl"),
        ("exr_colour.obj", "grey18.exr"),
    ] {
        for (command, extension) in commands {
            let link = format!("{file}.{extension}");
            std::os::unix::fs::symlink(file, sandbox.path(&link)).unwrap();
            assert!(
                sandbox
                    .exits(1, &format!("{command} {model} -o {link}"))
                    .stderr
                    .contains("is an input")
            );
        }
    }
}
