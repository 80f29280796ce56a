//! Repairing a model in place.

use std::fs;
use std::path::{Path, PathBuf};

use base64::prelude::*;
use bumplab_files::models::{self, Model, NewImage, Problem, Repairs, TangentRepair, Unrepairable};
use bumplab_scene::{ImageSource, Role};
use serde_json::{Value, json};

use crate::compressed::{DRACO, meshopt};
use crate::folder;
use crate::obj::QUAD;
use crate::sample::Sample;

const OLD: &[u8] = b"\xff\xd8\xff the old image, whose length is odd.";
const NEW: &[u8] = b"\x89PNG the new image";

fn image(number: usize, new: NewImage) -> Repairs {
    Repairs { tangents: None, images: vec![(number, new)] }
}

fn tangents(which: TangentRepair) -> Repairs {
    Repairs { tangents: Some(which), images: Vec::new() }
}

/// Writes the repair, which must change only the file `changed`, and reads the model again.
#[track_caller]
fn repair(model: &Path, changed: &Path, repairs: Repairs) -> (Vec<u8>, Model) {
    let [(path, bytes)] = models::repaired(model, repairs).unwrap().try_into().unwrap();
    assert_eq!(path, changed);
    fs::write(path, &bytes).unwrap();
    (bytes, models::read(model).unwrap())
}

fn repair_glb(sample: &Sample, repairs: Repairs) -> (Sample, Model) {
    let folder = folder(&[("a.glb", &sample.glb())]);
    let path = folder.path().join("a.glb");
    let (bytes, model) = repair(&path, &path, repairs);
    (Sample::of_glb(&bytes), model)
}

#[track_caller]
fn refusal(model: &Path, repairs: Repairs) -> Unrepairable {
    match models::repaired(model, repairs).unwrap_err().problem {
        Problem::Unrepairable(why) => why,
        other => panic!("{other}"),
    }
}

fn source(model: &Model, role: Role) -> ImageSource {
    model.parts[0].material.maps[&role].linked().unwrap().source.clone()
}

fn holds(bytes: &[u8], piece: &[u8]) -> bool {
    bytes.windows(piece.len()).any(|window| window == piece)
}

/// A square with an embedded normal map, which lies before its UVs in the buffer.
fn embedding(material: Value) -> Sample {
    let mut quad = Sample::quad();
    quad.set_material(material);
    quad.json["images"] =
        json!([{"bufferView": quad.view(OLD), "mimeType": "image/jpeg", "name": "n"}]);
    quad.set("TEXCOORD_0", &[[0.0, 0.5], [0.5, 0.5], [0.5, 0.0], [0.0, 0.0]]);
    quad
}

fn normal_only() -> Value {
    json!({"normalTexture": {"index": 0}})
}

#[test]
fn a_glb_loses_the_bytes_of_a_replaced_image_and_nothing_else() {
    let before = embedding(normal_only());
    let (after, model) = repair_glb(&before, image(0, NewImage::Png(NEW.into())));
    assert_eq!(source(&model, Role::Normal), ImageSource::Embedded(NEW.into()));
    assert_eq!(
        after.json["images"],
        json!([{"bufferView": 4, "mimeType": "image/png", "name": "n"}])
    );
    assert!(!holds(&after.buffer, b"old") && after.buffer.len() < before.buffer.len());
    for view in [0, 1, 2, 3, 5].map(Value::from) {
        assert_eq!(after.bytes(&view), before.bytes(&view));
    }
}

#[test]
fn an_image_with_another_role_too_is_copied_for_its_normal_slots() {
    for colour in [0, 1] {
        let mut before = embedding(json!({
            "normalTexture": {"index": 0},
            "extensions": {"KHR_materials_clearcoat": {"clearcoatNormalTexture": {"index": 0}}},
            "pbrMetallicRoughness": {"baseColorTexture": {"index": colour}},
        }));
        before.json["textures"] = json!([{"source": 0}, {"source": 0}]);
        let (_, model) = repair_glb(&before, image(0, NewImage::Png(NEW.into())));
        assert_eq!(source(&model, Role::Colour), ImageSource::Embedded(OLD.into()));
        let bump_maps: Vec<_> = model.bump_maps.iter().map(|map| map.source.clone()).collect();
        assert_eq!(bump_maps, [ImageSource::Embedded(NEW.into())]);
    }
}

