//! `cargo xtask review`: what a change to a formula did to the pictures.

mod change;
mod page;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use bumplab_course::{Overwrite, PAGE, STEPS, pages, save};
use change::Change;

use crate::checkout::{cargo, read, root, run, target};

/// Compares a fresh lab with the accepted one. True if they are the same.
pub fn review(open: bool) -> Result<bool> {
    let mut accepted = accepted_files()?;
    let made = STEPS.iter().map(|step| (step.label(), (step.make)()));
    let mut changes = Vec::new();
    for (maker, outputs) in made.chain([("the pages".into(), pages())]) {
        for new in outputs {
            let old = accepted
                .remove(&new.name)
                .map(|bytes| change::content(&new.name, &bytes))
                .transpose()?;
            changes.extend(Change::between(&maker, new.name, old, Some(new.content)));
        }
    }
    for (name, bytes) in accepted {
        let old = change::content(&name, &bytes)?;
        changes.extend(Change::between("no step", name, Some(old), None));
    }

    let folder = target().join("review");
    save(&page::files(&changes), &folder)?;
    for change in &changes {
        say!("{:<22} {:<26} {}", change.maker, change.name, change.summary());
    }
    match changes.first() {
        None => say!("nothing differs from the accepted out/"),
        Some(first) => say!(
            "\nthe first change is in {}\nlook at {}\nthen keep the changes with `cargo xtask review --accept`",
            first.maker,
            folder.join(PAGE).display()
        ),
    }
    crate::show(&folder.join(PAGE), open)?;
    Ok(changes.is_empty())
}

/// Makes the fresh lab the accepted one: in the snapshots, in `out/` and in git's index.
pub fn accept() -> Result<()> {
    let (out, mut stale) = (root().join("out"), accepted_files()?);
    run(cargo("test --quiet --workspace --test snapshots")
        .env("INSTA_UPDATE", "always")
        .env("INSTA_OUTPUT", "none"))?;
    for output in bumplab_course::build(None, &out, Overwrite::AnyFolder, |_| {})? {
        stale.remove(&output.name);
    }
    for name in stale.keys() {
        let snapshots = root().join("crates/bumplab-course/tests/snapshots");
        let files = [out.join(name), snapshots.join(format!("snapshots__{name}.snap"))];
        files.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)?;
    }
    run(git().args(["add", "--all", "--", "out", "*.snap"]))?;
    say!("out/ and the snapshots are up to date, and staged in git");
    Ok(())
}

/// The files of `out/` in git's index, which running the lab does not touch.
fn accepted_files() -> Result<BTreeMap<String, Vec<u8>>> {
    let copy = tempfile::tempdir()?;
    let paths = read(git().args(["ls-files", "-z", "out"]))
        .context("the accepted pictures are kept in git")?;
    let paths = String::from_utf8(paths)?;
    let prefix = format!("--prefix={}/", copy.path().display());
    run(git().args(["checkout-index", &prefix, "--"]).args(paths.split_terminator('\0')))?;
    let file = |path: &str| {
        Ok((
            Path::new(path).strip_prefix("out")?.display().to_string(),
            fs::read(copy.path().join(path))?,
        ))
    };
    paths.split_terminator('\0').map(file).collect()
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(root());
    git
}
