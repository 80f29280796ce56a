//! Vertex normals, weighted by angle (Thürmer and Wüthrich, 1998), so that they do not depend on
//! how a face was cut into triangles.

use nalgebra::{Point3, Vector3};
use tbn::{direction, face_normal};

use crate::split::Split;
use crate::weld::Weld;
use crate::{Mesh, corners};

/// The angle at each corner of a triangle, in radians.
#[inline]
pub fn corner_angles([p0, p1, p2]: [Point3<f32>; 3]) -> [f32; 3] {
    let twice_area = (p1 - p0).cross(&(p2 - p0)).norm();
    [(p0, p1, p2), (p1, p2, p0), (p2, p0, p1)]
        .map(|(at, a, b)| libm::atan2f(twice_area, (a - at).dot(&(b - at))))
}

impl Mesh {
    /// For each vertex, the mean normal of the faces that meet at its point in `weld`.
    pub fn vertex_normals(&self, weld: &Weld) -> Vec<Vector3<f32>> {
        let mut sums = vec![Vector3::zeros(); weld.points];
        for &triangle in &self.triangles {
            let positions = corners(&self.positions, triangle);
            let normal = face_normal(positions).map_or(Vector3::zeros(), |unit| *unit);
            for (point, angle) in
                corners(&weld.point_of, triangle).into_iter().zip(corner_angles(positions))
            {
                sums[point as usize] += normal * angle;
            }
        }
        let unit = |&point: &u32| *direction(sums[point as usize]).unwrap_or(Vector3::z_axis());
        weld.point_of.iter().map(unit).collect()
    }

    /// The mesh with smooth normals, which agree across UV seams.
    pub fn with_smooth_normals(self) -> Mesh {
        Mesh { normals: self.vertex_normals(&self.weld()), ..self }
    }

    /// The normal of each corner's own face, three to a triangle.
    pub fn corner_face_normals(&self) -> Vec<Vector3<f32>> {
        let normal = |&triangle| {
            *face_normal(corners(&self.positions, triangle)).unwrap_or(Vector3::z_axis())
        };
        self.triangles.iter().flat_map(|triangle| [normal(triangle); 3]).collect()
    }

    /// The mesh with flat faces: vertices are copied along every crease.
    pub fn with_flat_normals(&self) -> Mesh {
        let split = Split::new(self.positions.len(), &self.triangles, &self.corner_face_normals());
        Mesh { normals: split.values.clone(), ..split.apply(self) }
    }
}
