//! The live WebGPU figures: for the course page, and as a page of their own.
//!
//! This crate only writes HTML. The figures' controls come from [`figures`], and [`assets`] adds
//! what brings them to life: the JavaScript modules of `scripts/`, the WGSL of `shaders/` joined to
//! that of the steps, and the meshes and maps. Nothing is fetched, so a page works from a file.

mod error;
mod exhibit;
pub mod figures;
mod maps;
mod meshes;
mod packing;
mod scene;
mod shaders;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use bumplab_render::Technique;
use html_escape::encode_text;

pub use error::TooLarge;
pub use exhibit::{Exhibit, MapNames};
pub use shaders::SHADERS;

macro_rules! scripts {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("scripts/", $name, ".js")))),+] };
}

const SCRIPTS: [(&str, &str); 14] = scripts![
    "disc",
    "domes",
    "figure",
    "files",
    "gpu",
    "handles",
    "main",
    "maps",
    "materials",
    "orbit",
    "page",
    "renderer",
    "scene",
    "shape"
];

/// All that a page's figures need, for the end of its body. It fails where a map or a mesh is too
/// large for a browser.
pub fn assets(shapes: &[Exhibit], names: &MapNames) -> Result<String, TooLarge> {
    let mut html = format!("<style>\n{}</style>\n", include_str!("live.css"));
    for (name, source) in SHADERS {
        html +=
            &format!("<script type=\"text/wgsl\" id=\"live-shader-{name}\">\n{source}</script>\n");
    }
    scene::write(shapes, names, &mut html)?;
    // A page in a file may not import another file, but an import map can hold the modules whole.
    let imports = SCRIPTS.map(|(name, source)| {
        (
            format!("live/{name}.js"),
            format!("data:text/javascript;base64,{}", BASE64.encode(source)),
        )
    });
    let map = serde_json::json!({"imports": serde_json::Value::from_iter(imports)});
    html += &format!("<script type=\"importmap\">{map:#}</script>\n");
    Ok(html + "<script type=\"module\">import \"live/main.js\";</script>\n")
}

/// A whole page for one shape. `still` is the PNG file that it shows where there is no WebGPU.
pub fn page(
    title: &str,
    shape: Exhibit,
    names: &MapNames,
    techniques: [Technique; 2],
    still: &[u8],
) -> Result<String, TooLarge> {
    let switches: &[&str] = if shape.shot.shadows { &["shadows"] } else { &[] };
    let setup = figures::Setup { shapes: &[title], shape: 0, techniques, switches };
    Ok(format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        title = encode_text(title),
        figure = figures::shape(setup, "Drag the shape, the divider or the light."),
        still = BASE64.encode(still),
        assets = assets(&[shape], names)?,
    ))
}
