//! Finding the lessons whose quoted numbers the code has left behind.

use crate::quote::{Quote, QuoteError, requote};
use crate::step::{Output, OutputData};
use crate::steps::{STEPS, quotes};

/// A lesson, or the glossary, that quotes a number or a table which has since changed.
#[derive(Debug)]
pub struct StaleLesson {
    /// Its path from the top of the checkout.
    pub path: String,
    /// Its text as it stands.
    pub old: &'static str,
    /// Its text as it should be.
    pub new: String,
}

/// A lesson with a comment that cannot be served.
#[derive(Debug, thiserror::Error)]
#[error("in {path}, {problem}")]
pub struct LessonError {
    path: String,
    problem: QuoteError,
}

/// Checks every lesson against the code. `outputs` are all the steps' files, and hold the tables.
pub fn stale_lessons(outputs: &[Output]) -> Result<Vec<StaleLesson>, LessonError> {
    let tables = outputs.iter().filter_map(|Output { name, content }| match content {
        OutputData::Text(text) if name.ends_with(".md") => {
            Some(Quote { name: name.clone(), text: text.clone() })
        }
        _ => None,
    });
    let quotes: Vec<_> = quotes().into_iter().chain(tables).collect();
    let steps = STEPS.iter().filter(|step| !step.numbers.is_empty());
    let lessons = steps.map(|step| (format!("crates/{}/README.md", step.name), step.lesson));
    let glossary = ("crates/bumplab-course/src/glossary.md".into(), include_str!("glossary.md"));
    let mut stale = Vec::new();
    for (path, old) in lessons.chain([glossary]) {
        match requote(old, &quotes) {
            Ok(new) if new == old => {}
            Ok(new) => stale.push(StaleLesson { path, old, new }),
            Err(problem) => return Err(LessonError { path, problem }),
        }
    }
    Ok(stale)
}
