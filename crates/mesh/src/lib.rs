#![doc = include_str!("../README.md")]

pub mod fast;
mod measure;
mod normals;
pub mod shapes;
mod split;
mod transform;
mod weld;

pub use measure::{is_collapsed, texture_width};
use nalgebra::{Point2, Point3, Vector3, Vector4};
pub use normals::corner_angles;
pub use split::Split;
use tbn::{direction, try_build_tbn};
pub use transform::{transform_normal, transform_tangent};
pub use weld::Weld;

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

/// Takes from `tangent` its part along the unit `normal`, and normalises the rest.
/// Where nothing is left, any direction across the normal will do.
#[inline]
pub fn gram_schmidt(normal: Vector3<f32>, tangent: Vector3<f32>) -> Vector3<f32> {
    let across = tangent - normal * normal.dot(&tangent);
    // What is left of a tangent that runs along the normal is only rounding error.
    let usable = across.amax() > 1e-3 * tangent.amax();
    direction(across).filter(|_| usable).map_or_else(|| any_perpendicular(normal), |unit| *unit)
}

/// +1 where (T, B, N) is a right-handed frame, and -1 where the texture is mirrored.
#[inline]
pub fn handedness(normal: Vector3<f32>, tangent: Vector3<f32>, bitangent: Vector3<f32>) -> f32 {
    if normal.cross(&tangent).dot(&bitangent) < 0.0 { -1.0 } else { 1.0 }
}

/// The bitangent is not stored: the normal, the tangent and its handedness give it back.
#[inline(always)]
pub fn bitangent(normal: Vector3<f32>, tangent: Vector4<f32>) -> Vector3<f32> {
    normal.cross(&tangent.xyz()) * tangent.w
}

/// Some unit vector at right angles to `normal`.
pub fn any_perpendicular(normal: Vector3<f32>) -> Vector3<f32> {
    let axis = if normal.x.abs() < 0.9 { Vector3::x() } else { Vector3::y() };
    (axis - normal * normal.dot(&axis)).normalize()
}

/// The values of an attribute at the three corners of a triangle.
#[inline]
pub fn corners<T: Copy>(attribute: &[T], [a, b, c]: [u32; 3]) -> [T; 3] {
    [attribute[a as usize], attribute[b as usize], attribute[c as usize]]
}

impl Mesh {
    /// The tangent at each corner, three to a triangle, as in Han, *3D Graphics for Game
    /// Programming*, chapter 9: the sum of T and B over the triangles at the corner's vertex, made
    /// perpendicular to the vertex's normal.
    pub fn corner_frames(&self) -> Vec<Vector4<f32>> {
        // Each vertex has two sums of [T, B], on two sides: 0 for its plain triangles, and 1 for
        // its mirrored ones. In one sum, their tangents would cancel.
        let mut sums = vec![[[Vector3::zeros(); 2]; 2]; self.positions.len()];
        let mut sides = vec![None; self.triangles.len()];
        for (number, &triangle) in self.triangles.iter().enumerate() {
            let [p0, p1, p2] = corners(&self.positions, triangle);
            let [uv0, uv1, uv2] = corners(&self.uvs, triangle);
            let Some(frame) = try_build_tbn(p0, p1, p2, uv0, uv1, uv2) else { continue };
            let is_mirrored = handedness(*frame.normal, *frame.tangent, *frame.bitangent) < 0.0;
            let side = usize::from(is_mirrored);
            sides[number] = Some(side);
            for vertex in triangle {
                let [tangent, bitangent] = &mut sums[vertex as usize][side];
                *tangent += *frame.tangent;
                *bitangent += *frame.bitangent;
            }
        }

        let mut tangents = Vec::with_capacity(3 * self.triangles.len());
        for (&triangle, side) in self.triangles.iter().zip(sides) {
            for vertex in triangle {
                let (normal, sums) = (self.normals[vertex as usize], sums[vertex as usize]);
                // A triangle with no frame of its own borrows one from its neighbours.
                let side = side.unwrap_or(usize::from(sums[0][0] == Vector3::zeros()));
                let [tangent, bitangent] = sums[side];
                let tangent = gram_schmidt(normal, tangent);
                tangents.push(tangent.push(handedness(normal, tangent, bitangent)));
            }
        }
        tangents
    }

    /// The mesh with a tangent at every vertex. It needs normals and UVs.
    /// A vertex on a UV mirror becomes two, since its two sides have opposite frames.
    pub fn with_frames(&self) -> Mesh {
        let split = Split::new(self.positions.len(), &self.triangles, &self.corner_frames());
        Mesh { tangents: split.values.clone(), ..split.apply(self) }
    }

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
