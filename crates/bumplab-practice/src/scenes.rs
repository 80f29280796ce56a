//! Small pictures in which one formula can be swapped for another.

use gfx::{Canvas, Rgb, to_rgb};
use nalgebra::{Point2, Point3, UnitVector3, Vector2, Vector3};
use shade::Frame;

pub type V2 = Vector2<f32>;
pub type V3 = Vector3<f32>;

/// Oblique in both x and y, so that a flip of either shows. y is up the picture.
pub const TO_LIGHT: V3 = v3(-0.5, 0.6, 0.6);

/// What lies behind the subject of a figure: dark enough for either theme of the page.
pub const BACKDROP: Rgb = [26, 26, 38];
const SIZE: usize = 160;

pub const fn v2(x: f32, y: f32) -> V2 {
    V2::new(x, y)
}

pub const fn v3(x: f32, y: f32, z: f32) -> V3 {
    V3::new(x, y, z)
}

pub const fn p2(x: f32, y: f32) -> Point2<f32> {
    Point2::new(x, y)
}

pub const fn p3(x: f32, y: f32, z: f32) -> Point3<f32> {
    Point3::new(x, y, z)
}

/// Directions with no symmetry, after the flat one.
pub fn normals() -> Vec<V3> {
    vec![
        V3::z(),
        v3(0.6, 0.0, 0.8),
        v3(0.0, -0.28, 0.96),
        v3(-0.36, 0.48, 0.8),
        v3(0.8, -0.48, 0.36),
    ]
}

pub fn flip_red(v: V3) -> V3 {
    v3(-v.x, v.y, v.z)
}

pub fn flip_green(v: V3) -> V3 {
    v3(v.x, -v.y, v.z)
}

/// The square from (-1, -1) to (1, 1), with y up, at four points to a pixel.
pub fn square(colour: &(dyn Fn(V2) -> Rgb + Sync)) -> Canvas {
    Canvas::from_fn(SIZE, SIZE, |x, y| {
        let points = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)].map(|(dx, dy)| {
            v2(x as f32 + dx, (SIZE - y) as f32 - dy).map(|c| c / SIZE as f32 * 2.0 - 1.0)
        });
        to_rgb(points.iter().map(|&point| Vector3::from(colour(point)).cast()).sum::<V3>() / 4.0)
    })
}

/// A ball. `normal` gives the normal to light it by, from the frame and the UV at a point.
pub fn ball(normal: &(dyn Fn(Frame, V2) -> V3 + Sync)) -> Canvas {
    square(&|point| on_ball(point / 0.96).map_or(BACKDROP, |(frame, uv)| lit(normal(frame, uv))))
}

/// The frame and the UV of the unit ball, where a point of the picture lies on it.
pub fn on_ball(point: V2) -> Option<(Frame, V2)> {
    let normal = point.push(Some(1.0 - point.norm_squared()).filter(|&z2| z2 > 0.0)?.sqrt());
    let uv = v2(libm::atan2f(normal.x, normal.z), libm::asinf(normal.y)) * 2.2;
    Some((shade::tangent_frame(normal, V3::y().cross(&normal).normalize(), 1.0), uv))
}

/// The lab's lighting of a normal, which is taken as it is, whatever its length.
pub fn lit(normal: V3) -> Rgb {
    light::lit(UnitVector3::new_unchecked(normal), TO_LIGHT)
}

/// The green-up normal of a field of low domes, one to each unit of u and v.
pub fn dome(uv: V2) -> V3 {
    let across = uv.map(|c| (c - c.floor() - 0.5) * 2.3);
    if across.norm() < 0.9 { across.push((1.0 - across.norm_squared()).sqrt()) } else { V3::z() }
}

/// The mean normal of some ridges, under a filter that widens to a whole ridge down the picture.
pub fn blurred_ridges(point: V2) -> V3 {
    let width = (0.7 - point.y).clamp(0.0, 1.0);
    let normal = |tap: u8| {
        let across = point.x * 2.5 + (f32::from(tap) - 5.5) / 12.0 * width;
        height::normal_from_slope(v2(2.0 * libm::sinf(across * std::f32::consts::TAU), 0.0))
    };
    (0..12).map(normal).sum::<V3>() / 12.0
}

/// Red studs on a pale floor, one to each unit of u and v: the height and the colour at a point.
pub fn stud(uv: Point2<f32>) -> (f32, Rgb) {
    let height = |uv: V2| ((0.32 - uv.map(|c| c - c.floor() - 0.5).norm()) * 14.0).clamp(0.0, 1.0);
    let rise = |step: V2| height(uv.coords + step) - height(uv.coords - step);
    let normal = height::normal_from_slope(v2(rise(v2(0.005, 0.0)), rise(v2(0.0, 0.005))) * 25.0);
    let here = height(uv.coords);
    let colour = if here > 0.0 { v3(225.0, 110.0, 80.0) } else { light::BASE_COLOUR };
    (
        here,
        to_rgb(colour * light::brightness(UnitVector3::new_unchecked(normal), v3(-0.6, -0.2, 0.8))),
    )
}
