#![doc = include_str!("../README.md")]

use nalgebra::{Point2, Vector2, Vector3};

/// Many rays in step.
pub mod fast {
    pub use crate::{march, self_shadow};
}

/// The most steps that a ray takes.
pub const MOST_STEPS: f32 = 64.0;

/// How often the step that ends under the surface is cut in half.
pub const HALVINGS: usize = 3;

/// How far the view ray runs along the surface while it sinks by `depth`. `to_eye` is a unit vector
/// in tangent space. A ray within 3° of the surface is taken as 3°, or it would run for ever.
#[inline(always)]
pub fn ray_travel(to_eye: Vector3<f32>, depth: f32) -> Vector2<f32> {
    Vector2::new(to_eye.x, to_eye.y) * (-depth / to_eye.z.max(0.05))
}

/// The UV that a ray is over when it has sunk to `height`. It enters at `uv`, at height 1, and
/// would have moved by `travel` at height 0. Given the map's height at `uv` itself, this is the
/// whole of the single-offset shortcut.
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

/// Follows `N` rays down from the height `top` to `bottom`, and gives the height at which each
/// first meets the surface. `surface` tells how high that is under each ray, given their heights.
/// The rays keep in step so that one vector instruction can serve them all; `N` = 1 is a lone ray.
#[inline(always)]
pub fn march<const N: usize>(
    [bottom, top]: [f32; 2],
    steps: &[f32; N],
    mut surface: impl FnMut(&[f32; N]) -> [f32; N],
) -> [f32; N] {
    let stride: [f32; N] = each(|i| (top - bottom) / steps[i]);
    let (mut bracket, mut probe) = (Bracket::new([bottom, top]), [top; N]);
    for step in 1..=MOST_STEPS as u32 + 1 {
        bracket.narrow(&probe, &surface(&probe));
        let mut still_falling = 0;
        for i in 0..N {
            let falling = (bracket.gap_below[i] > 0.0) & (step as f32 <= steps[i]);
            probe[i] = if falling { top - step as f32 * stride[i] } else { probe[i] };
            still_falling += u32::from(falling);
        }
        if still_falling == 0 {
            break;
        }
    }
    for _ in 0..HALVINGS {
        probe = each(|i| (bracket.above[i] + bracket.below[i]) / 2.0);
        bracket.narrow(&probe, &surface(&probe));
    }
    let Bracket { above, gap_above, below, gap_below } = bracket;
    each(|i| secant(above[i], gap_above[i], below[i], gap_below[i].min(0.0)))
}

/// For each ray, the last point that was found above the surface and the last that was not.
struct Bracket<const N: usize> {
    above: [f32; N],
    gap_above: [f32; N],
    below: [f32; N],
    /// Positive until there is such a point.
    gap_below: [f32; N],
}

impl<const N: usize> Bracket<N> {
    #[inline(always)]
    fn new([bottom, top]: [f32; 2]) -> Self {
        Self { above: [top; N], gap_above: [0.0; N], below: [bottom; N], gap_below: [1.0; N] }
    }

    #[inline(always)]
    fn narrow(&mut self, probe: &[f32; N], surface: &[f32; N]) {
        for i in 0..N {
            let gap = probe[i] - surface[i];
            // Choosing by a product keeps the compiler from masked stores, which are slow.
            let is_clear = f32::from(gap > 0.0);
            let by_side = |clear: f32, buried: f32| clear * is_clear + buried * (1.0 - is_clear);
            self.above[i] = by_side(probe[i], self.above[i]);
            self.gap_above[i] = by_side(gap, self.gap_above[i]);
            self.below[i] = by_side(self.below[i], probe[i]);
            self.gap_below[i] = by_side(self.gap_below[i], gap);
        }
    }
}

/// The share of the light that reaches `N` points at the heights `start`. Each ray climbs to `top`,
/// towards the light. One that passes a twentieth of the depth under the surface is wholly in
/// shadow, and one that only grazes it partly, which keeps the steps from showing.
#[inline(always)]
pub fn self_shadow<const N: usize>(
    start: &[f32; N],
    top: f32,
    steps: &[f32; N],
    mut surface: impl FnMut(&[f32; N]) -> [f32; N],
) -> [f32; N] {
    let mut deepest = [0.0_f32; N];
    for step in 1..=steps.iter().fold(0.0, |most, &steps| steps.max(most)) as u32 {
        let probe = each(|i| start[i] + (top - start[i]) * (step as f32 / steps[i]));
        let surface = surface(&probe);
        deepest = each(|i| deepest[i].max(surface[i] - probe[i]));
    }
    each(|i| (1.0 - 20.0 * deepest[i]).max(0.0))
}

/// [`std::array::from_fn`], which is not always inlined, and then cannot use the wider vectors.
#[inline(always)]
fn each<const N: usize>(value: impl Fn(usize) -> f32) -> [f32; N] {
    let mut values = [0.0; N];
    for (i, slot) in values.iter_mut().enumerate() {
        *slot = value(i);
    }
    values
}
