//! Material libraries, and finding the files that they name.

use bumplab_files::models::{self, Model};
use bumplab_scene::{Alpha, ImageSource, Role};
use texture::Wrap;

use crate::obj::QUAD;
use crate::{assert_near, assert_refused, folder};

/// A quad with one material of these lines. Its library lies beside two files that it may name.
fn read(lines: &str) -> Result<Model, String> {
    let obj = format!("mtllib my parts\\the wall.mtl\nusemtl wall\n{QUAD}");
    let mtl = format!("newmtl other\nKd 1 0 0\nnewmtl wall\n{lines}\n").replace('\n', "\r\n");
    let files = [
        ("my parts/the wall.mtl", mtl.as_bytes()),
        ("my parts/n.png", b""),
        ("my parts/my maps/wall n.png", b""),
    ];
    let folder = folder(&files);
    models::parse(obj.into(), &folder.path().join("a.obj")).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_bump_file(model: &Model, end: &str) {
    let source = &model.parts[0].material.maps[&Role::Normal].linked().unwrap().source;
    let lower =
        |path: &std::path::Path| std::path::PathBuf::from(path.to_string_lossy().to_lowercase());
    assert!(matches!(source, ImageSource::File(path) if lower(path).ends_with(end)), "{source:?}");
}

#[test]
fn a_bump_map_goes_by_many_keywords_with_its_options_on_either_side() {
    for keyword in ["map_Bump", "bump", "map_bump", "norm"] {
        for rest in
            ["-bm 0.5 n.png", "n.png -bm 0.5", "-imfchan l -mm 0 1 -bm 0.5 \"n.png\" # note"]
        {
            let model = read(&format!("{keyword} {rest}")).unwrap();
            assert_bump_file(&model, "n.png");
            let material = &model.parts[0].material;
            assert_eq!((material.name.as_str(), material.normal_strength()), ("wall", 0.5));
        }
    }
}

#[test]
fn a_name_is_found_as_on_its_authors_computer() {
    for name in ["my maps\\wall n.png", "MY MAPS/Wall N.PNG", ".\\my maps\\\\wall n.png"] {
        assert_bump_file(&read(&format!("map_Bump {name}")).unwrap(), "my maps/wall n.png");
    }
    assert_bump_file(&read("bump C:\\Users\\Zoë\\n.png").unwrap(), "my parts/n.png");
    assert_eq!(read("bump gone.png").unwrap().images[0].source, ImageSource::Missing);
}

#[test]
fn each_map_has_its_own_scale_offset_and_clamp() {
    let model = read("map_Kd -s 2 3 1 -o 0.5 n.png\nbump -clamp on -s 4 4 n.png").unwrap();
    assert_near(model.parts[0].colour_uvs[2], [2.5, 3.0]);
    assert_near(model.parts[0].mesh.uvs[2], [4.0, 4.0]);
    assert_eq!(model.parts[0].material.maps[&Role::Normal].sampler.wrap, [Wrap::Clamp; 2]);
    assert_eq!(model.images.len(), 1);
}

#[test]
fn a_colour_map_replaces_the_plain_colour() {
    let material = |lines| read(lines).unwrap().parts.remove(0).material;
    let rgba = |lines| <[f32; 4]>::from(material(lines).colour.push(material(lines).opacity));
    assert_eq!(rgba("Kd 0.1 0.2 0.3\nd 0.5"), [0.1, 0.2, 0.3, 0.5]);
    assert_eq!(rgba("Kd 0 0 0\nmap_Kd n.png"), [1.0; 4]);
    assert_eq!((material("Tr 0.25").alpha, material("Tr 1").alpha), (Alpha::Blend, Alpha::Opaque));
}

#[test]
fn one_line_may_name_several_libraries() {
    let folder = folder(&[("a.mtl", b"newmtl a"), ("b.mtl", b"newmtl b")]);
    let obj = format!("mtllib a.mtl b.mtl c.mtl\nusemtl b\n{QUAD}");
    let model = models::parse(obj.into(), &folder.path().join("a.obj")).unwrap();
    assert_eq!(model.parts[0].material.name, "b");
    assert_eq!(model.missing, ["the material library \"c.mtl\""]);
}

#[test]
fn decimal_commas_are_read_and_a_line_that_cannot_be_read_is_counted() {
    let model = read("Kd 0,5 0,25 1\nNs 250,000\nd half\nbump\u{a0}-bm 0,5\u{a0}n.png").unwrap();
    let material = &model.parts[0].material;
    assert_near(material.colour, [0.5, 0.25, 1.0]);
    assert_near(
        [material.roughness, material.opacity, material.normal_strength()],
        [0.5, 1.0, 0.5],
    );
    assert_bump_file(&model, "n.png");
    assert_eq!(
        model.notes[0],
        "in the wall.mtl, lines that cannot be read are passed over: 1, first on line 6: \"half\" is not a number"
    );
    assert!(model.notes[1].contains("decimal commas") && model.notes[1].contains(": 2,"));
}

#[test]
fn a_no_break_space_is_a_space() {
    let folder = folder(&[("a.mtl", b"newmtl\xa0red wall\nKd 1 0 0")]);
    for gap in ["\u{a0}".as_bytes(), b"\xa0"] {
        let obj =
            [b"mtllib a.mtl\nusemtl", gap, "red\u{a0}wall\n".as_bytes(), QUAD.as_bytes()].concat();
        let model = models::parse(obj, &folder.path().join("a.obj")).unwrap();
        assert_near(model.parts[0].material.colour, [1.0, 0.0, 0.0]);
    }
}

#[test]
fn every_bump_map_of_a_material_is_kept_once_with_the_likeliest_normals_first() {
    let model = read("norm gone.png\nbump my maps/wall n.png\nmap_Bump n.png\nbump N.png").unwrap();
    let maps = model.parts[0].material.maps_for(Role::Normal);
    let names: Vec<_> = maps.map(|map| map.linked().unwrap().name.as_str()).collect();
    assert_eq!(
        (names, model.bump_maps.len()),
        (vec!["n.png", "my maps/wall n.png", "gone.png"], 3)
    );
    assert!(model.linked_files().next().unwrap().ends_with("the wall.mtl"));
}

#[test]
fn names_in_an_old_code_page_work_unless_they_cannot_be_told_apart() {
    let read = |mtl: &[u8]| {
        let (folder, obj) = (
            folder(&[("a.mtl", mtl)]),
            [b"mtllib a.mtl\nusemtl b\xe9ton\n", QUAD.as_bytes()].concat(),
        );
        models::parse(obj, &folder.path().join("a.obj")).map_err(|error| error.to_string())
    };
    let model = read(b"newmtl a\nnewmtl b\xe9ton").unwrap();
    assert!(model.parts[0].material.name == "b\u{fffd}ton" && model.notes[0].contains("not UTF-8"));
    assert_refused(read(b"newmtl b\xe2ton\nnewmtl b\xe9ton"), "a.mtl is not UTF-8");
}
