//! Running the steps and saving what they make.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use crate::page::page;
use crate::step::{Output, Step};
use crate::steps::STEPS;

/// Why the lab was not built.
#[derive(Debug, thiserror::Error)]
pub enum LabError {
    /// No step has this name or number.
    #[error("there is no step {0:?}: the steps are 1 to {last}, or by name {names}", last = last_number(), names = names())]
    NoSuchStep(String),
    /// A file or its folder could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

fn last_number() -> usize {
    STEPS.iter().map(|step| step.numbers.len()).sum()
}

fn names() -> String {
    STEPS.iter().map(|step| step.name).collect::<Vec<_>>().join(", ")
}

/// The step with this name or number.
pub fn find_step(wanted: &str) -> Result<&'static Step, LabError> {
    let has_number =
        |step: &Step| wanted.parse().is_ok_and(|number| step.numbers.contains(&number));
    let found = STEPS.iter().find(|step| step.name == wanted || has_number(step));
    found.ok_or_else(|| LabError::NoSuchStep(wanted.to_owned()))
}

/// Runs one step, or all of them in order, and writes their files and the page into `folder`.
/// `report` gets a line for each.
pub fn build(
    only: Option<&Step>,
    folder: &Path,
    mut report: impl FnMut(&str),
) -> Result<Vec<Output>, LabError> {
    let mut all = Vec::new();
    for step in only.map_or(STEPS, std::slice::from_ref) {
        let outputs = (step.make)();
        save(&outputs, folder)?;
        report(&format!("{:>4}  {:<10} {}", step.number(), step.name, listed(&outputs)));
        all.extend(outputs);
    }
    let page = page();
    save(std::slice::from_ref(&page), folder)?;
    report(&format!("      the course is {}", folder.join(&page.name).display()));
    all.push(page);
    Ok(all)
}

/// As many names as fit on a line.
fn listed(outputs: &[Output]) -> String {
    let names: Vec<_> = outputs.iter().map(|output| output.name.as_str()).collect();
    match names.join(" ") {
        line if line.len() <= 80 => line,
        _ => format!("{} and {} more", names[..2].join(" "), names.len() - 2),
    }
}

/// Writes files into `folder`, which is made if need be.
pub fn save(outputs: &[Output], folder: &Path) -> Result<(), LabError> {
    fs::create_dir_all(folder).map_err(|cause| LabError::Write { path: folder.into(), cause })?;
    outputs.par_iter().try_for_each(|output| save_one(output, folder))
}

/// Writes one file into `folder`, under a temporary name first, so that a failure leaves the
/// old file whole.
fn save_one(output: &Output, folder: &Path) -> Result<(), LabError> {
    let path = folder.join(&output.name);
    let partial = folder.join(format!(".{}.{}.part", output.name, std::process::id()));
    let written = output.bytes().and_then(|bytes| fs::write(&partial, bytes));
    written.and_then(|()| fs::rename(&partial, &path)).map_err(|cause| {
        // There is nothing to remove if the folder refused the file altogether.
        let _ = fs::remove_file(&partial);
        LabError::Write { path, cause }
    })
}
