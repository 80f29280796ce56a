//! OBJ files, as the format allows and as exporters write them.

use std::fmt::Write;

use bumplab_scene::Method;
use mesh::{Mesh, corners};
use nalgebra::Vector3;

use crate::{assert_near, assert_refused, parse};

pub const QUAD: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nf 1/1/1 2/2/1 3/3/1 4/4/1\n";
/// Two squares that meet at a right angle along the y axis.
const FOLD: &str = "v 0 0 0\nv 0 1 0\nv 1 0 0\nv 1 1 0\nv 0 0 -1\nv 0 1 -1\n";

fn mesh(text: &str) -> Mesh {
    parse("a.obj", text).unwrap().parts.remove(0).mesh
}

#[test]
fn an_upright_texture_gives_tangents_along_x_that_are_right_handed() {
    let mut part = parse("a.obj", QUAD).unwrap().parts.remove(0);
    part.add_tangents(Method::MikkTSpace);
    assert_eq!(part.mesh.tangents.len(), 4);
    part.mesh.tangents.into_iter().for_each(|tangent| assert_near(tangent, [1.0, 0.0, 0.0, 1.0]));
}

#[test]
fn negative_indices_count_back_from_their_own_line() {
    // Long enough to be read in several pieces.
    let mut text = String::new();
    for z in 0..20_000 {
        writeln!(text, "v 0 0 {z}\nv 1 0 {z}\nv 0 1 {z}\nvt {z} 0\nf -3/-1 -2/-1 -1/-1").unwrap();
    }
    let mesh = mesh(&text);
    assert_eq!((mesh.positions.len(), mesh.triangles.len()), (60_000, 20_000));
    for (z, &triangle) in mesh.triangles.iter().enumerate() {
        assert_eq!(corners(&mesh.positions, triangle).map(|position| position.z), [z as f32; 3]);
        assert_eq!(corners(&mesh.uvs, triangle).map(|uv| uv.x), [z as f32; 3]);
    }
    let damage = parse("a.obj", text + "v 1 2 x\nf -1 -2 -3").unwrap().damage.unwrap();
    assert!(damage.ends_with(": 1, first on line 100001: \"x\" is not a number"), "{damage}");
}

#[test]
fn the_way_that_a_file_was_saved_makes_no_difference() {
    let utf16 = format!("\u{feff}{QUAD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms = [
        QUAD.replace('\n', "\r\n"),
        QUAD.replace('\n', "\r"),
        QUAD.replace(' ', " \t").replace('\n', " # note\n\n  "),
        QUAD.replace(" 3/", " \\\n3/").replace("v 1 1", "v 1 \\\r\n 1"),
        QUAD.replace("v 1 1 0", "v +1.0 .1E1 -0 1")
            .replace("vt 1 0", "vt 1")
            .replace("vt 1 1", "vt 1 1 0"),
        QUAD.replace(' ', "\u{a0}"),
        QUAD.replace("v 1 1 0", "v 1,0 1,000 \u{2212}0").replace("vt 1 1", "vt 1, 1"),
        format!("\u{feff}{}", QUAD.trim_end()),
        format!("# from C:\\models\\\n{QUAD}"),
    ];
    for bytes in forms.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(parse("A.OBJ", bytes).unwrap().parts[0].mesh, mesh(QUAD));
    }
}

#[test]
fn a_concave_face_is_covered_once() {
    let dart = "v 0 0 0\nv 4 1 0\nv 0 2 0\nv 3 1 0\nf 1 2 3 4";
    let ell = "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6";
    for (text, area) in [(dart, 1.0), (ell, 3.0)] {
        let mesh = mesh(text);
        assert_eq!(mesh.area(), area);
        assert!(
            mesh.corner_face_normals()
                .iter()
                .chain(&mesh.normals)
                .all(|&normal| normal == Vector3::z())
        );
    }
}

#[test]
fn faces_are_smoothed_together_only_within_a_smoothing_group() {
    let fold =
        |first: &str, second: &str| mesh(&format!("{FOLD}{first}\nf 1 3 4 2\n{second}\nf 5 1 2 6"));
    let half = 0.5_f32.sqrt();
    assert_near(fold("s 1", "").normals[0], [-half, 0.0, half]);
    assert_eq!(fold("s 1", "").positions.len(), 6);
    for (first, second) in [("s 1", "s 2"), ("s off", ""), ("s 1", "s 0"), ("", "")] {
        assert_near(fold(first, second).normals[0], [0.0, 0.0, 1.0]);
        assert_eq!(fold(first, second).positions.len(), 8);
    }
}

#[test]
fn a_gentle_surface_with_no_smoothing_groups_is_smooth() {
    let gentle = FOLD.replace("0 0 -1", "-1 0 -0.2").replace("0 1 -1", "-1 1 -0.2");
    assert_eq!(mesh(&format!("{gentle}f 1 3 4 2\nf 5 1 2 6")).positions.len(), 6);
}

#[test]
fn faces_that_lack_uvs_or_normals_do_not_disturb_the_others() {
    let model =
        parse("a.obj", format!("{QUAD}vn 0 0 0\nf 3//1 2//1 1//1\nf 3/3 2/2 1/1/2")).unwrap();
    let [textured, bare] = [0, 1].map(|part| &model.parts[part].mesh);
    assert_eq!(
        (textured.triangles.len(), textured.uvs.len(), bare.triangles.len(), bare.uvs.len()),
        (3, 7, 1, 0)
    );
    assert_eq!(corners(&textured.normals, textured.triangles[2]), [-Vector3::z(); 3]);
    assert_eq!(bare.normals, [Vector3::z(); 3]);
}

