//! Cutting an exercise from a step's accepted source.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bumplab_course::source;
use bumplab_practice::Blank;
use bumplab_practice::key::SourceFile;

use super::accepted::AcceptedCrate;
use super::lesson::write_lesson;
use super::manifest::{dependencies, manifest};
use super::paths::{rust_files, way};
use crate::checkout::root;

/// Writes a step's crate into `folder`, with a `todo!` for the body of each blank.
pub fn write_crate(step: &str, blanks: &[Blank], folder: &Path) -> Result<()> {
    let accepted = AcceptedCrate::read(step)?;
    for SourceFile { path, mut text } in accepted.sources {
        for blank in blanks.iter().filter(|blank| path == format!("src/{}", blank.file)) {
            let function = source::function(&text, blank.function)
                .with_context(|| format!("{step}'s {path} has no function {}", blank.function))?;
            let indent = " ".repeat(function.indent + 4);
            text.replace_range(function.body, &format!("{indent}todo!({:?})\n", blank.hint));
        }
        let copy = folder.join(path);
        fs::create_dir_all(copy.parent().unwrap_or(folder))?;
        fs::write(copy, text)?;
    }
    write_lesson(step, folder)?;
    // These paths serve the learner's editor. A check puts the accepted steps in their place.
    let dependencies = dependencies(&accepted.manifest, &way(folder, &root().join("crates"))?)?;
    let mut manifest = manifest(&format!("practice-{step}"), dependencies);
    manifest.extend(toml::toml! { lints.rust.unused = "allow" });
    Ok(fs::write(folder.join("Cargo.toml"), manifest.to_string())?)
}

/// The file of a learner's crate that has a blank's function. In an exercise from an older release
/// that may be another file than today, or none.
pub fn find(blank: &Blank, folder: &Path) -> Option<PathBuf> {
    let declares = |line: &str| {
        let code = line.split("//").next().unwrap_or_default();
        let mut names = code.split("fn ").skip(1).filter_map(|rest| rest.split(['(', '<']).next());
        names.any(|name| name.trim() == blank.function)
    };
    let sources = folder.join("src");
    let mut files = [sources.join(blank.file)].into_iter().chain(rust_files(&sources).ok()?);
    files.find(|path| fs::read_to_string(path).is_ok_and(|text| text.lines().any(declares)))
}
