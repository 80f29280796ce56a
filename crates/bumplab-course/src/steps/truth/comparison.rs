//! One view of a bumpy surface, ray cast and drawn by every technique.

use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::Scene;
use gfx::Canvas;
use nalgebra::{UnitVector3, Vector3};
use raster::{Camera, Lens};
use texture::{Mips, Sampler, srgb_to_linear};
use truth::{BaseShape, Pinhole, Surface, mean_error};

use crate::BACKDROP;

/// The size of every picture.
pub const SIZE: [usize; 2] = [208, 120];

/// A camera and a light.
pub struct Viewpoint {
    pub camera: Pinhole,
    pub to_light: Vector3<f32>,
}

/// One view in truth, and by each of [`Technique::ALL`] with its number of triangles.
pub struct Comparison {
    pub truth: Canvas,
    pub tricks: Vec<(Canvas, usize)>,
}

impl Comparison {
    /// The mean error of each technique, in levels.
    pub fn errors(&self) -> [f64; 4] {
        std::array::from_fn(|index| mean_error(&self.tricks[index].0, &self.truth))
    }
}

/// Draws each view of a scene of one part, whose smooth shape is `shape`.
pub fn compare(shape: BaseShape, scene: &Scene, views: &[Viewpoint]) -> Vec<Comparison> {
    let material = &scene.parts[0].material;
    let (relief, colours) =
        material.relief().zip(material.colour_map()).expect("bricks have both maps");
    let linear =
        |srgb: [u8; 3]| Vector3::from(srgb).map(|byte| srgb_to_linear(f32::from(byte) / 255.0));
    let colours = colours.grid.map(|[red, green, blue, _]| linear([red, green, blue]));
    let colours = [0, 1, 2]
        .map(|channel| Mips::new(&colours.map(|colour| colour[channel]), Sampler::default()));
    let heights = Mips::new(relief.heights.grid, Sampler::default());
    let surface = Surface { shape, heights: &heights, depth: relief.depth };
    let renderers = Renderer::for_each(scene, &Technique::ALL, 150_000);
    let compare_view = |view: &Viewpoint| {
        let pinhole @ Pinhole { eye, target, focal_length } = view.camera;
        let truth = pinhole.photograph(SIZE, 2, |ray| match surface.cast(eye, ray) {
            Some(hit) => {
                let colour = Vector3::from_fn(|channel, _| colours[channel].sample(hit.uv, 0.0));
                colour * light::brightness(UnitVector3::new_unchecked(hit.normal), view.to_light)
            }
            None => linear(BACKDROP),
        });
        let camera =
            Camera { eye, target, up: Vector3::y(), lens: Lens::Perspective { focal_length } };
        let shot = Shot {
            to_light: view.to_light,
            samples: 2,
            backdrop: BACKDROP,
            ..Shot::through(camera, SIZE)
        };
        let tricks =
            renderers.iter().map(|renderer| (renderer.draw(&shot), renderer.triangles())).collect();
        Comparison { truth, tricks }
    };
    views.iter().map(compare_view).collect()
}