#[test]
fn a_view_that_an_unknown_extension_names_keeps_its_bytes() {
    let mut before = embedding(normal_only());
    before.json["extensions"] = json!({"ACME_unknown": {"bufferView": 4}});
    let (after, model) = repair_glb(&before, image(0, NewImage::Png(NEW.into())));
    assert_eq!(after.bytes(&json!(4)), OLD);
    assert_eq!(source(&model, Role::Normal), ImageSource::Embedded(NEW.into()));
}

#[test]
fn a_png_that_replaces_a_webp_leaves_the_extension_for_webp() {
    let mut before = embedding(normal_only());
    before.json["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
    before.json["extensionsUsed"] = json!(["EXT_texture_webp"]);
    before.json["extensionsRequired"] = json!(["EXT_texture_webp"]);
    let (after, _) = repair_glb(&before, image(0, NewImage::Png(NEW.into())));
    assert_eq!(after.json["textures"], json!([{"source": 0}]));
    assert!(!after.json.to_string().contains("webp"));
}

#[test]
fn a_gltf_goes_on_naming_its_bin_file_which_never_changes() {
    let mut before = embedding(normal_only());
    let data = format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(OLD));
    for images in [before.json["images"].clone(), json!([{"uri": data}])] {
        before.json["images"] = images;
        let folder = folder(&[("a.gltf", &before.gltf("a.bin")), ("a.bin", &before.buffer)]);
        let path = folder.path().join("a.gltf");
        let repairs = Repairs {
            tangents: Some(TangentRepair::Missing),
            ..image(0, NewImage::Png(NEW.into()))
        };
        let (bytes, model) = repair(&path, &path, repairs);
        let json: Value = serde_json::from_slice(&bytes).unwrap();
        assert_eq!(json["buffers"][0], json!({"byteLength": before.buffer.len(), "uri": "a.bin"}));
        assert_eq!(source(&model, Role::Normal), ImageSource::Embedded(NEW.into()));
        assert_eq!(model.parts[0].mesh.tangents.len(), 4);
        assert!(!holds(&bytes, b"jpeg"));
    }
}

#[test]
fn a_gltf_names_the_new_file_wherever_it_named_the_old_one_for_normals() {
    let mut before = Sample::quad();
    before.set_material(normal_only());
    before.json["materials"] = json!([{"normalTexture": {"index": 0}, "emissiveTexture": {"index": 2}}, {"normalTexture": {"index": 1}}]);
    before.json["textures"] = json!([{"source": 0}, {"source": 1}, {"source": 2}]);
    before.json["images"] = json!([{"uri": "my%20maps/n.jpg", "mimeType": "image/jpeg"}, {"uri": "./my maps/N.JPG"}, {"uri": "my maps/n.jpg"}]);
    let folder =
        folder(&[("a.glb", &before.glb()), ("my maps/n.jpg", OLD), ("my maps/né 1.png", NEW)]);
    let [path, new] = ["a.glb", "my maps/né 1.png"].map(|name| folder.path().join(name));
    let (bytes, _) = repair(&path, &path, image(0, NewImage::File(new)));
    let expected = json!([
        {"uri": "my%20maps/n%C3%A9%201.png", "mimeType": "image/png"},
        {"uri": "./my maps/n%C3%A9%201.png"},
        {"uri": "my maps/n.jpg"},
    ]);
    assert_eq!(Sample::of_glb(&bytes).json["images"], expected);
}

#[test]
fn a_second_repair_of_missing_tangents_changes_nothing_even_in_compressed_files() {
    for glb in [Sample::rich().glb(), meshopt().glb(), DRACO.into()] {
        let folder = folder(&[("a.glb", &glb)]);
        let path = folder.path().join("a.glb");
        let (_, model) = repair(&path, &path, tangents(TangentRepair::Missing));
        let findings = bumplab_scene::check(&model.parts, true).findings;
        assert!(findings.iter().all(|found| !found.code.ends_with("-tangents")), "{findings:?}");
        assert!(models::repaired(&path, tangents(TangentRepair::Missing)).unwrap().is_empty());
        repair(&path, &path, tangents(TangentRepair::All));
    }
}

