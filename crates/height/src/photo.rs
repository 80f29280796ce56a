//! Guessing heights from a photograph: dark is deep, and a broad patch is deeper than a speck.
//!
//! The photo is split into scales by a contrast pyramid: each mip level is compared with the next.

use texture::{Grid, Rows, Wrap, resize};

/// How much the two ends of a photo's scales count. The usual weight of each is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scales {
    /// The weight of shapes, such as stones.
    pub coarse: f32,
    /// The weight of grain.
    pub fine: f32,
}

impl Default for Scales {
    fn default() -> Self {
        Self { coarse: 1.0, fine: 1.0 }
    }
}

impl Scales {
    /// The height that a contrast of 1 stands for, in details that are `scale` grains wide.
    pub fn gain(self, scale: f32) -> f32 {
        let grain = scale.min(1.0);
        let shape = (libm::powf(scale, 0.6) - 1.0).max(0.0);
        // What is broader than a twelfth of the photo is more and more likely to be its lighting.
        let trust = (2.0 - scale / 32.0).clamp(0.0, 1.0);
        0.4 * trust * (self.fine * grain + self.coarse * shape)
    }
}

/// The width of one texel in grains. A square photo is 384 grains wide at any resolution.
pub fn texel_scale([width, height]: [usize; 2]) -> f32 {
    384.0 / (width as f32 * height as f32).sqrt()
}

/// How bright a colour looks, by the weights of Rec. 709. A grey keeps its value exactly.
#[inline]
pub fn luminance([red, green, blue]: [f32; 3]) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}

/// How much brighter a texel is than its `surround`. Light multiplies, so this divides. The 0.2
/// keeps the noise in black shadows from growing.
#[inline]
pub fn contrast(brightness: f32, surround: f32) -> f32 {
    let contrast = (brightness - surround) / (surround.abs() + 0.2);
    // So little is rounding, and a picture of one colour must stay exactly flat.
    if contrast.abs() < 1e-5 { 0.0 } else { contrast }
}

/// The heights guessed from a photo's brightness, about a mean of 0. `scale` is the width of one
/// texel: see [`texel_scale`]. [`Photo`](crate::Photo) gives them by rows, and allows holes.
pub fn photo_heights(photo: &Grid<f32>, scale: f32, wrap: [Wrap; 2], scales: Scales) -> Grid<f32> {
    let size @ [width, height] = photo.size();
    if size == [1, 1] {
        return photo.map(|_| 0.0);
    }
    let half = resize(photo, size.map(|side| side.div_ceil(2)), wrap);
    let surround = resize(&half, size, wrap);
    let broader = resize(&photo_heights(&half, 2.0 * scale, wrap, scales), size, wrap);
    let gain = scales.gain(scale);
    Grid::from_fn(width, height, |x, y| {
        broader.get(x, y) + gain * contrast(photo.get(x, y), surround.get(x, y))
    })
}
