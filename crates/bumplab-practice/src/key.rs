//! The answer key: a copy of each step's crate as it was last accepted.
//!
//! The lessons invite the reader to change the real crates and see what happens, so those cannot
//! say what is right. The copies are snapshots, which `tests/snapshots.rs` holds equal to the real
//! crates and `cargo xtask review --accept` renews.

/// One file of a crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Its path from the crate's folder, with forward slashes.
    pub path: String,
    /// What it holds.
    pub text: String,
}

/// Where a step's key lies, from the top of the checkout.
pub fn path(step: &str) -> String {
    format!("crates/bumplab-practice/tests/snapshots/snapshots__{step}.snap")
}

/// Joins files into one text, each under a line that gives its path.
pub fn pack(files: &[SourceFile]) -> String {
    files.iter().map(|file| format!("==> {} <==\n{}", file.path, file.text)).collect()
}

/// Undoes [`pack`]. What stands before the first file, such as a snapshot's header, is passed over.
pub fn unpack(key: &str) -> Vec<SourceFile> {
    let mut files: Vec<SourceFile> = Vec::new();
    for line in key.lines() {
        if let Some(path) = line.strip_prefix("==> ").and_then(|rest| rest.strip_suffix(" <==")) {
            files.push(SourceFile { path: path.into(), text: String::new() });
        } else if let Some(file) = files.last_mut() {
            file.text.extend([line, "\n"]);
        }
    }
    files
}
