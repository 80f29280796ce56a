//! Finding a learner's files, and writing paths for them to read, type or follow.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::checkout::root;

/// The Rust files below a folder, in order.
pub fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .collect::<Result<Vec<_>, _>>()?;
    Ok(files
        .into_iter()
        .map(walkdir::DirEntry::into_path)
        .filter(|path| path.extension() == Some("rs".as_ref()))
        .collect())
}

/// A path as short as it can be from where the command was typed.
pub fn shown(path: &Path) -> String {
    let short = path.strip_prefix(std::env::current_dir().unwrap_or(root())).unwrap_or(path);
    if short.as_os_str().is_empty() { ".".into() } else { short.display().to_string() }
}

/// `cargo xtask` with these words, as it must be typed to reach the exercises in `practice`.
pub fn command(words: &str, practice: &Path) -> String {
    if practice == root().join("practice") {
        format!("cargo xtask {words}")
    } else {
        format!("cargo xtask {words} --dir {}", quoted(&shown(practice)))
    }
}

/// A word that this platform's shells read as `text`.
fn quoted(text: &str) -> String {
    let plain = if cfg!(windows) { "/._-:\\" } else { "/._-" };
    if text.chars().all(|letter| letter.is_alphanumeric() || plain.contains(letter)) {
        text.into()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// The way from one existing folder to another, with forward slashes. Where both lie in the
/// checkout, it still leads there after that has moved. Between two drives it is an absolute path.
pub fn way(from: &Path, to: &Path) -> Result<String> {
    let (real_from, real_to) = (from.canonicalize()?, to.canonicalize()?);
    let shared = real_from.iter().zip(&real_to).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return Ok(to.display().to_string().replace('\\', "/"));
    }
    let up = real_from.iter().skip(shared).map(|_| "..".into());
    let down = real_to.iter().skip(shared).map(|name| name.to_string_lossy());
    Ok(up.chain(down).collect::<Vec<_>>().join("/"))
}
