//! Reading glTF and GLB.

use std::f32::consts::PI;

use base64::prelude::*;
use bumplab_files::models::{self, Model};
use bumplab_scene::{ImageSource, Method, Role};
use mesh::{Mesh, corners};
use nalgebra::Vector3;
use serde_json::{Value, json};
use texture::Wrap;

use crate::sample::Sample;
use crate::{assert_near, assert_refused, folder, parse};

fn read(sample: &Sample) -> Model {
    parse("a.glb", sample.glb()).unwrap()
}

/// The first mesh, where the scene shows it.
fn placed(sample: &Sample) -> Mesh {
    let mut model = read(sample);
    model.parts[0].add_tangents(Method::MikkTSpace);
    model.parts[0].apply_uv_transform();
    model.parts[0]
        .mesh
        .transformed(&model.instances[0].matrix.append_translation(&model.origin.cast()))
}

#[test]
fn v_is_turned_to_point_up_and_the_handedness_is_left_alone() {
    let mesh = placed(&Sample::quad());
    assert_near(mesh.uvs[3], [0.0, 1.0]);
    mesh.tangents.into_iter().for_each(|tangent| assert_near(tangent, [1.0, 0.0, 0.0, 1.0]));
}

#[test]
fn strips_and_fans_with_no_indices_or_normals_face_one_way() {
    let strip = [[0.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [2.0, 1.0]];
    let fan = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [-1.0, 1.0]];
    for (mode, places) in [(5, strip), (6, fan)] {
        let mut sample = Sample::new(&places.map(|[x, y]| [x, y, 0.0]));
        sample.primitive()["mode"] = mode.into();
        let mesh = placed(&sample);
        assert_eq!((mesh.triangles.len(), mesh.area()), (3, 1.5));
        assert_eq!(mesh.normals, [Vector3::z(); 5]);
    }
}

#[test]
fn quantised_and_interleaved_attributes_are_read() {
    let mut sample = Sample::new(&[[0.0; 3]]);
    let vertex = |[x, y]: [u16; 2]| {
        [x.to_le_bytes(), y.to_le_bytes(), [0; 2], [0; 2], [0, 0], [127, 0]].concat()
    };
    let view = sample.view(&[[0, 0], [1000, 0], [0, 1000]].map(vertex).concat());
    sample.json["bufferViews"][view]["byteStride"] = 12.into();
    sample.json["accessors"] = json!([
        {"bufferView": view, "componentType": 5123, "type": "VEC3", "count": 3},
        {"bufferView": view, "byteOffset": 8, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 3.0},
    ]);
    sample.primitive()["attributes"]["NORMAL"] = 1.into();
    sample.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    sample.json["nodes"][0]["scale"] = json!([0.001, 0.001, 0.001]);
    let mesh = placed(&sample);
    assert_near(mesh.positions[1], [1.0, 0.0, 0.0]);
    assert_near(mesh.positions[2], [0.0, 1.0, 0.0]);
    assert_near(mesh.normals[2], [0.0, 0.0, 1.0]);
}

#[test]
fn a_sparse_accessor_changes_the_elements_that_it_names() {
    let mut sample = Sample::quad();
    let (places, values) =
        (sample.view(&[2]), sample.view(&[7.0; 3].map(f32::to_le_bytes).concat()));
    sample.json["accessors"][0]["sparse"] = json!({"count": 1, "indices": {"bufferView": places, "componentType": 5121}, "values": {"bufferView": values}});
    let mesh = placed(&sample);
    assert_near(mesh.positions[1], [1.0, 0.0, 0.0]);
    assert_near(mesh.positions[2], [7.0; 3]);
}

