#![doc = include_str!("../README.md")]

mod filter;
mod green;
mod grid;
mod mips;
mod resize;
mod rows;
mod srgb;
mod texel;
mod wrap;

pub use filter::{Filter, Sampler, bilinear, lerp, mip_level, texel_position};
pub use green::Green;
pub use grid::Grid;
pub use mips::Mips;
pub use resize::{resize, resize_with};
pub use rows::Rows;
pub use srgb::{SrgbTable, linear_to_srgb, srgb_to_linear};
pub use texel::{Colour, Linear, Normal, Texel, renormalise};
pub use wrap::Wrap;
