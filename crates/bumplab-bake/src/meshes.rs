//! The two models of a bake, made ready for it.

use std::sync::Arc;

use bake::{Reach, Spot, Target};
use bumplab_scene::Material;

use crate::joined::{Joined, Object};
use crate::pairing::{Pair, pair};
use crate::placement::{Misfit, misfit};

/// A fine model and a coarse one.
pub struct Meshes {
    pub(crate) fine: Joined,
    pub(crate) coarse: Joined,
    /// The coarse model's materials. Each gets a set of maps.
    pub materials: Vec<Arc<Material>>,
    /// Which objects are baked onto which.
    pub pairs: Vec<Pair>,
    /// The fine objects that faced the other way than the coarse mesh, and were turned over.
    pub turned_over: Vec<String>,
}

impl Meshes {
    /// Each model has at least one object, and finite positions. The coarse one has UVs and tangents.
    pub fn new(fine: Vec<Object>, coarse: &[Object]) -> Self {
        let (mut fine, mut coarse) =
            rayon::join(|| Joined::new(fine), || Joined::new(coarse.to_vec()));
        let pairs = pair(&mut fine, &mut coarse);
        let turned_over = turn_over(&mut fine, &coarse.surface);
        let mut seen = std::collections::HashSet::new();
        let materials = coarse.pieces.iter().map(|piece| piece.material.clone());
        let materials = materials.filter(|material| seen.insert(Arc::as_ptr(material))).collect();
        Self { fine, coarse, materials, pairs, turned_over }
    }

    /// How the two fail to lie on each other, if they do.
    pub fn misfit(&self) -> Option<Misfit> {
        misfit(&self.fine.surface, &self.coarse.surface)
    }

    /// The diagonal of the coarse model's box.
    pub fn size(&self) -> f32 {
        self.coarse.surface.size()
    }

    /// The reach that a cage gives, unless it has other triangles than the coarse model.
    pub fn cage(&self, cage: Vec<Object>) -> Option<Reach> {
        crate::cage::starts(self.coarse.mesh(), Joined::new(cage).mesh()).map(Reach::Cage)
    }

    /// The coarse triangles that wear one of the materials.
    pub(crate) fn triangles_of(&self, material: usize) -> Vec<usize> {
        let pieces = self.coarse.pieces.iter();
        let own = pieces.filter(|piece| Arc::ptr_eq(&piece.material, &self.materials[material]));
        own.flat_map(|piece| piece.triangles.clone()).collect()
    }

    /// How many times over the UVs of one of the materials cover their map.
    pub fn uv_area(&self, material: usize) -> f32 {
        let mesh = self.coarse.mesh();
        self.triangles_of(material)
            .into_iter()
            .map(|t| mesh.triangle_uv_area(mesh.triangles[t]))
            .sum()
    }
}

/// Mirroring an object may leave its triangles, its normals or both facing inwards. This puts right
/// each that faces against the coarse surface nearly everywhere, and gives the objects' names.
fn turn_over(fine: &mut Joined, coarse: &Target) -> Vec<String> {
    let (mut names, on_coarse) = (Vec::new(), coarse.nearest(coarse.size()));
    for object in 0..fine.names.len() {
        let (mesh, [triangles, vertices]) = (fine.mesh(), fine.ranges_of(object));
        let group = fine.surface.group(triangles.start);
        let (mut against, mut count) = ([0; 2], 0);
        for spot in fine.spots_on(object).step_by(3) {
            let nearest = on_coarse(spot.position(mesh), group);
            let Some(outwards) = nearest.map(|n| Spot::from(n).normal(&coarse.mesh)) else { break };
            let own = [spot.face_normal(mesh), spot.normal(mesh)];
            (0..2).for_each(|i| against[i] += usize::from(own[i].dot(&outwards) < 0.0));
            count += 1;
        }
        let [winding, normals] = against.map(|against| 10 * against > 8 * count);
        let mesh = &mut fine.surface.mesh;
        mesh.triangles[triangles]
            .iter_mut()
            .filter(|_| winding)
            .for_each(|triangle| triangle.swap(1, 2));
        mesh.normals[vertices].iter_mut().filter(|_| normals).for_each(|normal| *normal = -*normal);
        names.extend((winding || normals).then(|| fine.names[object].clone()));
    }
    if !names.is_empty() {
        fine.surface.tree = rays::fast::Bvh::new(fine.mesh());
    }
    names
}
