//! What a bake is asked for, and what it made.

use std::path::PathBuf;

use bumplab_bake::{MapKind, Pair, Settings, Tally};
use bumplab_maps::Precision;
use texture::Green;

/// The options of [`bake`](fn@super::bake).
#[derive(Clone, Debug)]
pub struct BakeOptions {
    /// The coarse model. Without one, the fine model is simplified and unwrapped.
    pub onto: Option<PathBuf>,
    /// The folder for the results. `None` is that of the coarse model, or else of the fine one.
    pub folder: Option<PathBuf>,
    /// The maps beside the normal map, which is always baked.
    pub maps: Vec<MapKind>,
    /// Their width and height.
    pub size: [usize; 2],
    /// The samples in each texel. It is rounded up to a square number, and is at most 64.
    pub samples: usize,
    /// The rays for each texel of occlusion and bent normals.
    pub rays: usize,
    /// The size of the maps' samples, up to 16 bits. `None` is 8 bits, and 16 for heights.
    pub precision: Option<Precision>,
    /// Which way green points in the files. In the GLB it always points up.
    pub to_green: Green,
    /// The most triangles of a coarse mesh that is made.
    pub triangles: usize,
    /// How far the rays look, outwards and inwards. `None` measures that.
    pub reach: Option<Distance>,
    /// A copy of the coarse model, moved outwards to where the rays are to start.
    pub cage: Option<PathBuf>,
    /// Whether to replace files that have the results' names.
    pub force: bool,
}

impl Default for BakeOptions {
    fn default() -> Self {
        let Settings { maps, size, samples, rays } = Settings::default();
        let (onto, folder, precision, to_green, reach, cage, force) = Default::default();
        let triangles = 5000;
        Self {
            onto,
            folder,
            maps,
            size,
            samples,
            rays,
            precision,
            to_green,
            triangles,
            reach,
            cage,
            force,
        }
    }
}

/// A distance in a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distance {
    /// In its own units.
    Units(f32),
    /// As a share of the diagonal of its box.
    Share(f32),
}

/// What [`bake`](fn@super::bake) made.
#[derive(Clone, Debug, PartialEq)]
pub struct BakeSummary {
    /// The GLB file of the coarse mesh, which wears the maps.
    pub model: PathBuf,
    /// The maps, material by material.
    pub maps: Vec<BakedMap>,
    /// How many triangles the fine model has.
    pub fine_triangles: usize,
    /// How many the coarse one has.
    pub coarse_triangles: usize,
    /// Which objects were baked onto which.
    pub pairs: Vec<Pair>,
    /// The furthest that a ray started from the coarse mesh. `None` with a cage.
    pub reach: Option<f32>,
    /// The misses, the overlaps and the error, over all materials.
    pub tally: Tally,
}

/// One file of a bake.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedMap {
    /// Where it is.
    pub path: PathBuf,
    /// What it holds.
    pub kind: MapKind,
    /// The name of the coarse material that it is for.
    pub material: String,
    /// The size of its samples.
    pub precision: Precision,
    /// For height and thickness, the distance from black to white in the model's units. For
    /// curvature, the radius of a ball whose grey is 0.75.
    pub length: Option<f32>,
}
