//! `cargo xtask review`: what a change to a formula did to the pictures and the lessons.

mod change;
mod diff;
mod lessons;
mod page;
mod staged;
mod twins;

use std::fs;

use anyhow::{Context, Result};
use bumplab_course::{Overwrite, PAGE, STEPS, pages, save};
use change::Change;
use staged::{git, staged};

use crate::checkout::{cargo, root, run, target};

/// Compares a fresh lab with the accepted one. True if they are the same.
pub fn review(open: bool) -> Result<bool> {
    let mut accepted = staged("out")?;
    let outputs: Vec<_> = STEPS.iter().map(|step| (step.make)()).collect();
    let stale_lessons = lessons::changes(&outputs.concat())?;
    let made = STEPS.iter().map(|step| step.label()).zip(outputs);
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
    // A step's lesson follows its pictures, and what belongs to no step comes last.
    changes.extend(stale_lessons);
    changes.sort_by_key(|change| STEPS.iter().take_while(|s| s.label() != change.maker).count());

    let (folder, warnings) = (target().join("review"), twins::warnings()?);
    save(&page::files(&changes, &warnings), &folder)?;
    for change in &changes {
        say!("{:<22} {:<26} {}", change.maker, change.name, change.summary());
    }
    for warning in warnings {
        say!("warning: {warning}");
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

/// Makes the fresh lab the accepted one: in the lessons, the snapshots, `out/` and git's index.
pub fn accept() -> Result<()> {
    let rewritten = lessons::rewrite()?;
    if !rewritten.is_empty() {
        run(git().args(["add", "--"]).args(rewritten))?;
        // The pages are made from lessons that are compiled into this program, so a new build of it
        // has to do the rest.
        return run(&mut cargo("xtask review --accept"))
            .context("the lessons are rewritten, but out/ is not: run this command again");
    }
    let (out, mut stale) = (root().join("out"), staged("out")?);
    let has_snapshots =
        |name: &&str| root().join("crates").join(name).join("tests/snapshots").exists();
    let packages = STEPS.iter().map(|step| step.name).filter(has_snapshots);
    run(cargo(
        "test --quiet --test snapshots --package bumplab-course --package bumplab-practice",
    )
    .args(packages.flat_map(|name| ["--package", name]))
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
    for warning in twins::warnings()? {
        say!("warning: {warning}");
    }
    say!("the lessons, out/ and the snapshots are up to date, and staged in git");
    Ok(())
}
