//! Roughness, metal, occlusion and emission in `render`, from options, folders and models.

use gfx::Rgb;
use serde_json::{Value, json};
use texture::{linear_to_srgb, srgb_to_linear};

use crate::render::{BACKDROP, apart, render, save, with_hills};
use crate::sandbox::Sandbox;

/// A view that the plane fills exactly.
const HEAD_ON: &str = "--eye 0,0,1 --fov 90";

fn even(sandbox: &Sandbox, name: &str, colour: Rgb) {
    save(sandbox, name, [4; 2], |_, _| colour);
}

#[test]
fn gold_has_a_golden_highlight_and_yellow_plastic_a_white_one() {
    let sandbox = Sandbox::new();
    even(&sandbox, "yellow.png", [160, 120, 0]);
    let most_blue = |metallic| {
        let line = format!("sphere --color yellow.png --roughness 0.4 --metallic {metallic}");
        let pixels = render(&sandbox, &format!("{line} --background 000000"));
        pixels.into_iter().max_by_key(|[red, ..]| *red).unwrap()[2]
    };
    assert!(most_blue(0) > most_blue(1) + 20, "{} and {}", most_blue(0), most_blue(1));
}

#[test]
fn a_number_a_grey_map_a_gloss_map_and_a_packed_map_say_the_same() {
    let sandbox = Sandbox::new();
    for (name, colour) in [
        ("red.png", [200, 60, 40]),
        ("a.png", [153; 3]),
        ("b.png", [102; 3]),
        ("c.png", [204; 3]),
        ("gloss.png", [153; 3]),
        ("set/x_color.png", [200, 60, 40]),
        ("set/x_arm.png", [153, 102, 204]),
    ] {
        even(&sandbox, name, colour);
    }
    let with = |options: &str| render(&sandbox, &format!("sphere --color red.png {options}"));
    let expected = with("--occlusion 0.6 --roughness 0.4 --metallic 0.8");
    for options in [
        "--occlusion a.png --roughness b.png --metallic c.png",
        "--occlusion 0.6 --roughness gloss.png --metallic set/x_arm.png",
        "--material set",
        "--material set/x_arm.png",
    ] {
        assert!(apart(&with(options), &expected) < 0.2, "{options}");
    }
    for option in ["--occlusion 1", "--roughness 1", "--metallic 0"] {
        assert!(apart(&with(&format!("--material set {option}")), &expected) > 2.0, "{option}");
    }
}

#[test]
fn occlusion_dims_the_room_and_leaves_the_sun_alone() {
    let sandbox = Sandbox::new();
    even(&sandbox, "grey.png", [170; 3]);
    let middle = |options: &str| {
        let line = format!("plane --color grey.png --roughness 1 {HEAD_ON} {options}");
        srgb_to_linear(f32::from(render(&sandbox, &line)[48 * 96 + 48][0]) / 255.0)
    };
    assert_eq!(middle("--occlusion 0 --light 0,0,-1"), 0.0);
    // 0.8 of 96% of the colour and of a quarter of 4%, less the tone mapper's 0.04.
    let sunlit = 0.8 * (0.96 * srgb_to_linear(170.0 / 255.0) + 0.01) - 0.04;
    assert!((middle("--occlusion 0 --light 0,0,1") - sunlit).abs() < 0.005);
}

#[test]
fn a_folder_gives_its_emission_and_its_opacity() {
    let sandbox = Sandbox::new();
    even(&sandbox, "sign/textures/sign_emissive.png", [0, 200, 0]);
    save(&sandbox, "sign/textures/sign_opacity.png", [8; 2], |x, _| {
        [if x < 4 { 255 } else { 0 }; 3]
    });
    let pixels =
        render(&sandbox, &format!("plane --material sign --occlusion 0 --light 0,0,-1 {HEAD_ON}"));
    assert_eq!([pixels[24], pixels[72]], [[0, 200, 0], BACKDROP]);
}

