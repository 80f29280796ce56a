//! Adding tangents to glTF loses nothing.

use std::path::Path;

use bumplab_files::models::{self, Container, Document, Edit};
use bumplab_scene::{ImageSource, Method};
use serde_json::json;

use crate::sample::Sample;
use crate::{assert_near, folder, parse};

fn edited(sample: &Sample, replace: bool) -> (Sample, Edit) {
    let mut document = Document::parse(sample.glb(), Path::new("a.glb")).unwrap();
    let edit = document.add_tangents(Method::MikkTSpace, replace).unwrap();
    let mut glb = Vec::new();
    document.write(Container::Glb, &mut glb).unwrap();
    (Sample::of_glb(&glb), edit)
}

#[test]
fn where_no_vertex_is_split_only_tangents_are_added() {
    let mut quad = Sample::quad();
    let (mut after, edit) = edited(&quad, false);
    assert_eq!(edit.triangles, 2);
    after.tangents().into_iter().for_each(|tangent| assert_near(tangent, [1.0, 0.0, 0.0, 1.0]));
    after.unset("TANGENT");
    assert_eq!(after.primitive(), quad.primitive());
    assert_eq!(after.buffer.len(), quad.buffer.len() + 4 * 16);
}

#[test]
fn splitting_vertices_keeps_every_attribute_and_all_else() {
    let mut before = Sample::rich();
    let mut after = edited(&before, false).0;
    let (old, new) = (before.primitive().clone(), after.primitive().clone());
    assert_eq!(after.elements(&new["attributes"]["POSITION"]).len(), 8);
    for (corner, tangent) in after.tangents().into_iter().enumerate() {
        let sign = if corner < 6 { -1.0 } else { 1.0 };
        assert_near(tangent, [sign, 0.0, 0.0, sign]);
    }
    for (name, accessor) in old["attributes"].as_object().unwrap() {
        assert_eq!(
            after.at_corners(&new["attributes"][name]),
            before.at_corners(accessor),
            "{name}"
        );
    }
    let colours = &after.json["accessors"][new["attributes"]["COLOR_0"].as_u64().unwrap() as usize];
    assert_eq!((&colours["extras"], &colours["normalized"]), (&json!({"paint": 1}), &json!(true)));
    let lifts = after.floats_at_corners::<3>(&new["targets"][0]["POSITION"]);
    for (lift, position) in
        lifts.into_iter().zip(after.floats_at_corners(&new["attributes"]["POSITION"]))
    {
        assert_eq!(lift, [0.0, 0.0, if position == [0.0, 1.0, 0.0] { 0.5 } else { 0.0 }]);
    }

    assert_eq!((&new["extensions"], &new["material"]), (&old["extensions"], &old["material"]));
    assert!(after.buffer.starts_with(&before.buffer));
    for (key, value) in before.json.as_object().unwrap() {
        match key.as_str() {
            "meshes" | "buffers" => {}
            "accessors" | "bufferViews" => {
                assert!(after.json[key].as_array().unwrap().starts_with(value.as_array().unwrap()));
            }
            _ => assert_eq!(&after.json[key], value),
        }
    }
}

#[test]
fn valid_tangents_stay_unless_they_are_to_be_replaced() {
    let (own, standard) = ([0.0, 1.0, 0.0, -1.0], [1.0, 0.0, 0.0, 1.0]);
    let mut quad = Sample::quad();
    quad.set("TANGENT", &[own; 4]);
    let (kept, edit) = edited(&quad, false);
    assert_eq!((kept.glb(), edit.kept), (quad.glb(), 1));
    assert_near(edited(&quad, true).0.tangents()[0], standard);

    quad.set("TANGENT", &[own, [0.0; 4], own, own]);
    let mended = edited(&quad, false).0.tangents();
    assert_near(mended[0], own);
    assert_near(mended[1], standard);
}

#[test]
fn a_primitive_with_no_uvs_and_one_of_lines_are_left_alone() {
    let (mut bare, mut lines) = (Sample::quad(), Sample::quad());
    bare.unset("TEXCOORD_0");
    lines.primitive()["mode"] = 1.into();
    assert_eq!(edited(&bare, true).1.without_uvs, ["mesh 0"]);
    for sample in [bare, lines] {
        assert_eq!(edited(&sample, true).0.glb(), sample.glb());
    }
}

#[test]
fn a_strip_that_is_split_becomes_triangles() {
    let mut strip = Sample::mirrored();
    strip.set_indices(&[1, 0, 3, 2, 5, 4]);
    strip.primitive()["mode"] = 5.into();
    let mut after = edited(&strip, false).0;
    assert_eq!(after.primitive()["mode"], 4);
    let mesh = parse("a.glb", after.glb()).unwrap().parts.remove(0).mesh;
    assert_eq!((mesh.positions.len(), mesh.area()), (8, 2.0));
    assert!(mesh.corner_face_normals().iter().all(|normal| normal.z == 1.0));
}

