//! An empty folder to run the real binary in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A temporary folder, removed when the test ends.
pub struct Sandbox(tempfile::TempDir);

/// How a run ended.
#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and the folders that lead to it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies in a file, or a folder with all that is below it.
    pub fn copy(&self, source: &Path, name: &str) {
        for (below, bytes) in files_below(source) {
            self.write(Path::new(name).join(below).to_str().unwrap().trim_end_matches('/'), bytes);
        }
    }

    /// Every file that it holds now.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_below(self.0.path())
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The width and the pixels of a colour PNG file.
    pub fn picture(&self, name: &str) -> (usize, Vec<[u8; 3]>) {
        bumplab_testkit::read_png(&self.read(name)).unwrap()
    }

    pub fn run(&self, args: &[&str]) -> Outcome {
        self.finish(Command::new(env!("CARGO_BIN_EXE_bumplab")).args(args))
    }

    /// Runs any prepared command in this folder.
    pub fn finish(&self, command: &mut Command) -> Outcome {
        let output = command.current_dir(&self.0).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code(), stdout, stderr }
    }

    /// The errors that Khronos's validator finds in each of some models, as a list in JSON.
    pub fn validate(&self, models: &[impl AsRef<std::ffi::OsStr>]) -> Vec<String> {
        let script = bumplab_testkit::workspace().join("crates/bumplab/tests/cli/validate.mjs");
        let outcome = self.finish(Command::new("node").arg(script).args(models));
        assert_eq!(outcome.stdout.lines().count(), models.len(), "{}", outcome.stderr);
        outcome.stdout.lines().map(String::from).collect()
    }

    /// Runs a line of arguments, split at spaces, that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> Outcome {
        self.exits(0, line)
    }

    /// Runs a line of arguments, split at spaces, that must end with `code`.
    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Outcome {
        let outcome = self.run(&line.split_whitespace().collect::<Vec<_>>());
        assert_eq!(
            outcome.code,
            Some(code),
            "bumplab {line}\n{}{}",
            outcome.stdout,
            outcome.stderr
        );
        outcome
    }
}

fn files_below(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    let read =
        |path: PathBuf| (path.strip_prefix(folder).unwrap().into(), fs::read(&path).unwrap());
    paths.filter(|path| path.is_file()).map(read).collect()
}
