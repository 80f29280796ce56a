//! Values at a triangle's corners, carried to a point between them.

use nalgebra::SVector;

use crate::batch::facing;
use crate::camera::Projected;
use crate::{dot, edge_function};

/// The point of a triangle that one sample shows. It is all that a shader is told.
#[derive(Clone, Copy, Debug)]
pub struct Fragment {
    /// The number of the triangle's batch.
    pub batch: usize,
    /// The numbers of its vertices.
    pub vertices: [usize; 3],
    /// Their [`perspective_weights`](crate::perspective_weights) at this point.
    pub weights: [f32; 3],
    pub(crate) corners: [Projected; 3],
}

impl Fragment {
    /// A vector at this point, given a function from a vertex's number to its own vector.
    pub fn interpolate<const N: usize>(
        &self,
        of_vertex: impl Fn(usize) -> SVector<f32, N>,
    ) -> SVector<f32, N> {
        (0..3).map(|corner| of_vertex(self.vertices[corner]) * self.weights[corner]).sum()
    }

    /// Whether the triangle is seen from the front.
    pub fn is_front(&self) -> bool {
        facing(self.corners) > 0.0
    }

    /// How much a number changes for a step of one sample across, and for one down, given its
    /// values at the corners.
    pub fn derivatives(&self, values: [f32; 3]) -> [f32; 2] {
        let [a, b, c] = self.corners.map(|corner| corner.point());
        let shrinks = self.corners.map(|corner| corner.shrink);
        // Each weight is area × shrink × scale, and the three areas add up to the whole triangle's.
        let scale = dot(self.weights, shrinks.map(f32::recip)) / edge_function(a, b, c) as f32;
        area_steps(self.corners).map(|steps| {
            let steps = [0, 1, 2].map(|corner| steps[corner] * shrinks[corner]);
            quotient_rule(values, dot(self.weights, values), steps, scale)
        })
    }
}

/// What a step across, and a step down, adds to each of the three [`areas`](crate::areas).
#[inline(always)]
pub fn area_steps([a, b, c]: [Projected; 3]) -> [[f32; 3]; 2] {
    [[b.y - c.y, c.y - a.y, a.y - b.y], [c.x - b.x, a.x - c.x, b.x - a.x]]
}

/// The slope of the quotient Σ area × shrink × value / Σ area × shrink. `here` is that quotient,
/// `scale` is one over its divisor, and `steps` are the slopes of the three area × shrink.
#[inline(always)]
pub fn quotient_rule(values: [f32; 3], here: f32, steps: [f32; 3], scale: f32) -> f32 {
    (dot(steps, values) - here * (steps[0] + steps[1] + steps[2])) * scale
}
