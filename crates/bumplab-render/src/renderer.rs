//! From a scene to pictures.

use bumplab_scene::Scene;
use gfx::Canvas;
use raster::Film;

use crate::mips::MipCache;
use crate::prepared::Prepared;
use crate::shot::Shot;
use crate::span::Span;
use crate::technique::Technique;

/// A scene made ready for one technique, to be drawn any number of times.
pub struct Renderer<'a> {
    parts: Vec<Prepared<'a>>,
}

impl<'a> Renderer<'a> {
    /// Builds the mip chains that the technique reads. Displacement gets 200,000 triangles.
    pub fn new(scene: &'a Scene, technique: Technique) -> Self {
        Self::for_each(scene, &[technique], 200_000).remove(0)
    }

    /// A renderer for each technique, all sharing their mip chains. Displacement cuts the scene
    /// into at most `triangles`.
    pub fn for_each(scene: &'a Scene, techniques: &[Technique], triangles: usize) -> Vec<Self> {
        let mut mips = MipCache::default();
        let prepare =
            |&technique| Self { parts: Prepared::all(scene, technique, triangles, &mut mips) };
        techniques.iter().map(prepare).collect()
    }

    /// The number of triangles that are drawn.
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|prepared| prepared.part.mesh.triangles.len()).sum()
    }

    /// Takes a picture.
    pub fn draw(&self, shot: &Shot) -> Canvas {
        let [width, height] = shot.size;
        let film = Film { width, height, samples: shot.samples, backdrop: shot.backdrop };
        let batches: Vec<_> = self.parts.iter().map(Prepared::batch).collect();
        raster::fast::draw(&shot.camera, &film, &batches, || Span::new(&self.parts, shot))
    }
}
