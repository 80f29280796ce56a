//! Building the course.

use std::path::{Path, PathBuf};

use bumplab_course::Overwrite;

use crate::error::Result;

/// Writes the course's pictures and pages into `folder`, and returns the path of its front page.
/// `report` gets a line for each step.
pub fn lab(folder: &Path, overwrite: Overwrite, report: impl FnMut(&str)) -> Result<PathBuf> {
    bumplab_course::build(None, folder, overwrite, report)?;
    Ok(folder.join(bumplab_course::PAGE))
}
