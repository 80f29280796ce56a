//! Baking one scene onto another. The steps `rays` and `bake` find the fine point for each texel.
//! This crate decides which objects belong together, works out each kind of map, measures the
//! result, and makes a coarse mesh where there is none. It reads and writes no file.
//!
//! ```
//! use bumplab_bake::{Baker, Meshes, Object, Reach, Settings};
//! use bumplab_scene::{Material, Part};
//! use mesh::shapes::sphere;
//!
//! let [mut coarse, fine] = [4, 40].map(|rings| {
//!     vec![Object { name: "ball".into(), parts: vec![Part::new(sphere(rings), Material::default())] }]
//! });
//! coarse[0].parts[0].mesh.uvs.iter_mut().for_each(|uv| uv.x /= 2.0);
//! let (meshes, settings) = (Meshes::new(fine, &coarse), Settings { size: [64, 64], ..Settings::default() });
//! let baked = Baker::new(&meshes, Reach::Measured, &settings).bake(0, &|_| ());
//! assert_eq!(baked.tally.missed, 0.0);
//! ```

mod baked;
mod baker;
mod cage;
mod digits;
mod joined;
mod kind;
mod look;
mod low_poly;
mod meshes;
mod object_space;
mod pairing;
mod placement;
mod probes;
mod views;

pub use bake::Reach;
pub use baked::{Baked, Tally};
pub use baker::{Baker, Settings};
pub use digits::rounded;
pub use joined::Object;
pub use kind::MapKind;
pub use low_poly::{UnwrapError, simplified, unwrap};
pub use meshes::Meshes;
pub use object_space::{Axes, to_tangent_space};
pub use pairing::Pair;
pub use placement::Misfit;
