//! A depth for a height map that comes with a normal map.

use height::{Depth, HeightField};
use nalgebra::Vector2;
use texture::{Grid, Normal, Texel, Wrap, resize};

/// The depth at which `heights` have most nearly the slopes of `normals`, by least squares.
/// `None` if the two do not seem to describe one surface.
pub fn fitted(heights: &Grid<f32>, normals: &Grid<Normal>) -> Option<Depth> {
    // Broad shapes are what parallax shows, and what the two maps are surest to share.
    let width = heights.width().min(normals.width()).min(256);
    let (size, wrap) =
        ([width, (heights.height() * width).div_ceil(heights.width())], [Wrap::Clamp; 2]);
    let (heights, normals) = (resize(heights, size, wrap), resize(normals, size, wrap));
    let at_unit_depth = HeightField::new(&heights, 1.0, wrap).map_slopes(|slope| slope);
    let (mut both, mut of_heights, mut of_normals) = (0.0, 0.0, 0.0);
    for (unit, normal) in at_unit_depth.texels().iter().zip(normals.texels()) {
        let (unit, normal) = (unit.cast::<f64>(), normal.value().cast::<f64>());
        let slope = -Vector2::new(normal.x, normal.y) / normal.z.max(0.1);
        both += unit.dot(&slope);
        of_heights += unit.norm_squared();
        of_normals += slope.norm_squared();
    }
    let correlation = both / (of_heights * of_normals).sqrt();
    (correlation > 0.5).then(|| Depth::Share((both / of_heights) as f32 / width as f32))
}
