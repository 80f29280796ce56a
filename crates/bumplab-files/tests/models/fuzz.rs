//! Damaged files give an error or a sound model, and never a panic.
//!
//! Each case mutates a sample from a seed. Set `BUMPLAB_FUZZ_CASES` for a longer run.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use bumplab_files::models::{self, Container, Document, Model};
use bumplab_scene::{Method, is_valid_tangent};
use serde_json::{Value, json};

use crate::folder;
use crate::sample::Sample;

const OBJ: &str = "mtllib a.mtl\no é\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 1\nv 1 2 0\nv 0 \\\n 2 0\n\
    vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nvn 0 0 1\nusemtl wall\ns 1\nf 1/1 2/2 3/3 4/4\nf 1/1/1 -3/4/1 -1/-2/-1\n\
    g rest\ns off\nf 3/1 4/2 5/3 6/4 1/1 2/2\nusemtl plain\nf 1//1 2//1 3//1 # bare\nl 1 2\n";
const MTL: &str = "newmtl wall\nKd 0.8 0.5 0.1\nNs 250\nd 0.5\nTr 0\nKe 1\nmap_Kd -s 2 2 1 -o 0.5 0 map.png\n\
    map_Bump -clamp on maps\\é n.png -bm 0.5\nmap_Ks \"map.png\" # note\nnewmtl plain\nPr 0.3\nnorm map.png\n";

const WORDS: &[&str] = &[
    "0",
    "-1",
    "1",
    "2",
    "5",
    "-0",
    "1e38",
    "-3e38",
    "1e-45",
    "1e-20",
    "1e19",
    "nan",
    "inf",
    "4294967295",
    "4294967296",
    "-9223372036854775808",
    "/",
    "//",
    "\\",
    "\\\n",
    "\r",
    "\n",
    " ",
    "#",
    "\"",
    "é",
    "\u{a0}",
    "f",
    "v",
    "vt",
    "vn",
    "s",
    "o",
    "usemtl",
    "newmtl",
    "mtllib",
    "bump",
    "-bm",
    "-s",
    "-o",
    "-clamp",
    "..",
    "",
];
const FLOATS: [f32; 9] = [0.0, 1.0, -1.0, 0.5, 1e-30, 1e19, f32::MAX, f32::INFINITY, f32::NAN];

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((z ^ z >> 31) % limit.max(1) as u64) as usize
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn mutate_bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..=self.below(6) {
            let (at, from) = (self.below(bytes.len()), self.below(bytes.len()));
            let span = |start: usize, length: usize| start..(start + length).min(bytes.len());
            let word = bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let (old, new) = match self.below(8) {
                0 => (span(at, 1), vec![self.below(256) as u8]),
                1 => (span(at, self.below(40)), Vec::new()),
                2 => (span(at, 0), bytes[span(from, self.below(60))].to_vec()),
                3 => (span(at, word), vec![b'0' + self.below(7) as u8]),
                _ => (span(at, word), self.pick(WORDS).into()),
            };
            bytes.splice(old, new);
        }
        bytes
    }

    /// Replaces some value deep in the tree, so that the file is still JSON.
    fn mutate_json(&mut self, json: &mut Value) {
        let mut children: Vec<&mut Value> = match json {
            Value::Array(entries) => entries.iter_mut().collect(),
            Value::Object(fields) => fields.values_mut().collect(),
            _ => Vec::new(),
        };
        if !children.is_empty() && self.below(12) > 0 {
            let child = self.below(children.len());
            return self.mutate_json(children[child]);
        }
        let small = json!(self.below(14));
        let odd = json!([
            null,
            true,
            -1,
            0.5,
            1e38,
            1e300,
            65536,
            4294967295_u32,
            5120,
            5122,
            5123,
            5125,
            5126,
            "SCALAR",
            "VEC2",
            "VEC3",
            "VEC4",
            "MAT2",
            "MAT3",
            "MAT4",
            "data:",
            "data:;base64,é",
            "",
            [],
            {},
            [0],
            [{}]
        ]);
        *json = if self.below(2) == 0 { small } else { self.pick(odd.as_array().unwrap()) };
    }
}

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
    assert!(accepted > cases / 50 && accepted < cases, "{accepted} of {cases} files were accepted");
}

/// What the rest of the program relies on.
fn make_and_assert_tangents(model: &mut Model, method: Method) {
    for part in &mut model.parts {
        part.add_tangents(method);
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
            [mesh.uvs.len(), part.colour_uvs.len(), part.colours.len()]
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
        written(Document::of_parts(&model.parts, &model.instances), Container::Glb),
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
fn damaged_mtl() {
    let folder = folder(&[("map.png", b"\x89PNG\r\n\x1a\n and so on")]);
    fuzz(|dice| {
        let path = folder.path().join("a.mtl");
        let _ = fs::remove_file(&path);
        fs::write(path, dice.mutate_bytes(MTL.as_bytes())).unwrap();
        convert_obj(OBJ.into(), &folder.path().join("a.obj"), dice)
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
        let Ok(mut document) = Document::parse(bytes, &path) else { return false };
        let method = dice.pick(&[Method::MikkTSpace, Method::GramSchmidt]);
        let before = document.model().map(|mut model| make_and_assert_tangents(&mut model, method));
        if document.add_tangents(method, dice.below(2) == 0).is_err()
            || document.carry_images_to(&path).is_err()
        {
            return false;
        }
        let after =
            models::parse(written(document, dice.pick(&[Container::Glb, Container::Gltf])), &path);
        assert!(after.is_ok() || before.is_err(), "{after:?}");
        before.is_ok()
    });
}
