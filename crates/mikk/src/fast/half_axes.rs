//! A quick test that spares nearly every group the search for opposite corners.

use nalgebra::Vector3;

/// Roughly where the u and v of some corners point.
///
/// A unit vector reaches at least 1/√3 along one of the six half-axes ±x, ±y and ±z, and its
/// opposite reaches as far along the other half. There is a bit for each half-axis, for u and for v.
#[derive(Clone, Copy, Default)]
pub struct HalfAxes(pub u16);

impl HalfAxes {
    /// The bits of one corner: the positive half-axes in the low byte, and the negative in the high.
    #[inline(always)]
    pub fn bits(u: Vector3<f32>, v: Vector3<f32>) -> u32 {
        let bits = |reach: f32| u32::from(reach > 0.57) | u32::from(reach < -0.57) << 8;
        bits(u.x)
            | bits(u.y) << 1
            | bits(u.z) << 2
            | bits(v.x) << 3
            | bits(v.y) << 4
            | bits(v.z) << 5
    }

    /// Whether the corners go both ways along some axis. If not, no two of them are opposite.
    #[inline]
    pub fn go_both_ways(self) -> bool {
        self.0 & self.0 >> 8 != 0
    }
}
