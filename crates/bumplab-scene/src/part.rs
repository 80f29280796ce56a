//! A run of triangles with one material.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use bumplab_maps::Role;
use displace::Tessellation;
use mesh::{Mesh, Split, bitangent, corners};
use mikk::Quad;
use nalgebra::{Matrix2, Matrix3, Matrix3x2, Point2, Vector3};

use crate::map::LinkedImage;
use crate::material::Material;

/// A mesh of one material: a glTF primitive, or the faces of one OBJ object that share a material.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// How a message names it.
    pub name: String,
    /// It has unit normals. Its UVs and tangents are those of the normal and height maps: without
    /// them the part has no bumps.
    pub mesh: Mesh,
    /// The texture transform that the mesh's UVs and tangents have yet to go through. A part has
    /// one only while it is as its file stores it, and never in a scene.
    pub uv_transform: Option<Matrix3<f32>>,
    /// Whether its file gave no normals, so that these are made up.
    pub lacked_normals: bool,
    /// The triangles that its file has as quads, until it has tangents.
    pub quads: Vec<Quad>,
    /// The colour map's UV at each vertex. Empty where they are the mesh's own.
    pub colour_uvs: Vec<Point2<f32>>,
    /// The UVs of each map among [`Role::FINISH`] that does not lie as the colour map does.
    pub finish_uvs: BTreeMap<Role, Vec<Point2<f32>>>,
    /// The colour at each vertex, in linear light. Empty for white.
    pub colours: Vec<Vector3<f32>>,
    /// The opacity at each vertex, which multiplies its material's. Empty for 1.
    pub alphas: Vec<f32>,
    /// What it is made of. Parts may share one.
    pub material: Arc<Material>,
    /// Whether its file gives it a normal map that is not drawn here: a clear coat's or a variant's.
    pub has_undrawn_bumps: bool,
}

impl Part {
    /// A part with one set of UVs and no vertex colours.
    pub fn new(mesh: Mesh, material: impl Into<Arc<Material>>) -> Self {
        Self { mesh, material: material.into(), ..Self::default() }
    }

    /// The part with another mesh that has the same vertices.
    pub fn with_mesh(&self, mesh: Mesh) -> Self {
        let (colour_uvs, colours) = (self.colour_uvs.clone(), self.colours.clone());
        let (alphas, uv_transform) = (self.alphas.clone(), self.uv_transform);
        let (finish_uvs, plain) = (self.finish_uvs.clone(), Self::new(mesh, self.material.clone()));
        Self { colour_uvs, finish_uvs, colours, alphas, uv_transform, ..plain }
    }

    /// The part with the finer `mesh` that a tessellation of its own has led to.
    pub fn tessellated(&self, mesh: Mesh, tessellation: &Tessellation) -> Self {
        let colour_uvs = tessellation.extend(&self.colour_uvs);
        let colours = tessellation.extend(&self.colours);
        let alphas = tessellation.extend(self.alphas.as_chunks::<1>().0).into_flattened();
        let finish_uvs =
            self.finish_uvs.iter().map(|(&role, uvs)| (role, tessellation.extend(uvs))).collect();
        Self { colour_uvs, finish_uvs, colours, alphas, ..Self::new(mesh, self.material.clone()) }
    }

    /// Copies the vertices that `split` calls for, with all their attributes.
    pub fn split<const N: usize>(&mut self, split: &Split<N>) {
        self.mesh = split.apply(&self.mesh);
        self.colour_uvs = split.copy(&self.colour_uvs);
        self.finish_uvs.values_mut().for_each(|uvs| *uvs = split.copy(uvs));
        self.colours = split.copy(&self.colours);
        self.alphas = split.copy(&self.alphas);
    }

    /// Its material, to change for this part alone.
    pub fn material_mut(&mut self) -> &mut Material {
        Arc::make_mut(&mut self.material)
    }

    /// The UVs that a map of this role is read with. They are empty if there are none.
    pub fn uvs_for(&self, role: Role) -> &[Point2<f32>] {
        let is_bump = matches!(role, Role::Normal | Role::Height);
        match self.finish_uvs.get(&role) {
            Some(own) => own,
            None if is_bump || self.colour_uvs.is_empty() => &self.mesh.uvs,
            None => &self.colour_uvs,
        }
    }

    /// Whether any program would light it by a bump map, so that its tangents matter.
    pub fn needs_tangents(&self) -> bool {
        self.material.has_bumps() || self.has_undrawn_bumps
    }

    /// Whether the mesh has the UVs and tangents that bumps need.
    pub fn has_frames(&self) -> bool {
        !self.mesh.uvs.is_empty() && !self.mesh.tangents.is_empty()
    }

    /// For each vertex, ∂P/∂u and ∂P/∂v as columns, measured along its tangent and bitangent: how
    /// the texture is stretched and sheared there. Empty without frames.
    pub fn stretch(&self) -> Vec<Matrix2<f32>> {
        let mesh = &self.mesh;
        if !self.has_frames() {
            return Vec::new();
        }
        let mut sums = vec![(Matrix3x2::zeros(), f32::MIN_POSITIVE); mesh.positions.len()];
        for &triangle in &mesh.triangles {
            let (positions, uvs) =
                (corners(&mesh.positions, triangle), corners(&mesh.uvs, triangle));
            let Some((along_u, along_v)) = tbn::derivatives(positions, uvs) else { continue };
            let weight = mesh.triangle_uv_area(triangle);
            for vertex in triangle {
                let (sum, weights) = &mut sums[vertex as usize];
                *sum += Matrix3x2::from_columns(&[along_u, along_v]) * weight;
                *weights += weight;
            }
        }
        let in_frame = |((sum, weights), (&normal, &tangent)): ((Matrix3x2<f32>, f32), (_, _))| {
            let across = bitangent(normal, tangent);
            Matrix3x2::from_columns(&[tangent.xyz(), across]).transpose() * (sum / weights)
        };
        sums.into_iter().zip(mesh.normals.iter().zip(&mesh.tangents)).map(in_frame).collect()
    }
}

/// The images that the parts' materials name in some roles, each once, in the order of first use.
pub fn linked_images(parts: &[Part], roles: &[Role]) -> Vec<Arc<LinkedImage>> {
    let maps =
        parts.iter().flat_map(|part| roles.iter().flat_map(|&role| part.material.maps_for(role)));
    let mut seen = HashSet::new();
    maps.filter_map(|map| map.linked())
        .filter(|image| seen.insert(Arc::as_ptr(image)))
        .cloned()
        .collect()
}

/// Calls `edit` once for each material, with the meshes that share it. They go on sharing it.
pub fn edit_materials(parts: &mut [Part], mut edit: impl FnMut(&mut Material, &[&Mesh])) {
    let (mut groups, mut group_of) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (number, part) in parts.iter().enumerate() {
        let group = *group_of.entry(Arc::as_ptr(&part.material)).or_insert(groups.len());
        groups.resize_with(groups.len().max(group + 1), Vec::new);
        groups[group].push(number);
    }
    for group in groups {
        let mut material = Material::clone(&parts[group[0]].material);
        edit(&mut material, &group.iter().map(|&number| &parts[number].mesh).collect::<Vec<_>>());
        let material = Arc::new(material);
        group.into_iter().for_each(|number| parts[number].material = material.clone());
    }
}
