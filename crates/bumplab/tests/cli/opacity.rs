//! What alpha hides, and what it must not.

use serde_json::json;

use crate::model_cases::{cases, displaced};
use crate::models::{Sample, png};
use crate::sandbox::Sandbox;

/// The squares of the files reach from -1 to 1, and fill most of this view.
const FRONT: &str = "--size 64 --eye 0,0,3 --target 0,0,0 --background 000000 --samples 1";

/// How many pixels a model covers.
fn coverage(sandbox: &Sandbox, model: &str) -> usize {
    sandbox.ok(&format!("render {model} -o seen.png {FRONT} --light 0,0,1"));
    sandbox.picture("seen.png").1.iter().filter(|&&pixel| pixel != [0; 3]).count()
}

#[test]
fn what_has_no_opacity_or_is_hidden_is_neither_drawn_nor_exported() {
    let sandbox = cases();
    let whole = coverage(&sandbox, "coloured.gltf --color ramp.png --gloss 1");
    assert!(coverage(&sandbox, "vertex_alpha.gltf").abs_diff(whole / 2) <= 64);
    assert_eq!(coverage(&sandbox, "blend_zero.gltf"), 0);
    let flat = "--height ramp.png --depth 0.00001u";
    for (model, area) in [("vertex_alpha.gltf", 2.0), ("hidden.gltf", 4.0)] {
        assert!(
            (displaced(&sandbox, &format!("{model} {flat}")).area() - area).abs() < 1e-3,
            "{model}"
        );
    }
    for command in
        [&format!("displace blend_zero.gltf {flat} -o a.stl"), "view blend_zero.gltf -o a.html"]
    {
        assert!(sandbox.exits(1, command).stderr.contains("no opacity"));
    }
}

/// Writes a colour map of white with this alpha in each column.
fn write_alphas(sandbox: &Sandbox, alpha: impl Fn(usize) -> u8) {
    let samples = (0..32 * 32).flat_map(|k| [255, alpha(k % 32)]).collect();
    let image = bumplab_maps::Image::new(
        32,
        32,
        bumplab_maps::Channels::GreyAlpha,
        bumplab_maps::Samples::U8(samples),
    );
    bumplab_files::images::write(&sandbox.path("map.png"), &image).unwrap();
}

#[test]
fn a_translucent_material_is_drawn_solid_and_exported_translucent() {
    let (sandbox, mut quad) = (cases(), Sample::quad());
    let whole = coverage(&sandbox, "nan_uv.obj") / 4;
    let material = |opacity: f32| json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, opacity], "baseColorTexture": {"index": 0}}});
    for (opacity, [left, right], share) in
        [(0.25, [255, 255], 1.0), (1.0, [40, 255], 1.0), (0.25, [0, 40], 0.5)]
    {
        write_alphas(&sandbox, |x| if x < 16 { left } else { right });
        quad.set_material(material(opacity));
        sandbox.write("a.glb", quad.glb());
        assert!(coverage(&sandbox, "a.glb").abs_diff((whole as f32 * share) as usize) <= 32);
        sandbox.ok("displace a.glb --height ramp.png --triangles 100 -o b.glb");
        let written = &Sample::of_glb(&sandbox.read("b.glb")).json["materials"][0];
        assert_eq!(
            (&written["alphaMode"], &written["pbrMetallicRoughness"]["baseColorFactor"][3]),
            (&json!("BLEND"), &json!(opacity))
        );
    }
}

#[test]
fn a_mask_cuts_by_the_product_of_the_map_and_the_vertices() {
    let (sandbox, mut quad) = (cases(), Sample::quad());
    write_alphas(&sandbox, |_| 170);
    quad.set("COLOR_0", &[0.0, 1.0, 1.0, 0.0].map(|alpha| [1.0, 1.0, 1.0, alpha]));
    quad.set_material(
        json!({"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
    );
    sandbox.write("a.glb", quad.glb());
    // Two thirds of x reach a half at x = 3/4, which leaves a quarter of a quarter of the larger square.
    assert!(coverage(&sandbox, "a.glb").abs_diff(coverage(&sandbox, "nan_uv.obj") / 16) <= 32);
}

#[test]
fn a_lone_plane_does_not_wrap_a_logo_that_touches_one_edge() {
    let sandbox = cases();
    write_alphas(&sandbox, |x| if x >= 26 { 255 } else { 0 });
    sandbox.write("grey.png", png(32, |x, _| [if x >= 26 { 255 } else { 0 }; 3]));
    sandbox.write(
        "tip.png",
        png(32, |x, y| [if y.abs_diff(16) + x < 32 && x > 20 { 255 } else { 0 }; 3]),
    );
    for logo in ["map.png", "grey.png", "tip.png"] {
        let mesh = displaced(&sandbox, &format!("plane --height {logo} --depth 1u --base 0"));
        assert!(mesh.positions.iter().all(|p| p.x > 0.0 || p.z < -0.99), "{logo}");
    }
}
