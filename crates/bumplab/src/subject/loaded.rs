//! A subject once its files are read.

use std::path::PathBuf;

use bumplab_scene::Scene;
use height::Depth;
use nalgebra::Vector3;

/// A subject, ready to draw.
#[derive(Default)]
pub struct Loaded {
    pub scene: Scene,
    /// The point of a model's own space from which the scene is measured.
    pub origin: Vector3<f64>,
    /// Every file that was read, which no output may replace.
    pub files: Vec<PathBuf>,
    /// The depth of the height map, where one was given or chosen for the whole scene.
    pub depth: Option<Depth>,
}
