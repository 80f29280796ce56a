//! One pixel of a normal map, and whether it holds a normal at all.

use nalgebra::Vector3;

use super::encoding::Encoding;

/// One pixel of a normal map.
#[derive(Clone, Copy)]
pub struct StoredNormal {
    /// The vector as it is stored. A blank pixel has a flat one.
    pub vector: Vector3<f32>,
    pub alpha: f32,
    /// It holds no normal: it is the background of an atlas or a sprite, or is not a number.
    pub blank: bool,
    /// It is as near to flat as the file can come. No level is exactly 0: 127 and 128 both miss.
    pub flat: bool,
}

impl StoredNormal {
    pub const FLAT: Self =
        Self { vector: Vector3::new(0.0, 0.0, 1.0), alpha: 1.0, blank: false, flat: true };

    /// All but `flat`, which takes the file's precision to tell.
    #[inline(always)]
    pub fn decode(encoding: Encoding, rgba: [f32; 4]) -> Self {
        let vector = encoding.decode(rgba);
        let (x, y, z) = (vector.x, vector.y, vector.z);
        let packed = encoding.order.uses_alpha();
        let alpha = if packed { 1.0 } else { rgba[3] };
        // Alpha may hold gloss or height, so a hidden pixel counts if it looks like a normal.
        let hidden = (alpha <= 0.0) & ((z < 0.0) | ((x * x + y * y + z * z - 1.0).abs() > 0.3));
        // A filter or JPEG mixes a gutter's colour into the rims, which then are no normals either.
        let between_islands = encoding
            .gutter
            .is_some_and(|gutter| (distance(rgba, gutter) < JPEG_NOISE) | !could_be_normal(vector));
        let blank = hidden | between_islands | (is_background(rgba) & !packed);
        let pick = |stored: f32, flat: f32| if blank { flat } else { stored };
        let vector = Vector3::new(pick(x, 0.0), pick(y, 0.0), pick(z, 1.0));
        Self { vector, alpha, blank, flat: false }
    }

    /// The direction that was meant, at any length.
    #[inline(always)]
    pub fn normal(self) -> Vector3<f32> {
        let tilt = if self.flat { 0.0 } else { 1.0 };
        Vector3::new(self.vector.x * tilt, self.vector.y * tilt, self.vector.z)
    }
}

/// Black and white are the usual backgrounds, and no unit vector has either colour.
#[inline(always)]
pub fn is_background([red, green, blue, _]: [f32; 4]) -> bool {
    let total = red.abs() + green.abs() + blue.abs();
    let is_number = total < 1e3;
    (total < 0.1) | ((red > 0.96) & (green > 0.96) & (blue > 0.96)) | !is_number
}

/// Whether a vector faces out of the surface at roughly length 1.
#[inline(always)]
pub fn could_be_normal(vector: Vector3<f32>) -> bool {
    (vector.z > -0.05) & (0.7 * 0.7..1.3 * 1.3).contains(&vector.norm_squared())
}

/// The [`distance`] by which JPEG may move an even colour.
pub const JPEG_NOISE: f32 = 0.075;

/// How far a pixel's colour is from another, where black to red is 1.
#[inline(always)]
pub fn distance([red, green, blue, _]: [f32; 4], colour: [f32; 3]) -> f32 {
    (Vector3::new(red, green, blue) - Vector3::from(colour)).norm()
}
