//! The memory and the bytes that models take.

use serde_json::json;

use crate::models::{QUAD, Sample, png};
use crate::sandbox::Sandbox;

/// A height map that hardly compresses.
fn speckle(size: usize) -> Vec<u8> {
    png(size, |x, y| [((x * x * 31 + y * y * 17 + x * y) % 251) as u8; 3])
}

fn size_of_output(sandbox: &Sandbox, line: &str, output: &str) -> usize {
    sandbox.ok(&format!("{line} -o {output}"));
    sandbox.read(output).len()
}

#[test]
fn a_page_holds_one_copy_of_a_height_map_that_many_materials_invert() {
    let sandbox = Sandbox::new();
    sandbox.write("h.png", speckle(256));
    let [one, fifty] = [1, 50].map(|count| {
        let each = |text: fn(usize) -> String| (0..count).map(text).collect::<String>();
        sandbox.write("a.mtl", each(|n| format!("newmtl m{n}\nbump -bm -1 h.png\n")));
        let faces = each(|n| format!("usemtl m{n}\nf 1/1 2/2 3/3\n"));
        sandbox.write("a.obj", format!("mtllib a.mtl\n{QUAD}{faces}"));
        size_of_output(&sandbox, "view a.obj", "a.html")
    });
    assert!(fifty < 2 * one, "{fifty} bytes against {one}");
}

#[test]
fn images_that_name_one_file_are_written_once() {
    let sandbox = Sandbox::new();
    sandbox.write("map.png", speckle(256));
    let [one, thirty] = [1, 30].map(|count| {
        let mut quad = Sample::quad();
        let each = |make: &dyn Fn(usize) -> serde_json::Value| (0..count).map(make).collect();
        quad.json["images"] = each(&|n| json!({"uri": format!("{}map.png", "./".repeat(n))}));
        quad.json["textures"] = each(&|n| json!({"source": n}));
        quad.json["materials"] =
            each(&|n| json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": n}}}));
        let attributes = quad.primitive()["attributes"].clone();
        quad.json["meshes"][0]["primitives"] =
            each(&|n| json!({"attributes": attributes, "material": n}));
        sandbox.write("a.glb", quad.glb());
        [("view", "a.html"), ("tangents", "b.glb")]
            .map(|(command, output)| size_of_output(&sandbox, &format!("{command} a.glb"), output))
    });
    assert!(thirty[0] < 2 * one[0] && thirty[1] < 2 * one[1], "{thirty:?} bytes against {one:?}");
}

/// Runs a line of arguments in so many mebibytes of address space.
#[cfg(target_os = "linux")]
fn capped(sandbox: &Sandbox, mebibytes: usize, line: &str) -> crate::sandbox::Outcome {
    let script = format!("ulimit -v {} && exec \"$0\" {line}", mebibytes * 1024);
    sandbox.finish(std::process::Command::new("sh").args([
        "-c",
        &script,
        env!("CARGO_BIN_EXE_bumplab"),
    ]))
}

#[test]
#[cfg(target_os = "linux")]
fn instances_that_share_a_map_are_displaced_with_one_copy_of_it() {
    let (sandbox, mut quad) = (Sandbox::new(), Sample::quad());
    sandbox.write("map.png", png(1024, |x, _| [if x % 16 < 8 { 100 } else { 156 }, 128, 250]));
    quad.set_material(json!({"normalTexture": {"index": 0}, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}));
    quad.json["nodes"] =
        (0..200).map(|n| json!({"mesh": 0, "translation": [2 * n, 0, 0]})).collect();
    quad.json["scenes"][0]["nodes"] = (0..200).collect();
    sandbox.write("a.glb", quad.glb());
    let outcome = capped(&sandbox, 256, "displace a.glb --triangles 20000 -o b.glb");
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    assert_eq!(Sample::of_glb(&sandbox.read("b.glb")).json["images"].as_array().unwrap().len(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_for_a_map_is_a_refusal_and_never_an_abort_or_a_map_left_out() {
    let sandbox = Sandbox::new();
    sandbox.write("n.png", png(4096, |x, _| [if x % 16 < 8 { 100 } else { 156 }, 128, 250]));
    sandbox.write("h.png", png(4096, |x, _| [x as u8; 3]));
    for (name, lines) in [("n", "map_Kd h.png\nbump n.png"), ("h", "bump -bm -1 h.png")] {
        sandbox.write(&format!("{name}.obj"), format!("mtllib {name}.mtl\nusemtl a\n{QUAD}"));
        sandbox.write(&format!("{name}.mtl"), format!("newmtl a\n{lines}"));
    }
    let files = || std::fs::read_dir(sandbox.path("")).unwrap().count();
    for shape in ["n.obj", "h.obj", "plane --height h.png", "n.obj --normal n.png"] {
        for (command, output) in [
            ("render --size 64", "a.png"),
            ("view", "a.html"),
            ("displace --triangles 5000", "a.glb"),
        ] {
            let outcome = capped(&sandbox, 256, &format!("{command} {shape} -o {output}"));
            let is_written = std::fs::remove_file(sandbox.path(output)).is_ok();
            assert_eq!((outcome.code, files()), (Some(i32::from(!is_written)), 6), "{outcome:?}");
            assert!(is_written || outcome.stderr.contains("more memory"), "{outcome:?}");
            assert!(!outcome.stderr.contains("left out"), "{outcome:?}");
        }
    }
    for command in ["tangents n.obj", "tangents h.obj", "check n.obj"] {
        let outcome = capped(&sandbox, 64, command);
        assert_eq!((outcome.code, files()), (Some(1), 6), "{outcome:?}");
        assert!(outcome.stderr.contains("more memory"), "{outcome:?}");
    }
}
