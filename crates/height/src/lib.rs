#![doc = include_str!("../README.md")]

mod blur;
mod depth;
mod field;
mod patch;
mod photo;
mod range;
mod slope;
mod spread;

mod terraces;
mod tiling;

pub use depth::{Depth, DepthError};
pub use field::{HeightField, normals};
pub use photo::{PHOTO_TILT, Photo, luminance, remove_lighting};
pub use range::{range, stretch};
pub use slope::{Kernel, Window, gradient, normal_from_slope};
pub use terraces::ease_terrace;
pub use tiling::tiling;
