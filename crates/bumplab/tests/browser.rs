//! The pages in real Chromium. This makes them, starts the scripts of
//! bumplab-viewer/tests/browser/, and compares the GPU's pictures with the CPU's.

#[path = "cli/sandbox.rs"]
#[allow(dead_code, reason = "the tests of the commands use the rest")]
mod sandbox;

use std::process::Command;

use bumplab_course::bricks;
use bumplab_files::images;
use bumplab_maps::{Channels, Image, Samples};
use bumplab_testkit::{Difference, workspace};
use gfx::Canvas;
use sandbox::Sandbox;
use serde_json::{Map, Value, json};

/// Runs one script on the files of a sandbox.
fn drive(sandbox: &Sandbox, script: &str) {
    let script = workspace().join("crates/bumplab-viewer/tests/browser").join(script);
    let mut node = Command::new("node");
    let outcome = sandbox.finish(
        node.arg("--test-reporter=spec").arg(script).env("BUMPLAB_PAGES", sandbox.path("")),
    );
    println!("{}{}", outcome.stdout, outcome.stderr);
    assert_eq!(outcome.code, Some(0));
}

fn write_grey(sandbox: &Sandbox, name: &str, side: usize, samples: Samples) {
    let path = sandbox.path(name);
    let image =
        Image { path: path.clone(), width: side, height: side, channels: Channels::Grey, samples };
    images::write(&path, &image).unwrap();
}

/// A folder with the course, and with the bricks as `colour.png`, `height.png` and `normal.png`.
fn course() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("lab --out .");
    let colour = Canvas::from_pixels(200, 200, bricks::colour(200).into_texels());
    sandbox.write("colour.png", colour.to_png().unwrap());
    write_grey(&sandbox, "height.png", 200, Samples::F32(bricks::height(200).into_texels()));
    sandbox.ok("normal height.png --depth 3% --bits 8 -o normal.png");
    sandbox
}

