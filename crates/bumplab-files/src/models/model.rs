//! What a model file holds.

use std::path::PathBuf;
use std::sync::Arc;

use bumplab_scene::{ImageSource, Instance, LinkedImage, Part};

/// The contents of a model file. Its images are found, but not decoded.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Every run of triangles with one material, in its own coordinates and with the file's own
    /// tangents, sound or not.
    pub parts: Vec<Part>,
    /// Where the file shows them.
    pub instances: Vec<Instance>,
    /// Every image that the file names, whether or not we draw with it.
    pub images: Vec<Arc<LinkedImage>>,
    /// The material libraries and materials that the file names but that cannot be found.
    pub missing: Vec<String>,
    /// What the file holds that was left out.
    pub notes: Vec<String>,
}

impl Model {
    /// The other files that it is made of.
    pub fn linked_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.images.iter().filter_map(|image| match &image.source {
            ImageSource::File(path) => Some(path),
            _ => None,
        })
    }
}
