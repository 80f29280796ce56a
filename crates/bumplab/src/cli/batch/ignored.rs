//! The files that a `.bumplabignore` leaves out.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// The rules of each folder that has been asked about. They are written as in a `.gitignore`.
#[derive(Default)]
pub struct Ignored(Mutex<HashMap<PathBuf, Arc<Result<Gitignore, String>>>>);

impl Ignored {
    /// Whether the rules of the folders above a file or a folder leave it out. The nearest rule
    /// decides. Fails, with the name of the file and the cause, if some rules cannot be read.
    pub fn contains(&self, path: &Path, is_folder: bool) -> Result<bool, String> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let Ok(folder) = folder.unwrap_or(".".as_ref()).canonicalize() else { return Ok(false) };
        let path = folder.join(path.file_name().unwrap_or_default());
        for folder in folder.ancestors() {
            let rules = self.rules_of(folder);
            let verdict = (*rules).as_ref()?.matched_path_or_any_parents(&path, is_folder);
            if !verdict.is_none() {
                return Ok(verdict.is_ignore());
            }
        }
        Ok(false)
    }

    fn rules_of(&self, folder: &Path) -> Arc<Result<Gitignore, String>> {
        let read = || {
            let (file, mut builder) =
                (folder.join(".bumplabignore"), GitignoreBuilder::new(folder));
            let fault = file.exists().then(|| builder.add(&file)).flatten();
            Arc::new(fault.map_or_else(|| builder.build(), Err).map_err(|cause| cause.to_string()))
        };
        let mut known = self.0.lock().expect("reading rules does not panic");
        known.entry(folder.to_owned()).or_insert_with(read).clone()
    }
}
