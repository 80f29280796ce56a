//! Objects, materials, names, and what is refused.

use bumplab_files::models::{self, MeshFormat};
use mesh::Mesh;
use nalgebra::{Matrix4, Vector3};
use serde_json::json;

use super::shapes::*;
use super::{Bake, WHOLE, worst_degrees};
use crate::sandbox::Sandbox;

#[test]
fn objects_bake_onto_those_of_their_name_even_where_they_pass_through_each_other() {
    let slopes = [ground(1, |x, _| 0.1 * x), ground(1, |_, y| 0.1 * y)];
    let halves = [between(plate(), [0.0, 0.5]), between(plate(), [0.5, 1.0])];
    let fine =
        [("o Lid_high.001", &slopes[0]), ("o box_high", &slopes[1]), ("o stray", &slopes[0])];
    let bake = Bake::new(&fine, &[("o box_low", &halves[0]), ("o lid_LOW", &halves[1])], "");
    let map = bake.map("normal");
    assert!(
        worst_degrees(&map, [[0.0; 2], [0.5, 1.0]], |_| Some(Vector3::new(0.0, -0.1, 1.0))) < 0.6
    );
    assert!(
        worst_degrees(&map, [[0.5, 0.0], [1.0; 2]], |_| Some(Vector3::new(-0.1, 0.0, 1.0))) < 0.6
    );
    let printed = bake.sandbox.ok("bake a_high.obj --onto a_low.obj --size 8 --force").stdout;
    assert!(printed.contains(r#""box_high" onto "box_low", by name"#), "{printed}");
    assert!(printed.contains(r#""stray" has no coarse partner"#), "{printed}");
}

#[test]
fn other_objects_pair_by_nearness_and_each_material_gets_its_own_maps() {
    let sandbox = Sandbox::new();
    let [near, far] =
        [0.0, 2.1].map(|x| [rock(24), ball(6)].map(|mesh| moved(&mesh, 1.0, [x, 0.0, 0.0])));
    sandbox.write("a.mtl", "newmtl ../Stone é\nnewmtl stone/É\n");
    sandbox.write("a_high.obj", obj(&[("o one", &far[0]), ("o two", &near[0])]));
    let coarse = [
        ("mtllib a.mtl\no left\nusemtl ../Stone é", &near[1]),
        ("o right\nusemtl stone/É", &far[1]),
    ];
    sandbox.write("a_low.obj", obj(&coarse));
    let bake = Bake::run(sandbox, "a_high.obj --onto a_low.obj");
    let pair = |fine, coarse| json!({"fine": [fine], "coarse": [coarse], "by_name": false});
    assert_eq!(bake.report["pairs"], json!([pair("two", "left"), pair("one", "right")]));
    let [first, second] =
        ["a_Stone-é_normal.png", "a_stone-É-2_normal.png"].map(|name| bake.sandbox.picture(name).1);
    assert!(bumplab_testkit::Difference::between(&first, &second).max() <= 1);
    assert_eq!(models::read(&bake.sandbox.path("a.glb")).unwrap().bump_maps.len(), 2);
}

#[test]
fn meshes_that_do_not_lie_on_each_other_are_named_so_and_nothing_is_written() {
    let stretch = Matrix4::new_nonuniform_scaling(&Vector3::new(0.4, 1.0, 0.6));
    let [fine, coarse] = [rock(24), ball(8)].map(|mesh| mesh.transformed(&stretch));
    let turned = fine.transformed(&Matrix4::from_row_slice(&[
        1., 0., 0., 0., 0., 0., -1., 0., 0., 1., 0., 0., 0., 0., 0., 1.,
    ]));
    for (fine, words) in [
        (moved(&fine, 100.0, [0.0; 3]), "about 100 times as large"),
        (moved(&fine, 0.5, [0.0; 3]), "about 0.5"),
        (moved(&fine, 1.0, [0.0, 5.0, 0.0]), "lies about (0, 5, 0) away"),
        (moved(&fine, 1.0, [0.4, 0.0, 0.0]), "lies about (0.4, 0, 0) away"),
        (turned, "one is turned"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("fine.obj", obj(&[("", &fine)]));
        sandbox.write("coarse.obj", obj(&[("", &coarse)]));
        let said = sandbox.exits(1, "bake fine.obj --onto coarse.obj --size 32").stderr;
        assert!(said.contains(words) && sandbox.files().len() == 2, "{said}");
    }
}

#[test]
fn a_sculpt_gives_the_same_map_from_every_format_and_inside_out() {
    let (sandbox, fine) = (Sandbox::new(), rock(32));
    sandbox.write("a_low.obj", obj(&[("", &ball(6))]));
    sandbox.write("fine.ply", ply(&fine));
    let inside_out = Mesh {
        triangles: fine.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect(),
        ..fine.clone()
    };
    for (name, mesh) in
        [("fine.stl", &fine), ("fine.glb", &fine), ("fine.obj", &fine), ("turned.obj", &inside_out)]
    {
        let mut bytes = Vec::new();
        models::write_mesh(mesh, MeshFormat::of(name.as_ref()).unwrap(), &mut bytes).unwrap();
        sandbox.write(name, bytes);
    }
    let maps = ["fine.ply", "fine.stl", "fine.glb", "fine.obj", "turned.obj"].map(|name| {
        let said = sandbox.ok(&format!("bake {name} --onto a_low.obj --size 64 --force")).stderr;
        assert_eq!(said.contains("turned over"), name == "turned.obj");
        sandbox.picture("a_normal.png").1
    });
    assert!(maps.iter().all(|map| bumplab_testkit::Difference::between(map, &maps[0]).max() <= 1));
    for command in
        ["render fine.stl --size 32 -o a.png", "view fine.ply -o a.html", "check fine.ply fine.stl"]
    {
        sandbox.ok(command);
    }
}

#[test]
fn a_coarse_mesh_with_no_uvs_is_unwrapped() {
    let bare = Mesh { uvs: Vec::new(), ..cube() };
    let bake = Bake::of(&cube(), &bare, "");
    assert!(bake.stderr.contains("12 triangles have no texture coordinates"), "{}", bake.stderr);
    assert!(bake.number("/overlapping_share") == 0.0 && bake.number("/used_texels") > 6000.0);
    assert!(worst_degrees(&bake.map("normal"), WHOLE, |_| Some(Vector3::z())) < 0.4);
    assert!(!bake.sandbox.ok("check a.glb").stdout.contains("mirrored"));
}

#[test]
fn no_result_replaces_a_file_unasked_or_a_model_at_all() {
    let sandbox = Bake::of(&rock(12), &ball(6), "").sandbox;
    let before = sandbox.files();
    assert!(
        sandbox.exits(1, "bake a_high.obj --onto a_low.obj --size 16").stderr.contains("--force")
    );
    sandbox.exits(2, "bake a_high.obj --onto a_low.obj -o map.png");
    assert!(sandbox.files() == before);
    let glb = sandbox.read("a.glb");
    sandbox.ok("bake a_high.obj --onto a.glb --size 16 --force");
    assert!(sandbox.read("a.glb") == glb && sandbox.path("a_baked.glb").exists());
}

#[test]
fn what_cannot_be_baked_gets_its_reason() {
    let (sandbox, mut tiling) = (Sandbox::new(), plate());
    tiling.uvs.iter_mut().for_each(|uv| *uv *= 1000.0);
    sandbox.write("plate.obj", obj(&[("", &plate())]));
    sandbox.write("above.obj", obj(&[("", &ground(1, |_, _| 0.2))]));
    sandbox.write("tiling.obj", obj(&[("", &tiling)]));
    sandbox.write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
    sandbox.write("a.fbx", "");
    for (arguments, words) in [
        ("plate.obj --onto tiling.obj", "1000000 times over"),
        ("above.obj --onto plate.obj --reach 0.1 --size 16", "no ray"),
        ("line.obj", "no triangles"),
        ("a.fbx", "is not OBJ"),
    ] {
        let said = sandbox.exits(1, &format!("bake {arguments}")).stderr;
        assert!(said.contains(words) && sandbox.files().len() == 5, "{said}");
    }
}

#[test]
#[ignore = "needs ../shared and Node.js"]
fn in_public_files_the_sculpts_bake_well_into_valid_files() {
    let sculpt = |name: &str| bumplab_testkit::shared(&format!("data/sculpts/{name}.obj"));
    let sandbox = Sandbox::new();
    for name in ["scorpion", "scorpion_2k", "nefertiti-lowres"] {
        sandbox.copy(&sculpt(name), &format!("{name}.obj"));
    }
    for arguments in ["scorpion.obj --onto scorpion_2k.obj", "scorpion.obj", "nefertiti-lowres.obj"]
    {
        let printed = sandbox.ok(&format!("bake {arguments} --size 1024 --json")).stdout;
        let report: serde_json::Value = serde_json::from_str(&printed).unwrap();
        assert!(report["degrees_with_map"].as_f64().unwrap() < 6.0, "{report}");
    }
    sandbox.ok("check .");
    assert_eq!(
        sandbox.validate(&["scorpion_2k.glb", "scorpion.glb", "nefertiti-lowres.glb"]),
        ["[]"; 3]
    );
}
