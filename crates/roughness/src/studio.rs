//! A room for a material to mirror: grey walls, a lighter ceiling and three round lamps.
//!
//! Each light is a disc on the sky, whose share of a blurred reflection has a closed form. So the
//! room needs no picture and no table. Directions are in the picture's axes: x to the right, y up,
//! and z towards the viewer.

use std::f32::consts::PI;

use nalgebra::Vector3;
use texture::{lerp, renormalise};

use crate::{DIELECTRIC, Surface, alpha, fresnel, reflectance};

/// A white disc on the sky.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    /// The unit vector to its middle.
    pub direction: Vector3<f32>,
    /// The cosine of the angle from there to its rim.
    pub rim: f32,
    /// How bright it looks. A sky of 1 all round makes white look white.
    pub brightness: f32,
}

/// How bright the sun makes a white surface that faces it.
pub const SUN: f32 = 0.8;
/// The brightness all round, to which the lamps add.
pub const WALLS: f32 = 0.16;
/// The ceiling, a wide lamp to the left, one behind and above, and a small one to the right.
pub const LAMPS: [Lamp; 4] = [
    Lamp { direction: Vector3::new(0.0, 1.0, 0.0), rim: 0.0, brightness: 0.14 },
    Lamp { direction: Vector3::new(-0.768, -0.224, 0.6), rim: 0.87, brightness: 0.8 },
    Lamp { direction: Vector3::new(0.0, 0.8, -0.6), rim: 0.87, brightness: 1.0 },
    Lamp { direction: Vector3::new(0.8, 0.36, 0.48), rim: 0.96, brightness: 1.6 },
];

/// The linear light that a point sends to the eye. `sun` is the share of the sun's light that no
/// bump shadows, and `occlusion` the share of the room's.
#[inline(always)]
pub fn studio_light(
    surface: Surface,
    normal: Vector3<f32>,
    to_light: Vector3<f32>,
    to_eye: Vector3<f32>,
    sun: f32,
    occlusion: f32,
) -> Vector3<f32> {
    let (alpha, cos_eye) = (alpha(surface.roughness), normal.dot(&to_eye));
    // The rougher a surface is, the more it mirrors what lies straight in front of it.
    let reflection = renormalise(lerp(normal * (2.0 * cos_eye) - to_eye, normal, alpha));
    let (mut scattered, mut mirrored) = (WALLS, WALLS);
    for lamp in &LAMPS {
        scattered += lamp.brightness * diffuse_share(lamp.rim, lamp.direction.dot(&normal));
        mirrored +=
            lamp.brightness * blurred_share(lamp.rim, lamp.direction.dot(&reflection), alpha);
    }
    let sunlight = PI * SUN * sun * normal.dot(&to_light).max(0.0);
    reflectance(surface, normal, to_light, to_eye) * sunlight
        + room_light(surface, cos_eye.abs(), scattered, mirrored) * occlusion
}

/// What a surface sends back of a room, whose mean brightness is `scattered` about its normal and
/// `mirrored` about its reflection. What the facets mirror is not there to be scattered.
#[inline(always)]
pub fn room_light(surface: Surface, cos_eye: f32, scattered: f32, mirrored: f32) -> Vector3<f32> {
    let (alpha, grazing) = (alpha(surface.roughness), 1.0 - cos_eye);
    // Two fits to the integral of `reflectance`: the share of the light that leaves the facets
    // after one bounce, and the mean of what `fresnel` adds to it.
    let lost = alpha * (1.0 - 0.93 * alpha + cos_eye * (3.46 * alpha - 1.23));
    let escapes = 1.0 / (1.0 + lost.max(0.0));
    let sheen = (fresnel(0.0, cos_eye) + 2.38 * alpha * grazing * grazing)
        / (1.0 + alpha * (5.6 + 70.0 * alpha));
    // The rest bounces again, or rough metal would be too dark (Turquin, 2019).
    let specular = |head_on: f32| lerp(head_on, 1.0, sheen) * lerp(escapes, 1.0, head_on);
    let dielectric =
        lerp(surface.colour * scattered, Vector3::repeat(mirrored), specular(DIELECTRIC));
    let Surface { colour, metallic, .. } = surface;
    let metal = Vector3::new(specular(colour.x), specular(colour.y), specular(colour.z));
    lerp(dielectric, metal * mirrored, metallic)
}

/// The share of a matt surface's light that comes from a lamp, whose middle has this `cosine` with
/// the normal. Three terms of its series are enough (Ramamoorthi and Hanrahan, 2001).
#[inline(always)]
pub fn diffuse_share(rim: f32, cosine: f32) -> f32 {
    let quadratic = 5.0 / 32.0 * rim * (3.0 * cosine * cosine - 1.0);
    0.5 * (1.0 - rim) + (1.0 - rim * rim) * (0.5 * cosine + quadratic)
}

/// The share of a blurred reflection that falls on a lamp, whose middle has this `cosine` with the
/// reflection's. The blur has the shape that GGX gives it when it is seen head-on.
#[inline(always)]
pub fn blurred_share(rim: f32, cosine: f32, alpha: f32) -> f32 {
    // A wide blur is narrowed, since the surface itself hides its far side.
    let width = alpha / (1.0 + alpha);
    let blur = 2.0 * width * width / (1.0 + width * width);
    let inside = (1.0 - blur) * cosine - rim;
    0.5 + 0.5 * inside / (inside * inside + blur * (2.0 - blur) * (1.0 - rim * rim)).sqrt()
}
