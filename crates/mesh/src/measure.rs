//! Sizes on a mesh, which tie distances in the texture to distances on the surface.

use nalgebra::Point3;

use crate::{Mesh, corners};

impl Mesh {
    /// The lowest and the highest corner of the box around the mesh, unless it is empty.
    pub fn bounds(&self) -> Option<(Point3<f32>, Point3<f32>)> {
        let boxes = self.positions.iter().map(|&p| (p, p));
        boxes.reduce(|(low, high), (p, _)| (low.inf(&p), high.sup(&p)))
    }

    /// The edges, between welded points, that do not have exactly one triangle running each way.
    /// A watertight mesh has none.
    pub fn open_edges(&self) -> usize {
        let weld = self.weld();
        let sides = self.triangles.iter().flat_map(|&triangle| {
            let [a, b, c] = corners(&weld.point_of, triangle);
            [(a, b), (b, c), (c, a)].map(|(from, to)| (from.min(to), from.max(to), from < to))
        });
        let mut sides: Vec<_> = sides.collect();
        sides.sort_unstable();
        let edges = sides.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        edges.filter(|sides| !matches!(sides, [(.., false), (.., true)])).count()
    }

    /// The area of one triangle.
    #[inline]
    pub fn triangle_area(&self, triangle: [u32; 3]) -> f32 {
        let [p0, p1, p2] = corners(&self.positions, triangle);
        (p1 - p0).cross(&(p2 - p0)).norm() / 2.0
    }

    /// The area that one triangle covers in the texture, where the whole image is 1.
    #[inline]
    pub fn triangle_uv_area(&self, triangle: [u32; 3]) -> f32 {
        let [uv0, uv1, uv2] = corners(&self.uvs, triangle);
        (uv1 - uv0).perp(&(uv2 - uv0)).abs() / 2.0
    }

    /// The area of the surface.
    pub fn area(&self) -> f64 {
        self.triangles.iter().map(|&triangle| f64::from(self.triangle_area(triangle))).sum()
    }

    /// The area of the texture that the surface wears, or 0 without UVs.
    pub fn uv_area(&self) -> f64 {
        let triangles = self.triangles.iter().filter(|_| !self.uvs.is_empty());
        triangles.map(|&triangle| f64::from(self.triangle_uv_area(triangle))).sum()
    }
}

/// Whether two corners of a triangle lie in one place, so that it has shrunk to a line or a point.
#[inline]
pub fn is_collapsed(positions: &[Point3<f32>], triangle: [u32; 3]) -> bool {
    let [a, b, c] = corners(positions, triangle);
    a == b || b == c || c == a
}

/// The side of one copy of a square texture on the meshes that wear it, √(area / UV area), unless
/// their UVs cover nothing. A depth given as a share of the texture's width is a share of this.
pub fn texture_width<'a>(meshes: impl IntoIterator<Item = &'a Mesh>) -> Option<f32> {
    let textured = meshes.into_iter().filter(|mesh| !mesh.uvs.is_empty());
    let (area, uv_area) = textured
        .fold((0.0, 0.0), |(area, uv_area), mesh| (area + mesh.area(), uv_area + mesh.uv_area()));
    Some((area / uv_area).sqrt() as f32).filter(|width| width.is_normal())
}