/// A square whose first set of UVs reads only the left of a map, and whose second only the right.
fn write_square(sandbox: &Sandbox, material: Value) {
    let positions = [-1.0_f32, -1.0, 0.0, 1.0, -1.0, 0.0, -1.0, 1.0, 0.0, 1.0, 1.0, 0.0];
    let floats = [&positions[..], &[0.25; 8], &[0.75; 8]].concat();
    sandbox.write("square.bin", bytemuck::cast_slice::<_, u8>(&floats));
    let accessor = |offset: usize, kind: &str| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 4, "type": kind});
    let attributes = json!({"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2});
    let model = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "square.bin", "byteLength": 112}],
        "bufferViews": [{"buffer": 0, "byteLength": 112}],
        "accessors": [accessor(0, "VEC3"), accessor(48, "VEC2"), accessor(80, "VEC2")],
        "images": [{"uri": "map.png"}, {"uri": "missing.png"}],
        "textures": [{"source": 0}, {"source": 1}],
        "materials": [material],
        "meshes": [{"primitives": [{"attributes": attributes, "mode": 5, "material": 0}]}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
    });
    sandbox.write("square.gltf", model.to_string());
}

#[test]
fn each_map_of_a_gltf_is_read_in_its_channel_with_its_uvs_and_its_factor() {
    let sandbox = Sandbox::new();
    save(&sandbox, "map.png", [8; 2], |x, _| if x < 4 { [255, 204, 102] } else { [51, 0, 0] });
    let drawn = |material: Value, options: &str| {
        write_square(&sandbox, material);
        render(&sandbox, &format!("square.gltf {HEAD_ON} {options}"))
    };
    let mapped = json!({
        "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5},
        "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}, "roughnessFactor": 0.5},
    });
    let numbers = drawn(json!({}), "--occlusion 0.6 --roughness 0.4 --metallic 0.4");
    assert!(apart(&drawn(mapped, ""), &numbers) < 0.3);

    let glow = |index: usize| {
        let material = json!({
            "emissiveTexture": {"index": index, "texCoord": 1},
            "emissiveFactor": [0.5, 1, 1],
            "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 20}},
        });
        drawn(material, "--occlusion 0 --light 0,0,-1")[0]
    };
    assert_eq!(glow(0), [gfx::to_byte(255.0 * linear_to_srgb(10.0 * srgb_to_linear(0.2))), 0, 0]);
    assert_eq!(glow(1), [0; 3], "a missing map must not make it glow all over");
}

#[test]
fn the_maps_of_an_mtl_replace_its_numbers() {
    let sandbox = Sandbox::new();
    even(&sandbox, "x_roughness.png", [102; 3]);
    even(&sandbox, "x_metallic.png", [204; 3]);
    let obj = "mtllib x.mtl\nusemtl x\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    sandbox.write("x.obj", obj);
    let with = |lines: &str| {
        sandbox.write("x.mtl", format!("newmtl x\nKd 0.5 0.5 0.5\n{lines}"));
        render(&sandbox, "x.obj")
    };
    let expected = with("Pr 0.4\nPm 0.8");
    assert!(apart(&with("Ns 250"), &expected) > 1.0);
    for [rough, metal] in [["map_Pr", "map_Pm"], ["map_Ns", "map_refl"]] {
        let lines = format!("Ns 250\n{rough} x_roughness.png\n{metal} x_metallic.png");
        assert!(apart(&with(&lines), &expected) < 0.2, "{rough}");
    }
    assert!(sandbox.ok("tangents x.obj -o x.glb").stderr.contains("are left out"));
}

#[test]
fn clay_hides_colours_and_finishes_and_its_low_light_shows_more_of_the_bumps() {
    let sandbox = with_hills();
    sandbox.write("set/x_height.png", sandbox.read("hills.png"));
    sandbox.write("set/x_color.png", sandbox.read("dents.png"));
    even(&sandbox, "set/x_metallic.png", [255; 3]);
    let clay = render(&sandbox, &format!("plane --material set --clay {HEAD_ON}"));
    assert_eq!(clay, render(&sandbox, &format!("plane --height hills.png --clay {HEAD_ON}")));
    let high =
        render(&sandbox, &format!("plane --height hills.png --clay {HEAD_ON} --light 0,0,1"));
    let contrast = |pixels: &[Rgb]| apart(pixels, &[&pixels[12..], &pixels[..12]].concat());
    assert!(contrast(&clay) > 2.0 * contrast(&high));
}

