//! What `check` has to say, for people and for programs.

mod advice;
mod totals;
mod worded;

pub use totals::Totals;
pub use worded::Worded;
