//! Working on many files at once, and reporting on them in order.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::inputs::Entry;
use crate::cli::failure::{Failure, Kind};
use crate::cli::messages;

/// Calls `work` with the number of each entry, on all threads. The text that it returns goes to
/// stdout and its failure to stderr, in the order of the entries. One failure does not stop the rest.
pub fn run(
    entries: &[Entry],
    work: &(dyn Fn(usize) -> Result<String, Failure> + Sync),
) -> Result<(), Failure> {
    let count = entries.len();
    let bar = messages::progress(count, "files");
    let log = Mutex::new(Log::default());
    let record = |index: usize, outcome| {
        bar.inc(1);
        log.lock().expect("printing does not panic").record(index, outcome, entries);
    };
    let next = AtomicUsize::new(0);
    // Each thread holds one file at a time, and helps with the others' rows when none is left.
    let take_turns = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let mut crowded_out = Vec::new();
        for index in indices.take_while(|&index| index < count) {
            match work(index) {
                Err(Failure { kind: Kind::LacksMemory, .. }) if count > 1 => {
                    crowded_out.push(index);
                }
                outcome => record(index, outcome),
            }
        }
        crowded_out
    };
    let crowded_out =
        if count > 1 { rayon::broadcast(|_| take_turns()).concat() } else { take_turns() };
    // What did not fit in memory beside other files may fit alone.
    crowded_out.into_iter().for_each(|index| record(index, work(index)));
    bar.finish_and_clear();

    let Log { failed, skipped, .. } = log.into_inner().expect("printing does not panic");
    match failed {
        0 if skipped == count => Err(Failure::new("every file was skipped", "name one to see why")),
        0 => Ok(()),
        _ if count == 1 => Err(Failure::REPORTED),
        _ => Err(Failure::plain(format!("{failed} of {count} files failed"))),
    }
}

/// Prints outcomes in the order of their items, whatever order they come in.
#[derive(Default)]
struct Log {
    waiting: BTreeMap<usize, Result<String, Failure>>,
    printed: usize,
    failed: usize,
    skipped: usize,
}

impl Log {
    fn record(&mut self, index: usize, outcome: Result<String, Failure>, entries: &[Entry]) {
        self.waiting.insert(index, outcome);
        while let Some(outcome) = self.waiting.remove(&self.printed) {
            let is_named = entries[self.printed].input.named;
            self.printed += 1;
            match outcome {
                Ok(text) if text.is_empty() => {}
                Ok(text) => messages::say(text.trim_end()),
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
}
