//! From the names in a model to files, and to a list that has each image once.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumplab_scene::{ImageSource, LinkedImage};
use rustc_hash::FxHashMap;

use super::error::Result;
use crate::output::identity;

/// Finds files, and lists each folder at most once in doing so.
#[derive(Default)]
pub(super) struct Finder {
    /// The entries of each folder, by their names in lower case.
    listings: FxHashMap<PathBuf, FxHashMap<String, PathBuf>>,
}

impl Finder {
    /// Finds a file as its author's computer would have: `\` separates folders, and letter case
    /// does not matter. Failing that it looks in `folder` itself, since exporters write whole paths.
    pub fn find(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        // On Windows, two slashes begin the name of another computer.
        let as_written = (!name.starts_with("//")).then(|| folder.join(&name));
        (as_written.filter(|path| path.is_file()))
            .or_else(|| self.walk(folder, &name))
            .or_else(|| self.walk(folder, name.rsplit('/').next()?))
    }

    fn walk(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let mut steps = name.split('/').filter(|step| !step.is_empty());
        let end = steps.try_fold(folder.to_owned(), |folder, step| self.entry(folder, step));
        end.filter(|path| path.is_file())
    }

    fn entry(&mut self, folder: PathBuf, name: &str) -> Option<PathBuf> {
        Some(folder.join(name)).filter(|path| path.exists()).or_else(|| {
            let listing = self.listings.entry(folder).or_insert_with_key(|folder| list(folder));
            listing.get(&name.to_lowercase()).cloned()
        })
    }
}

/// Of names that differ only in case, the first in sorted order is taken.
fn list(folder: &Path) -> FxHashMap<String, PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut named: Vec<_> = entries
        .map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path()))
        .collect();
    named.sort_unstable();
    named.into_iter().rev().collect()
}

/// What makes two of a model's images one and the same.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum ImageKey<'a> {
    File(PathBuf),
    Missing(String),
    BufferView(usize),
    DataUri(&'a str),
}

/// A model's images, each once however often and however it is named.
#[derive(Default)]
pub(super) struct ImageList<'a> {
    pub images: Vec<Arc<LinkedImage>>,
    numbers: FxHashMap<ImageKey<'a>, usize>,
}

impl<'a> ImageList<'a> {
    /// The number of the image whose `name` has led to `file`, or to none.
    pub fn named(&mut self, name: &str, file: Option<PathBuf>) -> Result<usize> {
        let (key, source) = match file {
            Some(file) => (ImageKey::File(identity(&file)), ImageSource::File(file)),
            None => (ImageKey::Missing(name.into()), ImageSource::Missing),
        };
        self.number(key, || Ok(LinkedImage { name: name.into(), source }))
    }

    /// The number of an image, which is read only if it is new.
    pub fn number(
        &mut self,
        key: ImageKey<'a>,
        read: impl FnOnce() -> Result<LinkedImage>,
    ) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        self.images.push(read()?.into());
        self.numbers.insert(key, self.images.len() - 1);
        Ok(self.images.len() - 1)
    }

    /// The images with these numbers, each once, in the order of the list.
    pub fn chosen(&self, mut numbers: Vec<usize>) -> Vec<Arc<LinkedImage>> {
        numbers.sort_unstable();
        numbers.dedup();
        numbers.into_iter().map(|number| self.images[number].clone()).collect()
    }
}
