//! The course: the steps in order, their figures, and the pages that show them.

pub mod bricks;
mod gallery;
mod lab;
mod live;
mod page;
mod sketch;
pub mod source;
mod step;
mod steps;

use bumplab_practice::BACKDROP;
pub use lab::{LabError, Overwrite, build, find_step, save};
pub use page::{PAGE, pages};
pub use step::{Formulas, Output, OutputData, Step};
pub use steps::STEPS;
