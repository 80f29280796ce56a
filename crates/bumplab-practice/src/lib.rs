//! The exercises, and the one list of mistakes behind both their diagnoses and the course's gallery.
//!
//! A [`Formula`] names a function of a step, the inputs on which it is tried, and its known
//! mistakes as code. `cargo xtask practice` cuts the function's body out of the step's accepted
//! source, the [`key`]. `cargo xtask check` builds a small program against the same key, which
//! hands the learner's version to `check`. A wrong version gets a `Diagnosis`.
//!
//! Those two need the feature `judge`. The lab only wants the gallery, and is spared their build.
#![cfg_attr(
    not(feature = "judge"),
    allow(dead_code, reason = "a formula's inputs are for judging")
)]

#[cfg(feature = "judge")]
mod algebra;
mod compare;
#[cfg(feature = "judge")]
mod diagnosis;
pub mod exercises;
mod formula;
#[cfg(feature = "judge")]
mod judge;
pub mod key;
mod mistakes;
#[cfg(feature = "judge")]
mod report;
mod scenes;
mod value;

pub use compare::amplified_difference;
#[cfg(feature = "judge")]
pub use diagnosis::{Diagnosis, Remark};
pub use exercises::EXERCISES;
pub use formula::{Blank, Exercise, Formula};
#[cfg(feature = "judge")]
pub use judge::{Failure, Judgement};
pub use mistakes::Mistake;
#[cfg(feature = "judge")]
pub use report::check;
pub use scenes::BACKDROP;
pub use value::{Shape, Value};
