//! Git's index, which holds what was last accepted. Running the lab does not touch it.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::{read, root, run};

/// The staged files below a folder of the checkout, by their paths from that folder.
pub fn staged(folder: &str) -> Result<BTreeMap<String, Vec<u8>>> {
    let copy = tempfile::tempdir()?;
    let paths = read(git().args(["ls-files", "-z", folder]))
        .context("the accepted pictures are kept in git")?;
    let paths = String::from_utf8(paths)?;
    let prefix = format!("--prefix={}/", copy.path().display());
    run(git().args(["checkout-index", &prefix, "--"]).args(paths.split_terminator('\0')))?;
    let file =
        |path: &str| Ok((path[folder.len() + 1..].into(), fs::read(copy.path().join(path))?));
    paths.split_terminator('\0').map(file).collect()
}

/// Git, in the top folder.
pub fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(root());
    git
}
