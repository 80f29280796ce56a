#![doc = include_str!("../README.md")]

mod bounds;
pub mod fast;
mod nearest;
mod tree;

pub use bounds::{Bounds, slab};
use mesh::{Mesh, corners};
use nalgebra::{Point3, Vector3};
pub use nearest::{Nearest, nearest_on_segment, nearest_on_triangle};
pub use tree::Tree;

/// A straight line with a beginning and an end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it begins.
    pub origin: Point3<f32>,
    /// Which way it goes: a unit vector.
    pub direction: Vector3<f32>,
    /// How far it goes.
    pub length: f32,
}

impl Ray {
    /// A ray that goes as far as a number can.
    #[inline]
    pub fn endless(origin: Point3<f32>, direction: Vector3<f32>) -> Self {
        Self { origin, direction, length: f32::MAX }
    }

    /// The point at a distance along it.
    #[inline]
    pub fn at(&self, distance: f32) -> Point3<f32> {
        self.origin + self.direction * distance
    }
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The triangle's number in its mesh.
    pub triangle: usize,
    /// How far along the ray it is.
    pub distance: f32,
    /// The barycentric weights of the triangle's corners there.
    pub weights: [f32; 3],
    /// Whether the ray meets the triangle's front, and so goes into a closed mesh.
    pub is_front: bool,
}

/// The first triangle that a ray meets, found by trying them all.
pub fn first_hit(mesh: &Mesh, ray: &Ray) -> Option<Hit> {
    let hits = (0..mesh.triangles.len()).filter_map(|triangle| hit_triangle(mesh, triangle, ray));
    hits.reduce(nearer)
}

/// Where a ray meets one triangle, if it does: the watertight test of Woop, Benthin and Wald (2013).
pub fn hit_triangle(mesh: &Mesh, triangle: usize, ray: &Ray) -> Option<Hit> {
    let space = RaySpace::of(ray);
    let points = corners(&mesh.positions, mesh.triangles[triangle]);
    let (areas, distance) = crossing(points.map(|p| space.shear(space.axes.map(|axis| p[axis]))));
    (distance <= ray.length).then(|| Hit::new(triangle, distance, areas))
}

/// Tests a triangle whose corners are in a ray's own space, where the ray is the z axis. It gives
/// the three areas that the ray cuts the triangle into, and the distance, which is infinite for a
/// miss.
#[inline(always)]
pub fn crossing([a, b, c]: [[f32; 3]; 3]) -> ([f32; 3], f32) {
    // These are the edge functions of step 12, at the point (0, 0).
    let [u, v, w] =
        [b[0] * c[1] - b[1] * c[0], c[0] * a[1] - c[1] * a[0], a[0] * b[1] - a[1] * b[0]];
    let is_inside = (u >= 0.0) & (v >= 0.0) & (w >= 0.0) | (u <= 0.0) & (v <= 0.0) & (w <= 0.0);
    let distance = (u * a[2] + v * b[2] + w * c[2]) / (u + v + w);
    ([u, v, w], if is_inside & (distance >= 0.0) { distance } else { f32::INFINITY })
}

/// The space in which a ray starts at (0, 0, 0) and runs along the z axis.
#[derive(Clone, Copy)]
struct RaySpace {
    /// Which of the world's axes serve as x, y and z. The ray is steepest along the last.
    axes: [usize; 3],
    /// The ray's origin, along those axes.
    origin: [f32; 3],
    /// How far the ray goes in x, in y and along itself, for one unit of z.
    per_z: [f32; 3],
}

impl RaySpace {
    #[inline(always)]
    fn of(Ray { origin, direction, .. }: &Ray) -> Self {
        let [x, y, z] = [direction.x.abs(), direction.y.abs(), direction.z.abs()];
        let z = if x > y && x > z { 0 } else { 1 + usize::from(z > y) };
        // A ray that runs backwards sees a mirror image, unless x and y change places.
        let (next, last, per_z) = ([1, 2, 0][z], [2, 0, 1][z], 1.0 / direction[z]);
        let (x, y) = if per_z > 0.0 { (next, last) } else { (last, next) };
        let origin = [origin[x], origin[y], origin[z]];
        Self { axes: [x, y, z], origin, per_z: [direction[x] * per_z, direction[y] * per_z, per_z] }
    }

    /// Brings a point into this space, from its coordinates along `axes`.
    #[inline(always)]
    fn shear(&self, [x, y, z]: [f32; 3]) -> [f32; 3] {
        let [x, y, z] = [x - self.origin[0], y - self.origin[1], z - self.origin[2]];
        [x - z * self.per_z[0], y - z * self.per_z[1], z * self.per_z[2]]
    }
}

impl Hit {
    #[inline(always)]
    fn new(triangle: usize, distance: f32, [u, v, w]: [f32; 3]) -> Self {
        let scale = 1.0 / (u + v + w);
        let weights = [u * scale, v * scale, w * scale];
        Self { triangle, distance, weights, is_front: scale < 0.0 }
    }
}

/// A tie goes to the lower number, so that the order of the tests makes no difference.
#[inline(always)]
fn nearer(a: Hit, b: Hit) -> Hit {
    if (b.distance, b.triangle) < (a.distance, a.triangle) { b } else { a }
}
