//! Exercises are cut from the accepted steps and judged by them, whatever the real crates hold.

use std::fs;
use std::path::Path;

use bumplab_course::source;
use bumplab_testkit::workspace;
use tempfile::TempDir;

use crate::folder::{PracticeFolder, blanks};

/// A practice folder for a copy of the checkout, which has no git, and in which the reader is in
/// the middle of two experiments: `encode` flips green, and `mean_level` in `sweep` is gone.
fn beside_experiments(name: &str) -> (PracticeFolder, TempDir) {
    let copy = tempfile::tempdir().unwrap();
    let wanted = ["Cargo.toml", "Cargo.lock", "crates"].map(|name| workspace().join(name));
    for top in wanted {
        let entries = walkdir::WalkDir::new(top).into_iter();
        let entries = entries.filter_entry(|entry| entry.file_name() != "node_modules");
        for entry in entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
            let to = copy.path().join(entry.path().strip_prefix(workspace()).unwrap());
            fs::create_dir_all(to.parent().unwrap()).unwrap();
            fs::copy(entry.path(), to).unwrap();
        }
    }
    replace_body(&copy.path().join("crates/encode/src/lib.rs"), "encode", GREEN_FLIPPED);
    replace_body(&copy.path().join("crates/sweep/src/lib.rs"), "mean_level", "0.0 // experiment");
    (PracticeFolder { checkout: copy.path().into(), ..PracticeFolder::new(name) }, copy)
}

const GREEN_FLIPPED: &str = "Vector3::new(1.0 + normal.x, 1.0 - normal.y, 1.0 + normal.z) * 127.5";

fn replace_body(path: &Path, function: &str, body: &str) {
    let mut text = fs::read_to_string(path).unwrap();
    text.replace_range(source::function(&text, function).unwrap().body, &format!("{body}\n"));
    fs::write(path, text).unwrap();
}

#[test]
fn an_exercise_is_not_cut_from_an_experiment() {
    let (folder, _checkout) = beside_experiments("cut");
    assert!(folder.xtask("practice sweep --reset").0);
    let exercise = fs::read_to_string(folder.path.join("sweep/src/lib.rs")).unwrap();
    assert!(exercise.contains("fn mean_level") && !exercise.contains("// experiment"));
}

#[test]
#[ignore = "compiles exercises"]
fn an_experiment_changes_no_verdict() {
    let (folder, checkout) = beside_experiments("experiment");
    assert!(folder.xtask("practice encode --reset").0);
    blanks("encode").into_iter().for_each(|blank| folder.fill("encode", blank, None));
    let (passed, report) = folder.xtask("check encode");
    assert!(passed, "{report}");
    folder.fill("encode", blanks("encode")[0], Some(GREEN_FLIPPED));
    let (passed, report) = folder.xtask("check encode");
    assert!(!passed && report.contains("Green flipped"), "{report}");

    // The answer to `sweep` reads a constant of `light`, an earlier step.
    fs::write(checkout.path().join("crates/light/src/lib.rs"), "an experiment").unwrap();
    assert!(folder.xtask("practice sweep --reset").0);
    blanks("sweep").into_iter().for_each(|blank| folder.fill("sweep", blank, None));
    let (passed, report) = folder.xtask("check sweep");
    assert!(passed, "{report}");
}

#[test]
#[ignore = "compiles an exercise"]
fn an_exercise_with_no_cramers_rule_still_passes() {
    let folder = PracticeFolder::new("older");
    assert!(folder.xtask("practice tbn --reset").0);
    blanks("tbn").into_iter().for_each(|blank| folder.fill("tbn", blank, None));
    let path = folder.path.join("tbn/src/lib.rs");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("cramers_rule", "solve")).unwrap();
    let (passed, report) = folder.xtask("check tbn");
    assert!(passed && !report.contains("cramers_rule"), "{report}");
}
