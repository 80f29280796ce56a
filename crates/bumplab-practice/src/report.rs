//! The learner's report, written from inside the program that runs their code.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;

use crate::formula::Blank;
use crate::judge::{Failure, Judgement};

/// A formula's place, and the call that judges the learner's version of it.
pub type Attempt<'a> = (Blank, &'a dyn Fn() -> Judgement);

/// The file and the line of the first panic. Judging stops at the first formula that fails, so a
/// panic that is reported is always the first.
static FIRST_PANIC: OnceLock<(String, u32)> = OnceLock::new();

/// Judges each attempt up to the first that fails, and says whether none did. The report goes to a
/// file as it grows, so that it names the formula even if that one never returns.
pub fn check(attempts: &[Attempt], report: &Path, picture: &Path) -> io::Result<bool> {
    std::panic::set_hook(Box::new(|panic| {
        if let Some(place) = panic.location() {
            FIRST_PANIC.get_or_init(|| (place.file().into(), place.line()));
        }
    }));
    let mut report = File::create(report)?;
    for (blank, judge) in attempts {
        write!(report, "{}: ", blank.function)?;
        let judgement = judge();
        write!(report, "{judgement}")?;
        let failure = match judgement {
            Judgement::Right => continue,
            Judgement::Unwritten => None,
            Judgement::Wrong(failure) => Some(failure),
        };
        if failure.as_ref().is_none_or(|failure| failure.actual.is_err()) {
            // The checker's own `main.rs` is no place to send the learner to.
            if let Some((file, line)) = FIRST_PANIC.get().filter(|at| !at.0.ends_with("main.rs")) {
                writeln!(report, "  at        {file}:{line}")?;
            }
        }
        if failure.as_ref().is_none_or(|failure| !failure.diagnosis.is_exact) {
            writeln!(report, "{}", field("hint", blank.hint))?;
        }
        if let Some(canvas) = failure.and_then(|failure| failure.picture) {
            canvas.write_png(picture)?;
            writeln!(report, "\n  expected, yours and the difference: {}", picture.display())?;
        }
        return Ok(false);
    }
    Ok(true)
}

/// What the learner reads after the formula's name.
impl fmt::Display for Judgement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Right => writeln!(out, "right"),
            Self::Unwritten => writeln!(out, "not written yet\n"),
            Self::Wrong(failure) => write!(out, "{failure}"),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{}\n", if self.actual.is_ok() { "wrong" } else { "it panics" })?;
        writeln!(out, "  for       {}", self.arguments.join("\n            "))?;
        writeln!(out, "  expected  {}", self.expected.replace('\n', ", "))?;
        match &self.actual {
            Ok(result) => writeln!(out, "  yours     {}\n", result.replace('\n', ", "))?,
            Err(message) => writeln!(out, "{}\n", field("panic", message))?,
        }
        for remark in &self.diagnosis.remarks {
            writeln!(out, "{}", field(remark.label, &remark.text))?;
            remark.listing.iter().try_for_each(|line| writeln!(out, "{:12}{line}", ""))?;
        }
        Ok(())
    }
}

/// A label, and its text in a column beside it.
fn field(label: &str, text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.len() < 68 => *line += &format!(" {word}"),
            _ => lines.push(format!(" {word}")),
        }
    }
    format!("  {label:<9}{}", lines.join("\n           "))
}
