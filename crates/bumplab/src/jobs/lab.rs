//! Building the course.

use std::path::{Path, PathBuf};

use crate::error::Result;

/// Writes the course's pictures and pages into `folder`, and returns the path of its front page.
/// `report` gets a line for each step.
pub fn lab(folder: &Path, report: impl FnMut(&str)) -> Result<PathBuf> {
    bumplab_course::build(None, folder, report)?;
    Ok(folder.join(bumplab_course::PAGE))
}
