//! Living with the system's signals and limits.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Mutex;

use bumplab_files::output::abandon;

use super::batch::report_unfinished;
use super::failure::Failure;

/// Runs `work`, and speaks of a panic only if it gets this far. One in a decoder does not: the
/// reader reports it as a file that cannot be read.
pub fn catching_panics(work: impl FnOnce() -> Result<(), Failure>) -> Result<(), Failure> {
    static LAST: Mutex<String> = Mutex::new(String::new());
    panic::set_hook(Box::new(|panic| {
        LAST.lock().into_iter().for_each(|mut last| *last = panic.to_string());
    }));
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let cause = LAST.lock().map(|last| last.clone()).unwrap_or_default();
        Err(Failure::new(format!("bumplab {cause}"), "this is a bug: please report it"))
    })
}

/// Sees that an interrupted run leaves no temporary file, and no written file unreported.
#[cfg(unix)]
pub fn clean_up_when_stopped() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    if !outlives_its_terminal() {
        signals.add_signal(SIGHUP)?;
    }
    std::thread::Builder::new().spawn(move || {
        // Once SIGXFSZ is caught, a write past a limit on file size fails like any other.
        if let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) {
            report_unfinished(&abandon());
            // Dying of the signal itself tells a shell to stop the loop that we are in.
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Sees that an interrupted run leaves no temporary file, and no written file unreported.
#[cfg(not(unix))]
pub fn clean_up_when_stopped() -> std::io::Result<()> {
    let handled = ctrlc::set_handler(|| {
        report_unfinished(&abandon());
        std::process::exit(130);
    });
    handled.map_err(std::io::Error::other)
}

/// Whether hang-ups are ignored, as under `nohup`. Catching them would undo that. Only Linux tells.
#[cfg(unix)]
fn outlives_its_terminal() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    ignored
        .and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_none_or(|mask| mask & 1 == 1)
}

/// How many threads to work on, where 0 is one for each core. glibc reserves 64 MiB of addresses for
/// each, so under a cap such as `ulimit -v` there are only as many as take a quarter of it.
pub fn threads(asked: Option<u16>) -> usize {
    let asked = asked.map(usize::from);
    #[cfg(target_os = "linux")]
    if let Some(cap) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        return asked.unwrap_or_else(cores).min((cap >> 28) as usize).max(1);
    }
    asked.unwrap_or(0)
}
