//! What the program tells people: results, errors, notes, progress and timings.
//!
//! Results go to stdout, and everything else to stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use bumplab::{Observer, Remark};
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::{Failure, Kind};
use super::words;

static TIMING: AtomicBool = AtomicBool::new(false);
static PROGRESS: OnceLock<ProgressBar> = OnceLock::new();
/// Why a result could not be printed, if one could not.
static LOST_RESULT: OnceLock<io::Error> = OnceLock::new();

/// Prints a result. If nobody reads any more, the work goes on without a word.
pub fn say(line: impl Display) {
    match above_progress(|| writeln!(io::stdout(), "{line}")) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => drop(LOST_RESULT.set(cause)),
        _ => {}
    }
}

/// Prints a remark, such as a choice that was made for the user.
pub fn note(line: impl Display) {
    tell("note", line, None);
}

/// Prints a failure, unless the user has been told of it already.
pub fn report(failure: &Failure) {
    if failure.kind != Kind::Reported {
        tell("error", &failure.problem, failure.help.as_deref());
    }
}

/// Shows what a job has to say on the way.
pub struct Terminal;

impl Observer for Terminal {
    fn remark(&self, remark: Remark) {
        let label = if remark.is_warning() { "warning" } else { "note" };
        tell(label, &remark, words::help_for_remark(&remark).as_deref());
    }

    fn stage(&self, name: &'static str, took: Duration) {
        if TIMING.load(Ordering::Relaxed) {
            tell(name, format!("{:.1} ms", took.as_secs_f64() * 1e3), None);
        }
    }

    fn frames(&self, done: u32, total: u32) {
        advance(done == 1, done as usize, total as usize, "frames");
    }

    fn rows(&self, done: usize, total: usize) {
        advance(done == 0, done, total, "rows");
    }
}

/// Shows that so many things are done, on a new bar if they are the first.
fn advance(is_first: bool, done: usize, total: usize, things: &'static str) {
    let bar = if is_first { Some(&progress(total, things)) } else { PROGRESS.get() };
    match bar {
        Some(bar) if done < total => bar.set_position(done as u64),
        Some(bar) => bar.finish_and_clear(),
        None => {}
    }
}

fn tell(label: &str, line: impl Display, help: Option<&str>) {
    let help = help.map(|help| format!("  help: {help}\n")).unwrap_or_default();
    // With stderr gone there is nowhere left to complain.
    let _ =
        above_progress(|| io::stderr().write_all(format!("{label}: {line}\n{help}").as_bytes()));
}

fn above_progress<R>(print: impl FnOnce() -> R) -> R {
    match PROGRESS.get() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

/// A bar that counts up to `total` things, such as "files". It shows only on a terminal, and only
/// for more than one thing. Call `inc(1)` for each, and `finish_and_clear()` at the end.
pub fn progress(total: usize, things: &'static str) -> ProgressBar {
    if total < 2 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}, {eta} left");
    let style = style.expect("the template is well formed");
    let bar = PROGRESS.get_or_init(|| ProgressBar::new(0).with_style(style));
    bar.set_length(total as u64);
    bar.set_message(things);
    bar.reset();
    bar.clone()
}

/// Turns on or off the lines such as `draw: 18.2 ms`.
pub fn show_timings(show: bool) {
    TIMING.store(show, Ordering::Relaxed);
}

/// Reports how the command ended, and gives its exit code.
pub fn finish(outcome: Result<(), Failure>) -> ExitCode {
    PROGRESS.get().into_iter().for_each(ProgressBar::finish_and_clear);
    let lost =
        LOST_RESULT.get().map(|cause| Failure::plain(format!("cannot write to stdout: {cause}")));
    let failures: Vec<_> = outcome.err().into_iter().chain(lost).collect();
    failures.iter().for_each(report);
    match failures.first() {
        None => ExitCode::SUCCESS,
        Some(failure) if failure.kind == Kind::Usage => ExitCode::from(2),
        Some(_) => ExitCode::FAILURE,
    }
}
