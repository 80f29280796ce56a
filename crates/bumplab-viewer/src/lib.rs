//! The live WebGPU figures: for the course's pages, and as a page of their own.
//!
//! This crate only writes text. A page needs the HTML of its [`figures`], their [`STYLE`], the
//! meshes and maps of [`scene_blocks`] if a figure shows any, and last the [`script_blocks`]: the
//! JavaScript modules of `scripts/`, and the WGSL of `shaders/` joined to that of the steps. Many
//! pages can share those blocks through [`shared_script`]. Nothing is fetched from a network, so a
//! page works from a file.

mod blocks;
mod controls;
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

pub use blocks::{script_blocks, shared_script};
pub use error::TooLarge;
pub use exhibit::{Exhibit, MapNames};
pub use scene::scene_blocks;
pub use shaders::{shaders, step_wgsl};

/// The CSS of the figures.
pub const STYLE: &str = concat!(
    include_str!("styles/figure.css"),
    include_str!("styles/stage.css"),
    include_str!("styles/controls.css"),
    include_str!("styles/editor.css"),
);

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
        style = STYLE.to_owned() + include_str!("styles/page.css"),
        title = encode_text(title),
        figure = figures::shape(setup).to_html("Drag the shape, the divider or the light.", None),
        still = BASE64.encode(still),
        scene = scene_blocks(&[shape], names)?,
        scripts = script_blocks(),
    ))
}
