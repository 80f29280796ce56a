//! From a [`Subject`] to the scene that `render`, `view` and `displace` work on.

mod given;
mod model;
mod options;

use std::path::PathBuf;

use bumplab_maps::memory::has_room;
use bumplab_scene::{Material, Part, Scene, edit_materials};
use height::Depth;
use mesh::shapes;
use nalgebra::{Matrix4, Vector3};
use texture::Filter;

use crate::error::{Error, Result};
use crate::observer::{Observer, timed};
pub use options::{Shape, Subject};

/// What a job will do with the scene, so that no more than that is prepared.
#[derive(Clone, Copy)]
pub struct Needs {
    /// Whether to work out heights for a part that has only a normal map.
    pub heights: bool,
    /// The side of the bricks' maps in texels, if it comes to bricks.
    pub bricks: usize,
    /// The bands of the built-in sphere and torus, which have about 4 × rings² triangles.
    pub rings: usize,
}

/// A subject, ready to draw.
pub struct Loaded {
    pub scene: Scene,
    /// Every file that was read, which no output may replace.
    pub files: Vec<PathBuf>,
    /// The depth of the height map, where one was given or chosen for the whole scene.
    pub depth: Option<Depth>,
}

/// Reads the shape and the maps. Maps that are given replace a model's own.
pub fn load(subject: &Subject, needs: Needs, observer: &dyn Observer) -> Result<Loaded> {
    let needs_heights = needs.heights || subject.depth.is_some();
    let (mut scene, mut files) = shape(subject, needs.rings, observer)?;
    files.extend(subject.maps().cloned());
    let has_maps = subject.maps().next().is_some();
    if has_maps && scene.parts.iter().all(|part| part.mesh.uvs.is_empty()) {
        return Err(Error::CannotWearMaps(subject.shape.to_string()));
    }
    let maps = if has_maps || subject.shape.is_model() {
        given::read(subject, needs_heights, observer)?
    } else {
        timed(observer, "bricks", || given::bricks(needs.bricks))
    };

    scene.repeat_maps(subject.repeat);
    let texture_width = scene.texture_width();
    if let Some([width, height]) = maps.size().filter(|_| subject.shape == Shape::Plane) {
        let proportions = Vector3::new(1.0, height as f32 / width as f32, 1.0);
        scene.transform(&Matrix4::new_nonuniform_scaling(&proportions));
    }
    scene.parts.iter_mut().for_each(|part| maps.put_on(part, texture_width));
    let derived = needs_heights.then(|| scene.derive_heights()).flatten();
    if let Some(depth) = subject.depth {
        scene.set_depth(depth, texture_width, subject.height.is_none());
    }
    edit_materials(&mut scene.parts, |material, _| {
        material.gloss = subject.gloss.unwrap_or(material.gloss);
        let maps = material.maps.values_mut().filter(|_| subject.nearest);
        maps.for_each(|map| map.sampler.filter = Filter::Nearest);
    });
    let depth = subject.depth.or(maps.depth).or(derived).filter(|_| scene.has_relief());
    Ok(Loaded { scene, files, depth })
}

fn shape(
    subject: &Subject,
    rings: usize,
    observer: &dyn Observer,
) -> Result<(Scene, Vec<PathBuf>)> {
    let mesh = match &subject.shape {
        Shape::Plane => shapes::plane(),
        Shape::Sphere => shapes::sphere(rings),
        Shape::Cube => shapes::cube(),
        Shape::Torus => shapes::torus(rings),
        Shape::Model(path) => return model::load(path, subject, observer),
    };
    let material = Material { double_sided: subject.shape == Shape::Plane, ..Material::default() };
    Ok((Scene { parts: vec![Part::new(mesh, material)] }, Vec::new()))
}

/// Refuses to displace with more triangles than the memory can hold.
pub fn check_room_for(triangles: usize) -> Result<()> {
    const BYTES_PER_TRIANGLE: usize = 220;
    let fits = has_room(triangles.saturating_mul(BYTES_PER_TRIANGLE));
    fits.then_some(()).ok_or(Error::TooManyTriangles(triangles))
}
