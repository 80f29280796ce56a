//! From the heights around one texel to its normal.

use nalgebra::{Vector2, Vector3};

/// The heights of a texel and its eight neighbours, row by row from the top.
pub type Window = [[f32; 3]; 3];

/// How much the two lines beside a texel count in its slope.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kernel {
    /// Only the line through the texel counts. It is the sharpest and the most accurate.
    #[default]
    Central,
    /// Weights 1, 2, 1. It is the least disturbed by noise.
    Sobel,
    /// Weights 3, 10, 3. It best keeps the compass direction of a slope.
    Scharr,
}

impl Kernel {
    /// The weights of three parallel lines. They add up to 1, so each kernel gives the true slope.
    #[inline]
    pub fn weights(self) -> [f32; 3] {
        match self {
            Self::Central => [0.0, 1.0, 0.0],
            Self::Sobel => [1.0 / 4.0, 2.0 / 4.0, 1.0 / 4.0],
            Self::Scharr => [3.0 / 16.0, 10.0 / 16.0, 3.0 / 16.0],
        }
    }
}

/// The rise for each texel to the right and for each texel up the picture, at the middle of a
/// window of 3 × 3 heights. With the weights 0, 1, 0 it is the central difference.
#[inline]
pub fn gradient(window: Window, weights: [f32; 3]) -> Vector2<f32> {
    let [top, _, bottom] = window;
    let rightwards = |row: usize| weights[row] * (window[row][2] - window[row][0]);
    let upwards = |column: usize| weights[column] * (top[column] - bottom[column]);
    let rise = Vector2::new(
        rightwards(0) + rightwards(1) + rightwards(2),
        upwards(0) + upwards(1) + upwards(2),
    );
    // Opposite neighbours are two texels apart.
    rise / 2.0
}

/// The green-up unit normal of a surface with this slope. It leans downhill.
#[inline]
pub fn normal_from_slope(slope: Vector2<f32>) -> Vector3<f32> {
    let upright = Vector3::new(-slope.x, -slope.y, 1.0);
    upright * (1.0 / upright.norm())
}
