//! The one [`Scene`], with its [`Part`]s and their [`Material`]s. Files are read into these types,
//! and the renderer and the viewer draw them.
//!
//! ```
//! use bumplab_scene::{Map, Material, Part, Role, Scene};
//! use texture::Grid;
//!
//! let ground = Map::new(Grid::new(1, 1, vec![0.0_f32]));
//! let material = Material { depth: 0.5, ..Material::default() }.with(Role::Height, ground);
//! let scene = Scene { parts: vec![Part::new(mesh::shapes::plane(), material)] };
//! // Black lies `depth` below the surface.
//! assert_eq!(scene.displaced(100, 1.0).centre().z, -0.5);
//! ```

mod check;
mod clay;
mod displaced;
mod map;
mod map_set;
mod material;
mod part;
mod scene;
mod tangents;
mod unseen;
mod uv_transform;

pub use bumplab_maps::Role;
pub use check::{MeshReport, check};
pub use map::{ImageSource, LinkedImage, Map, Texels, Texture};
pub use map_set::MapSet;
pub use material::{Alpha, Material, Relief, Shading, faintest_alpha};
pub use part::{Part, edit_materials, linked_images};
pub use scene::{Instance, Scene};
pub use tangents::{Method, is_valid_tangent};
