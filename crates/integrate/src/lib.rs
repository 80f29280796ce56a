#![doc = include_str!("../README.md")]

mod columns;
mod curl;
mod edges;
mod slopes;
mod solve;
mod waves;

pub use curl::{Verdict, curl, judge};
pub use edges::{remove_slant, tiling};
pub use slopes::slope;
pub use solve::{divergence, heights};
