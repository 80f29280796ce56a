#![doc = include_str!("../README.md")]

pub mod fast;

use nalgebra::{Point2, Vector2, Vector3};

/// The most steps that a ray takes.
pub const MOST_STEPS: f32 = 64.0;

/// How often the step that ends under the surface is cut in half.
pub const HALVINGS: usize = 3;

/// How far the view ray runs along the surface while it sinks by `depth`, in the same unit as
/// `depth`: for a share of the texture's width, that is a change of UV. `to_eye` is a unit vector
/// in tangent space. A ray within 3° of the surface is taken as 3°, or it would run for ever.
#[inline(always)]
pub fn ray_travel(to_eye: Vector3<f32>, depth: f32) -> Vector2<f32> {
    Vector2::new(to_eye.x, to_eye.y) * (-depth / to_eye.z.max(0.05))
}

/// The UV that a ray is over when it has sunk to `height`. It enters at `uv`, at height 1, and
/// its UV would have changed by `travel` at height 0. Given the map's height at `uv` itself, this
/// is the whole of the single-offset shortcut.
#[inline(always)]
pub fn offset_uv(uv: Point2<f32>, travel: Vector2<f32>, height: f32) -> Point2<f32> {
    uv + travel * (1.0 - height)
}

/// The steps for a ray that crosses so many texels and so many pixels. There is nothing to find
/// between two texels, and all that a step of three pixels can miss is the tip of a bump.
#[inline(always)]
pub fn step_count(texels: f32, pixels: f32) -> f32 {
    let steps = texels.min(pixels / 3.0).ceil();
    if steps > 1.0 { steps.min(MOST_STEPS) } else { 1.0 }
}

/// Where a ray meets a surface that is straight between two heights of the ray, at which it is
/// `gap_above` (positive) and `gap_below` (negative) over the surface.
#[inline(always)]
pub fn secant(above: f32, gap_above: f32, below: f32, gap_below: f32) -> f32 {
    above + (below - above) * (gap_above / (gap_above - gap_below).max(1e-12)).min(1.0)
}

/// A point on a ray: its height, and how far that is above the surface.
#[derive(Clone, Copy)]
struct Probe {
    height: f32,
    gap: f32,
}

/// The height at which a ray first meets the surface. The ray enters at `uv` and moves by `travel`,
/// as in [`offset_uv`]. `surface` gives the height map at a UV, from `bottom` up to `top`.
pub fn march(
    uv: Point2<f32>,
    travel: Vector2<f32>,
    bottom: f32,
    top: f32,
    steps: f32,
    mut surface: impl FnMut(Point2<f32>) -> f32,
) -> f32 {
    let mut probe_at =
        |height| Probe { height, gap: height - surface(offset_uv(uv, travel, height)) };
    let mut above = Probe { height: top, gap: 0.0 };
    let mut below = Probe { height: bottom, gap: 0.0 };

    // Step down the ray until it is under the surface.
    let stride = (top - bottom) / steps;
    for step in 0..=steps as u32 {
        let probe = probe_at(top - step as f32 * stride);
        if probe.gap <= 0.0 {
            below = probe;
            break;
        }
        above = probe;
    }
    // The hit lies within that last step. Halve it, and keep the half that holds the hit.
    for _ in 0..HALVINGS {
        let probe = probe_at((above.height + below.height) / 2.0);
        if probe.gap > 0.0 {
            above = probe;
        } else {
            below = probe;
        }
    }
    secant(above.height, above.gap, below.height, below.gap)
}

/// The share of the light that reaches the point at `uv` and the height `start`. A ray climbs from
/// there to `top`, towards the light, whose [`ray_travel`] is `travel`.
pub fn self_shadow(
    uv: Point2<f32>,
    travel: Vector2<f32>,
    start: f32,
    top: f32,
    steps: f32,
    mut surface: impl FnMut(Point2<f32>) -> f32,
) -> f32 {
    let mut deepest = 0.0_f32;
    for step in 1..=steps as u32 {
        let height = start + (top - start) * (step as f32 / steps);
        deepest = deepest.max(surface(uv + travel * (start - height)) - height);
    }
    soft_shadow(deepest)
}

/// The share of the light that is left to a ray that has passed `deepest` under the surface. At a
/// twentieth of the depth there is none. A ray that only grazes the surface keeps some, and so the
/// steps do not show at the edge of a shadow.
#[inline(always)]
pub fn soft_shadow(deepest: f32) -> f32 {
    (1.0 - 20.0 * deepest).max(0.0)
}
