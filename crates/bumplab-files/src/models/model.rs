//! What a model file holds.

use std::path::PathBuf;
use std::sync::Arc;

use bumplab_scene::{ImageSource, Instance, LinkedImage, Part};
use nalgebra::Vector3;

/// The contents of a model file. Its images are found, but not decoded.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Every run of triangles with one material, in its own coordinates and with the file's own
    /// tangents, sound or not.
    pub parts: Vec<Part>,
    /// Where the file shows them, measured from `origin`.
    pub instances: Vec<Instance>,
    /// A point of the file's space: zero, or the model's middle if that is too far out for 32 bits.
    pub origin: Vector3<f64>,
    /// Every image that the file names, each once, whether or not we draw with it.
    pub images: Vec<Arc<LinkedImage>>,
    /// Those of `images` that any material uses as a normal map, or in MTL as any bump map.
    pub bump_maps: Vec<Arc<LinkedImage>>,
    /// The buffers or material libraries that were read with it.
    pub data_files: Vec<PathBuf>,
    /// The material libraries and materials that the file names but that cannot be found.
    pub missing: Vec<String>,
    /// What the file holds that was left out, or read in another way than it is written.
    pub notes: Vec<String>,
    /// How many faces were too damaged to read, and why the first was. They leave holes.
    pub damage: Option<String>,
    /// The glTF extensions that the file cannot do without, and that we do not know.
    pub unknown_extensions: Vec<String>,
}

impl Model {
    /// The other files that it is made of.
    pub fn linked_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.data_files.iter().chain(files_of(&self.images))
    }
}

/// The files of those images that have one.
pub(super) fn files_of(images: &[Arc<LinkedImage>]) -> impl Iterator<Item = &PathBuf> {
    images.iter().filter_map(|image| match &image.source {
        ImageSource::File(path) => Some(path),
        _ => None,
    })
}
