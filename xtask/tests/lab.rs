//! `cargo xtask lab`, run as a user runs it.

use std::path::Path;
use std::process::{Command, Output};

fn xtask(folder: &Path, line: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(line.split(' '))
        .current_dir(folder)
        .output()
        .unwrap()
}

#[test]
fn one_step_writes_its_own_pictures_and_the_pages() {
    for step in ["light", "5", "6"] {
        let folder = tempfile::tempdir().unwrap();
        assert!(xtask(folder.path(), &format!("lab {step} --out né")).status.success());
        let files = folder.path().join("né").read_dir().unwrap();
        let names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
        for wanted in ["bumped.png", "flat.png", "light.html", "index.html", "course.css"] {
            assert!(names.contains(&wanted.into()), "{wanted}");
        }
        assert!(!names.contains(&"normalmap.png".into()));
    }
}

#[test]
fn no_file_in_someone_elses_folder_is_replaced_without_force() {
    for name in ["index.html", "flat.png", "course.css"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(name);
        std::fs::write(&file, "mine").unwrap();
        let refusal = xtask(folder.path(), "lab light --out .");
        let message = String::from_utf8_lossy(&refusal.stderr);
        assert!(message.contains(name) && message.contains("--force"), "{message}");
        assert_eq!(refusal.status.code(), Some(1));
        assert_eq!(std::fs::read(&file).unwrap(), b"mine");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        assert!(xtask(folder.path(), "lab light --out . --force").status.success());
        assert_ne!(std::fs::read(&file).unwrap(), b"mine");
    }
}

#[test]
fn the_labs_own_folder_needs_no_force() {
    let folder = tempfile::tempdir().unwrap();
    let [page, picture] = ["index.html", "flat.png"].map(|name| folder.path().join(name));
    let rebuilds = || xtask(folder.path(), "lab light --out .").status.success();
    let opening_in_0_1_0 = "<!doctype html>\n<html lang=\"en\">\n<head>\n\
        <title>bumplab: make a flat surface look bumpy</title>\n";
    std::fs::write(&page, opening_in_0_1_0).unwrap();
    for version in ["0.1.0", "this one"] {
        std::fs::write(&picture, "stale").unwrap();
        assert!(rebuilds(), "{version}");
        assert_ne!(std::fs::read(&picture).unwrap(), b"stale");
    }
    // A first run that is cut short leaves pictures and no front page.
    std::fs::remove_file(&page).unwrap();
    assert!(rebuilds());
}

#[test]
fn mistakes_on_the_command_line_are_explained() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("file"), "").unwrap();
    let cases = [
        ("lab lihgt", 1, "light, sweep"),
        ("lab --out file/out", 1, "cannot write file"),
        ("lab --accept", 2, "usage"),
        ("frobnicate", 2, "usage"),
        ("check encode --dir empty", 1, "cargo xtask practice encode"),
    ];
    for (line, code, words) in cases {
        let output = xtask(folder.path(), line);
        assert_eq!(output.status.code(), Some(code), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{line}: {output:?}");
    }
}

#[test]
fn practice_overwrites_a_learners_work_only_on_reset() {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("p/encode/src/lib.rs");
    let run = |line: &str| {
        String::from_utf8(xtask(folder.path(), &format!("{line} --dir p")).stdout).unwrap()
    };
    assert!(run("practice").contains("next: cargo xtask practice gfx"));
    run("practice encode");
    let blank = std::fs::read_to_string(&source).unwrap();
    assert_eq!(blank.matches("todo!(").count(), 2);
    std::fs::write(&source, "// mine").unwrap();
    assert!(run("practice encode").contains("left as it is"));
    assert_eq!(std::fs::read_to_string(&source).unwrap(), "// mine");
    assert!(run("practice").contains("started"));
    run("practice encode --reset");
    assert_eq!(std::fs::read_to_string(&source).unwrap(), blank);
}
