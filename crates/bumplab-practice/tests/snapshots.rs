//! The answer key is the steps' crates as they were last accepted.

use std::fs;

use bumplab_practice::EXERCISES;
use bumplab_practice::key::{self, SourceFile};

/// A step's manifest and its Rust. The WGSL twins would give the answers away.
fn live_files(step: &str) -> Vec<SourceFile> {
    let folder = bumplab_testkit::workspace().join("crates").join(step);
    let sources = walkdir::WalkDir::new(folder.join("src"))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.extension() == Some("rs".as_ref()));
    let read = |path: std::path::PathBuf| SourceFile {
        path: path.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/"),
        text: fs::read_to_string(&path).unwrap(),
    };
    [folder.join("Cargo.toml")].into_iter().chain(sources).map(read).collect()
}

#[test]
fn the_key_is_the_source_of_every_step() {
    for &(step, _) in EXERCISES {
        insta::assert_snapshot!(
            step,
            key::pack(&live_files(step)),
            "a generated copy of the step, which `cargo xtask review --accept` renews"
        );
    }
}

#[test]
fn a_key_unpacks_to_the_files_that_went_into_it() {
    let files = live_files("texture");
    assert_eq!(key::unpack(&format!("---\nsource: here\n---\n{}", key::pack(&files))), files);
}
