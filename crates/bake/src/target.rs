//! A mesh that rays are cast at, and one point on a mesh.

use std::collections::BTreeMap;

use mesh::{Mesh, corners};
use nalgebra::{Point3, SVector, Vector3};
use rays::fast::{Bvh, Packet, Side};
use rays::{Bounds, Hit, Nearest, Ray};
use shade::{Frame, tangent_frame};
use texture::renormalise;

/// A mesh with its tree, for rays to be cast at.
pub struct Target {
    /// It has normals, and at least one triangle.
    pub mesh: Mesh,
    /// The tree of that mesh.
    pub tree: Bvh,
    /// The number of each triangle's group, or nothing if there is only one. A coarse triangle is
    /// baked only from the fine triangles of its own group.
    pub groups: Vec<u32>,
}

impl Target {
    /// A surface of one group.
    pub fn new(mesh: Mesh) -> Self {
        Self { tree: Bvh::new(&mesh), mesh, groups: Vec::new() }
    }

    /// The group of a triangle.
    #[inline]
    pub fn group(&self, triangle: usize) -> u32 {
        self.groups.get(triangle).copied().unwrap_or(0)
    }

    /// The first hit of each of a packet of rays, among the triangles of that ray's `group`.
    #[inline]
    pub fn cast(
        &self,
        rays: &[Ray],
        side: Side,
        group: impl Fn(usize) -> u32,
    ) -> Packet<Option<Hit>> {
        let counts = |ray, triangle| self.group(triangle) == group(ray);
        // With no groups here, a ray of another group still has none to hit.
        let all_count = self.groups.is_empty() && (0..rays.len()).all(|ray| group(ray) == 0);
        self.tree.first_hits(rays, side, if all_count { None } else { Some(&counts) })
    }

    /// A search for the nearest point of a group. It gives up on a point that is further than `limit`
    /// from the group's box, for which it would have to pass over the triangles of many others.
    pub fn nearest(&self, limit: f32) -> impl Fn(Point3<f32>, u32) -> Option<Nearest> + Sync {
        let mut boxes =
            BTreeMap::from_iter(self.groups.is_empty().then(|| (0, self.tree.bounds())));
        for (&group, &triangle) in self.groups.iter().zip(&self.mesh.triangles) {
            let bounds = boxes.entry(group).or_insert(Bounds::EMPTY);
            *bounds = bounds.union(Bounds::around(corners(&self.mesh.positions, triangle)));
        }
        move |point, group| {
            boxes.get(&group).filter(|bounds| bounds.squared_distance(point) < limit * limit)?;
            self.tree.nearest(point, &|triangle| self.group(triangle) == group)
        }
    }

    /// The length of the diagonal of its box.
    pub fn size(&self) -> f32 {
        self.tree.bounds().sides().norm()
    }

    /// A step off the surface that is just too long for rounding to undo.
    #[inline]
    pub fn hair(&self) -> f32 {
        4e-6 * self.tree.bounds().largest_coordinate()
    }

    /// About `count` spots, spread evenly over its area.
    pub fn spread(&self, count: usize) -> Vec<Spot> {
        let (mesh, mut spots, mut due) = (&self.mesh, Vec::new(), 0.5);
        let per_area = count as f64 / mesh.area();
        for (triangle, &vertices) in mesh.triangles.iter().enumerate() {
            due += f64::from(mesh.triangle_area(vertices)) * per_area;
            while due >= 1.0 {
                due -= 1.0;
                // These steps, the R2 sequence of Roberts (2018), fill a square evenly.
                let [u, v] = [0.754_877_666, 0.569_840_291].map(|step| spots.len() as f64 * step);
                let [u, v] = [u.fract() as f32, v.fract() as f32];
                let [u, v] = if u + v > 1.0 { [1.0 - u, 1.0 - v] } else { [u, v] };
                spots.push(Spot { triangle, weights: [u, v, 1.0 - u - v] });
            }
        }
        spots
    }
}

/// A point on a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// The number of its triangle.
    pub triangle: usize,
    /// The barycentric weights of that triangle's corners.
    pub weights: [f32; 3],
}

impl Spot {
    /// The value here of a vector that each vertex has.
    #[inline(always)]
    pub fn mix<T: Copy, const N: usize>(
        &self,
        mesh: &Mesh,
        attribute: &[T],
        vector: impl Fn(T) -> SVector<f32, N>,
    ) -> SVector<f32, N> {
        let ([a, b, c], [u, v, w]) =
            (corners(attribute, mesh.triangles[self.triangle]), self.weights);
        vector(a) * u + vector(b) * v + vector(c) * w
    }

    /// Where it is.
    #[inline(always)]
    pub fn position(&self, mesh: &Mesh) -> Point3<f32> {
        self.mix(mesh, &mesh.positions, |position| position.coords).into()
    }

    /// The unit normal that it is shaded with.
    #[inline(always)]
    pub fn normal(&self, mesh: &Mesh) -> Vector3<f32> {
        renormalise(self.mix(mesh, &mesh.normals, |normal| normal))
    }

    /// The unit normal of its triangle.
    #[inline]
    pub fn face_normal(&self, mesh: &Mesh) -> Vector3<f32> {
        let normal = tbn::face_normal(corners(&mesh.positions, mesh.triangles[self.triangle]));
        normal.map_or_else(|| self.normal(mesh), |unit| *unit)
    }

    /// The frame that a renderer has here: its axes are interpolated, and not normalised.
    #[inline(always)]
    pub fn frame(&self, mesh: &Mesh) -> Frame {
        let tangent = self.mix(mesh, &mesh.tangents, |tangent| tangent);
        let normal = self.mix(mesh, &mesh.normals, |normal| normal);
        tangent_frame(normal, tangent.xyz(), tangent.w.signum())
    }
}

impl From<Hit> for Spot {
    fn from(Hit { triangle, weights, .. }: Hit) -> Self {
        Self { triangle, weights }
    }
}

impl From<Nearest> for Spot {
    fn from(Nearest { triangle, weights, .. }: Nearest) -> Self {
        Self { triangle, weights }
    }
}
