//! From a [`Subject`] to the scene that `render`, `view` and `displace` work on.

mod decoded;
mod given;
mod loaded;
mod model;
mod options;
mod room;

use bumplab_scene::{Material, Part, Scene, edit_materials};
use mesh::shapes;
use nalgebra::{Matrix4, Vector3};
use texture::Filter;

use crate::error::{Error, Result};
use crate::observer::{Observer, Remark, timed};
pub use loaded::Loaded;
pub use model::decode_maps;
pub use options::{Shape, Subject};
pub use room::{BYTES_PER_DISPLACED_TRIANGLE, Room, check_room_for};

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

/// Reads the shape and the maps. Maps that are given replace a model's own. The scene is empty
/// if nothing of it has any opacity.
pub fn load(subject: &Subject, needs: Needs, observer: &dyn Observer) -> Result<Loaded> {
    let needs_heights = needs.heights || subject.depth.is_some();
    let Loaded { mut scene, origin, mut files, .. } = shape(subject, needs.rings, observer)?;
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
    let invisible = scene.cut_away_unseen();
    if invisible > 0 {
        observer.remark(Remark::Invisible(subject.shape.to_string(), invisible));
    }
    let mut derived = None;
    if needs_heights {
        room_to_derive_heights(&scene).check(&scene, &subject.shape)?;
        derived = scene.derive_heights();
    }
    if let Some(depth) = subject.depth {
        scene.set_depth(depth, texture_width, subject.height.is_none());
    }
    edit_materials(&mut scene.parts, |material, _| {
        material.gloss = subject.gloss.unwrap_or(material.gloss);
        let maps = material.maps.values_mut().filter(|_| subject.nearest);
        maps.for_each(|map| map.sampler.filter = Filter::Nearest);
    });
    let depth = subject.depth.or(maps.depth).or(derived).filter(|_| scene.has_relief());
    Ok(Loaded { scene, origin, files, depth })
}

fn shape(subject: &Subject, rings: usize, observer: &dyn Observer) -> Result<Loaded> {
    let mesh = match &subject.shape {
        Shape::Plane => shapes::plane(),
        Shape::Sphere => shapes::sphere(rings),
        Shape::Cube => shapes::cube(),
        Shape::Torus => shapes::torus(rings),
        Shape::Model(path) => return model::load(path, subject, observer),
    };
    let material = Material { double_sided: subject.shape == Shape::Plane, ..Material::default() };
    Ok(Loaded { scene: Scene { parts: vec![Part::new(mesh, material)] }, ..Loaded::default() })
}

/// The heights of each normal map stay, and one at a time is solved, in six grids of floats.
fn room_to_derive_heights(scene: &Scene) -> Room {
    let unsolved = scene.parts.iter().filter(|part| part.material.relief().is_none());
    let sizes = unsolved.filter_map(|part| Some(part.material.normal_map()?.grid.texels().len()));
    sizes.max().map_or(Room::default(), |most| Room {
        normals: 4,
        other: 24 * most,
        ..Room::default()
    })
}
