//! What a normal map or a model is, what is wrong with it, and making the repairs that are certain.

mod fix;
mod map;
mod model;
mod project;
mod report;

use bumplab_files::models::is_model;

use crate::error::Result;
use crate::input::Input;
use crate::observer::Observer;
pub use fix::{Fixed, fix};
pub use project::Project;
pub use report::{ModelReport, Report};

/// Checks an image or a model, and changes nothing.
pub fn check(input: &Input, project: &Project, observer: &dyn Observer) -> Result<Report> {
    Ok(if is_model(&input.path) {
        Report::Model(model::check(&input.path, project, observer)?)
    } else {
        Report::Image(map::MapFile::of_input(input, project, observer)?.report_alone(input.named))
    })
}