/// Pages of a plane with a slope of a half, whose heights span less than one level in 255.
fn add_fine_slopes(sandbox: &Sandbox) {
    let columns = || (0..64 * 64_u16).map(|i| i % 64);
    write_grey(sandbox, "fine.png", 64, Samples::U16(columns().map(|x| 65_400 + 2 * x).collect()));
    sandbox.ok("view plane --height fine.png --depth 16384px -o fine-16.html");
    let floats = columns().map(|x| 0.9999 + f32::from(x) / 1_048_576.0);
    write_grey(sandbox, "fine.exr", 64, Samples::F32(floats.collect()));
    sandbox.ok("view plane --height fine.exr --depth 524288px -o fine-float.html");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn in_chromium_the_figures_answer_to_mouse_touch_and_keyboard() {
    drive(&course(), "figures.js");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn in_chromium_the_pictures_follow_the_editors() {
    drive(&course(), "editor.js");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn in_chromium_every_page_fits_and_every_link_works() {
    drive(&course(), "site.js");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn in_chromium_the_readers_maps_are_used_as_they_are() {
    let sandbox = course();
    add_fine_slopes(&sandbox);
    write_grey(&sandbox, "ramp.png", 16, Samples::U8((0..=255).map(|i| i % 16 * 17).collect()));

    // A colour conversion would move this normal by dozens of levels, and premultiplying by more.
    let mut faint = Vec::new();
    let mut encoder = png::Encoder::new(&mut faint, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_source_gamma(png::ScaledFloat::new(1.0));
    encoder.write_header().unwrap().write_image_data(&[189, 82, 230, 2]).unwrap();
    sandbox.write("faint.png", faint);

    if cfg!(unix) {
        let name = "<img src=x>&\".png";
        sandbox.write(name, sandbox.read("normal.png"));
        assert_eq!(
            sandbox.run(&["view", "cube", "--normal", name, "-o", "odd.html"]).code,
            Some(0)
        );
    }
    drive(&sandbox, "files.js");
}

#[test]
#[ignore = "needs Chromium and Node"]
fn in_chromium_the_stills_and_the_players_work_without_webgpu() {
    let sandbox = course();
    add_fine_slopes(&sandbox);
    drive(&sandbox, "stills.js");
}

/// Asks for the GPU's picture of each technique on one subject, and draws the CPU's.
fn techniques(sandbox: &Sandbox, name: &str, subject: &str) -> Value {
    sandbox.ok(&format!("view {subject} -o {name}.html"));
    let variants = [
        ("texture", "texture", json!({"right": "Texture only"})),
        ("normal", "normal", json!({"right": "Normal map"})),
        (
            "displace",
            "displace --triangles 131072",
            json!({"right": "Displacement", "tessellation": 17}),
        ),
        ("parallax", "parallax", json!({"right": "Parallax"})),
        ("shadows", "parallax --shadows", json!({"shadows": true})),
    ];
    // Like the GPU, the CPU is to shade each pixel once.
    let pictures = variants.map(|(variant, options, controls)| {
        sandbox.ok(&format!(
            "render {subject} --size 320 --samples 1 --technique {options} -o {name}-{variant}.png"
        ));
        (format!("{name}-{variant}"), controls)
    });
    json!({"page": format!("{name}.html"), "kind": "shape", "size": [320, 320], "pictures": Map::from_iter(pictures)})
}

#[test]
#[ignore = "needs Chromium and Node"]
fn in_chromium_the_gpu_draws_what_the_cpu_draws() {
    let sandbox = course();
    sandbox.write("domes.png", sandbox.read("bumped.png"));
    sandbox.ok("noise --seed 1 --size 400x300 --time 3 -o disc.png");
    // The heights do for a finish: dull, dark joints between bricks of polished metal.
    for (from, to) in [
        ("colour", "color"),
        ("height", "height"),
        ("height", "ao"),
        ("height", "gloss"),
        ("height", "metallic"),
    ] {
        sandbox.write(&format!("finish/{to}.png"), sandbox.read(&format!("{from}.png")));
    }
    let glow = Canvas::from_fn(16, 16, |x, _| [0, 0, 8 * x.min(15 - x) as u8]);
    sandbox.write("finish/emission.png", glow.to_png().unwrap());
    let disc = json!({"hash": "Integer", "time": 3});
    let wanted = json!([
        {"page": "light.html", "kind": "domes", "size": [128, 128], "pictures": {"domes": {}}},
        {"page": "noise.html", "kind": "disc", "size": [400, 300], "pictures": {"disc": disc}},
        techniques(&sandbox, "plane", "plane --color colour.png --height height.png --depth 4%"),
        techniques(&sandbox, "cube", "cube --color colour.png --normal normal.png --height height.png"),
        techniques(&sandbox, "sphere", "sphere --color colour.png --height height.png"),
        techniques(&sandbox, "torus", "torus --color colour.png --normal normal.png"),
        techniques(&sandbox, "plain", "sphere --color colour.png --height height.png --gloss 0.4"),
        techniques(&sandbox, "finish", "sphere --material finish"),
    ]);
    sandbox.write("gpu/.keep", "");
    sandbox.write("wanted.json", wanted.to_string());
    drive(&sandbox, "pictures.js");

    let mut wrong = Vec::new();
    for figure in wanted.as_array().unwrap() {
        for name in figure["pictures"].as_object().unwrap().keys() {
            let [cpu, gpu] =
                ["", "gpu/"].map(|folder| sandbox.picture(&format!("{folder}{name}.png")).1);
            let difference = Difference::between(&cpu, &gpu);
            println!("{name}: mean {:.2}, most {}", difference.mean, difference.max());
            // Only displacement has reason to differ much: the two cut their triangles differently.
            let agrees = match figure["kind"] == "shape" {
                true => difference.mean <= if name.ends_with("displace") { 2.0 } else { 0.5 },
                false => difference.max() <= 1,
            };
            if !agrees {
                wrong.push(name);
            }
        }
    }
    if !wrong.is_empty() {
        let folder = sandbox.path("");
        std::mem::forget(sandbox);
        panic!("the GPU differs on {wrong:?}: both pictures are kept in {}", folder.display());
    }
}
