//! Parts of the formulas, from which the tables put their versions together.

use gfx::Rgb;
use nalgebra::{Point2, Point3, Vector2, Vector3};

pub type V3 = Vector3<f32>;
type Positions = [Point3<f32>; 3];
type Uvs = [Point2<f32>; 3];

/// Near, far, step, and two ranges in which the ray is under the surface.
pub type Walk = (f32, f32, f32, [[f32; 2]; 2]);

pub fn v2(x: f32, y: f32) -> Vector2<f32> {
    Vector2::new(x, y)
}

pub fn v3(x: f32, y: f32, z: f32) -> V3 {
    V3::new(x, y, z)
}

/// A pixel of a test pattern that is `side` pixels square, where a line is drawn over the diagonal.
pub fn pattern((x, y): (usize, usize), side: usize, on_line: bool, line: Rgb) -> Option<Rgb> {
    let below = if x == y { [255; 3] } else { [0; 3] };
    (x < side && y < side).then_some(if on_line { line } else { below })
}

/// From -1 to 1 across a cell of the dome map.
pub fn cell(pixel: usize) -> f32 {
    (pixel % 32) as f32 / 16.0 - 1.0
}

pub fn dome(cx: f32, cy: f32, z: fn(f32) -> f32) -> V3 {
    let r2 = cx * cx + cy * cy;
    if r2 < 1.0 { v3(cx, cy, z(r2)).normalize() } else { V3::z() }
}

/// T and B, with any way to get r from the determinant.
pub fn solve([p0, p1, p2]: Positions, [a, b, c]: Uvs, r: fn(f32) -> f32) -> Option<[V3; 2]> {
    let (axes, determinant) = tbn::cramers_rule([p1 - p0, p2 - p0], [b - a, c - a]);
    (determinant != 0.0).then(|| axes.map(|axis| axis * r(determinant)))
}

pub fn try_frame([p0, p1, p2]: Positions, [a, b, c]: Uvs) -> Option<[V3; 3]> {
    let frame = tbn::try_build_tbn(p0, p1, p2, a, b, c)?;
    Some([*frame.tangent, *frame.bitangent, *frame.normal])
}

/// A frame, or what `build_tbn` gives where there is none.
pub fn or_fixed(frame: Option<[V3; 3]>, positions: Positions) -> [V3; 3] {
    frame.unwrap_or([V3::x(), V3::y(), tbn::face_normal(positions).map_or(V3::z(), |n| *n)])
}

pub fn on_ambient(direct: f32) -> f32 {
    light::AMBIENT + (1.0 - light::AMBIENT) * direct
}

/// The lab's light, moved along one axis.
pub fn moved_light(vertical: bool, along: f32) -> V3 {
    let mut moved = light::LIGHT;
    moved[usize::from(vertical)] = along;
    moved
}

pub fn contrast(vertical: bool, picture: &gfx::Canvas) -> f64 {
    sweep::contrast(
        if vertical { sweep::Sweep::Vertical } else { sweep::Sweep::Horizontal },
        picture,
    )
}

pub fn ease(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

pub fn flat(vector: V3, normal: V3) -> V3 {
    (vector - normal * normal.dot(&vector)).normalize()
}

pub fn clearance(solids: [[f32; 2]; 2], distance: f32) -> f32 {
    let [first, second] = solids.map(|[from, to]| (from - distance).max(distance - to));
    first.min(second)
}

pub fn crossing((near, far, step, solids): Walk) -> Option<f32> {
    truth::first_crossing(near, far, step, |distance| clearance(solids, distance))
}