#[test]
fn a_morph_target_turns_the_normals_and_tangents_that_we_made() {
    let mut quad = Sample::quad();
    quad.unset("NORMAL");
    // It swings the square about the y axis, so that +x becomes -z.
    let swing = quad.floats(&[[0.0; 3], [-1.0, 0.0, -1.0], [-1.0, 0.0, -1.0], [0.0; 3]]);
    let stale = quad.floats(&[[0.0; 3]; 4]);
    quad.primitive()["targets"] = json!([{"POSITION": swing, "TANGENT": stale}]);
    let mut after = edited(&quad, false).0;
    let target = after.primitive()["targets"][0].clone();
    after
        .floats_at_corners::<3>(&target["NORMAL"])
        .into_iter()
        .for_each(|offset| assert_near(offset, [1.0, 0.0, -1.0]));
    after
        .floats_at_corners::<3>(&target["TANGENT"])
        .into_iter()
        .for_each(|offset| assert_near(offset, [-1.0, 0.0, -1.0]));
}

#[test]
fn a_morph_target_with_only_positions_gets_offsets_for_the_new_tangents() {
    let mut quad = Sample::quad();
    // It turns the square a quarter in its plane, so that +x becomes +y.
    let turn = quad.floats(&[[0.0; 3], [-1.0, 1.0, 0.0], [-2.0, 0.0, 0.0], [-1.0, -1.0, 0.0]]);
    quad.primitive()["targets"] = json!([{"POSITION": turn}]);
    let mut after = edited(&quad, false).0;
    let offsets = after.primitive()["targets"][0]["TANGENT"].clone();
    after
        .floats_at_corners::<3>(&offsets)
        .into_iter()
        .for_each(|offset| assert_near(offset, [-1.0, 1.0, 0.0]));
}

#[test]
fn old_vertices_keep_their_numbers_whether_or_not_a_triangle_uses_them() {
    let mut few = Sample::mirrored();
    few.set_indices(&[2, 4, 5]);
    let mut flat = Sample::rich();
    flat.unset("NORMAL");
    for mut before in [few, flat, Sample::mirrored()] {
        let mut after = edited(&before, false).0;
        let [old, new] =
            [&mut before, &mut after].map(|s| s.primitive()["attributes"]["POSITION"].clone());
        assert!(after.elements(&new).starts_with(&before.elements(&old)));
    }
}

#[test]
fn many_primitives_that_share_an_accessor_take_only_their_own_vertices() {
    let mut before = Sample::mirrored();
    before.set_indices(&[2, 4, 5]);
    before.json["meshes"][0]["primitives"] = vec![before.primitive().clone(); 20].into();
    let mut after = edited(&before, false).0;
    let tangents = after.primitive()["attributes"]["TANGENT"].clone();
    assert_eq!(after.elements(&tangents).len(), 3);
}

#[test]
fn images_travel_with_the_model_but_other_files_never_do() {
    let png = gfx::check_pattern().to_png().unwrap();
    let mut rich = Sample::rich();
    rich.json["images"] =
        json!([{"uri": "map.png", "extras": 1}, {"uri": "diary.png"}, {"uri": "gone.png"}]);
    let folder = folder(&[
        ("in/a.bin", &rich.buffer),
        ("in/map.png", &png),
        ("in/diary.png", b"my private thoughts"),
    ]);
    let beside = ImageSource::File(folder.path().join("in").join("map.png"));
    let inside = ImageSource::Embedded(png);
    for (name, expected) in [("in/b.gltf", &beside), ("in/b.glb", &inside), ("out/b.gltf", &inside)]
    {
        let (out, mut bytes) = (folder.path().join(name), Vec::new());
        let mut document =
            Document::parse(rich.gltf("a.bin"), &folder.path().join("in/a.gltf")).unwrap();
        assert_eq!(document.carry_images_to(&out).unwrap(), ["diary.png", "gone.png"]);
        document.write(Container::of(&out).unwrap(), &mut bytes).unwrap();
        let images = models::parse(bytes, &out).unwrap().images;
        assert_eq!(&images[0].source, expected);
        assert!(!matches!(images[1].source, ImageSource::Embedded(_)));
    }
}

#[test]
fn an_unknown_chunk_of_a_glb_file_is_kept() {
    let chunk = b"\x04\0\0\0ACMEdata";
    let (mut glb, mut after) = ([&Sample::quad().glb()[..], chunk].concat(), Vec::new());
    let length = glb.len() as u32;
    glb[8..12].copy_from_slice(&length.to_le_bytes());
    Document::parse(glb.clone(), Path::new("a.glb"))
        .unwrap()
        .write(Container::Glb, &mut after)
        .unwrap();
    assert_eq!(after, glb);
}
