//! Welding: finding the vertices that are copies of each other.

use rustc_hash::FxHashMap;

use crate::Mesh;

/// Which vertices stand at the same point. A seam in the UVs or the normals doubles them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weld {
    /// The number of each vertex's point. Points are numbered as they are first met.
    pub point_of: Vec<u32>,
    /// The first vertex at each point.
    pub first_vertex: Vec<u32>,
    /// How many points there are.
    pub points: usize,
}

impl Weld {
    /// Joins the vertices whose coordinates, and any numbers given after them, are equal.
    pub fn new<const N: usize>(vertices: impl IntoIterator<Item = [f32; N]>) -> Self {
        let vertices = vertices.into_iter();
        let mut known = FxHashMap::default();
        known.reserve(vertices.size_hint().0);
        let (mut point_of, mut first_vertex) = (Vec::new(), Vec::new());
        for (vertex, numbers) in (0..).zip(vertices) {
            point_of.push(*known.entry(key(numbers)).or_insert_with(|| {
                first_vertex.push(vertex);
                first_vertex.len() as u32 - 1
            }));
        }
        Self { point_of, points: first_vertex.len(), first_vertex }
    }
}

/// The bits by which vertices are compared. Adding zero turns -0 into +0, which has other bits.
#[inline]
pub fn key<const N: usize>(numbers: [f32; N]) -> [u32; N] {
    numbers.map(|number| (number + 0.0).to_bits())
}

impl Mesh {
    /// Which vertices share a position.
    pub fn weld(&self) -> Weld {
        Weld::new(self.positions.iter().map(|&position| position.into()))
    }
}