#[test]
fn a_map_that_is_not_square_looks_like_its_copies_that_make_a_square() {
    let sandbox = with_hills();
    // The hills repeat every 64 texels.
    let hills = sandbox.picture("hills.png").1;
    save(&sandbox, "wide.png", [128, 64], |x, y| hills[y * 128 + x]);
    save(&sandbox, "tall.png", [64, 128], |x, y| hills[y * 128 + x]);
    for shape in ["sphere", "cube", "torus"] {
        let with =
            |name| render(&sandbox, &format!("{shape} --color {name} --height {name} --depth 6px"));
        let expected = with("hills.png");
        for name in ["wide.png", "tall.png"] {
            assert!(apart(&with(name), &expected) < 0.5, "{shape}, {name}");
        }
    }
}

#[test]
fn a_floor_stays_sharp_at_a_grazing_angle() {
    let sandbox = Sandbox::new();
    save(&sandbox, "lines.png", [256; 2], |x, _| [if x % 16 < 8 { 230 } else { 20 }; 3]);
    let contrast = |options: &str| {
        let line = format!("plane --color lines.png --eye 0,-3,0.3 --samples 1 {options}");
        let row = &render(&sandbox, &line)[48 * 96..][24..72];
        apart(row, &row[2..])
    };
    assert!(contrast("") > 3.0 * contrast("--gloss 0"), "{}", contrast(""));
}

#[test]
fn bumps_too_small_to_see_look_like_roughness() {
    let sandbox = Sandbox::new();
    // Normals that lean by 0.28 to all four sides have a mean of length 0.96.
    let leans = [[163, 128, 250], [92, 128, 250], [128, 163, 250], [128, 92, 250]];
    save(&sandbox, "grain.png", [64; 2], |x, y| leans[x % 2 + y % 2 * 2]);
    even(&sandbox, "grey.png", [200; 3]);
    let ball = |options: &str| {
        render(&sandbox, &format!("sphere --color grey.png --metallic 1 {options}"))
    };
    let far = ball("--normal grain.png --green up --repeat 64 --roughness 0.3");
    assert!(apart(&far, &ball("--roughness 0.55")) < 1.0);
    assert!(apart(&far, &ball("--roughness 0.3")) > 4.0);
}

#[test]
fn mistakes_with_materials_are_named_and_leave_no_file() {
    let sandbox = Sandbox::new();
    for name in ["two/a_color.png", "two/b_color.png", "none/cat.png"] {
        even(&sandbox, name, [9; 3]);
    }
    for (code, line, words) in [
        (1, "cube --material two", "--material two/a_color.png"),
        (1, "cube --material none", "the name of a map"),
        (1, "cube --material nowhere", "cannot read the folder nowhere"),
        (1, "cube --roughness missing.png", "missing.png"),
        (2, "cube --roughness 1.5", "from 0 to 1"),
        (2, "cube --metallic -1", "from 0 to 1"),
        (2, "cube --occlusion nan", "from 0 to 1"),
        (2, "cube --gloss 1 --metallic 1", "cannot be used with"),
        (2, "two", "--material"),
    ] {
        let outcome = sandbox.exits(code, &format!("render {line} -o out.png"));
        assert!(outcome.stderr.replace('\\', "/").contains(words), "{line}: {}", outcome.stderr);
        assert!(!sandbox.path("out.png").exists());
    }
    let outcome =
        sandbox.run(&["render", "cube", "--material", "two/a_color.png", "-o", "two/a_color.png"]);
    assert!(outcome.stderr.contains("--force"), "{outcome:?}");
}
