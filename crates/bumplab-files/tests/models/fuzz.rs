//! Damaged files give an error or a sound model, and never a panic.
//!
//! Each case mutates a sample from a seed. Set `BUMPLAB_FUZZ_CASES` for a longer run.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use bumplab_files::models::{self, Container, Document, Model, NewImage, Repairs, TangentRepair};
use bumplab_scene::{ImageSource, Method, is_valid_tangent};
use serde_json::json;

use crate::compressed::{DRACO, meshopt};
use crate::dice::{Dice, FLOATS};
use crate::folder;
use crate::sample::Sample;
use crate::scans;

const OBJ: &str = "mtllib a.mtl\no é\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 1\nv 1 2 0\nv 0 \\\n 2 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nusemtl wall\ns 1\nf 1/1 2/2 3/3 4/4\nf 1/1/1 -3/4/1 -1/-2/-1\n\
    g rest\ns off\nf 3/1 4/2 5/3 6/4 1/1 2/2\nusemtl plain\nf 1//1 2//1 3//1 # bare\nl 1 2\n";
const MTL: &str = "newmtl wall\nKd 0.8 0.5 0.1\nNs 250\nd 0.5\nTr 0\nKe 1\nmap_Kd -s 2 2 1 -o 0.5 0 map.png\n\
    map_Bump -clamp on maps\\é n.png -bm 0.5\nmap_Ks \"map.png\" # note\nnewmtl plain\nPr 0.3\nnorm map.png\n";

/// Runs `case` with each seed. It returns whether the file was accepted.
fn fuzz(case: impl Fn(&mut Dice) -> bool) {
    let cases = std::env::var("BUMPLAB_FUZZ_CASES").map_or(2000, |text| text.parse().unwrap());
    let (mut accepted, mut failures) = (0, Vec::new());
    for seed in 0..cases {
        match catch_unwind(AssertUnwindSafe(|| case(&mut Dice(seed)))) {
            Ok(outcome) => accepted += u64::from(outcome),
            Err(_) => failures.push(seed),
        }
        assert!(failures.len() < 20, "these seeds fail: {failures:?}");
    }
    assert!(failures.is_empty(), "these seeds fail: {failures:?}");
    assert!(accepted > cases / 50, "{accepted} of {cases} files were accepted");
}

/// What the rest of the program relies on.
fn make_and_assert_tangents(model: &mut Model, method: Method) {
    for part in &mut model.parts {
        part.add_tangents(method);
        part.apply_uv_transform();
        let (mesh, count) = (&part.mesh, part.mesh.positions.len());
        assert!(
            !mesh.triangles.is_empty()
                && mesh.triangles.as_flattened().iter().all(|&index| (index as usize) < count)
        );
        assert!(
            mesh.positions.iter().all(|position| position.iter().all(|number| number.is_finite()))
        );
        assert!(
            mesh.normals.len() == count
                && mesh.normals.iter().all(|normal| (normal.norm() - 1.0).abs() < 1e-4)
        );
        assert!(
            [mesh.uvs.len(), part.colour_uvs.len(), part.colours.len(), part.alphas.len()]
                .iter()
                .all(|length| [0, count].contains(length))
        );
        assert!(
            mesh.uvs.is_empty()
                || (mesh.tangents.len() == count && mesh.tangents.iter().all(is_valid_tangent))
        );
    }
}

fn written(document: Document, container: Container) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(container, &mut bytes).unwrap();
    bytes
}

fn convert_obj(obj: Vec<u8>, path: &Path, dice: &mut Dice) -> bool {
    let Ok(mut model) = models::parse(obj, path) else { return false };
    make_and_assert_tangents(&mut model, dice.pick(&[Method::MikkTSpace, Method::GramSchmidt]));
    let again = models::parse(
        written(Document::of_parts(&model.parts, &model.instances).unwrap(), Container::Glb),
        Path::new("b.glb"),
    )
    .unwrap();
    assert_eq!(again.parts.len(), model.parts.len());
    true
}

#[test]
fn damaged_obj() {
    let folder = folder(&[("a.mtl", MTL.as_bytes())]);
    fuzz(|dice| convert_obj(dice.mutate_bytes(OBJ.as_bytes()), &folder.path().join("a.obj"), dice));
}

#[test]
fn damaged_ply() {
    let files = [scans::PLY.into(), scans::binary_ply(false), scans::binary_ply(true)];
    fuzz(|dice| {
        let file = &files[dice.pick(&[0, 1, 2])];
        convert_obj(dice.mutate_bytes(file), "a.ply".as_ref(), dice)
    });
}

#[test]
fn damaged_stl() {
    let mut files = [scans::STL.into(), Vec::new()];
    models::write_mesh(&mesh::shapes::cube(), models::MeshFormat::Stl, &mut files[1]).unwrap();
    fuzz(|dice| {
        let file = &files[dice.pick(&[0, 1])];
        convert_obj(dice.mutate_bytes(file), "a.stl".as_ref(), dice)
    });
}

#[test]
fn damaged_mtl() {
    let folder = folder(&[("map.png", b"\x89PNG\r\n\x1a\n and so on"), ("a.obj", OBJ.as_bytes())]);
    fuzz(|dice| {
        write_anew(&folder.path().join("a.mtl"), dice.mutate_bytes(MTL.as_bytes()));
        let obj = folder.path().join("a.obj");
        convert_obj(OBJ.into(), &obj, dice) && repair(&obj, dice)
    });
}