#[test]
fn under_an_uneven_scale_the_frame_stays_square() {
    let half = 0.5_f32.sqrt();
    let mut sample = Sample::new(&[[0.0; 3], [1.0, -1.0, 0.0], [0.0, 0.0, -1.0]]);
    sample.set("TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]);
    sample.set("NORMAL", &[[half, half, 0.0]; 3]);
    sample.set("TANGENT", &[[half, -half, 0.0, 1.0]; 3]);
    sample.json["nodes"][0]["scale"] = json!([2, 1, 1]);
    let (mesh, fifth) = (placed(&sample), 0.2_f32.sqrt());
    assert_near(mesh.normals[0], [fifth, 2.0 * fifth, 0.0]);
    assert_near(mesh.tangents[0], [2.0 * fifth, -fifth, 0.0, 1.0]);
}

#[test]
fn a_child_is_placed_within_its_parent_and_other_scenes_stay_hidden() {
    let (mut sample, half) = (Sample::quad(), 0.5_f32.sqrt());
    sample.json["nodes"] = json!([
        {"children": [1], "translation": [0, 0, 5], "rotation": [0, 0, half, half]},
        {"mesh": 0, "matrix": [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1]},
        {"mesh": 0},
    ]);
    assert_eq!(read(&sample).instances.len(), 1);
    let mesh = placed(&sample);
    assert_near(mesh.positions[1], [0.0, 2.0, 5.0]);
    assert_near(mesh.tangents[1], [0.0, -1.0, 0.0, -1.0]);
    assert_near(mesh.corner_face_normals()[0], [0.0, 0.0, 1.0]);
}

#[test]
fn a_skinned_mesh_follows_its_joint_and_not_its_node() {
    let mut sample = Sample::rich();
    sample.json["nodes"][0]["translation"] = json!([9, 9, 9]);
    sample.json["nodes"][1]["translation"] = json!([0, 0, 2]);
    assert_near(placed(&sample).positions[2], [0.0, 0.0, 2.0]);
}

#[test]
fn each_map_has_its_own_uv_set_transform_and_sampler() {
    let mut sample = Sample::quad();
    sample.set("TEXCOORD_1", &[[0.0, 0.5], [0.5, 0.5], [0.5, 0.0], [0.0, 0.0]]);
    let turned = json!({"KHR_texture_transform": {"rotation": PI / 2.0, "offset": [0.25, 0], "scale": [2, 1], "texCoord": 1}});
    sample.set_material(json!({
        "normalTexture": {"index": 0, "scale": 2, "extensions": turned},
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
    }));
    sample.json["textures"][0]["sampler"] = 0.into();
    sample.json["samplers"] = json!([{"wrapS": 33648, "wrapT": 33071, "magFilter": 9728}]);
    // (0.5, 0.5) is scaled to (1, 0.5), turned to (0.5, -1) and moved to (0.75, -1).
    assert_near(placed(&sample).uvs[1], [0.75, 2.0]);
    assert_near(placed(&sample).tangents[1], [0.0, -1.0, 0.0, 1.0]);
    let model = read(&sample);
    assert_near(model.parts[0].colour_uvs[1], [1.0, 0.0]);
    let map = &model.parts[0].material.maps[&Role::Normal];
    assert_eq!(
        (map.sampler.wrap, map.sampler.filter, map.strength),
        ([Wrap::Mirror, Wrap::Clamp], texture::Filter::Nearest, 2.0)
    );
}

#[test]
fn a_primitive_takes_only_its_own_share_of_a_large_accessor() {
    let mut sample = Sample::mirrored();
    sample.set_indices(&[5, 3, 2]);
    let mesh = placed(&sample);
    assert_eq!(mesh.positions.len(), 3);
    assert_near(corners(&mesh.positions, mesh.triangles[0])[0], [1.0, 1.0, 0.0]);
}

#[test]
fn a_buffer_may_be_a_data_uri_or_a_file_with_any_name() {
    let quad = Sample::quad();
    let folder = folder(&[
        ("in/é 1.bin", &quad.buffer),
        ("in/50%25.BIN", &quad.buffer),
        ("up.bin", &quad.buffer),
    ]);
    let data =
        format!("data:application/gltf-buffer;base64,{}", BASE64_STANDARD.encode(&quad.buffer));
    for uri in ["%C3%A9%201.bin", "é 1.bin", "50%25.BIN", "../up.bin", &data] {
        let text = [b"\xef\xbb\xbf", &quad.gltf(uri)[..]].concat();
        let model = models::parse(text, &folder.path().join("in/a.gltf")).unwrap();
        assert_eq!(model.parts[0].mesh, read(&quad).parts[0].mesh);
    }
}

#[test]
fn a_buffer_must_be_the_models_own() {
    let quad = Sample::quad();
    let longer = [&quad.buffer[..], b"more"].concat();
    let folder =
        folder(&[("in/diary.txt", &quad.buffer), ("other.bin", &longer), ("in/short.bin", b"abc")]);
    for (uri, cause) in [
        ("diary.txt", "may not be the model's own"),
        ("../other.bin", "may not be the model's own"),
        ("https://example.invalid/short.bin", "nothing is fetched from the network"),
        ("gone.bin", "its file \"gone.bin\" is missing"),
        ("short.bin", "buffers[0]: it is too short: 3 bytes of 136"),
    ] {
        let outcome = models::parse(quad.gltf(uri), &folder.path().join("in/a.gltf"));
        assert_refused(outcome.map_err(|error| error.to_string()), cause);
    }
    let mut remote = Sample::rich();
    remote.json["images"][0]["uri"] = "https://example.invalid/map.png".into();
    assert_eq!(read(&remote).images[0].source, ImageSource::Missing);
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let broken = |pointer: &str, value: Value| {
        let mut sample = Sample::quad();
        *sample.json.pointer_mut(pointer).unwrap() = value;
        parse("a.glb", sample.glb())
    };
    let zeros = json!({"componentType": 5126, "type": "VEC3", "count": 100_000_000});
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "only 2.0 can be read"),
        ("/accessors/0/count", json!(3), "index 3 is out of range"),
        ("/accessors/0/count", json!(4_000_000_000_u32), "too short for a count of 4000000000"),
        ("/accessors/0/count", json!(1e30), "is not a whole number"),
        ("/accessors/0", zeros, "more than the file can describe"),
        ("/accessors/3/count", json!(3_000_000_000_u32), "1000000000 triangles, and the limit is"),
        ("/accessors/1/count", json!(2), "NORMAL has 2 values for 4 positions"),
        ("/accessors/1/type", json!("VEC2"), "where 3 numbers belong"),
        ("/bufferViews/0/byteLength", json!(999), "its buffer is too short"),
        ("/meshes/0/primitives/0/indices", json!(9), "accessors[9] does not exist"),
        ("/nodes", json!([{"children": [1]}, {"children": [0]}]), "cycle of nodes"),
        ("/nodes", json!([{"children": [1]}, {"children": [1]}]), "cycle of nodes"),
    ] {
        assert_refused(broken(pointer, value), cause);
    }
    let mut nan = Sample::quad();
    nan.buffer[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(parse("a.glb", nan.glb()), "mesh 0: a position is not a finite number");
    let whole = Sample::quad().glb();
    (4..whole.len())
        .for_each(|length| assert_refused(parse("a.glb", &whole[..length]), "cut short"));
}

#[test]
fn a_very_deep_tree_of_nodes_is_read() {
    let mut sample = Sample::quad();
    let chain = (1..=100_000).map(|child| json!({"children": [child], "translation": [1, 0, 0]}));
    sample.json["nodes"] = chain.chain([json!({"mesh": 0})]).collect();
    assert_near(placed(&sample).positions[0], [100_000.0, 0.0, 0.0]);
}
