//! Working on many files at once, and reporting on them in order.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use super::inputs::Entry;
use crate::cli::failure::{Failure, Kind};
use crate::cli::messages;

/// What a batch has printed, and what waits for its turn. It is there for Ctrl-C to find.
static LOG: Mutex<Log> = Mutex::new(Log::NEW);

fn log() -> MutexGuard<'static, Log> {
    LOG.lock().expect("printing does not panic")
}

/// The work on one entry, by its number. It returns the text to print.
type Work<'a> = &'a (dyn Fn(usize) -> Result<String, Failure> + Sync);

/// Calls `work` with the number of each entry, on all threads. The text that it returns goes to
/// stdout and its failure to stderr, in the order of the entries. One failure does not stop the rest.
pub fn run(entries: &[Entry], work: Work) -> Result<(), Failure> {
    run_in_two_rounds(entries, entries.len(), work)
}

/// Like [`run`], but the `first` entries are all done before any other is begun.
pub fn run_in_two_rounds(entries: &[Entry], first: usize, work: Work) -> Result<(), Failure> {
    let count = entries.len();
    let bar = messages::progress(count, "files");
    let record = |index: usize, outcome| {
        bar.inc(1);
        log().record(index, outcome, entries[index].input.named);
    };
    for round in [0..first, first..count] {
        let next = AtomicUsize::new(round.start);
        // Each thread holds one file at a time, and helps with the others' rows when none is left.
        let take_turns = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            let mut crowded_out = Vec::new();
            for index in indices.take_while(|&index| index < round.end) {
                match work(index) {
                    Err(Failure { kind: Kind::LacksMemory, .. }) if round.len() > 1 => {
                        crowded_out.push(index);
                    }
                    outcome => record(index, outcome),
                }
            }
            crowded_out
        };
        let crowded_out = if round.len() > 1 {
            rayon::broadcast(|_| take_turns()).concat()
        } else {
            take_turns()
        };
        // What did not fit in memory beside other files may fit alone.
        crowded_out.into_iter().for_each(|index| record(index, work(index)));
    }
    bar.finish_and_clear();

    let Log { failed, skipped, .. } = *log();
    match failed {
        0 if skipped == count && count > 0 => {
            Err(Failure::new("every file was skipped", "name one to see why"))
        }
        0 => Ok(()),
        _ if count == 1 => Err(Failure::REPORTED),
        _ => Err(Failure::plain(format!("{failed} of {count} files failed"))),
    }
}

/// For a program that is being stopped: prints the outcomes that were waiting for a slower file,
/// and names each of the `written` files that no outcome has named.
pub fn report_unfinished(written: &[PathBuf]) {
    /// Only the last few can belong to work that was under way.
    const UNDER_WAY: usize = 256;
    let mut log = log();
    while let Some((_, (outcome, is_named))) = log.waiting.pop_first() {
        log.print(outcome, is_named);
    }
    for path in written.iter().rev().take(UNDER_WAY).map(|path| path.display().to_string()) {
        if !log.said.contains(&path) {
            messages::say(format!("{path} was written before the stop"));
        }
    }
}

/// Prints outcomes in the order of their items, whatever order they come in.
struct Log {
    /// Each with whether the user named its file.
    waiting: BTreeMap<usize, (Result<String, Failure>, bool)>,
    printed: usize,
    said: String,
    failed: usize,
    skipped: usize,
}

impl Log {
    const NEW: Self =
        Self { waiting: BTreeMap::new(), printed: 0, said: String::new(), failed: 0, skipped: 0 };

    fn record(&mut self, index: usize, outcome: Result<String, Failure>, is_named: bool) {
        self.waiting.insert(index, (outcome, is_named));
        while let Some((outcome, is_named)) = self.waiting.remove(&self.printed) {
            self.printed += 1;
            self.print(outcome, is_named);
        }
    }

    fn print(&mut self, outcome: Result<String, Failure>, is_named: bool) {
        match outcome {
            Ok(text) if text.is_empty() => {}
            Ok(text) => {
                messages::say(text.trim_end());
                self.said += &text;
            }
            Err(error) if error.kind == Kind::Unsuitable && !is_named => {
                self.skipped += 1;
                messages::note(format!("skipped: {}", error.problem));
            }
            Err(error) => {
                self.failed += 1;
                messages::report(&error);
            }
        }
    }
}
