//! The stopwatch. Each measurement prints one row of a Markdown table.

use std::hint::black_box;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// A scratch folder, and the programs to time in it.
pub struct Bench {
    folder: tempfile::TempDir,
    bumplab: PathBuf,
    python: PathBuf,
}

/// The fastest of several runs.
#[derive(Clone, Copy, Debug)]
pub struct Measure {
    pub seconds: f64,
    /// Peak resident memory, known for whole processes only.
    pub mebibytes: Option<f64>,
}

impl Bench {
    pub fn new(bumplab: &str, python: &str) -> Result<Self> {
        Ok(Self {
            folder: tempfile::tempdir()?,
            bumplab: path::absolute(bumplab)?,
            python: path::absolute(python)?,
        })
    }

    /// A file in the scratch folder, which is also where every program runs.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Times a call into a library.
    pub fn library<R>(&self, job: &str, mut work: impl FnMut() -> R) -> Result<Measure> {
        fastest(job, || {
            let start = Instant::now();
            let result = black_box(work());
            let seconds = start.elapsed().as_secs_f64();
            drop(result);
            Ok(Measure { seconds, mebibytes: None })
        })
    }

    /// Times `bumplab` from start to exit. `line` is its arguments, split at spaces.
    pub fn command(&self, job: &str, line: &str) -> Result<Measure> {
        fastest(job, || Ok(self.process(&[&self.bumplab], line)?.0))
    }

    /// Times commands in turn, each of which undoes the work of the one before it.
    pub fn in_turn(&self, job: &str, lines: &[&str]) -> Result<Measure> {
        let mut turns = lines.iter().cycle();
        fastest(job, || Ok(self.process(&[&self.bumplab], turns.next().unwrap_or(&""))?.0))
    }

    /// Times one stage of a command, as its `--timing` reports it.
    pub fn stage(&self, job: &str, line: &str, stage: &str) -> Result<Measure> {
        fastest(job, || {
            let (_, printed) = self.process(&[&self.bumplab], &format!("{line} --timing"))?;
            let time =
                printed.lines().find_map(|line| line.strip_prefix(stage)?.strip_suffix(" ms"));
            let time = time.with_context(|| format!("{line} has no stage {stage}"))?;
            Ok(Measure {
                seconds: time.trim_start_matches(": ").parse::<f64>()? / 1e3,
                mebibytes: None,
            })
        })
    }

    /// Times a small job of a command, which must start and end in under 20 ms.
    pub fn small_job(&self, command: &str, line: &str) -> Result<()> {
        let milliseconds = self.command(&format!("`{command}`, a small job"), line)?.seconds * 1e3;
        self.target(
            &format!("A small `{command}` job"),
            &format!("{milliseconds:.1} ms, under 20 ms"),
            milliseconds < 20.0,
        );
        Ok(())
    }

    /// Times a script of `peers/`. It prints `seconds=…` for the work alone, so that Python's
    /// start does not count against it.
    pub fn peer(&self, job: &str, line: &str) -> Result<Measure> {
        fastest(job, || {
            let (whole, printed) = self.python(line)?;
            let seconds = printed.split_whitespace().find_map(|word| word.strip_prefix("seconds="));
            Ok(Measure {
                seconds: seconds.with_context(|| format!("{line} printed no time"))?.parse()?,
                ..whole
            })
        })
    }

    /// Runs a script of `peers/` once, and gives what it printed.
    pub fn python(&self, line: &str) -> Result<(Measure, String)> {
        let (script, args) = line.split_once(' ').unwrap_or((line, ""));
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("peers").join(script);
        self.process(&[&self.python, &script], args)
    }

    /// Prints how many times faster we are than a peer, and whether that reaches `must`.
    pub fn ratio(&self, job: &str, ours: Measure, peer: Measure, must: f64) {
        let ratio = peer.seconds / ours.seconds;
        self.target(job, &format!("{ratio:.2}×, at least {must}×"), ratio >= must);
    }

    /// Prints any other target: what was measured against what, and whether it is met.
    pub fn target(&self, job: &str, figures: &str, met: bool) {
        println!("| **{job}** | | | {figures}: {} |", if met { "met" } else { "**missed**" });
    }

    /// A child's peak memory starts at its parent's, so a fresh copy of this program starts it.
    fn process(&self, program: &[&Path], line: &str) -> Result<(Measure, String)> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(MEASURE).args(program).args(line.split_whitespace());
        let output = command.current_dir(&self.folder).output()?;
        let printed = String::from_utf8([output.stderr, output.stdout].concat())?;
        ensure!(output.status.success(), "{line} failed:\n{printed}");
        let (printed, figures) = printed.rsplit_once(MEASURE).context("no measure was printed")?;
        let [seconds, bytes]: [f64; 2] = serde_json::from_str(figures)?;
        Ok((Measure { seconds, mebibytes: Some(bytes / 1_048_576.0) }, printed.into()))
    }
}

/// The first argument that asks this program to [`measure`] another.
pub const MEASURE: &str = "--measure";

/// Runs a program, and then prints its time and its peak memory.
pub fn measure(program: &str, args: &[String]) -> Result<()> {
    let start = Instant::now();
    let usage = Command::new(program).args(args).spawn()?.wait4()?;
    println!("{MEASURE}[{}, {}]", start.elapsed().as_secs_f64(), usage.rusage.maxrss);
    ensure!(usage.status.success(), "{program}: {}", usage.status);
    Ok(())
}

/// Repeats a measurement for a second and at least three times, or just once if it takes five.
/// Other programs can only slow a run down, so the fastest is the truest.
fn fastest(job: &str, mut measure: impl FnMut() -> Result<Measure>) -> Result<Measure> {
    let start = Instant::now();
    let mut best = measure()?;
    for runs in 1..200 {
        if best.seconds > 5.0 || (runs >= 3 && start.elapsed().as_secs() >= 1) {
            break;
        }
        best = std::cmp::min_by(best, measure()?, |a, b| a.seconds.total_cmp(&b.seconds));
    }
    let memory = best.mebibytes.map_or(String::new(), |size| format!("{size:.0} MiB"));
    println!("| {job} | {:.2} ms | {memory} | |", best.seconds * 1e3);
    Ok(best)
}
