//! Running the steps and saving what they make.

use std::cell::LazyCell;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rayon::prelude::*;

use crate::page::{PAGE, is_front_page, pages};
use crate::step::{Output, Step};
use crate::steps::STEPS;

/// Why the lab was not built.
#[derive(Debug, thiserror::Error)]
pub enum LabError {
    /// No step has this name or number.
    #[error("there is no step {0:?}: the steps are 1 to {last}, or by name {names}", last = last_number(), names = names())]
    NoSuchStep(String),
    /// This file would be lost, and so nothing was written.
    #[error("{} is there already, in a folder that bumplab did not write", .0.display())]
    WouldReplace(PathBuf),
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

/// Where a file of the course may take the place of another of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Only in a folder that holds the course's front page, of this or an earlier version.
    OwnFolder,
    /// Anywhere.
    AnyFolder,
}

/// Runs one step, or all of them in order, and writes their files and all the pages into `folder`.
/// `report` gets a line for each step.
pub fn build(
    only: Option<&Step>,
    folder: &Path,
    overwrite: Overwrite,
    mut report: impl FnMut(&str),
) -> Result<Vec<Output>, LabError> {
    let steps = only.map_or(STEPS, std::slice::from_ref);
    // Each step is saved as soon as it has run, unless all the names must be known first.
    let made: Vec<_> = steps.iter().map(|step| LazyCell::new(step.make)).collect();
    let pages = LazyCell::new(pages);
    if overwrite == Overwrite::OwnFolder && holds_other_work(folder) {
        let mut outputs = pages.iter().chain(made.iter().flat_map(|outputs| outputs.iter()));
        if let Some(output) = outputs.find(|output| would_replace(output, folder)) {
            return Err(LabError::WouldReplace(folder.join(&output.name)));
        }
    }
    for (step, outputs) in steps.iter().zip(&made) {
        save(outputs, folder)?;
        report(&format!("{:>4}  {:<10} {}", step.number(), step.name, listed(outputs)));
    }
    save(&pages, folder)?;
    report(&format!("      the course is {}", folder.join(PAGE).display()));
    Ok(made.iter().flat_map(|outputs| outputs.iter()).chain(pages.iter()).cloned().collect())
}

/// Whether a folder has something in it, and no front page of the course.
fn holds_other_work(folder: &Path) -> bool {
    let is_empty = fs::read_dir(folder).map_or(!folder.exists(), |mut all| all.next().is_none());
    !is_empty && !start_of(&folder.join(PAGE), 1024).is_some_and(|start| is_front_page(&start))
}

/// Whether saving would lose something. It would not where a run that was cut short left this file.
fn would_replace(output: &Output, folder: &Path) -> bool {
    let path = folder.join(&output.name);
    let is_same = |bytes: Vec<u8>| start_of(&path, bytes.len() + 1) == Some(bytes);
    path.symlink_metadata().is_ok() && !output.bytes().is_ok_and(is_same)
}

/// Up to `length` bytes of a plain file.
fn start_of(path: &Path, length: usize) -> Option<Vec<u8>> {
    let file = path.is_file().then(|| fs::File::open(path))?.ok()?;
    let mut start = Vec::new();
    file.take(length as u64).read_to_end(&mut start).ok().map(|_| start)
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
