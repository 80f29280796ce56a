//! The rules that are about what a crate's source may say.

use std::path::{Path, PathBuf};

use bumplab_testkit::workspace;

/// Each Rust file of a crate, by its path from `src/`, with its text.
pub fn of(name: &str) -> Vec<(PathBuf, String)> {
    let folder = workspace().join("crates").join(name).join("src");
    let paths = walkdir::WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| {
        (path.strip_prefix(&folder).unwrap().to_owned(), std::fs::read_to_string(&path).unwrap())
    };
    paths.filter(|path| path.extension() == Some("rs".as_ref())).map(read).collect()
}

/// The names of the folders in `crates/`.
pub fn crates() -> Vec<String> {
    let entries = std::fs::read_dir(workspace().join("crates")).unwrap().map(Result::unwrap);
    let folders = entries.filter(|entry| entry.path().is_dir());
    folders.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

/// The lines of code, in the files that `applies` to, which have one of `words`.
fn lines_with(words: &[&str], applies: impl Fn(&str, &Path) -> bool) -> Vec<String> {
    let mut found = Vec::new();
    for name in crates() {
        for (path, text) in of(&name).iter().filter(|(path, _)| applies(&name, path)) {
            let code = text.lines().map(str::trim).filter(|line| !line.starts_with("//"));
            let offending = code.filter(|line| words.iter().any(|word| line.contains(word)));
            found.extend(offending.map(|line| format!("{name}/src/{}: {line}", path.display())));
        }
    }
    found
}

fn is_library(name: &str, path: &Path) -> bool {
    name != "bumplab-bench"
        && !(name == "bumplab" && (path.starts_with("cli") || path.ends_with("main.rs")))
}

#[test]
fn libraries_neither_print_nor_exit_nor_word_the_way_out() {
    let talk = ["println!", "print!(", "process::exit", "clap::", "anyhow", "  help: "];
    assert_eq!(lines_with(&talk, is_library), [""; 0]);
    assert!(!lines_with(&talk, |_, _| true).is_empty(), "the programs do talk");
}

#[test]
fn the_tools_libraries_know_of_no_option() {
    // The course and its exercises teach the commands, and so quote them.
    let is_tool = |name: &str, path: &Path| {
        is_library(name, path) && !["bumplab-course", "bumplab-practice"].contains(&name)
    };
    assert_eq!(lines_with(&[" --", "\"--", " -o "], is_tool), [""; 0]);
}

#[test]
fn the_command_line_decides_nothing_about_pixels_or_triangles() {
    let work = ["Content::of", "images::read", "models::read", "Grid<", "mesh::"];
    let is_cli = |name: &str, path: &Path| name == "bumplab" && path.starts_with("cli");
    assert_eq!(lines_with(&work, is_cli), [""; 0]);
}

#[test]
fn only_gfx_shares_out_the_rows_of_a_picture() {
    // The benchmarks fill buffers as their peers do, and a mesh is no picture.
    let draws = |name: &str, _: &Path| !["gfx", "bumplab-bench", "mesh", "mikk"].contains(&name);
    assert_eq!(lines_with(&["par_chunks_mut", "par_chunks_exact_mut"], draws), [""; 0]);
}
