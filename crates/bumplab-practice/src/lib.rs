//! The exercises, and the one list of mistakes behind both their diagnoses and the course's gallery.
//!
//! A [`Formula`] names a function of a step, some inputs that tell its mistakes apart, and those
//! mistakes as code. `cargo xtask practice` cuts the function's body out of the real source.
//! `cargo xtask check` builds a small program that hands the learner's version to [`check`].

mod compare;
pub mod exercises;
mod formula;
mod mistakes;
mod report;
mod scenes;
mod value;

pub use compare::amplified_difference;
pub use exercises::EXERCISES;
pub use formula::{Blank, Exercise, Formula, Judgement};
pub use mistakes::Mistake;
pub use report::check;
pub use scenes::BACKDROP;
