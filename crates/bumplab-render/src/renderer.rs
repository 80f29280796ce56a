//! From a scene to pictures.

use gfx::Canvas;
use raster::Film;

use crate::maps::Maps;
use crate::span::Span;
use crate::surface::Surface;
use crate::{Scene, Shot, Technique};

/// A scene made ready for one technique, to be drawn any number of times.
pub struct Renderer<'a> {
    surfaces: Vec<Surface<'a>>,
}

impl<'a> Renderer<'a> {
    /// Builds the mip chains that the technique reads. Displacement gets 200,000 triangles.
    pub fn new(scene: &'a Scene, technique: Technique) -> Self {
        Self::for_each(scene, &[technique], 200_000).remove(0)
    }

    /// A renderer for each technique, all sharing their mip chains. Displacement cuts the scene
    /// into at most `triangles`.
    pub fn for_each(scene: &'a Scene, techniques: &[Technique], triangles: usize) -> Vec<Self> {
        let mut maps = Maps::default();
        let prepare =
            |&technique| Self { surfaces: Surface::all(scene, technique, triangles, &mut maps) };
        techniques.iter().map(prepare).collect()
    }

    /// The number of triangles that are drawn.
    pub fn triangles(&self) -> usize {
        self.surfaces.iter().map(|surface| surface.part.mesh.triangles.len()).sum()
    }

    /// Takes a picture.
    pub fn draw(&self, shot: &Shot) -> Canvas {
        let [width, height] = shot.size;
        let film = Film { width, height, samples: shot.samples, backdrop: shot.backdrop };
        let batches: Vec<_> = self.surfaces.iter().map(Surface::batch).collect();
        raster::fast::draw(&shot.camera, &film, &batches, || Span::new(&self.surfaces, shot))
    }
}
