//! The same formulas, in loops that share the work of neighbouring pixels.
//!
//! These loops hold a position in single precision, where the plain ones use double. So a height
//! may differ in its fifth decimal place, and a colour by one level.

mod disc;
mod scan;

pub use disc::disc;
pub use scan::Lattices;
