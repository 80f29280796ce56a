//! Measures of a sample of pixels, once they are read as vectors.

use nalgebra::{Matrix3, Vector3};
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::normals::rebuilt_z;

/// Fewer colours than this are a palette.
pub const MANY_COLOURS: usize = 64;

/// The pixels of a sample, read in one way.
pub struct Vectors(pub Vec<Vector3<f32>>);

impl Vectors {
    /// NaN if there are none, which then fails every test.
    pub fn mean(&self, measure: impl Fn(Vector3<f32>) -> f32) -> f32 {
        self.0.iter().map(|&vector| measure(vector)).sum::<f32>() / self.0.len() as f32
    }

    pub fn share(&self, test: impl Fn(Vector3<f32>) -> bool) -> f32 {
        self.mean(|vector| f32::from(test(vector)))
    }

    pub fn deviation(&self, measure: impl Fn(Vector3<f32>) -> f32) -> f32 {
        let mean = self.mean(&measure);
        self.mean(|vector| (measure(vector) - mean).powi(2)).sqrt()
    }

    /// How much a component varies, if it does not merely repeat y.
    pub fn own_deviation(&self, c: usize) -> f32 {
        self.deviation(|v| v[c]).min(self.deviation(|v| v[c] - v.y))
    }

    /// How far the lengths are from 1, on average.
    pub fn length_error(&self) -> f32 {
        self.mean(|vector| (vector.norm() - 1.0).abs())
    }

    pub fn covariance(&self) -> Matrix3<f32> {
        let count = self.0.len() as f32;
        let mean = self.0.iter().sum::<Vector3<f32>>() / count;
        self.0.iter().map(|v| (v - mean) * (v - mean).transpose()).sum::<Matrix3<f32>>() / count
    }

    /// Whether they face out of the surface at roughly length 1. Filters and JPEG shorten them.
    pub fn face_outwards(&self) -> bool {
        self.share(|vector| vector.z > -0.05) > 0.9 && self.length_error() < 0.3
    }

    /// Whether any of them points straight out.
    pub fn have_a_flat(&self) -> bool {
        self.0.iter().any(|v| v.xy().norm() < 0.03 && v.z > 0.95)
    }

    /// Whether x and y leave room for a z.
    pub fn fit_the_disc(&self) -> bool {
        self.share(|vector| vector.xy().norm() < 1.05) > 0.97
    }

    /// Whether two components rise and fall together. The slopes of a surface along x and along y
    /// have little to do with each other.
    pub fn vary_together(&self, a: usize, b: usize) -> bool {
        let c = self.covariance();
        c[(a, b)] > 0.7 * (c[(a, a)] * c[(b, b)]).sqrt()
    }

    /// Whether all three rise and fall together, as a photo's channels do with its brightness.
    pub fn vary_like_a_photo(&self) -> bool {
        self.vary_together(0, 1) && self.vary_together(1, 2)
    }

    /// Whether z stays at its top where x and y say that it should fall.
    pub fn z_is_stuck(&self) -> bool {
        let tilted = Self(self.0.iter().copied().filter(|v| v.xy().norm() > 0.3).collect());
        tilted.0.len() > self.0.len() / 100
            && tilted.mean(|v| 1.0 - v.z) < 0.2 * tilted.mean(|v| 1.0 - rebuilt_z(v.x, v.y))
    }

    /// Whether z rises and falls with what x and y say that it should be. Filters and JPEG
    /// shorten it, but another map in its place goes its own way.
    pub fn z_follows_x_and_y(&self) -> bool {
        let pairs =
            Self(self.0.iter().map(|v| Vector3::new(v.z, rebuilt_z(v.x, v.y), 0.0)).collect());
        pairs.vary_together(0, 1)
    }

    /// Whether they are too few to be more than a palette, which may pass any test by chance.
    pub fn are_a_palette(&self) -> bool {
        self.distinct() < MANY_COLOURS
    }

    /// How many different ones there are. The count stops at twice [`MANY_COLOURS`].
    pub fn distinct(&self) -> usize {
        let mut seen = FxHashSet::with_capacity_and_hasher(2 * MANY_COLOURS, FxBuildHasher);
        // In steps, since neighbours are alike and most samples reach the limit.
        for vector in (0..16).flat_map(|first| self.0.iter().skip(first).step_by(16)) {
            seen.insert(<[f32; 3]>::from(*vector).map(f32::to_bits));
            if seen.len() == 2 * MANY_COLOURS {
                break;
            }
        }
        seen.len()
    }
}
