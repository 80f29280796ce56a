#![doc = include_str!("../README.md")]

mod batch;
mod camera;
mod clip;
pub mod fast;
mod film;
mod fragment;
mod pixels;

pub use batch::Batch;
pub use camera::{Camera, Lens, Projected, Projection};
pub use film::Film;
pub use fragment::Fragment;
use gfx::Canvas;
use nalgebra::Vector3;
pub use pixels::{ScreenPoint, centre, first_centre_from};

/// Twice the signed area of the triangle `a`, `b`, `p`: positive where `p` lies to the right of
/// the edge from `a` to `b`, in a picture whose y points down.
#[inline(always)]
pub fn edge_function(a: ScreenPoint, b: ScreenPoint, p: ScreenPoint) -> f64 {
    (a[0] - p[0]) * (b[1] - p[1]) - (a[1] - p[1]) * (b[0] - p[0])
}

/// A point cuts a triangle into three smaller ones. This is twice the signed area of the one that
/// lies opposite each corner.
#[inline(always)]
pub fn areas([a, b, c]: [ScreenPoint; 3], p: ScreenPoint) -> [f64; 3] {
    [edge_function(b, c, p), edge_function(c, a, p), edge_function(a, b, p)]
}

/// The barycentric weights of a point: how much of each corner to mix to get there. They add up
/// to 1, and outside the triangle some are negative.
#[inline]
pub fn barycentric(corners @ [a, b, c]: [ScreenPoint; 3], p: ScreenPoint) -> [f32; 3] {
    let whole = edge_function(a, b, c);
    areas(corners, p).map(|area| (area / whole) as f32)
}

/// Whether a point is inside a triangle, whichever way round its corners run. A point exactly on
/// an edge belongs to the triangle on its right, or below it, and to no other: the *top-left rule*.
#[inline]
pub fn covers([a, b, c]: [ScreenPoint; 3], p: ScreenPoint) -> bool {
    // With the corners in clockwise order, the inside lies to the right of every edge.
    let (b, c) = if edge_function(a, b, c) > 0.0 { (b, c) } else { (c, b) };
    [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
        let is_left_edge = to[1] < from[1];
        let is_top_edge = to[1] == from[1] && to[0] > from[0];
        let side = edge_function(from, to, p);
        side > 0.0 || side == 0.0 && (is_left_edge || is_top_edge)
    })
}

/// The pixels of a picture of `size` whose centres a triangle covers. It tries each pixel of the
/// box around the triangle. No camera is needed, so the picture may as well be a texture.
pub fn covered_pixels(
    corners: [ScreenPoint; 3],
    size: [usize; 2],
) -> impl Iterator<Item = [usize; 2]> {
    let [columns, rows] = pixels::bounding_box(&corners, size);
    let in_box = rows.flat_map(move |y| columns.clone().map(move |x| [x, y]));
    in_box.filter(move |&pixel| covers(corners, centre(pixel)))
}

/// The weights of a triangle's corners at a point of its picture. `areas` are those of the three
/// small triangles between the point and each opposite edge. They are measured in the picture. For
/// the weights in 3D, each is multiplied by its corner's `shrink`: one over its distance.
#[inline(always)]
pub fn perspective_weights(areas: [f32; 3], shrinks: [f32; 3]) -> [f32; 3] {
    let [a, b, c] = [areas[0] * shrinks[0], areas[1] * shrinks[1], areas[2] * shrinks[2]];
    let scale = 1.0 / (a + b + c);
    [a * scale, b * scale, c * scale]
}

/// Draws the batches, one triangle and one sample at a time. `shader` gives the linear light of a
/// point on a triangle.
pub fn draw(
    camera: &Camera,
    film: &Film,
    batches: &[Batch],
    mut shader: impl FnMut(&Fragment) -> Vector3<f32>,
) -> Canvas {
    let size @ [width, height] = film.size_in_samples();
    let projection = camera.projection(width, height);
    let mut light = vec![film.backdrop_light(); width * height];
    // The depth buffer: how near the nearest triangle so far is, at each sample.
    let mut depth_buffer = vec![f32::MIN; width * height];

    for (number, batch) in batches.iter().enumerate() {
        for triangle in batch.triangles {
            let vertices = triangle.map(|vertex| vertex as usize);
            let corners = vertices.map(|vertex| projection.project(batch.positions[vertex]));
            if !batch.shows(corners) {
                continue;
            }
            let in_front_of_eye = clip::clip(corners, projection.nearest);
            for [x, y] in in_front_of_eye.into_iter().flat_map(|part| covered_pixels(part, size)) {
                let weights = barycentric(corners.map(|corner| corner.point()), centre([x, y]));
                let nearness = dot(weights, corners.map(|corner| corner.nearness));
                if nearness > depth_buffer[y * width + x] {
                    depth_buffer[y * width + x] = nearness;
                    let weights = perspective_weights(weights, corners.map(|corner| corner.shrink));
                    light[y * width + x] =
                        shader(&Fragment { batch: number, vertices, weights, corners });
                }
            }
        }
    }
    film.resolve(&light)
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
