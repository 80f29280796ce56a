//! A formula written out as a few lines of algebra, so that a diagnosis can make slips in it and
//! see which of them gives the learner's results. It never decides what is right: a test holds it
//! equal to the step's own function.
//!
//! ```text
//! given normal:3 to_light:3 AMBIENT
//! cosine = dot(normal, normalize(to_light))
//! brightness = AMBIENT + (1 - AMBIENT) * max(cosine, 0)
//! ```
//!
//! The first line names the input's numbers in order, and then the formula's constants. `:3` takes
//! three numbers under one name. The last line is the result. `operations.rs` lists the functions.

mod operations;
mod parse;
mod slips;
mod term;

pub use operations::operate;
pub use slips::{Slip, SlipKind};
pub use term::{Algebra, Term};
