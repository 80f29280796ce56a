//! Small print: a quad gets the same four tangents whichever way it is later cut into triangles.

use std::borrow::Cow;

use mesh::{Mesh, corners, is_collapsed};
use nalgebra::{Point2, Point3, Vector3, Vector4};

use crate::rings::{RingCorner, groups};
use crate::{face_axes, unit_tangent};

/// Two triangles of a mesh that were modelled as one face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quad {
    /// The index of the first triangle. The second follows it.
    pub triangle: u32,
    /// The face's vertices, in order. The triangles use these and no others.
    pub vertices: [u32; 4],
}

impl Quad {
    fn halves(&self) -> [usize; 2] {
        [self.triangle as usize, self.triangle as usize + 1]
    }
}

/// The two triangles of a quad, as corners 0 to 3. The cut runs along the diagonal that is
/// shorter in the texture or, if they tie, in space.
pub fn quad_diagonal(positions: [Point3<f32>; 4], uvs: [Point2<f32>; 4]) -> [[usize; 3]; 2] {
    let length = |from: usize| {
        let (uv, position) = (uvs[from + 2] - uvs[from], positions[from + 2] - positions[from]);
        (uv.norm_squared(), position.norm_squared())
    };
    if length(0) <= length(1) { [[0, 1, 2], [0, 2, 3]] } else { [[0, 1, 3], [1, 2, 3]] }
}

/// A mesh's faces as MikkTSpace sees them.
pub struct Faces<'a> {
    pub mesh: &'a Mesh,
    quads: &'a [Quad],
    /// The mesh's triangles, with each quad cut along its [`quad_diagonal`].
    pub triangles: Cow<'a, [[u32; 3]]>,
}

impl<'a> Faces<'a> {
    pub fn new(mesh: &'a Mesh, quads: &'a [Quad]) -> Self {
        let mut triangles = Cow::from(&mesh.triangles);
        for quad in quads {
            let positions = quad.vertices.map(|vertex| mesh.positions[vertex as usize]);
            let uvs = quad.vertices.map(|vertex| mesh.uvs[vertex as usize]);
            for (half, corners) in quad.halves().into_iter().zip(quad_diagonal(positions, uvs)) {
                let triangle = corners.map(|corner| quad.vertices[corner]);
                if triangles[half] != triangle {
                    triangles.to_mut()[half] = triangle;
                }
            }
        }
        Self { mesh, quads, triangles }
    }

    /// The [`face_axes`] of a triangle.
    pub fn axes(&self, triangle: usize) -> ([Vector3<f32>; 2], f32) {
        let triangle = self.triangles[triangle];
        face_axes(corners(&self.mesh.positions, triangle), corners(&self.mesh.uvs, triangle))
    }

    /// Whether two triangles are one face: the same triangle, or the halves of one quad.
    pub fn are_one(&self, a: usize, b: usize) -> bool {
        let quad = || self.quads.binary_search_by_key(&a.min(b), |quad| quad.triangle as usize);
        a == b || (a.abs_diff(b) == 1 && quad().is_ok())
    }

    /// Where one half of a quad is mirrored and the other is not, the half with more texture decides.
    pub fn agree_on_handedness(&self, weighted: &mut [[Vector4<f32>; 3]]) {
        let area = |half: usize| self.mesh.triangle_uv_area(self.triangles[half]);
        let whole = |half: usize| !is_collapsed(&self.mesh.positions, self.triangles[half]);
        for [a, b] in self.quads.iter().map(Quad::halves) {
            if weighted[a][0].w * weighted[b][0].w < 0.0 && whole(a) && whole(b) {
                let smaller = if area(a) >= area(b) { b } else { a };
                weighted[smaller].iter_mut().for_each(|tangent| tangent.w = -tangent.w);
            }
        }
    }

    /// Gives each vertex of a quad one tangent, and hands those to the mesh's own two triangles.
    pub fn restore(
        &self,
        welded: &[[u32; 3]],
        mut ring_of: impl FnMut(usize) -> Vec<RingCorner>,
        tangents: &mut [Vector4<f32>],
    ) {
        let Self { mesh, triangles, .. } = self;
        let mut changes = Vec::new();
        for [a, b] in self.quads.iter().map(Quad::halves) {
            let collapsed = [a, b].map(|half| is_collapsed(&mesh.positions, triangles[half]));
            let agree = |j: usize, k: usize| {
                triangles[a][j] != triangles[b][k] || tangents[3 * a + j] == tangents[3 * b + k]
            };
            let all_agree = (0..3).all(|j| (0..3).all(|k| agree(j, k)));
            if all_agree && collapsed == [false; 2] && triangles[a..=b] == mesh.triangles[a..=b] {
                continue;
            }
            for (corner, &vertex) in (3 * a..).zip(mesh.triangles[a..=b].as_flattened()) {
                let normal = mesh.normals[vertex as usize];
                let (first, second) = self.corners_at(vertex, [a, b], collapsed);
                let mut tangent = tangents[first.unwrap_or(corner)];
                if let Some((first, second)) = first.zip(second)
                    && tangents[second] != tangent
                {
                    let ring = ring_of(welded.as_flattened()[first] as usize);
                    tangent = self.average(&ring, [first, second], tangents, normal);
                } else if tangent.xyz().dot(&normal).abs() > 1e-4 {
                    // It was borrowed from a vertex with another normal.
                    tangent = unit_tangent(tangent.xyz(), normal, tangent.w);
                }
                changes.push((corner, tangent));
            }
        }
        changes.into_iter().for_each(|(corner, tangent)| tangents[corner] = tangent);
    }

    /// The one or two corners of a quad's halves that lie at a vertex. If just one half is
    /// collapsed, the other stands in for it, with any vertex that has the same position.
    fn corners_at(
        &self,
        vertex: u32,
        [a, b]: [usize; 2],
        collapsed: [bool; 2],
    ) -> (Option<usize>, Option<usize>) {
        let position = |vertex: u32| self.mesh.positions[vertex as usize];
        let find = |half: usize, wanted: &dyn Fn(u32) -> bool| {
            self.triangles[half].iter().position(|&other| wanted(other)).map(|k| 3 * half + k)
        };
        let [first, second] = [a, b].map(|half| find(half, &|other| other == vertex));
        let in_same_place = |half| find(half, &|other| position(other) == position(vertex));
        match collapsed {
            [false, true] => (first.or_else(|| in_same_place(a)), None),
            [true, false] => (second.or_else(|| in_same_place(b)), None),
            _ => (first.or(second), first.and(second)),
        }
    }

    /// The mean of two corners' tangents, with the w of the one whose group begins later. A group
    /// begins at its first triangle that is not degenerate, and adds nothing if it has none.
    fn average(
        &self,
        ring: &[RingCorner],
        pair: [usize; 2],
        tangents: &[Vector4<f32>],
        normal: Vector3<f32>,
    ) -> Vector4<f32> {
        let groups = groups(ring, tangents);
        let beginning = |corner: usize| {
            let group = groups.iter().find(|group| group.contains(&corner))?;
            group.iter().filter(|&corner| self.axes(corner / 3).1 != 0.0).min()
        };
        let mut pair = pair.map(|corner| (beginning(corner), tangents[corner]));
        pair.sort_by_key(|&(beginning, _)| beginning);
        let sum = pair.iter().filter_map(|(beginning, tangent)| beginning.and(Some(tangent.xyz())));
        unit_tangent(sum.sum(), normal, pair[1].1.w)
    }
}
