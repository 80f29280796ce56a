//! What a page is given to show.

use bumplab_render::Shot;
use bumplab_scene::Scene;

/// Something to turn in the shape figure.
#[derive(Clone, Copy, Debug)]
pub struct Exhibit<'a> {
    /// Its meshes and maps. Shapes that share a map carry it once.
    pub scene: &'a Scene,
    /// How it is first seen and lit, through a perspective lens with y up, in a square picture.
    pub shot: Shot,
}

/// What the page calls the maps that its shapes wear. An empty name says that there is no such map.
#[derive(Clone, Debug, Default)]
pub struct MapNames {
    /// The colour map's.
    pub colour: String,
    /// The normal map's.
    pub normal: String,
    /// The height map's.
    pub height: String,
    /// Whether the maps are only a sample, so that all give way to the first that the reader drops.
    pub sample: bool,
}
