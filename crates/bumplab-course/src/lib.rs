//! The course: the steps in order, their figures, and the page that shows them.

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
pub use lab::{LabError, build, find_step, save};
pub use page::{PAGE, page};
pub use step::{Formulas, Output, OutputData, Step};
pub use steps::STEPS;
