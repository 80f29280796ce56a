//! From a [`Subject`] to the scene that `render`, `view` and `displace` work on.

mod decoded;
mod finish;
mod folder;
mod given;
mod loaded;
mod model;
mod options;
mod proportions;
mod room;

use bumplab_scene::{Material, Part, Scene, Shading, edit_materials};
use mesh::shapes;
use texture::Filter;

use crate::error::{Error, Result};
use crate::observer::{Observer, Remark, timed};
pub use folder::unfolded;
pub use loaded::Loaded;
pub use model::decode_maps;
pub use options::{Amount, Shape, Subject};
pub use room::{BYTES_PER_DISPLACED_TRIANGLE, Room, check_room_for};

/// What a job will do with the scene, so that no more than that is prepared.
#[derive(Clone, Copy)]
pub struct Needs {
    /// Whether to work out heights for a part that has only a normal map.
    pub heights: bool,
    /// Whether to read a model's occlusion, roughness, metal and emission maps.
    pub finish: bool,
    /// The side of the bricks' maps in texels, if it comes to bricks.
    pub bricks: usize,
    /// The bands of the built-in sphere and torus, which have about 4 × rings² triangles.
    pub rings: usize,
}

/// Reads the shape and the maps. Maps that are given replace a model's own. The scene is empty
/// if nothing of it has any opacity.
pub fn load(subject: &Subject, needs: Needs, observer: &dyn Observer) -> Result<Loaded> {
    let subject = &unfolded(subject, observer)?;
    let needs_heights = needs.heights || subject.depth.is_some();
    let Loaded { mut scene, origin, mut files, .. } = shape(subject, needs, observer)?;
    files.extend(subject.maps().cloned());
    let has_maps = subject.maps().next().is_some();
    if has_maps && scene.parts.iter().all(|part| part.mesh.uvs.is_empty()) {
        return Err(Error::CannotWearMaps(subject.shape.to_string()));
    }
    let mut maps = if subject.wears_bricks() {
        timed(observer, "bricks", || given::bricks(needs.bricks))
    } else {
        given::read(subject, needs_heights, observer)?
    };
    finish::add_to(&mut maps, subject, observer)?;

    scene.repeat_maps(subject.repeat);
    let mut texture_width = scene.texture_width();
    if let Some([width, height]) = maps.size() {
        texture_width /= proportions::fit(&mut scene, &subject.shape, width as f32 / height as f32);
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
    if subject.clay {
        scene.turn_to_clay();
    }
    edit_materials(&mut scene.parts, |material, _| {
        material.shading = subject.gloss.map_or(Shading::Studio, |_| Shading::BlinnPhong);
        material.gloss = subject.gloss.unwrap_or(material.gloss);
        for (role, amount) in subject.amounts() {
            if let (&Amount::Number(number), Some(factor)) = (amount, material.factor_mut(role)) {
                *factor = number;
                material.maps.remove(&role);
            }
        }
        let maps = material.maps.values_mut().filter(|_| subject.nearest);
        maps.for_each(|map| map.sampler.filter = Filter::Nearest);
    });
    let depth = subject.depth.or(maps.depth).or(derived).filter(|_| scene.has_relief());
    Ok(Loaded { scene, origin, files, depth })
}

fn shape(subject: &Subject, needs: Needs, observer: &dyn Observer) -> Result<Loaded> {
    let mesh = match &subject.shape {
        Shape::Plane => shapes::plane(),
        Shape::Sphere => shapes::sphere(needs.rings),
        Shape::Cube => shapes::cube(),
        Shape::Torus => shapes::torus(needs.rings),
        Shape::Model(path) => {
            return model::load(path, subject, needs.finish && subject.shows_finish(), observer);
        }
    };
    let roughness = if subject.wears_bricks() { 0.7 } else { 0.5 };
    let double_sided = subject.shape == Shape::Plane;
    let material = Material { roughness, double_sided, ..Material::default() };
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
