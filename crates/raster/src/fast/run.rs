//! Several fragments side by side, so that one vector instruction can serve them all.

use std::array::from_fn;

use crate::batch::facing;
use crate::camera::Projected;
use crate::fragment::{Fragment, area_steps, quotient_rule};
use crate::pixels::centre;
use crate::{areas, dot, perspective_weights};

/// The samples that one vector instruction serves.
pub const LANES: usize = 8;

/// One number for each sample of a run.
pub type Lanes = [f32; LANES];

/// Up to [`LANES`] samples, side by side in one row, that show one triangle.
pub struct Run {
    /// The number of the triangle's batch.
    pub batch: usize,
    /// The numbers of its vertices.
    pub vertices: [usize; 3],
    /// How many lanes count. The rest hold numbers of no meaning.
    pub length: usize,
    corners: [Projected; 3],
    weights: [Lanes; 3],
    /// One over the sum that the weights were divided by.
    scale: Lanes,
    /// What a step across, and a step down, adds to each weight before that division.
    steps: [[f32; 3]; 2],
}

impl Run {
    #[inline(always)]
    pub(super) fn new(
        (batch, vertices, corners): (usize, [usize; 3], [Projected; 3]),
        [x, y]: [usize; 2],
        length: usize,
    ) -> Self {
        let [a, b, c] = corners;
        let first = areas([a.point(), b.point(), c.point()], centre([x, y]));
        let first = [first[0] as f32, first[1] as f32, first[2] as f32];
        let [across, down] = area_steps(corners);
        let shrinks = [a.shrink, b.shrink, c.shrink];
        let (mut weights, mut scale) = ([[0.0; LANES]; 3], [0.0; LANES]);
        for lane in 0..LANES {
            let areas = from_fn(|corner| first[corner] + across[corner] * lane as f32);
            [weights[0][lane], weights[1][lane], weights[2][lane]] =
                perspective_weights(areas, shrinks);
            scale[lane] = 1.0 / dot(areas, shrinks);
        }
        let shrunk = |step: [f32; 3]| from_fn(|corner| step[corner] * shrinks[corner]);
        Self {
            batch,
            vertices,
            length,
            corners,
            weights,
            scale,
            steps: [shrunk(across), shrunk(down)],
        }
    }

    /// Whether the triangle is seen from the front.
    #[inline(always)]
    pub fn is_front(&self) -> bool {
        facing(self.corners) > 0.0
    }

    /// A number at each sample, given its values at the corners.
    #[inline(always)]
    pub fn interpolate(&self, values: [f32; 3]) -> Lanes {
        let [a, b, c] = &self.weights;
        from_fn(|lane| dot([a[lane], b[lane], c[lane]], values))
    }

    /// How much that number changes for a step of one sample across, and for one down.
    #[inline(always)]
    pub fn derivatives(&self, values: [f32; 3]) -> [Lanes; 2] {
        let here = self.interpolate(values);
        let along =
            |steps| from_fn(|lane| quotient_rule(values, here[lane], steps, self.scale[lane]));
        [along(self.steps[0]), along(self.steps[1])]
    }

    /// One of its samples.
    pub fn fragment(&self, lane: usize) -> Fragment {
        let weights = from_fn(|corner| self.weights[corner][lane]);
        Fragment { batch: self.batch, vertices: self.vertices, weights, corners: self.corners }
    }
}
