//! Parts that stand in one space.

use std::collections::HashSet;
use std::ops::Range;

use nalgebra::{Matrix4, Point3};
use rayon::prelude::*;

use crate::map::Map;
use crate::part::Part;

/// Meshes with their materials, all in one space.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// Where two lie at the same distance, the earlier one is seen.
    pub parts: Vec<Part>,
}

/// One copy of some parts, as a model file places it.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its name in the file, which may be empty.
    pub name: String,
    /// Which of the file's parts.
    pub parts: Range<usize>,
    /// From the parts' own coordinates to the scene's.
    pub matrix: Matrix4<f32>,
}

impl Instance {
    /// Parts that stand where they are.
    pub fn in_place(name: &str, parts: Range<usize>) -> Self {
        Self { name: name.into(), parts, matrix: Matrix4::identity() }
    }
}

impl Scene {
    /// The scene in which each instance has put a copy of its parts.
    pub fn of_instances(parts: &[Part], instances: &[Instance]) -> Self {
        let copies = instances.par_iter().flat_map(|Instance { parts: range, matrix, .. }| {
            parts[range.clone()].par_iter().map(|part| {
                if part.uv_transform.is_none() {
                    return part.with_mesh(part.mesh.transformed(matrix));
                }
                let mut copy = part.clone();
                copy.apply_uv_transform();
                copy.with_mesh(copy.mesh.transformed(matrix))
            })
        });
        Self { parts: copies.collect() }
    }

    /// The number of triangles.
    pub fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.triangles.len()).sum()
    }

    /// Where each vertex is.
    pub fn positions(&self) -> impl Iterator<Item = Point3<f32>> {
        self.parts.iter().flat_map(|part| &part.mesh.positions).copied()
    }

    /// The lowest and the highest corner of the box around all parts, unless they are empty.
    pub fn bounds(&self) -> Option<(Point3<f32>, Point3<f32>)> {
        let boxes = self.parts.iter().filter_map(|part| part.mesh.bounds());
        boxes.reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))
    }

    /// The middle of that box.
    pub fn centre(&self) -> Point3<f32> {
        let (low, high) = self.bounds().unwrap_or_default();
        Point3::from(low.coords / 2.0 + high.coords / 2.0)
    }

    /// [`mesh::texture_width`] of all parts together, or 1 if their UVs cover nothing.
    pub fn texture_width(&self) -> f32 {
        mesh::texture_width(self.parts.iter().map(|part| &part.mesh)).unwrap_or(1.0)
    }

    /// Whether any part has both heights and the UVs to read them with.
    pub fn has_relief(&self) -> bool {
        self.parts.iter().any(|part| part.material.relief().is_some() && !part.mesh.uvs.is_empty())
    }

    /// One map for each image that its materials read.
    pub fn distinct_maps(&self) -> impl Iterator<Item = &Map> {
        let maps = self.parts.iter().flat_map(|part| part.material.maps.values());
        let mut seen = HashSet::new();
        maps.filter(move |map| seen.insert(map.texels.address()))
    }

    /// Moves every part by an affine matrix.
    pub fn transform(&mut self, matrix: &Matrix4<f32>) {
        self.parts.iter_mut().for_each(|part| part.mesh = part.mesh.transformed(matrix));
    }
}
