//! Keeping the numbers that lessons quote the same as the code's.

use std::fs;

use anyhow::{Context, Result, ensure};
use bumplab_course::OutputData::Text;
use bumplab_course::{Output, STEPS, stale_lessons};

use super::change::Change;
use crate::checkout::root;

/// What accepting would do to the lessons, given all the steps' `outputs`.
pub fn changes(outputs: &[Output]) -> Result<Vec<Change>> {
    let changes = stale_lessons(outputs)?.into_iter().map(|lesson| {
        let step = STEPS.iter().find(|step| step.lesson == lesson.old);
        Change {
            maker: step.map_or("the glossary".into(), |step| step.label()),
            name: lesson.path,
            old: Some(Text(lesson.old.into())),
            new: Some(Text(lesson.new)),
        }
    });
    Ok(changes.collect())
}

/// Writes the code's numbers into the lessons, and gives the paths of those that changed.
pub fn rewrite() -> Result<Vec<String>> {
    let outputs: Vec<_> = STEPS.iter().flat_map(|step| (step.make)()).collect();
    let mut paths = Vec::new();
    for lesson in stale_lessons(&outputs)? {
        let (path, file) = (&lesson.path, root().join(&lesson.path));
        let is_as_built = fs::read_to_string(&file).is_ok_and(|text| text == lesson.old);
        ensure!(is_as_built, "{path} has changed since this program was built: run it again");
        fs::write(file, lesson.new).with_context(|| format!("cannot write {path}"))?;
        say!("rewrote the numbers in {path}");
        paths.push(lesson.path);
    }
    Ok(paths)
}
