//! PLY and STL, as their specifications and the usual exporters write them.

use bumplab_files::models::{self, MeshFormat, Model};
use bumplab_scene::Role;
use mesh::shapes;

use crate::{assert_near, assert_refused, folder, parse};

pub const PLY: &str = "ply\nformat ascii 1.0\ncomment made for a test\nelement vertex 4\n\
    property double x\nproperty float y\nproperty short z\nproperty uchar red\nproperty uchar green\n\
    property uchar blue\nproperty float s\nproperty float t\nelement edge 1\nproperty list uchar int ends\n\
    element face 1\nproperty uchar flags\nproperty list uchar int vertex_indices\nend_header\n\
    0 0 -3 255 0 0 0 0\n2 0 -3 0 188 0 1 0\n2 1.5 -3 0 0 255 1 1\n0 1.5 -3 0 0 0 0 1\n2 0 1\n7 4 0 1 2 3\n";

pub const STL: &str = "solid a name\nfacet normal 0 0 0\n outer loop\n  vertex 0 0 0\n  vertex 1.5e0 0 0\n  \
    vertex 0 2 0\n endloop\nendfacet\nendsolid a name\n";

/// [`PLY`] with a binary body. Its first byte is a line feed if it is little-endian.
pub fn binary_ply(is_big: bool) -> Vec<u8> {
    let (header, body) = PLY.split_once("end_header\n").unwrap();
    let format = if is_big { "binary_big_endian" } else { "binary_little_endian" };
    let mut bytes = format!("{}end_header\n", header.replace("ascii", format)).into_bytes();
    let types = "dfsbbbff".repeat(4) + "biibbiiii";
    for (word, kind) in body.split_whitespace().zip(types.chars()) {
        let number: f64 = word.parse().unwrap();
        let mut own = match kind {
            'd' => (number.to_bits() | 10).to_le_bytes().to_vec(),
            'f' => (number as f32).to_le_bytes().to_vec(),
            's' => (number as i16).to_le_bytes().to_vec(),
            'i' => (number as i32).to_le_bytes().to_vec(),
            _ => vec![number as u8],
        };
        if is_big {
            own.reverse();
        }
        bytes.extend(own);
    }
    bytes
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A text with other line ends, a byte-order mark, decimal commas, and in UTF-16.
fn as_people_save_it(text: &str) -> [Vec<u8>; 6] {
    let [crlf, cr] = ["\r\n", "\r"].map(|end| text.replace('\n', end).into());
    [
        text.into(),
        crlf,
        cr,
        format!("\u{feff}{text}").into(),
        text.replace("1.5", "1,5").into(),
        utf16(text),
    ]
}

#[test]
fn a_ply_file_gives_its_quad_with_colours_and_uvs_in_every_encoding() {
    for bytes in as_people_save_it(PLY).into_iter().chain([false, true].map(binary_ply)) {
        let Model { parts, damage, .. } = parse("a.PLY", bytes).unwrap();
        let mesh = &parts[0].mesh;
        assert_eq!(
            (mesh.area(), mesh.uv_area(), parts[0].quads.len(), damage),
            (3.0, 1.0, 1, None)
        );
        assert_near(mesh.positions[2], [2.0, 1.5, -3.0]);
        assert_near(mesh.normals[0], [0.0, 0.0, 1.0]);
        assert!((parts[0].colours[1].y - 0.5).abs() < 0.005, "188 is half the light");
    }
}

#[test]
fn a_scans_textures_follow_its_corners_and_it_keeps_its_millimetres_far_out() {
    let text = "ply\nformat ascii 1.0\ncomment TextureFile my wall.png\ncomment TextureFile b.png\n\
        element vertex 3\nproperty double x\nproperty double y\nproperty double z\nelement face 2\n\
        property list uchar int vertex_indices\nproperty list uchar float texcoord\nproperty int texnumber\n\
        end_header\n5000000 0 0\n5000000.125 0 0\n5000000 1 0\n3 0 1 2 6 0 0 1 0 0 0.5 1\n3 2 1 0 6 0 0 0 0 1 1 0\n";
    let folder = folder(&[("a.ply", text.as_bytes()), ("my wall.png", b"")]);
    let model = models::read(&folder.path().join("a.ply")).unwrap();
    let names =
        model.parts.iter().map(|part| &part.material.maps[&Role::Colour].linked().unwrap().name);
    assert_eq!(names.collect::<Vec<_>>(), ["b.png", "my wall.png"]);
    assert_eq!((model.parts[0].mesh.uv_area(), model.parts[0].mesh.area()), (0.25, 0.0625));
    assert_eq!((model.origin.x, model.linked_files().count()), (5e6, 1));
}

#[test]
fn an_stl_file_is_welded_and_smooth_unless_it_is_a_box() {
    for (shape, vertices) in [(shapes::sphere(16), 2 + 15 * 32), (shapes::cube(), 36)] {
        let mut bytes = Vec::new();
        models::write_mesh(&shape, MeshFormat::Stl, &mut bytes).unwrap();
        // Many programs begin a binary file with this word too.
        bytes[..6].copy_from_slice(b"solid ");
        let mesh = parse("a.stl", bytes).unwrap().parts.remove(0).mesh;
        assert_eq!((mesh.positions.len(), mesh.open_edges()), (vertices, 0));
        for (position, normal) in mesh.positions.iter().zip(&mesh.normals) {
            assert!((normal.dot(&position.coords) - 1.0).abs() < 1e-3);
        }
    }
    for bytes in as_people_save_it(STL).into_iter().chain([STL.to_uppercase().into()]) {
        assert_eq!(parse("a.stl", bytes).unwrap().parts[0].mesh.area(), 1.5);
    }
}

#[test]
fn loose_triangles_in_an_obj_file_are_welded_too() {
    let ball = shapes::sphere(8);
    let corners =
        ball.triangles.as_flattened().iter().map(|&vertex| ball.positions[vertex as usize]);
    let vertices: String = corners.map(|p| format!("v {} {} {}\n", p.x, p.y, p.z)).collect();
    let faces: String = (0..ball.triangles.len())
        .map(|t| format!("f {} {} {}\n", 3 * t + 1, 3 * t + 2, 3 * t + 3))
        .collect();
    let mesh = parse("a.obj", vertices + &faces).unwrap().parts.remove(0).mesh;
    assert!(
        mesh.positions.iter().zip(&mesh.normals).all(|(p, normal)| normal.dot(&p.coords) > 0.999)
    );
}

#[test]
fn a_damaged_file_gets_its_cause() {
    let whole = binary_ply(false);
    assert_refused(parse("a.ply", &whole[..whole.len() - 1]), "face 0: the file is cut short");
    assert_refused(parse("a.ply", PLY.replace("vertex 4", "vertex 4000000000")), "cut short");
    assert_refused(parse("a.ply", PLY.replace("face 1", "face 0")), "cloud of points");
    assert_refused(parse("a.ply", PLY.replace("short z", "long z")), "property long z");
    assert_refused(parse("a.ply", PLY.replace("0 1 2 3", "0 1 2 4")), "no faces");
    assert_refused(parse("a.ply", STL), "no PLY file");
    assert_refused(parse("a.stl", &STL[..STL.len() - 20]), "cut short");
    assert_refused(parse("a.stl", STL.replace("0 2 0", "0 two 0")), "line 6");
    assert_refused(parse("a.stl", [[0; 80].as_slice(), &[255; 54]].concat()), "cut short");
    let holed = parse("a.ply", PLY.replace("face 1", "face 2") + "0 3 0 1 -1\n").unwrap();
    assert!(holed.damage.unwrap().ends_with("left out: 1"));
}
