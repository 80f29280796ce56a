//! The same formulas, with the storage and the loops that whole pictures need.
//!
//! [`Mips`] gives exactly what [`mip_chain`](crate::mip_chain) and [`sample`](crate::sample) give,
//! and [`resize`](fn@resize) what [`resized_texel`](crate::resized_texel) gives.

mod mips;
mod packed;
mod resize;
mod srgb;

pub use mips::Mips;
pub use packed::{Colour, Normal};
pub use resize::{resize, resize_with};
pub use srgb::SrgbTable;
