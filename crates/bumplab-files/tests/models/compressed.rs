//! Draco and meshopt, against what their own libraries decode. See `files/README.md`.

use std::path::Path;

use bumplab_files::models::{self, Container, Document, Model};
use bumplab_scene::Method;
use serde_json::{Value, json};

use crate::sample::Sample;
use crate::{assert_refused, folder, parse};

pub const DRACO: &[u8] = include_bytes!("files/draco.glb");
const DRACO_DECODED: &[u8] = include_bytes!("files/draco_decoded.glb");
const MESHOPT: &[u8] = include_bytes!("files/meshopt.glb");
const KHR: &str = "KHR_meshopt_compression";

/// The meshopt sample as a program that ignores the extension reads it.
fn meshopt_decoded() -> Sample {
    let mut sample = Sample::of_glb(MESHOPT);
    sample.json["extensionsUsed"] = json!(["KHR_mesh_quantization"]);
    for view in sample.json["bufferViews"].as_array_mut().unwrap() {
        view.as_object_mut().unwrap().remove("extensions");
    }
    sample
}

/// The meshopt sample with its decoded bytes in a second buffer, which has no data.
pub fn meshopt() -> Sample {
    let mut sample = Sample::of_glb(MESHOPT);
    let fallback =
        json!({"byteLength": sample.buffer.len(), "extensions": {KHR: {"fallback": true}}});
    sample.json["buffers"].as_array_mut().unwrap().push(fallback);
    sample.json["extensionsRequired"] = sample.json["extensionsUsed"].clone();
    for view in sample.json["bufferViews"].as_array_mut().unwrap() {
        let [start, length] =
            ["byteOffset", "byteLength"].map(|key| view[key].as_u64().unwrap() as usize);
        sample.buffer[start..][..length].fill(0);
        view["buffer"] = 1.into();
    }
    sample
}

fn with_tangents(glb: Vec<u8>) -> Sample {
    let (mut document, mut bytes) = (Document::parse(glb, Path::new("a.glb")).unwrap(), Vec::new());
    document.add_tangents(Method::MikkTSpace, false).unwrap();
    document.write(Container::Glb, &mut bytes).unwrap();
    Sample::of_glb(&bytes)
}

#[track_caller]
fn assert_same_parts(ours: Model, theirs: Model) {
    assert_eq!(ours.parts.len(), theirs.parts.len());
    for (mut ours, theirs) in ours.parts.into_iter().zip(theirs.parts) {
        // We make Draco's rounded tangents unit vectors again.
        assert_eq!(ours.mesh.tangents.len(), theirs.mesh.tangents.len());
        assert!(
            ours.mesh
                .tangents
                .iter()
                .zip(&theirs.mesh.tangents)
                .all(|(a, b)| (a - b).norm() < 1e-3)
        );
        ours.mesh.tangents.clone_from(&theirs.mesh.tangents);
        assert_eq!((ours.mesh, ours.colours), (theirs.mesh, theirs.colours));
    }
}

fn read(glb: impl Into<Vec<u8>>) -> Model {
    parse("a.glb", glb).unwrap()
}

#[test]
fn every_meshopt_mode_is_read_under_either_name() {
    for name in [KHR, "EXT_meshopt_compression"] {
        let mut sample = meshopt();
        sample.json = serde_json::from_str(&sample.json.to_string().replace(KHR, name)).unwrap();
        assert_same_parts(read(sample.glb()), read(meshopt_decoded().glb()));
    }
}

#[test]
fn every_meshopt_filter_gives_the_bytes_of_the_reference_and_tangents_keep_them() {
    let (before, theirs) = (meshopt(), with_tangents(meshopt_decoded().glb()));
    let mut ours = with_tangents(before.glb());
    for (name, accessor) in ours.primitive()["attributes"].clone().as_object().unwrap() {
        assert_eq!(ours.at_corners(accessor), theirs.at_corners(accessor), "{name}");
    }
    assert!(ours.buffer.starts_with(&before.buffer));
    assert_eq!(ours.json["buffers"][1], before.json["buffers"][1]);
    assert_same_parts(read(ours.glb()), read(theirs.glb()));
}

