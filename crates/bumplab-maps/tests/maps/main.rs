//! The maps library, called as another program would call it.

mod classifier;
mod false_faults;
mod names;
mod photos;
#[allow(dead_code, reason = "the tests of the commands use the rest")]
mod pictures;
