//! A file to work on.

use std::path::PathBuf;

/// A file to work on, and how it came to be one.
#[derive(Clone, Debug)]
pub struct Input {
    /// Where it is.
    pub path: PathBuf,
    /// Whether the user named this very file, and so means it. One that only lay in a folder may be
    /// anything, and has to show that it suits the job.
    pub named: bool,
}

impl Input {
    /// A file that the user named.
    pub fn named(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), named: true }
    }
}