#[test]
fn each_object_has_a_part_for_each_material() {
    let face = "f 1 3 4";
    let text = format!(
        "{FOLD}o left one\nusemtl A #1\n{face}\no right\n{face}\no left one\nusemtl b\n{face}\nusemtl A #1\n{face}\nl 1 2"
    );
    let model = parse("a.obj", text).unwrap();
    let objects: Vec<_> =
        model.instances.iter().map(|object| (object.name.as_str(), object.parts.clone())).collect();
    assert_eq!(objects, [("left one", 0..2), ("right", 2..3)]);
    let parts: Vec<_> = model
        .parts
        .iter()
        .map(|part| (part.material.name.as_str(), part.mesh.triangles.len()))
        .collect();
    assert_eq!(parts, [("A #1", 2), ("b", 1), ("A #1", 1)]);
    assert_eq!(model.missing, ["the material \"A #1\"", "the material \"b\""]);
    assert_eq!(model.notes, ["its points, lines and curves are left out"]);
}

#[test]
fn vertex_colours_are_srgb_on_either_scale() {
    for colours in ["1 0.5 0", "255 127.5 0"] {
        let model =
            parse("a.obj", format!("v 0 0 0 {colours}\nv 1 0 0\nv 0 1 0\nf 1 2 3")).unwrap();
        assert_near(model.parts[0].colours[0], [1.0, 0.214_041, 0.0]);
        assert_near(model.parts[0].colours[1], [1.0; 3]);
    }
}

#[test]
fn a_damaged_face_is_left_out_and_its_line_is_named() {
    for (lines, cause) in [
        ("f 1 2 5", "line 11: v index 5 is out of range"),
        ("f 1 2 0", "v index 0 is out of range"),
        ("f 1 2 -5", "v index -5 is out of range"),
        ("f 1/9 2/1 3/1", "vt index 9 is out of range"),
        ("f 1 2 99999999999999999999999", "is not a corner"),
        ("f 1 2 3.5", "\"3.5\" is not a corner"),
        ("v nan 0 0\nf 1 2 5", "line 11: a position is not a finite number"),
        ("v 1e39 0 0\nf 1 2 5", "a position is not a finite number"),
        ("v 1,2,3\nf 1 2 5", "is not a number"),
        ("v 1 2\nf 1 2 5", "it has 2 numbers and needs 3"),
    ] {
        let text = format!("{QUAD}{lines}\no last\nf 1 2 3").replace('\n', "\r\n");
        let model = parse("a.obj", text).unwrap();
        assert_eq!((&model.parts[0].mesh, &*model.instances[1].name), (&mesh(QUAD), "last"));
        let damage = model.damage.unwrap();
        assert!(
            damage.starts_with("damaged faces are left out: 1,") && damage.contains(cause),
            "{damage}"
        );
    }
    assert_refused(parse("a.obj", "v 0 0 0\nf 1 2 3"), "a.obj: line 2: v index 2 is out of range");
    assert_refused(parse("a.obj", ""), "cannot read a.obj: it has no faces");
}

#[test]
fn a_flaw_that_leaves_no_hole_is_counted_and_later_lines_keep_their_numbers() {
    for (line, note) in [
        ("vt nan nan", "texture coordinates that are not numbers are read as 0"),
        ("vt 0.5 -nan(ind)", "texture coordinates that are not numbers are read as 0"),
        ("vn -nan(ind) -nan(ind) -nan(ind)", "normals that are not numbers are passed over"),
        ("vn -1.#IND00 -1.#IND00 -1.#IND00", "normals that are not numbers are passed over"),
        ("v inf 0 0", "positions that are not numbers are passed over"),
        ("v 0 0 0 nan nan nan", "vertex colours that are not numbers are passed over"),
        ("f 1 2", "faces with fewer than three corners are passed over"),
    ] {
        let skip = |list: &str| if line.starts_with(list) { 2 } else { 0 };
        let corner =
            |k: usize| format!(" {}/{}/{}", k + skip("v "), k + skip("vt"), 1 + skip("vn"));
        let lists = QUAD.split_once('f').unwrap().0;
        let text = format!("{line}\n{line}\n{lists}f{}", [1, 2, 3, 4].map(corner).concat());
        let model = parse("a.obj", text).unwrap();
        assert_eq!((&model.parts[0].mesh, model.damage), (&mesh(QUAD), None));
        assert!(
            model.notes[0].starts_with(&format!("{note}: 2, first on line 1")),
            "{:?}",
            model.notes
        );
    }
}

#[test]
fn numbers_for_uvs_and_normals_that_the_file_lacks_altogether_are_ignored() {
    assert_eq!(mesh(&format!("{FOLD}f 1/1/1 3/3/3 4/4/4")), mesh(&format!("{FOLD}f 1 3 4")));
}

#[test]
fn positions_far_out_are_measured_from_an_origin_among_them() {
    let text = "v 0 0 0\nv 500000.001 5000000.1 100\nv 500000.101 5000000.1 100\nv 500000.001 5000000.2 100\nf 2 3 4";
    let model = parse("a.obj", text).unwrap();
    let last = model.parts[0].mesh.positions[2].coords.cast::<f64>() + model.origin;
    assert!((last - Vector3::new(500_000.001, 5_000_000.2, 100.0)).norm() < 1e-6);
    assert_eq!(parse("a.obj", QUAD).unwrap().origin, Vector3::zeros());
}
