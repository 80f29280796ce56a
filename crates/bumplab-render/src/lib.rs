//! Drawing a scene on the CPU, for the course and the command alike.
//!
//! ```
//! use bumplab_render::{Renderer, Shot, Technique};
//! use bumplab_scene::{Material, Part, Scene};
//!
//! let scene = Scene { parts: vec![Part::new(mesh::shapes::cube(), Material::default())] };
//! let shot = Shot::of(&scene, [64, 48]);
//! let picture = Renderer::new(&scene, Technique::Normal).draw(&shot);
//! assert_ne!(picture.get(32, 24), shot.backdrop);
//! ```

mod attributes;
mod filter;
mod finish;
mod lanes;
mod mips;
mod pixels;
mod prepared;
mod relief;
mod renderer;
mod shot;
mod span;
mod sprite;
mod studio;
mod technique;

pub use raster::{Camera, Lens};
pub use renderer::Renderer;
pub use shot::Shot;
pub use sprite::{Sprite, Zoom};
pub use technique::Technique;
