//! Doing what a learner does: running xtask, and filling in the blanks.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use bumplab_course::source;
use bumplab_practice::{Blank, EXERCISES};
use bumplab_testkit::workspace;

pub fn blanks(step: &str) -> Vec<Blank> {
    EXERCISES
        .iter()
        .find(|(name, _)| *name == step)
        .unwrap()
        .1
        .iter()
        .map(|formula| formula.blank())
        .collect()
}

/// A practice folder for one test, which stays between runs so that Cargo's work does too.
pub struct PracticeFolder {
    pub path: PathBuf,
    /// The checkout that xtask takes for its own.
    pub checkout: PathBuf,
}

impl PracticeFolder {
    pub fn new(name: &str) -> Self {
        Self { path: PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name), checkout: workspace() }
    }

    pub fn xtask(&self, line: &str) -> (bool, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_xtask"))
            .args(line.split(' '))
            .arg("--dir")
            .arg(&self.path)
            .env("CARGO_MANIFEST_DIR", self.checkout.join("xtask"))
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    /// Writes a body into a blank: this one, or else the real one.
    pub fn fill(&self, step: &str, blank: Blank, body: Option<&str>) {
        let real =
            fs::read_to_string(workspace().join("crates").join(step).join("src").join(blank.file))
                .unwrap();
        let real = &real[source::function(&real, blank.function).unwrap().body];
        let path = self.path.join(step).join("src").join(blank.file);
        let mut text = fs::read_to_string(&path).unwrap();
        text.replace_range(
            source::function(&text, blank.function).unwrap().body,
            &format!("{}\n", body.unwrap_or(real)),
        );
        fs::write(path, text).unwrap();
    }
}