/// Asks for a repair of each bump map, and of tangents. The model must stay readable, and keep its
/// triangles.
fn repair(path: &Path, dice: &mut Dice) -> bool {
    let read = models::read(path);
    let mut repairs = Repairs::default();
    for (number, image) in read.iter().flat_map(|model| model.images.iter().enumerate()) {
        let new = match image.source {
            ImageSource::Embedded(_) => NewImage::Png(vec![7; 1 + dice.below(40)]),
            ImageSource::File(_) => NewImage::File(path.with_file_name("new.png")),
            ImageSource::Missing => continue,
        };
        let is_bump_map = read.iter().any(|model| model.bump_maps.contains(image));
        repairs.images.extend(is_bump_map.then_some((number, new)));
    }
    if models::is_gltf(path) {
        repairs.tangents =
            dice.pick(&[None, Some(TangentRepair::Missing), Some(TangentRepair::All)]);
    }
    let Ok(files) = models::repaired(path, repairs) else { return false };
    files.into_iter().for_each(|(path, bytes)| write_anew(&path, bytes));
    let Ok(before) = read else { return false };
    let areas = |model: Model| -> Vec<_> {
        model.parts.iter().map(|part| part.mesh.area().to_bits()).collect()
    };
    assert_eq!(areas(models::read(path).unwrap()), areas(before));
    true
}

/// Some file systems flush a file that is cut short and written again, which is slow.
fn write_anew(path: &Path, bytes: Vec<u8>) {
    let _ = fs::remove_file(path);
    fs::write(path, bytes).unwrap();
}

#[test]
fn damaged_gltf_is_repaired_or_refused() {
    let (mut rich, folder) = (Sample::rich(), folder(&[("map.png", b"")]));
    let view = rich.view(b"an image of some length");
    rich.set("TEXCOORD_1", &[[0.5; 2]; 6]);
    rich.json["images"] = json!([{"bufferView": view, "mimeType": "image/jpeg"}, {"uri": "map.png"}, {"uri": "data:,AAAA"}]);
    rich.json["textures"] =
        json!([{"source": 0}, {"source": 1}, {"extensions": {"EXT_texture_webp": {"source": 2}}}]);
    let coat = json!({"KHR_materials_clearcoat": {"clearcoatNormalTexture": {"index": 2}}});
    rich.json["materials"] = json!([{"normalTexture": {"index": 0}, "extensions": coat}, {"normalTexture": {"index": 1}, "emissiveTexture": {"index": 1}}]);
    rich.primitive()["extensions"]["KHR_materials_variants"] =
        json!({"mappings": [{"material": 1}]});
    let copies = json!({"attributes": {"TRANSLATION": 0}});
    rich.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": copies});
    fuzz(|dice| {
        let (mut sample, path) = (rich.clone(), folder.path().join("a.glb"));
        (0..dice.below(4)).for_each(|_| dice.mutate_json(&mut sample.json));
        write_anew(&path, sample.glb());
        repair(&path, dice)
    });
}

#[test]
fn damaged_compressed_gltf() {
    let samples = [meshopt(), Sample::of_glb(DRACO)];
    fuzz(|dice| {
        let mut sample = dice.pick(&samples);
        (0..dice.below(3)).for_each(|_| dice.mutate_json(&mut sample.json));
        for _ in 0..dice.below(4) {
            let at = dice.below(sample.buffer.len());
            sample.buffer[at] = dice.below(256) as u8;
        }
        convert_gltf(sample.glb(), Path::new("a.glb"), dice)
    });
}

#[test]
fn damaged_gltf() {
    let (rich, mut flat, folder) = (Sample::rich(), Sample::rich(), folder(&[]));
    flat.unset("NORMAL");
    flat.primitive()["mode"] = 5.into();
    flat.primitive()["targets"][0]["TANGENT"] = 1.into();
    flat.set("TANGENT", &[[1.0, 0.0, 0.0, 1.0]; 6]);
    flat.json["nodes"][1] = json!({"children": [0], "scale": [1, -1, 2], "rotation": [0, 0, 0, 1]});
    flat.json["materials"][0]["normalTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"scale": [2, 2], "rotation": 1}});
    flat.json["images"] = json!([{"uri": "data:image/png;base64,AAAA"}, {"bufferView": 0}]);
    let mut morphed = flat.clone();
    morphed.primitive()["attributes"]["NORMAL"] = 1.into();
    let (samples, path) = ([rich, flat, morphed], folder.path().join("a.glb"));

    fuzz(|dice| {
        let mut sample = dice.pick(&samples);
        for _ in 0..dice.below(4) {
            dice.mutate_json(&mut sample.json);
        }
        for _ in 0..dice.below(4) {
            let word = dice.below(sample.buffer.len() / 4);
            sample.buffer[4 * word..][..4].copy_from_slice(&dice.pick(&FLOATS).to_le_bytes());
        }
        let bytes =
            if dice.below(8) == 0 { dice.mutate_bytes(&sample.glb()) } else { sample.glb() };
        convert_gltf(bytes, &path, dice)
    });
}

fn convert_gltf(bytes: Vec<u8>, path: &Path, dice: &mut Dice) -> bool {
    let Ok(mut document) = Document::parse(bytes, path) else { return false };
    let method = dice.pick(&[Method::MikkTSpace, Method::GramSchmidt]);
    let before = document.model().map(|mut model| make_and_assert_tangents(&mut model, method));
    if document.add_tangents(method, dice.below(2) == 0).is_err()
        || document.carry_images_to(path).is_err()
    {
        return false;
    }
    let after =
        models::parse(written(document, dice.pick(&[Container::Glb, Container::Gltf])), path);
    assert!(after.is_ok() || before.is_err(), "{after:?}");
    before.is_ok()
}
