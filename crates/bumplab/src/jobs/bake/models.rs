//! Reading the models of a bake, and making the coarse one where there is none.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumplab_bake::{Object, simplified, unwrap};
use bumplab_files::models::{Model, is_gltf};
use bumplab_maps::Role;
use bumplab_scene::{Material, Method, Part, edit_materials};
use nalgebra::Vector3;
use rayon::prelude::*;

use crate::error::{Error, Result};
use crate::jobs::tangents::fit_maps_to_gltf;
use crate::observer::{Observer, Remark, timed};
use crate::open;
use crate::subject::decode_maps;

/// A model's objects, measured from its `origin`.
pub struct Placed {
    pub objects: Vec<Object>,
    pub origin: Vector3<f64>,
    /// Every file that it is made of.
    pub files: Vec<PathBuf>,
}

impl Placed {
    fn new(model: Model, path: &Path) -> Result<Self> {
        let files = model.linked_files().cloned().chain([path.to_owned()]).collect();
        let objects = Object::of_instances(model.parts, &model.instances);
        let placed = Self { objects, origin: model.origin, files };
        // The area of a triangle is worked out from fourth powers.
        let is_finite =
            |part: &Part| part.mesh.positions.iter().all(|p| p.iter().all(|x| x.abs() < 1e9));
        if !placed.parts().all(is_finite) {
            return Err(Error::InfinitePosition(path.to_owned()));
        }
        let has_area =
            |Part { mesh, .. }: &Part| mesh.triangles.iter().any(|&t| mesh.triangle_area(t) > 0.0);
        if !placed.parts().any(has_area) {
            return Err(Error::NoTriangles(path.to_owned()));
        }
        Ok(placed)
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.objects.iter().flat_map(|object| &object.parts)
    }

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Part> {
        self.objects.iter_mut().flat_map(|object| &mut object.parts)
    }

    pub fn triangles(&self) -> usize {
        self.parts().map(|part| part.mesh.triangles.len()).sum()
    }

    /// The objects, measured from another origin.
    pub fn measured_from(mut self, origin: Vector3<f64>) -> Vec<Object> {
        let shift = (self.origin - origin).cast::<f32>();
        let positions = self.parts_mut().flat_map(|part| &mut part.mesh.positions);
        positions.for_each(|position| *position += shift);
        self.objects
    }
}

/// A model of which only the shape counts, and its colours if they are wanted.
pub fn fine(path: &Path, wants_colours: bool, observer: &dyn Observer) -> Result<Placed> {
    open::check_is_model(path)?;
    let mut model = open::sculpt(path, observer)?;
    let is_read = |role: &Role| *role == Role::Normal || *role == Role::Colour && wants_colours;
    decode_maps(path, &mut model.parts, &is_read, None, observer)?;
    model.parts.par_iter_mut().for_each(|part| {
        if part.material.has_bumps() {
            part.add_tangents(Method::MikkTSpace);
        }
        if !wants_colours {
            (part.colours, part.colour_uvs) = Default::default();
        }
    });
    Placed::new(model, path)
}

/// A model as it stands, with tangents wherever it has UVs. Its own bumps give way to those that are
/// baked, and its other maps are made fit for a GLB file.
pub fn coarse(path: &Path, observer: &dyn Observer) -> Result<Placed> {
    open::check_is_model(path)?;
    let mut model = open::model(path, observer)?;
    edit_materials(&mut model.parts, |material, _| {
        material.maps.remove(&Role::Normal);
        material.other_bumps.clear();
    });
    if !is_gltf(path) {
        fit_maps_to_gltf(path, &mut model, None, observer)?;
    }
    for part in &mut model.parts {
        // Some exporters give every vertex the same UV where there are none.
        if part.mesh.uv_area() == 0.0 {
            (part.mesh.uvs, part.mesh.tangents, part.uv_transform) = Default::default();
        }
        part.add_tangents(Method::MikkTSpace);
    }
    Placed::new(model, path)
}

/// A model of which only the positions count.
pub fn cage(path: &Path, observer: &dyn Observer) -> Result<Placed> {
    open::check_is_model(path)?;
    Placed::new(open::model(path, observer)?, path)
}

/// The coarse mesh that stands for a fine model. It has no UVs yet.
pub fn simplify(
    fine: &Placed,
    path: &Path,
    triangles: usize,
    observer: &dyn Observer,
) -> Result<Placed> {
    let mesh = timed(observer, "simplify", || simplified(&fine.objects, triangles));
    if mesh.triangles.is_empty() {
        return Err(Error::TooFewTriangles(path.to_owned(), triangles));
    }
    let double_sided = fine.parts().any(|part| part.material.double_sided);
    let parts =
        vec![Part::new(mesh, Material { double_sided, roughness: 0.6, ..Material::default() })];
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
    Ok(Placed { objects: vec![Object { name, parts }], origin: fine.origin, files: Vec::new() })
}

/// Unwraps the parts that have no UVs, with one map for each material. They get a material of their
/// own, which has none of the maps that they could not wear.
pub fn give_uvs(
    coarse: &mut Placed,
    path: &Path,
    size: [usize; 2],
    observer: &dyn Observer,
) -> Result<()> {
    let (mut groups, mut numbers) = (Vec::<Vec<&mut Part>>::new(), HashMap::new());
    let is_given = !coarse.files.is_empty();
    for part in coarse.parts_mut().filter(|part| part.mesh.uvs.is_empty()) {
        let number = *numbers.entry(Arc::as_ptr(&part.material)).or_insert(groups.len());
        groups.resize_with(groups.len().max(number + 1), Vec::new);
        groups[number].push(part);
    }
    let triangles = groups.iter().flatten().map(|part| part.mesh.triangles.len()).sum();
    if is_given && triangles > 0 {
        observer.remark(Remark::Unwrapped(path.to_owned(), triangles));
    }
    for mut parts in groups {
        let mut material = Material::clone(&parts[0].material);
        material.maps.retain(|_, _| !parts[0].colour_uvs.is_empty());
        let material = Arc::new(material);
        parts.iter_mut().for_each(|part| part.material = material.clone());
        timed(observer, "unwrap", || unwrap(&mut parts, size[0].min(size[1])))
            .map_err(|cause| Error::Unwrap(path.to_owned(), cause))?;
    }
    Ok(())
}
