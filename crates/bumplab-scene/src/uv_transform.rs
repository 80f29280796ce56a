//! Texture transforms, and the tangents that turn with them.
//!
//! A file's tangents belong to its UVs as they are stored: Blender's exporter never looks at a
//! material when it computes them. So a renderer has to turn them along with the texture, as
//! Khronos's Sample Renderer does.

use mesh::{bitangent, gram_schmidt};
use nalgebra::{Matrix2, Vector2};

use crate::part::Part;

impl Part {
    /// Carries out its [`uv_transform`](Part::uv_transform), on the UVs and the tangents alike.
    pub fn apply_uv_transform(&mut self) {
        let Some(transform) = self.uv_transform.take() else { return };
        let linear: Matrix2<f32> = transform.fixed_view::<2, 2>(0, 0).into();
        if let Some(inverse) = linear.try_inverse() {
            // The step in the stored UVs that makes the new u grow and leaves the new v alone.
            let step: Vector2<f32> = inverse.column(0).into();
            let (stretch, mirror) = (self.stretch(), linear.determinant().signum());
            let frames = self.mesh.tangents.iter_mut().zip(&self.mesh.normals);
            for ((tangent, &normal), stretch) in frames.zip(stretch) {
                let [cos, sin] = turn(stretch, step).into();
                let turned = tangent.xyz() * cos + bitangent(normal, *tangent) * sin;
                *tangent = gram_schmidt(normal, turned).push(tangent.w * mirror);
            }
        }
        for uv in &mut self.mesh.uvs {
            *uv = (transform * uv.to_homogeneous()).xy().into();
        }
    }

    /// Lays its bumps out as its colours are. Where that changes its UVs, its tangents are dropped.
    pub fn follow_colour_uvs(&mut self) {
        if !self.colour_uvs.is_empty() {
            self.mesh.uvs = std::mem::take(&mut self.colour_uvs);
            self.mesh.tangents.clear();
            self.uv_transform = None;
        }
    }
}

/// The cosine and the sine of the angle on the surface from a step along u to a `step` in UV, both
/// times some length. See [`Part::stretch`].
fn turn(stretch: Matrix2<f32>, step: Vector2<f32>) -> Vector2<f32> {
    let unit = |vector: Vector2<f32>| vector.try_normalize(0.0);
    match (unit(stretch.column(0).into()), unit(stretch * step)) {
        (Some(from), Some(to)) => Vector2::new(from.dot(&to), from.perp(&to)),
        _ => step,
    }
}