#[test]
fn compressed_data_move_up_into_the_gap_of_a_replaced_image() {
    let mut before = meshopt();
    before.set_material(normal_only());
    before.buffer.splice(0..0, OLD[..32].iter().copied());
    before.json["buffers"][0]["byteLength"] = before.buffer.len().into();
    let views = before.json["bufferViews"].as_array_mut().unwrap();
    for view in views.iter_mut() {
        let offset = &mut view["extensions"]["KHR_meshopt_compression"]["byteOffset"];
        *offset = (offset.as_u64().unwrap() + 32).into();
    }
    views.push(json!({"buffer": 0, "byteLength": 32}));
    before.json["images"] = json!([{"bufferView": views.len() - 1, "mimeType": "image/jpeg"}]);
    let (after, model) = repair_glb(&before, image(0, NewImage::Png(NEW.into())));
    assert!(after.buffer.starts_with(&meshopt().buffer));
    assert_eq!(model.parts[0].mesh, crate::parse("a.glb", before.glb()).unwrap().parts[0].mesh);
}

#[test]
fn an_mtl_file_changes_only_in_the_names_on_its_bump_lines() {
    let text = |[first, second]: [&str; 2]| {
        format!(
            "# n.png 😀\r\nnewmtl a\rmap_Kd n.png\nbump  -bm 2 C:\\maps\\{first} # n.png\r\nnewmtl b\nnorm\t\"{second}\""
        )
    };
    let forms: [fn(String) -> Vec<u8>; 4] = [
        |text| format!("\u{feff}{text}").into(),
        |text| [b"# b\xe9ton \xf0\x9f\n", text.as_bytes()].concat(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for form in forms {
        let obj = format!("mtllib a.mtl\nusemtl a\n{QUAD}");
        let mtl = form(text(["n.png", "N.PNG"]));
        let folder =
            folder(&[("a.obj", obj.as_bytes()), ("a.mtl", &mtl), ("n.png", OLD), ("n é.png", NEW)]);
        let [obj, mtl, new] = ["a.obj", "a.mtl", "n é.png"].map(|name| folder.path().join(name));
        let (bytes, model) = repair(&obj, &mtl, image(0, NewImage::File(new.clone())));
        assert_eq!(bytes, form(text(["n é.png"; 2])));
        assert_eq!(source(&model, Role::Normal), ImageSource::File(new));
    }
}

#[test]
fn what_cannot_be_repaired_without_loss_is_refused_with_the_reason() {
    let (mut unknown, mut latin) =
        (embedding(normal_only()), embedding(json!({"name": "b?ton"})).glb());
    unknown.json["extensionsRequired"] = json!(["ACME_unknown"]);
    let letter = latin.iter().position(|&byte| byte == b'?').unwrap();
    latin[letter] = 0xe9;
    let folder = folder(&[
        ("a.obj", format!("mtllib a.mtl\n{QUAD}").as_bytes()),
        ("a.mtl", b"newmtl a\nbump n.png\nmap_Kd c.png"),
        ("n.png", OLD),
        ("a.glb", &embedding(normal_only()).glb()),
        ("unknown.glb", &unknown.glb()),
        ("latin.glb", &latin),
    ]);
    let path = |name: &str| -> PathBuf { folder.path().join(name) };
    let file = |name| NewImage::File(path(name));
    for (model, repairs, why) in [
        ("a.obj", tangents(TangentRepair::Missing), Unrepairable::NoPlaceForTangents),
        ("a.obj", image(1, file("m.png")), Unrepairable::NotABumpMap(1)),
        ("a.obj", image(0, file("other/m.png")), Unrepairable::OtherFolder),
        ("a.obj", image(0, NewImage::Png(NEW.into())), Unrepairable::OtherForm),
        ("a.glb", image(0, file("m.png")), Unrepairable::OtherForm),
        ("a.glb", image(7, file("m.png")), Unrepairable::NotABumpMap(7)),
        (
            "unknown.glb",
            tangents(TangentRepair::All),
            Unrepairable::UnknownExtension("ACME_unknown".into()),
        ),
        ("latin.glb", tangents(TangentRepair::All), Unrepairable::NotUtf8),
    ] {
        assert_eq!(refusal(&path(model), repairs), why);
    }
}
