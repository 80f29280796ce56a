//! The course: the steps in order, their figures, and the pages that show them.

pub mod bricks;
mod diagram;
mod gallery;
mod lab;
mod lettering;
mod live;
mod page;
mod quote;
mod sketch;
pub mod source;
mod stale;
mod step;
mod steps;

use bumplab_practice::BACKDROP;
pub use lab::{LabError, Overwrite, build, find_step, save};
pub use page::{PAGE, pages};
pub use quote::Quote;
pub use stale::{LessonError, StaleLesson, stale_lessons};
pub use step::{Formulas, Output, OutputData, Step};
pub use steps::{STEPS, quotes};
