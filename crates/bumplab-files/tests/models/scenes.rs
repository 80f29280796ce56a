//! What a glTF file shows, where, and with which images.

use bumplab_files::models::{self, Model};
use bumplab_scene::{ImageSource, Method, Scene};
use nalgebra::Vector3;
use serde_json::json;

use crate::sample::Sample;
use crate::{assert_near, folder, parse};

fn read(sample: &Sample) -> Model {
    parse("a.glb", sample.glb()).unwrap()
}

#[test]
fn a_hidden_node_hides_all_below_it() {
    let mut sample = Sample::quad();
    let visible = |yes: bool| json!({"KHR_node_visibility": {"visible": yes}});
    sample.json["nodes"] = json!([
        {"mesh": 0, "children": [1], "extensions": visible(true)},
        {"mesh": 0, "children": [2], "extensions": visible(false)},
        {"mesh": 0, "extensions": visible(true)},
    ]);
    assert_eq!(read(&sample).instances.len(), 1);
}

#[test]
fn gpu_instances_are_placed_within_their_node() {
    let mut sample = Sample::quad();
    let (moves, scales) =
        (sample.floats(&[[0.0; 3], [3.0, 0.0, 0.0]]), sample.floats(&[[1.0; 3], [0.5; 3]]));
    let copies = json!({"attributes": {"TRANSLATION": moves, "SCALE": scales}});
    sample.json["nodes"][0] =
        json!({"mesh": 0, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": copies}});
    let model = read(&sample);
    let scene = Scene::of_instances(&model.parts, &model.instances);
    assert_near(scene.parts[0].mesh.positions[2], [2.0, 2.0, 0.0]);
    assert_near(scene.parts[1].mesh.positions[2], [7.0, 1.0, 0.0]);
}

#[test]
fn nodes_that_lie_far_out_keep_their_small_steps() {
    let mut sample = Sample::quad();
    sample.json["nodes"] = json!([{"children": [1], "translation": [0, 5_000_000.01, 0]}, {"mesh": 0, "translation": [0, 0.1, 0]}]);
    let model = read(&sample);
    let corner = Scene::of_instances(&model.parts, &model.instances).parts[0].mesh.positions[0];
    assert!((f64::from(corner.y) + model.origin.y - 5_000_000.11).abs() < 1e-6);
    assert_eq!(read(&Sample::quad()).origin, Vector3::zeros());
}

#[test]
fn a_turned_tangent_points_along_the_transformed_u_however_the_uvs_are_stretched() {
    for (rotation, scale) in
        [(0.7, [1.0, 1.0]), (2.0, [1.0, -3.0]), (0.0, [-16.0, 4.0]), (-1.0, [5.0, 0.5])]
    {
        let mut sample = Sample::quad();
        sample.set("TEXCOORD_0", &[[0.0, 0.25], [1.0, 0.25], [1.5, 0.0], [0.5, 0.0]]);
        let transform = json!({"KHR_texture_transform": {"rotation": rotation, "scale": scale}});
        sample.set_material(json!({"normalTexture": {"index": 0, "extensions": transform}}));
        let mut part = read(&sample).parts.remove(0);
        part.add_tangents(Method::MikkTSpace);
        assert_near(part.mesh.tangents[0], [1.0, 0.0, 0.0, 1.0]);
        part.apply_uv_transform();
        let expected = Method::MikkTSpace.corner_tangents(&part.mesh, &[])[0];
        assert!((part.mesh.tangents[0] - expected).norm() < 1e-5, "{rotation}, {scale:?}");
    }
}

#[test]
fn every_normal_map_of_every_material_is_listed_once() {
    let mut sample = Sample::quad();
    sample.set_material(json!({}));
    sample.json["materials"] = json!([
        {"emissiveTexture": {"index": 0}, "extras": {"normalTexture": {"index": 0}}},
        {"normalTexture": {"index": 1}},
        {"normalTexture": {"index": 2}},
        {"extensions": {"ACME_coat": {"coatNormalTexture": {"index": 3}}}},
    ]);
    sample.json["textures"] = json!([{"source": 0}, {"source": 1}, {"source": 2}, {"source": 3, "extensions": {"EXT_texture_webp": {"source": 4}}}]);
    sample.json["images"] = ["glow.png", "n.png", "./N.png", "coat.png", "coat.webp"]
        .into_iter()
        .map(|uri| json!({"uri": uri}))
        .collect();
    let folder = folder(&[("n.png", b""), ("a.bin", &sample.buffer)]);
    let model = models::parse(sample.gltf("a.bin"), &folder.path().join("a.gltf")).unwrap();
    let names: Vec<_> = model.bump_maps.iter().map(|image| image.name.as_str()).collect();
    assert_eq!((names, model.images.len()), (vec!["n.png", "coat.png", "coat.webp"], 4));
    let files: Vec<_> = model.linked_files().map(|path| path.file_name().unwrap()).collect();
    assert_eq!(files, ["a.bin", "n.png"]);
}

#[test]
fn thousands_of_images_named_in_the_wrong_case_are_all_found() {
    let names: Vec<_> = (0..5000).map(|number| format!("maps/t{number}.png")).collect();
    let folder = folder(&names.iter().map(|name| (name.as_str(), &[][..])).collect::<Vec<_>>());
    let mut sample = Sample::quad();
    sample.json["images"] = names.iter().map(|name| json!({"uri": name.to_uppercase()})).collect();
    let model = models::parse(sample.glb(), &folder.path().join("a.glb")).unwrap();
    assert_eq!(
        model.images.iter().filter(|image| image.source != ImageSource::Missing).count(),
        5000
    );
}

#[test]
fn only_extensions_that_are_required_and_unknown_are_named() {
    let mut sample = Sample::rich();
    assert!(read(&sample).unknown_extensions.is_empty());
    sample.json["extensionsRequired"] = json!(["KHR_materials_unlit", "ACME_unknown"]);
    assert_eq!(read(&sample).unknown_extensions, ["ACME_unknown"]);
}

#[test]
fn a_texture_coordinate_that_is_no_number_is_read_as_zero_and_counted() {
    let mut sample = Sample::quad();
    sample.set("TEXCOORD_0", &[[f32::NAN, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]);
    let model = read(&sample);
    assert_eq!(model.parts[0].mesh, read(&Sample::quad()).parts[0].mesh);
    assert_eq!(model.notes, ["texture coordinates that are not numbers are read as 0: 1"]);
}
