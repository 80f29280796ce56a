//! The membrane's equations at ever smaller sizes, and one round of multigrid through them.

use texture::{Grid, Rows};

use super::plane::Plane;
use crate::outline::{is_inside, weights_at};

/// [`relaxed`](crate::relaxed), with its weights worked out once. It holds where the *pull* on a
/// texel, the weighted sum of how far it lies above each neighbour, equals the pressure.
pub(super) struct Equations {
    /// The weight between a texel and the one to its right, if both are inside.
    right: Plane,
    /// The same, with the one below it.
    down: Plane,
    /// The weights of all that holds a texel to 0: the outline, and a spring.
    ground: Plane,
}

/// The equations at one size, with room to work on them.
pub(super) struct Level {
    pub equations: Equations,
    /// The pressure that is not yet balanced.
    pub residual: Plane,
    /// What [`multigrid`] proposes, to balance it.
    pub change: Plane,
    pub spare: Plane,
}

impl Level {
    /// From the picture's own size down to one texel.
    pub fn all(alpha: &Grid<f32>, spring: f32) -> Vec<Self> {
        let mut springs = Plane::of(alpha, |alpha| spring * f32::from(is_inside(alpha)));
        let (mut levels, mut next) = (Vec::new(), Some(Equations::of(alpha)));
        while let Some(mut equations) = next {
            let size = springs.size;
            next = (size != [1, 1]).then(|| equations.halved());
            equations.ground.update(&springs, |outline, spring| outline + spring);
            springs = sums(&springs);
            let [residual, change, spare] = [size; 3].map(Plane::zeros);
            levels.push(Self { equations, residual, change, spare });
        }
        levels
    }
}

/// Fills the first level's `change` with a good guess at what would balance its `residual`.
pub(super) fn multigrid(levels: &mut [Level]) {
    /// A short step and a long one together flatten ripples best (Chebyshev's weights).
    const STEPS: [f32; 2] = [0.56, 1.39];
    let Some((Level { equations, residual, change, spare }, smaller)) = levels.split_first_mut()
    else {
        return;
    };
    let relax = |step: f32, from: &Plane, to: &mut Plane| {
        equations.apply(from, residual, to, |own, pressure, pull, weights| {
            // Outside there is neither pressure nor weight.
            own + step * (pressure - pull) / if weights > 0.0 { weights } else { 1.0 }
        });
    };
    change.texels_mut().fill(0.0);
    relax(STEPS[0], change, spare);
    relax(STEPS[1], spare, change);
    if let Some(half) = smaller.first_mut() {
        equations.apply(change, residual, spare, |_, pressure, pull, _| pressure - pull);
        spare.sum_into(&mut half.residual);
        multigrid(smaller);
        change.add_enlarged(&smaller[0].change);
    }
    relax(STEPS[1], change, spare);
    relax(STEPS[0], spare, change);
}

impl Equations {
    fn of(alpha: &Grid<f32>) -> Self {
        let (size @ [width, height], alphas) = (alpha.size(), alpha.texels());
        let [mut right, mut down, mut ground] = [size; 3].map(Plane::zeros);
        let [rights, downs, grounds] = [&mut right, &mut down, &mut ground].map(Plane::texels_mut);
        for y in 0..height {
            for x in (0..width).filter(|&x| is_inside(alphas[y * width + x])) {
                let (i, weights) = (y * width + x, weights_at(alpha, x, y));
                let places = [i.wrapping_sub(1), i + 1, i.wrapping_sub(width), i + width];
                let is_tied = places.map(|i| alphas.get(i).is_some_and(|&alpha| is_inside(alpha)));
                let tie = |side: usize| if is_tied[side] { weights[side] } else { 0.0 };
                (rights[i], downs[i]) = (tie(1), tie(3));
                grounds[i] = (0..4).map(|side| weights[side] - tie(side)).sum();
            }
        }
        Self { right, down, ground }
    }

    /// The equations of squares of four texels. Their middles are twice as far apart, so the
    /// weights that cross from one square to the next count half.
    fn halved(&self) -> Self {
        let [width, _] = self.ground.size;
        let mut ground = sums(&self.ground);
        ground.texels_mut().iter_mut().for_each(|weight| *weight /= 2.0);
        let (mut right, mut down) = (Plane::zeros(ground.size), Plane::zeros(ground.size));
        let half_width = ground.size[0];
        let rows = self.right.texels().chunks(width).zip(self.down.texels().chunks(width));
        for (y, (rights, downs)) in rows.enumerate() {
            let start = y / 2 * half_width;
            let crossing = rights.iter().skip(1).step_by(2);
            right.texels_mut()[start..].iter_mut().zip(crossing).for_each(|(to, w)| *to += w / 2.0);
            if y % 2 == 1 {
                let pairs = down.texels_mut()[start..].iter_mut().zip(downs.chunks(2));
                pairs.for_each(|(to, pair)| *to = pair.iter().sum::<f32>() / 2.0);
            }
        }
        Self { right, down, ground }
    }

    /// Fills `to` with `result(own value, pressure, pull, sum of weights)` for each texel.
    #[inline(always)]
    pub fn apply(
        &self,
        values: &Plane,
        pressures: &Plane,
        to: &mut Plane,
        result: impl Fn(f32, f32, f32, f32) -> f32 + Sync,
    ) {
        let row = values.size[0] as isize;
        to.fill(
            #[inline(always)]
            |first, run| {
                let n = run.len();
                let (own, pressures) = (values.run(first, n), pressures.run(first, n));
                let (left, right) = (values.run(first - 1, n), values.run(first + 1, n));
                let (above, below) = (values.run(first - row, n), values.run(first + row, n));
                let (to_left, to_right) = (self.right.run(first - 1, n), self.right.run(first, n));
                let (up, down) = (self.down.run(first - row, n), self.down.run(first, n));
                let ground = self.ground.run(first, n);
                for i in 0..n {
                    // Differences first: the values themselves may be millions.
                    let across =
                        to_left[i] * (own[i] - left[i]) + to_right[i] * (own[i] - right[i]);
                    let along = up[i] * (own[i] - above[i]) + down[i] * (own[i] - below[i]);
                    let weights = (to_left[i] + to_right[i]) + (up[i] + down[i]) + ground[i];
                    run[i] =
                        result(own[i], pressures[i], across + along + ground[i] * own[i], weights);
                }
            },
        );
    }
}

fn sums(plane: &Plane) -> Plane {
    let mut half = Plane::zeros(plane.size.map(|side| side.div_ceil(2)));
    plane.sum_into(&mut half);
    half
}
