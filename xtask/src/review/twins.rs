//! Formulas that changed in one language only. A step's WGSL function is the twin of its Rust
//! function of the same name.

use std::collections::BTreeSet;
use std::fs;

use anyhow::Result;
use bumplab_course::{STEPS, source};

use super::staged::staged;
use crate::checkout::root;

/// A source file, as git has it staged and as it is now.
struct SourceFile {
    path: String,
    old: String,
    new: String,
}

/// A sentence for each formula that changed while its twin did not.
pub fn warnings() -> Result<Vec<String>> {
    let mut warnings = Vec::new();
    for step in STEPS.iter().filter(|step| !step.numbers.is_empty()) {
        let folder = format!("crates/{}/src", step.name);
        // A `fast` module has other loops under the same names, and no formula of its own.
        let plain = staged(&folder)?.into_iter().filter(|(name, _)| !name.starts_with("fast"));
        let files = plain.map(|(name, old)| {
            let path = format!("{folder}/{name}");
            let new = fs::read_to_string(root().join(&path)).unwrap_or_default();
            SourceFile { path, old: String::from_utf8_lossy(&old).into(), new }
        });
        warnings.extend(one_sided(&files.collect::<Vec<_>>()));
    }
    Ok(warnings)
}

/// The warnings for the files of one crate.
fn one_sided(files: &[SourceFile]) -> Vec<String> {
    let shaders = files.iter().filter(|file| file.path.ends_with(".wgsl"));
    let heads = shaders.flat_map(|file| file.new.lines()).filter_map(|l| l.strip_prefix("fn "));
    let names: BTreeSet<_> = heads.filter_map(|head| head.split('(').next()).collect();
    let warning = |name: &str| {
        // In one language: a file that has the function, and whether it changed there.
        let state = |extension: &str| {
            let files = files.iter().filter(|file| file.path.ends_with(extension));
            let states = files.filter_map(|file| {
                Some((&file.path, Some(code(&file.new, name)?) != code(&file.old, name)))
            });
            states.max_by_key(|&(_, changed)| changed)
        };
        match (state(".rs")?, state(".wgsl")?) {
            ((changed, true), (same, false)) | ((same, false), (changed, true)) => {
                Some(format!("`{name}` changed in {changed}, but its twin in {same} did not"))
            }
            _ => None,
        }
    };
    names.into_iter().filter_map(warning).collect()
}

/// A function's body, without its comments and its layout.
fn code(text: &str, name: &str) -> Option<String> {
    let lines = text[source::function(text, name)?.body].lines();
    Some(lines.flat_map(|line| line.split("//").next()).flat_map(str::split_whitespace).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The warnings for a crate whose `half` was `x / 2.0` in both languages.
    fn after(rust: &str, wgsl: &str) -> Vec<String> {
        let text = |body: &str| format!("fn half(x: f32) -> f32 {{\n    {body}\n}}\n");
        let file = |path: &str, body| SourceFile {
            path: path.into(),
            old: text("x / 2.0"),
            new: text(body),
        };
        one_sided(&[file("a.rs", rust), file("a.wgsl", wgsl)])
    }

    #[test]
    fn a_change_in_one_language_alone_is_named() {
        assert_eq!(
            after("x / 3.0", "x / 2.0"),
            ["`half` changed in a.rs, but its twin in a.wgsl did not"]
        );
        assert_eq!(
            after("x / 2.0", "x / 3.0"),
            ["`half` changed in a.wgsl, but its twin in a.rs did not"]
        );
    }

    #[test]
    fn a_change_to_both_or_only_to_comments_and_layout_is_not() {
        assert_eq!(after("x / 3.0", "x / 3.0"), [""; 0]);
        assert_eq!(after("// Half.\n    x\n        / 2.0", "x / 2.0"), [""; 0]);
    }
}
