//! Fitting a built-in shape to maps that are not square, so that their texels are.

use bumplab_scene::Scene;
use nalgebra::{Matrix4, Vector2, Vector3};

use super::options::Shape;

/// Fits the scene of a shape to maps that are `aspect` times as wide as they are high, and tells how
/// many copies now lie across where there was one.
pub fn fit(scene: &mut Scene, shape: &Shape, aspect: f32) -> f32 {
    let copies = match shape {
        Shape::Model(_) => return 1.0,
        _ if aspect == 1.0 => return 1.0,
        Shape::Plane => {
            scene.transform(&Matrix4::new_nonuniform_scaling(&Vector3::new(
                1.0,
                1.0 / aspect,
                1.0,
            )));
            return 1.0;
        }
        Shape::Cube => Vector2::new(1.0, aspect) / aspect.min(1.0),
        // Two square maps go round the ball. Any number will do that leaves no seam.
        Shape::Sphere => Vector2::new(1.0, aspect) * (2.0 / aspect.min(1.0)).round() / 2.0,
        Shape::Torus => round_a_torus(aspect).component_div(&Vector2::new(4.0, 2.0)),
    };
    for uv in scene.parts.iter_mut().flat_map(|part| &mut part.mesh.uvs) {
        uv.coords.component_mul_assign(&copies);
    }
    copies.x
}

/// The copies along a torus and round its tube, where square maps take 4 and 2. Both must be whole,
/// so these are the next larger pair that stretches a map by no more than 4%.
fn round_a_torus(aspect: f32) -> Vector2<f32> {
    let ratio = aspect / 2.0;
    let with = |fewer: u8| {
        let exact = Vector2::new(1.0, ratio) * (f32::from(fewer) / ratio.min(1.0));
        (exact.map(f32::round), exact)
    };
    let fits = |(whole, exact): &(Vector2<f32>, Vector2<f32>)| {
        whole.x >= 4.0 && whole.y >= 2.0 && (whole - exact).amax() <= 0.04 * exact.max()
    };
    // From 13 on, half a copy is under 4%.
    (1..13).map(with).find(fits).unwrap_or(with(13)).0
}
