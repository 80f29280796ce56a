#![doc = include_str!("../README.md")]

mod frames;
mod measure;
mod normals;
pub mod shapes;
mod split;
mod transform;

pub use frames::{any_perpendicular, bitangent, gram_schmidt, handedness};
pub use measure::texture_width;
use nalgebra::{Point2, Point3, Vector3, Vector4};
pub use normals::{Weld, corner_angles};
pub use split::Split;
pub use transform::{transform_normal, transform_tangent};

/// Triangles that share their vertices. An attribute has one value for each position, or none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// Where each vertex is.
    pub positions: Vec<Point3<f32>>,
    /// Unit normals.
    pub normals: Vec<Vector3<f32>>,
    /// Texture coordinates, with v pointing up the image.
    pub uvs: Vec<Point2<f32>>,
    /// Unit tangents, with the handedness in `w`: see [`bitangent`].
    pub tangents: Vec<Vector4<f32>>,
    /// Vertex numbers, counter-clockwise as seen from the front.
    pub triangles: Vec<[u32; 3]>,
}

/// The values of an attribute at the three corners of a triangle.
#[inline]
pub fn corners<T: Copy>(attribute: &[T], [a, b, c]: [u32; 3]) -> [T; 3] {
    [attribute[a as usize], attribute[b as usize], attribute[c as usize]]
}

impl Mesh {
    /// Adds the vertices and triangles of a mesh that has the same attributes.
    pub fn append(&mut self, other: &Mesh) {
        let first = self.positions.len() as u32;
        self.triangles
            .extend(other.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
        self.positions.extend(&other.positions);
        self.normals.extend(&other.normals);
        self.uvs.extend(&other.uvs);
        self.tangents.extend(&other.tangents);
    }
}
