//! `bevy_mikktspace`, which gives the very bits of Mikkelsen's own program.

use bevy_mikktspace::{Geometry, TangentSpace};
use mesh::Mesh;
use mikk::Quad;
use nalgebra::{Vector3, Vector4};

struct OracleMesh<'a> {
    mesh: &'a Mesh,
    faces: Vec<&'a [u32]>,
    tangents: Vec<[Option<Vector4<f32>>; 4]>,
}

impl Geometry for OracleMesh<'_> {
    fn num_faces(&self) -> usize {
        self.faces.len()
    }

    fn num_vertices_of_face(&self, face: usize) -> usize {
        self.faces[face].len()
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.positions[self.faces[face][corner] as usize].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.normals[self.faces[face][corner] as usize].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.mesh.uvs[self.faces[face][corner] as usize].into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[face][corner] = space.map(|space| space.tangent_encoded().into());
    }
}

/// The oracle's tangent at each corner of each triangle, where it gives one.
fn reference(mesh: &Mesh, quads: &[Quad]) -> Vec<Option<Vector4<f32>>> {
    let (mut faces, mut face_of) = (Vec::new(), Vec::new());
    let mut quads = quads.iter().peekable();
    while let Some(triangle) = mesh.triangles.get(face_of.len()) {
        let quad = quads.next_if(|quad| quad.triangle as usize == face_of.len());
        faces.push(quad.map_or(&triangle[..], |quad| &quad.vertices));
        face_of.extend([faces.len() - 1].repeat(1 + usize::from(quad.is_some())));
    }
    let mut oracle = OracleMesh { mesh, tangents: vec![[None; 4]; faces.len()], faces };
    bevy_mikktspace::generate_tangents(&mut oracle).unwrap();
    let tangent = |face: usize, vertex| {
        oracle.tangents[face][oracle.faces[face].iter().position(|&other| other == vertex)?]
    };
    let triangles = mesh.triangles.iter().zip(face_of);
    triangles.flat_map(|(triangle, face)| triangle.map(|vertex| tangent(face, vertex))).collect()
}

/// The angle between the directions of two tangents.
pub fn degrees(a: Vector4<f32>, b: Vector4<f32>) -> f32 {
    mikk::degrees_between(a.xyz(), b.xyz())
}

fn is_valid(tangent: Vector4<f32>, normal: Vector3<f32>) -> bool {
    (tangent.xyz().norm() - 1.0).abs() < 1e-4
        && tangent.xyz().dot(&normal).abs() < 2e-4
        && tangent.w.abs() == 1.0
}

/// Asserts that all our tangents are valid, and equal the oracle's wherever those are.
/// Returns how many were compared, and the largest angle.
#[track_caller]
pub fn assert_agrees(mesh: &Mesh, quads: &[Quad]) -> (usize, f32) {
    let (ours, theirs) = (mikk::corner_tangents(mesh, quads), reference(mesh, quads));
    assert_eq!(ours.len(), theirs.len());
    let (mut compared, mut worst) = (0, 0.0);
    for (corner, (ours, theirs)) in ours.into_iter().zip(theirs).enumerate() {
        let normal = mesh.normals[mesh.triangles.as_flattened()[corner] as usize];
        assert!(is_valid(ours, normal), "corner {corner}: {ours:?} on {normal:?}");
        if let Some(theirs) = theirs.filter(|&theirs| is_valid(theirs, normal)) {
            let angle = degrees(ours, theirs);
            assert!(
                ours.w == theirs.w && angle <= 0.05,
                "corner {corner}: {ours:?} is {angle}° from {theirs:?}"
            );
            (compared, worst) = (compared + 1, angle.max(worst));
        }
    }
    (compared, worst)
}
