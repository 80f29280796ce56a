//! From the files and folders on a command line to a list of files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bumplab::Input;
use bumplab_files::images::is_unreadable_image;
use walkdir::WalkDir;

use super::ignored::Ignored;
use crate::cli::failure::Failure;
use crate::cli::messages::note;

/// One file of a batch.
#[derive(Clone, Debug)]
pub struct Entry {
    pub input: Input,
    /// The folders between the one that was named and the file.
    pub(super) below: PathBuf,
    /// Why it cannot be worked on, if that is known already.
    pub failure: Option<Failure>,
}

impl Entry {
    pub fn path(&self) -> &Path {
        &self.input.path
    }

    /// Fails if it is known before any work that the file cannot be done.
    pub fn ready(&self) -> Result<&Input, Failure> {
        self.failure.clone().map_or(Ok(&self.input), Err)
    }
}

/// The files that are named, and the `wanted` ones in and below the folders that are named, each
/// once. Hidden files and folders are passed over, as are those that a `.bumplabignore` names. A path
/// that is missing, or a folder that gives nothing, becomes an input that fails in its turn.
pub fn find(paths: &[PathBuf], wanted: impl Fn(&Path) -> bool) -> Vec<Entry> {
    find_outside(paths, None, &wanted)
}

/// [`find`], without going down into the folder `avoid`.
pub(super) fn find_outside(
    paths: &[PathBuf],
    avoid: Option<&Path>,
    wanted: &dyn Fn(&Path) -> bool,
) -> Vec<Entry> {
    let mut inputs = Vec::new();
    for path in paths {
        match path.metadata() {
            Ok(about) if about.is_dir() => inputs.extend(walk(path, avoid, wanted)),
            Ok(_) => inputs.push(Entry {
                input: Input::named(path),
                below: PathBuf::new(),
                failure: None,
            }),
            Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => {
                let help = "check the name and the folder that you are in";
                inputs.push(failed(path, "does not exist", Some(help)));
            }
            Err(cause) => inputs.push(failed(path, &format!("cannot be read: {cause}"), None)),
        }
    }
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert(std::path::absolute(input.path()).unwrap_or_default()));
    inputs
}

fn failed(path: &Path, problem: &str, help: Option<&str>) -> Entry {
    let failure = Failure::plain(format!("{} {problem}", path.display()));
    let failure = Some(Failure { help: help.map(String::from), ..failure });
    Entry { input: Input::named(path), below: PathBuf::new(), failure }
}

fn walk(folder: &Path, avoid: Option<&Path>, wanted: &dyn Fn(&Path) -> bool) -> Vec<Entry> {
    let is_avoided = |path: &Path| {
        avoid.is_some_and(|avoid| same_file::is_same_file(avoid, path).unwrap_or(false))
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let (ignored, mut bad_rules, mut ignores_any) = (Ignored::default(), None, false);
    let entries = entries.filter_entry(|entry| {
        let is_folder = entry.file_type().is_dir();
        let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if hidden || is_folder && is_avoided(entry.path()) {
            return false;
        }
        let verdict = ignored.contains(entry.path(), is_folder);
        ignores_any |= verdict == Ok(true);
        verdict.map_err(|cause| bad_rules = Some(cause)) == Ok(false)
    });
    let mut inputs = Vec::new();
    for entry in entries {
        match entry {
            Ok(entry) if wanted(entry.path()) && entry.path().is_file() => {
                let within = entry.path().strip_prefix(folder).ok().and_then(Path::parent);
                let below = within.map(Path::to_owned).unwrap_or_default();
                let input = Input { path: entry.into_path(), named: false };
                inputs.push(Entry { input, below, failure: None });
            }
            Ok(entry) => {
                let format = is_unreadable_image(entry.path()).filter(|_| wanted("a.png".as_ref()));
                if let Some(format) = format.filter(|_| entry.path().is_file()) {
                    note(format!(
                        "skipped: {} is {format}, which bumplab does not read",
                        entry.path().display()
                    ));
                }
            }
            Err(cause) => {
                let detail = cause.io_error().map_or(cause.to_string(), ToString::to_string);
                inputs.push(failed(
                    cause.path().unwrap_or(folder),
                    &format!("cannot be read: {detail}"),
                    None,
                ));
            }
        }
    }
    // Without its rules, a command could change the very files that they protect.
    if let Some(cause) = bad_rules {
        let help = "save it as UTF-8, with one pattern on each line as in a .gitignore";
        return vec![failed(
            folder,
            &format!("has rules that cannot be read: {cause}"),
            Some(help),
        )];
    }
    if inputs.is_empty() && !ignores_any {
        let help = "check the folder's name";
        inputs.push(failed(folder, "holds no file that this command reads", Some(help)));
    }
    inputs
}
