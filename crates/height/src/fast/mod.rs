//! The same formulas, in loops for large maps.
//!
//! The plain functions look up every neighbour of every texel anew, and make a whole grid for each
//! pass of a filter. [`HeightField`] cuts the map into bands of rows, one for each thread at a
//! time, and each band into blocks that fit the processor's cache. A block is copied once with a
//! margin around it, so no loop over it has to ask where the edge is. The results are the same.

mod block;
mod field;
mod photo;
mod range;
mod slopes;
mod terraces;

pub use field::HeightField;
pub use photo::{Photo, shrunk};
pub use range::{range, stretch};
