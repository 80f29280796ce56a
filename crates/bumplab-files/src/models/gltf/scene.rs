//! From a document to a [`Model`].

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use bumplab_scene::{Instance, Material, Part};
use nalgebra::{Matrix4, Point3};
use rayon::prelude::*;

use super::document::{Document, Home};
use super::json::Fields;
use super::primitive::Place;
use crate::models::error::{ModelError, Result, find_room, require, within_limit};
use crate::models::model::Model;
use crate::models::origin::local_origin;

/// An [`Instance`] in the file's own space.
struct Placed<'a> {
    name: &'a str,
    parts: Range<usize>,
    matrix: Matrix4<f64>,
}

impl Document {
    /// The triangles and materials of the file, placed as its default scene has them at rest.
    pub fn model(&self) -> Result<Model, ModelError> {
        self.read_model().map_err(|problem| problem.in_file(&self.path))
    }

    /// The files that hold its buffers.
    pub(super) fn data_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.buffers.iter().filter_map(|buffer| match &buffer.home {
            Home::File(path) => Some(path),
            _ => None,
        })
    }

    fn read_model(&self) -> Result<Model> {
        let (places, others): (Vec<_>, Vec<_>) =
            self.places()?.into_iter().partition(|place| place.triangles > 0);
        let placed = self.placed(&places)?;
        let primitives: Vec<_> = places
            .par_iter()
            .map(|place| self.primitive(place, false).map(|read| (read.part, read.odd_uvs)))
            .collect();
        let images = self.images()?;
        let of_entry: Vec<_> =
            images.of_entry.iter().map(|&n| images.list.images[n].clone()).collect();
        let materials =
            self.each("materials", |_, json| self.material(json, &of_entry).map(Arc::new))?;
        let normal_maps =
            self.normal_map_entries()?.into_iter().map(|entry| images.of_entry[entry]);
        let mut model = Model {
            bump_maps: images.list.chosen(normal_maps.collect()),
            images: images.list.images,
            data_files: self.data_files().cloned().collect(),
            unknown_extensions: self.unknown_extensions(),
            ..Model::default()
        };

        let ([grey, white], mut odd_uvs) =
            ([Material::default(), Material::white()].map(Arc::new), 0);
        for (place, read) in places.iter().zip(primitives) {
            let (mut part, odd) = read.map_err(|problem| problem.at(&place.name))?;
            let plain = if part.colours.is_empty() { &grey } else { &white };
            part.material = place.json.whole("material")?.map_or(plain, |n| &materials[n]).clone();
            part.has_undrawn_bumps &= !part.material.has_bumps();
            model.parts.push(part);
            odd_uvs += odd;
        }
        model.origin =
            local_origin(box_corners(&model.parts, &placed).map(|p| p.coords)).unwrap_or_default();
        for Placed { name, parts, matrix } in placed {
            let matrix = matrix.append_translation(&-model.origin).cast();
            model.instances.push(Instance { name: name.into(), parts, matrix });
        }

        let holders = self.json.list("nodes").iter().chain(self.json.list("meshes"));
        let has_weights =
            holders.flat_map(|json| json.list("weights")).any(|weight| *weight != 0.0);
        let notes = [
            (!others.is_empty()).then(|| "its points and lines are left out".into()),
            has_weights.then(|| "its morph weights are left out".into()),
            (odd_uvs > 0).then(|| {
                format!("texture coordinates that are not numbers are read as 0: {odd_uvs}")
            }),
        ];
        model.notes = notes.into_iter().flatten().collect();
        Ok(model)
    }

    /// Each copy of a mesh that the scene shows, once it is known that they are within the limit.
    fn placed(&self, places: &[Place]) -> Result<Vec<Placed<'_>>> {
        let parts_of = |mesh| {
            places.partition_point(|p| p.mesh < mesh)..places.partition_point(|p| p.mesh <= mesh)
        };
        let (poses, mut placed, mut shown) = (self.poses()?, Vec::new(), 0_usize);
        self.each("nodes", |index, node| {
            let Some((mesh, _)) = self.follow(node, "mesh", "meshes")? else { return Ok(()) };
            let (parts, copies) = (parts_of(mesh), self.copies(index, &poses)?);
            let triangles: usize = places[parts.clone()].iter().map(|place| place.triangles).sum();
            shown += triangles * copies.len();
            within_limit(shown)?;
            if copies.len() > 1 {
                // Each copy of a part takes about as much as four more triangles.
                find_room(shown + 4 * (placed.len() + copies.len() * parts.len()))?;
            }
            for matrix in copies.into_iter().filter(|_| !parts.is_empty()) {
                let is_finite = matrix.iter().all(|&number| (number as f32).is_finite());
                require!(is_finite, "its transform is not finite");
                placed.push(Placed { name: node.text("name"), parts: parts.clone(), matrix });
            }
            Ok(())
        })?;
        if poses.is_empty() {
            placed.push(Placed { name: "", parts: 0..places.len(), matrix: Matrix4::identity() });
        }
        find_room(shown).map(|()| placed)
    }
}

/// The corners of the box around each copy of each part.
fn box_corners(parts: &[Part], placed: &[Placed]) -> impl Iterator<Item = Point3<f64>> {
    let boxes: Vec<_> =
        parts.par_iter().map(|part| part.mesh.bounds().unwrap_or_default()).collect();
    let copies = placed.iter().flat_map(|copy| copy.parts.clone().map(|part| (part, &copy.matrix)));
    copies.flat_map(move |(part, matrix)| {
        let (low, high) = boxes[part];
        (0..8).map(move |corner| {
            let pick = |axis: usize| if corner >> axis & 1 == 0 { low[axis] } else { high[axis] };
            matrix.transform_point(&Point3::from([0, 1, 2].map(pick)).cast())
        })
    })
}
