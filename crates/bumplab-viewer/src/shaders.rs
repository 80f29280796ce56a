//! WGSL has no imports, so each shader is the steps' formulas and then its own entry points.
//! The constants that Rust has too are written here from Rust's, so the two cannot drift apart.

use bumplab_render::Technique;
use roughness::studio::{LAMPS, Lamp, SUN, WALLS};

macro_rules! step_files {
    ($($step:literal),+) => {
        [$(($step, include_str!(concat!("../../", $step, "/src/", $step, ".wgsl")))),+]
    };
}

const STEP_FILES: &[(&str, &str)] = &step_files![
    "encode",
    "genmap",
    "light",
    "texture",
    "height",
    "noise",
    "mesh",
    "shade",
    "parallax",
    "displace",
    "roughness"
];

/// A step's WGSL file, with its constants after the opening comment. Panics if it has no such file.
pub fn step_wgsl(step: &str) -> String {
    let found = STEP_FILES.iter().find(|(name, _)| *name == step);
    let (_, file) = found.unwrap_or_else(|| panic!("the viewer knows of no WGSL file in {step}"));
    match (constants(step), file.split_once("\n\n")) {
        (constants, Some((opening, functions))) if !constants.is_empty() => {
            format!("{opening}\n\n{constants}\n{functions}")
        }
        (constants, _) => constants + file,
    }
}

/// The declarations that a step's file, or one of the viewer's own shaders, takes from Rust.
fn constants(owner: &str) -> String {
    let float = |value: f32| format!("{value:?}");
    let colour = |[r, g, b]: [f32; 3]| format!("vec3f({r:?}, {g:?}, {b:?}) / 255.0");
    let technique = |technique: Technique| float(f32::from(technique as u8));
    let lamp = |Lamp { direction, rim, brightness }| {
        let [x, y, z]: [f32; 3] = direction.into();
        format!("Lamp(vec3f({x:?}, {y:?}, {z:?}), {rim:?}, {brightness:?})")
    };
    let values = match owner {
        "genmap" => {
            vec![("SIZE", float(genmap::SIZE as f32)), ("CELL", float(genmap::CELL as f32))]
        }
        "light" => vec![
            ("AMBIENT", float(light::AMBIENT)),
            ("BASE_COLOUR", colour(light::BASE_COLOUR.into())),
        ],
        "noise" => vec![("STEP", float(noise::STEP)), ("DEPTH", float(noise::DEPTH))],
        "parallax" => vec![
            ("MOST_STEPS", float(parallax::MOST_STEPS)),
            ("HALVINGS", parallax::HALVINGS.to_string()),
        ],
        "texture" => vec![("MOST_TAPS", float(texture::MOST_TAPS))],
        "roughness" => vec![
            ("DIELECTRIC", float(roughness::DIELECTRIC)),
            ("LEAST_ROUGHNESS", float(roughness::LEAST_ROUGHNESS)),
            ("SUN", float(SUN)),
            ("WALLS", float(WALLS)),
            ("LAMP_COUNT", LAMPS.len().to_string()),
            ("LAMPS", format!("array({})", LAMPS.map(lamp).join(", "))),
        ],
        "disc" => vec![("CELLS", float(noise::Field::SHADER.cells as f32))],
        "shape" => vec![
            ("TEXTURE", technique(Technique::Texture)),
            ("PARALLAX", technique(Technique::Parallax)),
            ("DISPLACE", technique(Technique::Displace)),
        ],
        _ => Vec::new(),
    };
    values.iter().map(|(name, value)| format!("const {name} = {value};\n")).collect()
}

macro_rules! shader {
    ($name:literal: $($step:literal),+; $($own:literal),+) => {{
        let own = concat!($(include_str!(concat!("shaders/", $own, ".wgsl")), "\n"),+);
        ($name, [$(step_wgsl($step),)+ constants($name), own.into()].join("\n"))
    }};
}

/// The name and the source of every shader that a page compiles.
pub fn shaders() -> Vec<(&'static str, String)> {
    vec![
        shader!("directions": "encode"; "screen", "directions"),
        shader!("domes": "encode", "genmap", "light"; "screen", "domes"),
        shader!("slopes": "encode", "light", "texture", "height"; "screen", "slopes"),
        shader!("disc": "encode", "noise"; "screen", "disc"),
        shader!("maps": "encode", "texture", "height"; "screen", "maps"),
        shader!(
            "shape": "encode", "light", "texture", "height", "mesh", "shade", "parallax", "displace",
            "roughness";
            "geometry", "pixels", "studio", "frames"
        ),
    ]
}
