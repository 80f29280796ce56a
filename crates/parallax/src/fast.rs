//! Many rays in step, so that one vector instruction can serve them all.
//!
//! Each ray gets the very result that the plain loop gives it. The caller moves the UVs: `surface`
//! is given the heights of the rays, and tells how high the height map is under each.

use crate::{HALVINGS, MOST_STEPS, secant, soft_shadow};

/// [`march`](crate::march) for `N` rays, each of at most [`MOST_STEPS`] steps.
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

/// [`self_shadow`](crate::self_shadow) for `N` points. A ray that has taken its steps goes on
/// climbing while the others finish, and above `top` it meets nothing.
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
    each(|i| soft_shadow(deepest[i]))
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
