#![doc = include_str!("../README.md")]

use nalgebra::{Matrix2, Matrix3, UnitVector3, Vector2, Vector3, Vector4};
use texture::renormalise;

/// Tangent space at one point of a surface, with its axes given in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Where a normal map's red points.
    pub tangent: Vector3<f32>,
    /// Where its green points.
    pub bitangent: Vector3<f32>,
    /// Where its blue points.
    pub normal: Vector3<f32>,
}

/// The frame that a normal and a tangent stand for. `handedness` is the tangent's w: −1 where the
/// UVs are mirrored. Interpolated vectors go in as they are, a little short; step 19 needs that.
#[inline(always)]
pub fn tangent_frame(normal: Vector3<f32>, tangent: Vector3<f32>, handedness: f32) -> Frame {
    let stored = Vector4::new(tangent.x, tangent.y, tangent.z, handedness);
    Frame { tangent, bitangent: mesh::bitangent(normal, stored), normal }
}

/// Carries a direction out of tangent space. Engines do this to the map's normal, at each pixel.
#[inline(always)]
pub fn to_world(frame: Frame, local: Vector3<f32>) -> Vector3<f32> {
    frame.tangent * local.x + frame.bitangent * local.y + frame.normal * local.z
}

/// Carries a direction into tangent space. Han does this to the light, at each vertex.
/// It undoes [`to_world`] only where the axes are of unit length and at right angles.
#[inline(always)]
pub fn to_tangent(frame: Frame, world: Vector3<f32>) -> Vector3<f32> {
    Vector3::new(frame.tangent.dot(&world), frame.bitangent.dot(&world), frame.normal.dot(&world))
}

/// The exact opposite of [`to_world`], which step 19 needs: between vertices the axes are short and
/// skewed, so it takes the inverse of their matrix. `None` if they all lie in one plane.
#[inline]
pub fn to_local(frame: Frame, world: Vector3<f32>) -> Option<Vector3<f32>> {
    let axes = Matrix3::from_columns(&[frame.tangent, frame.bitangent, frame.normal]);
    Some(axes.try_inverse()? * world).filter(|local| local.iter().all(|c| c.is_finite()))
}

/// The unit normal, in the world, that a normal map's `texel` stands for.
#[inline(always)]
pub fn mapped_normal(frame: Frame, texel: Vector3<f32>) -> Vector3<f32> {
    renormalise(to_world(frame, texel))
}

/// The matrix that turns a step along the tangent and bitangent into a step in UV. It is the
/// inverse of the one whose columns are ∂P/∂u and ∂P/∂v, given in the frame; zero if there is none.
#[inline(always)]
pub fn uv_per_length(along_u: Vector2<f32>, along_v: Vector2<f32>) -> Matrix2<f32> {
    let scale = 1.0 / (along_u.x * along_v.y - along_v.x * along_u.y);
    let scale = if scale.abs() < f32::INFINITY { scale } else { 0.0 };
    Matrix2::new(along_v.y * scale, -along_v.x * scale, -along_u.y * scale, along_u.x * scale)
}

/// Fits a normal that was made from heights, for a texture whose width and height are `span`, to a
/// surface that stretches the texture in some other way. The result is not of unit length.
#[inline(always)]
pub fn stretched_normal(
    texel: Vector3<f32>,
    span: Vector2<f32>,
    uv_per_length: Matrix2<f32>,
) -> Vector3<f32> {
    // x / z and y / z are slopes, and slopes change by the chain rule.
    let per_length = uv_per_length.transpose() * Vector2::new(texel.x * span.x, texel.y * span.y);
    Vector3::new(per_length.x, per_length.y, texel.z)
}

/// Blinn's highlight: brightest where the normal lies halfway between the light and the eye.
/// All three are unit vectors, in any one space.
#[inline(always)]
pub fn highlight(normal: Vector3<f32>, to_light: Vector3<f32>, to_eye: Vector3<f32>) -> f32 {
    let half_vector = renormalise(to_light + to_eye);
    let cosine = normal.dot(&half_vector).max(0.5);
    // Squaring five times is the power 32. Below a cosine of 0.5, nothing of it can be seen.
    (0..5).fold(cosine, |power, _| power * power) * normal.dot(&to_light).max(0.0)
}

/// The linear light that a point sends to the eye: the lab's ambient and diffuse terms on its
/// `colour`, and a white highlight. `sun` is the share of the light that no bump shadows.
#[inline(always)]
pub fn blinn_phong(
    colour: Vector3<f32>,
    gloss: f32,
    normal: Vector3<f32>,
    to_light: Vector3<f32>,
    to_eye: Vector3<f32>,
    sun: f32,
) -> Vector3<f32> {
    let lit = light::brightness(UnitVector3::new_unchecked(normal), to_light);
    let diffuse = light::AMBIENT + sun * (lit - light::AMBIENT);
    colour * diffuse + Vector3::repeat(sun * gloss * highlight(normal, to_light, to_eye))
}
