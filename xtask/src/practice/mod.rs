//! `cargo xtask practice` and `cargo xtask check`: a step with its formulas left out.

mod accepted;
mod blank;
mod check;
mod lesson;
mod manifest;
mod paths;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use bumplab_course::{STEPS, Step};
use bumplab_practice::{Blank, EXERCISES};
pub use check::check;
use paths::{command, rust_files, shown};

/// Holds the fingerprint of the sources that last passed.
const PASSED: &str = ".passed";

/// Writes a step's crate into `practice`, unless the learner has it already.
pub fn start(step: &Step, practice: &Path, reset: bool) -> Result<()> {
    let (blanks, folder) = (blanks(step)?, practice.join(step.name));
    if folder.exists() && !reset {
        say!("{} holds your work, and was left as it is", shown(&folder));
        let afresh = command(&format!("practice {} --reset", step.name), practice);
        say!("to throw that work away and start afresh: {afresh}");
    } else {
        blank::write_crate(step.name, &blanks, &folder)
            .with_context(|| format!("cannot write {}", folder.display()))?;
    }
    say!("\nread   {}", shown(&folder.join("README.md")));
    for blank in blanks {
        if let Some(file) = blank::find(&blank, &folder) {
            say!("write  {} in {}", blank.function, shown(&file));
        }
    }
    say!("run    {}", command(&format!("check {}", step.name), practice));
    Ok(())
}

/// Lists the exercises, and says which comes next.
pub fn progress(practice: &Path) -> Result<()> {
    for step in STEPS.iter().filter(|step| blanks(step).is_ok()) {
        let state = match practice.join(step.name) {
            folder if is_done(&folder) => "done",
            folder if folder.exists() => "started",
            _ => "",
        };
        say!("{:>4}  {:<10} {state:<8} {}", step.number(), step.name, step.title());
    }
    say!("\n{}", what_next(practice));
    Ok(())
}

fn what_next(practice: &Path) -> String {
    match EXERCISES.iter().find(|(name, _)| !is_done(&practice.join(name))) {
        Some((name, _)) => {
            let verb = if practice.join(name).exists() { "check" } else { "practice" };
            format!("next: {}", command(&format!("{verb} {name}"), practice))
        }
        None => "you have done every step".into(),
    }
}

fn blanks(step: &Step) -> Result<Vec<Blank>> {
    let found = EXERCISES.iter().find(|(name, _)| *name == step.name);
    let (_, formulas) = found.with_context(|| format!("{} has no exercise", step.label()))?;
    Ok(formulas.iter().map(|formula| formula.blank()).collect())
}

fn is_done(folder: &Path) -> bool {
    fs::read_to_string(folder.join(PASSED))
        .is_ok_and(|passed| fingerprint(folder).is_ok_and(|now| now == passed))
}

/// Changes whenever the learner's sources do.
fn fingerprint(folder: &Path) -> Result<String> {
    let sources =
        rust_files(&folder.join("src"))?.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    Ok(bumplab_testkit::checksum(&sources.concat()))
}
