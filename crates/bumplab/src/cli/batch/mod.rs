//! Running one job for each input file.
//!
//! A command finds its inputs, and lets [`Files::run`] give each an output and do the work.

mod ignored;
mod inputs;
mod materials;
mod outputs;
mod run;

pub use ignored::Ignored;
pub use inputs::{Entry, find};
pub use materials::best_sources;
pub use outputs::Files;
pub use run::{report_unfinished, run_in_two_rounds};