#[test]
fn a_meshopt_fallback_may_be_missing_and_may_be_the_first_buffer() {
    let (mut sample, expected) = (meshopt(), read(meshopt_decoded().glb()));
    sample.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    [sample.json["buffers"][0]["uri"], sample.json["buffers"][1]["uri"]] =
        [json!("a.bin"), json!("gone.bin")];
    sample.json["buffers"].as_array_mut().unwrap().reverse();
    for view in sample.json["bufferViews"].as_array_mut().unwrap() {
        [view["buffer"], view["extensions"][KHR]["buffer"]] = [json!(0), json!(1)];
    }
    let (folder, mut glb) = (folder(&[("a.bin", &sample.buffer)]), Vec::new());
    let document = Document::parse(sample.json.to_string().into(), &folder.path().join("a.gltf"));
    document.unwrap().write(Container::Glb, &mut glb).unwrap();
    assert_eq!(Sample::of_glb(&glb).json["extensionsRequired"][1], KHR);
    assert_same_parts(read(glb), expected);
}

#[test]
fn draco_is_read_as_the_reference_decodes_it() {
    assert_same_parts(read(DRACO), read(DRACO_DECODED));
}

#[test]
fn a_draco_primitive_stays_compressed_unless_its_vertices_are_split() {
    let (mut ours, mut theirs) = (with_tangents(DRACO.into()), with_tangents(DRACO_DECODED.into()));
    let is_compressed = |mesh: &Value| mesh["primitives"][0].get("extensions").is_some();
    let compressed: Vec<_> =
        ours.json["meshes"].as_array().unwrap().iter().map(is_compressed).collect();
    assert_eq!(compressed, [false, true, false, true]);
    assert_same_parts(read(ours.glb()), read(theirs.glb()));

    let [own, other] =
        [&mut ours, &mut theirs].map(|sample| sample.primitive()["attributes"].clone());
    assert_eq!(ours.at_corners(&own["JOINTS_0"]), theirs.at_corners(&other["JOINTS_0"]));
    let weights = ours.floats_at_corners::<4>(&own["WEIGHTS_0"]);
    for (ours, theirs) in
        weights.into_iter().zip(theirs.floats_at_corners::<4>(&other["WEIGHTS_0"]))
    {
        assert!((0..4).all(|k| (ours[k] - theirs[k]).abs() < 1e-3));
        assert!((ours.iter().sum::<f32>() - 1.0).abs() < 2e-7);
    }
}

#[test]
fn a_file_with_no_draco_left_does_not_require_it() {
    let mut sample = Sample::of_glb(DRACO);
    sample.json["meshes"].as_array_mut().unwrap().truncate(1);
    sample.json["nodes"].as_array_mut().unwrap().iter_mut().for_each(|node| *node = json!({}));
    assert!(!with_tangents(sample.glb()).json.to_string().contains("draco"));
}

#[test]
fn sizes_that_compressed_data_claim_are_refused_before_they_are_decoded() {
    let changed = |mut sample: Sample, pointer: &str, value: Value| {
        *sample.json.pointer_mut(pointer).unwrap() = value;
        parse("a.glb", sample.glb())
    };
    let count = format!("/bufferViews/0/extensions/{KHR}/count");
    assert_refused(changed(meshopt(), &count, json!(4_000_000_000_u32)), "more than");
    assert_refused(
        changed(meshopt(), "/accessors/7/count", json!(3_000_000_000_u32)),
        "the limit is",
    );
    let mut draco = Sample::of_glb(DRACO);
    let count = format!("/accessors/{}/count", draco.primitive()["indices"]);
    assert_refused(changed(draco.clone(), &count, json!(3_000_000_000_u32)), "the limit is");
    assert_refused(changed(draco, &count, json!(3)), "24 faces");
}

#[test]
fn damaged_compressed_data_are_named() {
    for (mut sample, format) in [(meshopt(), "meshopt data"), (Sample::of_glb(DRACO), "Draco data")]
    {
        sample.buffer.fill(0xa0);
        let outcome = models::parse(sample.glb(), Path::new("a.glb"));
        assert_refused(outcome.map_err(|error| error.to_string()), format);
    }
}
