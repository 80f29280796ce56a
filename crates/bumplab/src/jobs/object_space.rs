//! An object-space normal map as a tangent-space one, for `convert`.

use std::path::Path;
use std::sync::Arc;

use bumplab_bake::{Object, to_tangent_space};
use bumplab_files::output::Output;
use bumplab_maps::{Image, NormalMap};
use bumplab_scene::{Method, Part};
use texture::Green;

use crate::error::{Result, Unsuitable};
use crate::observer::{Observer, Remark, timed};
use crate::open;

/// The map that shows on a `model` what `image` does. The image may belong to any of its materials,
/// and hold the axes of the scene or those of the mesh itself.
pub fn in_tangent_space(
    image: &Image,
    model: &Path,
    output: &Output,
    observer: &dyn Observer,
) -> Result<NormalMap> {
    open::check_is_model(model)?;
    let mut read = open::model(model, observer)?;
    output.protect(read.linked_files())?;
    read.parts.iter_mut().for_each(|part| part.add_tangents(Method::MikkTSpace));
    let placed = Object::of_instances(read.parts.clone(), &read.instances);
    read.parts.iter_mut().for_each(Part::apply_uv_transform);
    let mut candidates = Vec::new();
    for parts in [placed.into_iter().flat_map(|object| object.parts).collect(), read.parts] {
        let mut parts: Vec<Part> =
            parts.into_iter().filter(|part: &Part| part.mesh.uv_area() > 0.0).collect();
        while let Some(material) = parts.first().map(|part| part.material.clone()) {
            let own = parts.extract_if(.., |part| Arc::ptr_eq(&part.material, &material)).collect();
            candidates.push(Object { name: String::new(), parts: own });
        }
    }
    if candidates.is_empty() {
        return Err(Unsuitable::NoUvs.of(model));
    }
    image.check_room(32)?;
    let converted = timed(observer, "tangent space", || to_tangent_space(image, candidates));
    let (converted, axes) = converted.ok_or_else(|| Unsuitable::NotOfTheMesh.of(&image.path))?;
    observer.remark(Remark::AxesChosen(image.path.clone(), axes));
    Ok(NormalMap::standard(converted, Green::Up))
}
