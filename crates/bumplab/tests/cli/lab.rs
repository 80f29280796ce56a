//! `bumplab lab`, run as a user runs it.

use crate::sandbox::Sandbox;

#[test]
fn it_builds_the_committed_course_and_leaves_other_files_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("out/mine.txt", "notes");
    sandbox.ok("lab");
    let committed: Vec<_> =
        std::fs::read_dir(bumplab_testkit::workspace().join("out")).unwrap().flatten().collect();
    for name in committed.iter().map(|file| file.file_name().into_string().unwrap()) {
        let same = std::fs::read(bumplab_testkit::workspace().join("out").join(&name)).unwrap();
        assert!(sandbox.read(&format!("out/{name}")) == same, "{name}");
    }
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), committed.len() + 1);
    assert_eq!(sandbox.read("out/mine.txt"), b"notes");
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    assert!(sandbox.exits(1, "lab --out file/course").stderr.contains("cannot write file"));
}

#[test]
fn a_page_of_the_users_own_is_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.write("out/index.html", "mine");
    let refusal = sandbox.exits(1, "lab").stderr;
    assert!(refusal.contains("index.html is there already") && refusal.contains("--force"));
    assert_eq!(sandbox.read("out/index.html"), b"mine");
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    sandbox.ok("lab --force");
    assert!(sandbox.read("out/index.html").starts_with(b"<!doctype html>"));
}
