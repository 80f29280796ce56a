#![doc = include_str!("../README.md")]

pub mod studio;
mod toksvig;
mod tone;

pub use toksvig::{area_level, roughened, roughness_map, spread};
pub use tone::neutral_tone;

use std::f32::consts::{FRAC_1_PI, PI};

use nalgebra::Vector3;
use texture::{lerp, renormalise};

/// The share of the light that anything but a metal mirrors when it is seen head-on.
pub const DIELECTRIC: f32 = 0.04;
/// A perfect mirror would gather all of a lamp's light into one point, which no pixel hits.
pub const LEAST_ROUGHNESS: f32 = 0.07;

/// One point of a material, in glTF's metallic-roughness model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// In linear light. A metal mirrors in this colour, and anything else scatters it.
    pub colour: Vector3<f32>,
    /// From 0, a mirror, to 1, matt.
    pub roughness: f32,
    /// 1 for bare metal, and 0 for anything else.
    pub metallic: f32,
}

/// The BRDF of glTF 2.0's appendix B: how much of the light from one direction leaves in another.
/// All three are unit vectors, in any one space.
#[inline(always)]
pub fn reflectance(
    surface: Surface,
    normal: Vector3<f32>,
    to_light: Vector3<f32>,
    to_eye: Vector3<f32>,
) -> Vector3<f32> {
    let (alpha, half_vector) = (alpha(surface.roughness), renormalise(to_light + to_eye));
    let specular = distribution(normal.dot(&half_vector), alpha)
        * visibility(normal.dot(&to_light).abs(), normal.dot(&to_eye).abs(), alpha);
    let cos_facet = to_eye.dot(&half_vector);
    let mirrored = fresnel(DIELECTRIC, cos_facet);
    let dielectric = lerp(surface.colour * FRAC_1_PI, Vector3::repeat(specular), mirrored);
    let metal = lerp(surface.colour, Vector3::repeat(1.0), fresnel(0.0, cos_facet)) * specular;
    lerp(dielectric, metal, surface.metallic)
}

/// The typical slope of the microfacets. Squaring makes even steps of roughness look even.
#[inline(always)]
pub fn alpha(roughness: f32) -> f32 {
    let roughness = roughness.max(LEAST_ROUGHNESS);
    roughness * roughness
}

/// GGX: how densely the microfacets face in a direction that has this cosine with the normal.
/// None faces into the surface.
#[inline(always)]
pub fn distribution(cosine: f32, alpha: f32) -> f32 {
    let squared = alpha * alpha;
    let bell = cosine * cosine * (squared - 1.0) + 1.0;
    if cosine > 0.0 { squared / (PI * bell * bell) } else { 0.0 }
}

/// The share of the microfacets that are neither in shadow nor hidden, over 4 times both cosines
/// with the normal. This is Smith's height-correlated form (Heitz, 2014).
#[inline(always)]
pub fn visibility(cos_light: f32, cos_eye: f32, alpha: f32) -> f32 {
    let widened = |cosine: f32| lerp(cosine * cosine, 1.0, alpha * alpha).sqrt();
    0.5 / (cos_eye * widened(cos_light) + cos_light * widened(cos_eye)).max(1e-9)
}

/// The share of the light that a facet mirrors. It rises from `head_on` to all of it as the cosine
/// between the facet's normal and the eye falls to 0 (Schlick, 1994).
#[inline(always)]
pub fn fresnel(head_on: f32, cosine: f32) -> f32 {
    let grazing = 1.0 - cosine;
    lerp(head_on, 1.0, grazing * (grazing * grazing) * (grazing * grazing))
}
