#![doc = include_str!("../README.md")]

mod dither;
pub mod fast;
mod pad;
mod reach;
mod search;
mod skew;
mod target;

pub use dither::dither;
use mesh::{Mesh, corners};
use nalgebra::{Point2, Vector3};
pub use pad::pad;
use raster::{ScreenPoint, barycentric, centre, covered_pixels};
use rays::Ray;
use rays::fast::Side;
pub use search::{Found, Reach, Search};
pub use shade::Frame;
use shade::to_local;
pub use skew::hard_edges;
pub use target::{Spot, Target};
use texture::{Grid, renormalise};

/// Bakes the normals of a `fine` surface onto a `coarse` mesh, which has UVs and tangents. Each ray
/// starts `reach` outside the coarse mesh, and ends as far inside it. A texel is `None` where no
/// triangle wears it, or where its ray meets nothing.
pub fn normal_map(
    coarse: &Mesh,
    fine: &Target,
    reach: f32,
    size @ [width, height]: [usize; 2],
) -> Grid<Option<Vector3<f32>>> {
    let mut texels = vec![None; width * height];
    for (triangle, &vertices) in coarse.triangles.iter().enumerate() {
        let outline = corners(&coarse.uvs, vertices).map(|uv| in_texels(uv, size));
        for [x, y] in covered_pixels(outline, size) {
            let spot = Spot { triangle, weights: barycentric(outline, centre([x, y])) };
            let outwards = spot.normal(coarse);
            let origin = spot.position(coarse) + outwards * reach;
            let ray = Ray { origin, direction: -outwards, length: 2.0 * reach };
            let Some(hit) = fine.tree.first_hit(&ray, Side::Front) else { continue };
            let normal = Spot::from(hit).normal(&fine.mesh);
            texels[y * width + x] = Some(stored_normal(spot.frame(coarse), normal));
        }
    }
    Grid::new(width, height, texels)
}

/// What a normal map has to hold, for a renderer with this `frame` to get back `normal`.
#[inline]
pub fn stored_normal(frame: Frame, normal: Vector3<f32>) -> Vector3<f32> {
    let local = to_local(frame, normal).unwrap_or(Vector3::z());
    // A map cannot hold a normal that points into the surface, so that one is laid on its side.
    renormalise(Vector3::new(local.x, local.y, local.z.max(0.0)))
}

/// Where a UV lies on a map of this size. Rows count from the top, and v from the bottom.
#[inline]
pub fn in_texels(uv: Point2<f32>, [width, height]: [usize; 2]) -> ScreenPoint {
    [f64::from(uv.x) * width as f64, (1.0 - f64::from(uv.y)) * height as f64]
}
