//! The one rule for giving a part tangents.

use mesh::{Mesh, Split};
use mikk::Quad;
use nalgebra::Vector4;

use crate::part::Part;

/// A way to compute tangents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// What glTF calls for and bakers assume.
    #[default]
    MikkTSpace,
    /// The textbook's sum at each vertex.
    GramSchmidt,
}

impl Method {
    /// The tangent at each corner of a mesh with normals and UVs.
    pub fn corner_tangents(self, mesh: &Mesh, quads: &[Quad]) -> Vec<Vector4<f32>> {
        match self {
            Self::MikkTSpace => mikk::corner_tangents(mesh, quads),
            Self::GramSchmidt => mesh.corner_frames(),
        }
    }
}

/// Whether glTF allows a tangent: unit length, within what bytes can hold, and w = ±1.
pub fn is_valid_tangent(tangent: &Vector4<f32>) -> bool {
    (tangent.xyz().norm() - 1.0).abs() <= 0.00674 && tangent.w.abs() == 1.0
}

impl Part {
    /// Gives every vertex a valid tangent and keeps those that it has. A part with no UVs stays as it is.
    pub fn add_tangents(&mut self, method: Method) {
        if let Some(split) = self.split_for_tangents(method) {
            if split.sources.len() > self.mesh.positions.len() {
                self.split(&split);
            }
            self.mesh.tangents = split.values;
            self.quads.clear();
        }
    }

    /// The vertices that valid tangents call for, or `None` if there is nothing to do.
    pub fn split_for_tangents(&self, method: Method) -> Option<Split<4>> {
        let Mesh { positions, uvs, tangents, triangles, .. } = &self.mesh;
        if uvs.is_empty() || (!tangents.is_empty() && tangents.iter().all(is_valid_tangent)) {
            return None;
        }
        let mut at_corners = method.corner_tangents(&self.mesh, &self.quads);
        if !tangents.is_empty() {
            for (corner, &vertex) in at_corners.iter_mut().zip(triangles.as_flattened()) {
                *corner =
                    Some(tangents[vertex as usize]).filter(is_valid_tangent).unwrap_or(*corner);
            }
        }
        Some(Split::new(positions.len(), triangles, &at_corners))
    }
}
