//! Some thousands of an image's pixels, and what they look like as vectors.

use nalgebra::{Matrix3, Vector3};
use texture::Rows;

use crate::image::Image;
use crate::normals::{Encoding, is_background, is_gutter, rebuilt_z};

/// Pixels from all over an image.
pub struct Pixels(pub Vec<[f32; 4]>);

impl Pixels {
    /// Visible pixels. Black and white ones are kept, but others are looked for until there are
    /// enough.
    pub fn of(image: &Image) -> Self {
        const ENOUGH: usize = 4096;
        /// A small sprite on a large, empty sheet takes this much finding.
        const MOST_TRIES: usize = 1 << 18;
        let count = image.width * image.height;
        // Steps of the golden ratio, on each axis its own power, fall on no regular pattern.
        let place = |i: usize, step: u32, length: usize| {
            ((u64::from((i as u32).wrapping_mul(step)) * length as u64) >> 32) as usize
        };
        let pixel = |i: usize| match count {
            ..=ENOUGH => image.at(i % image.width, i / image.width),
            _ => image.at(place(i, 0xc13f_a9a9, image.width), place(i, 0x91e1_0da5, image.height)),
        };
        let sample = |least_alpha: f32| {
            let (mut pixels, mut found) = (Vec::new(), 0);
            for (tries, rgba @ [r, g, b, alpha]) in
                (0..count.min(MOST_TRIES)).map(pixel).enumerate()
            {
                let is_wanted = tries < ENOUGH || !is_background(rgba);
                if alpha > least_alpha && (r + g + b).is_finite() && is_wanted {
                    pixels.push(rgba);
                    found += usize::from(!is_background(rgba));
                }
                if found == ENOUGH {
                    break;
                }
            }
            pixels
        };
        let visible = sample(0.0);
        // An alpha that hides everything is not meant as one.
        let hides_all = visible.is_empty() && image.channels.has_alpha();
        Self(if hides_all { sample(f32::NEG_INFINITY) } else { visible })
    }

    /// The median of each channel. Unlike a mean, it can be taken before a curve is undone.
    /// `None` if there is only black and white.
    pub fn median(&self) -> Option<[f32; 4]> {
        self.foreground().next()?;
        Some([0, 1, 2, 3].map(|channel| {
            let mut values: Vec<f32> = self.foreground().map(|rgba| rgba[channel]).collect();
            let count = values.len();
            let (below, &mut upper, _) = values.select_nth_unstable_by(count / 2, f32::total_cmp);
            let lower = below.iter().copied().reduce(f32::max).filter(|_| count.is_multiple_of(2));
            (lower.unwrap_or(upper) + upper) / 2.0
        }))
    }

    fn foreground(&self) -> impl Iterator<Item = [f32; 4]> {
        self.0.iter().copied().filter(|&rgba| !is_background(rgba))
    }

    /// The pixels that hold a vector in this encoding, as those vectors.
    pub fn vectors(&self, encoding: Encoding) -> Vectors {
        let vectors = self.foreground().map(|rgba| encoding.decode(rgba));
        Vectors(vectors.filter(|&v| !encoding.gutter.is_some_and(|g| is_gutter(v, g))).collect())
    }
}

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

    /// How many different ones there are.
    pub fn distinct(&self) -> usize {
        let mut bits: Vec<[u32; 3]> = self.0.iter().map(|v| v.map(f32::to_bits).into()).collect();
        bits.sort_unstable();
        bits.dedup();
        bits.len()
    }
}
