//! An image as a colour map, and images whose alpha is an outline.

use gfx::{to_byte, to_rgb};
use nalgebra::{Vector3, Vector4};
use texture::{Grid, linear_to_srgb};

use crate::image::{Image, Precision};
use crate::memory::NoRoom;

impl Image {
    /// The image as sRGB bytes with alpha. An image of floats holds linear light.
    pub fn colours(&self) -> Result<Grid<[u8; 4]>, NoRoom> {
        let byte = |channel: f32| to_byte(channel * 255.0);
        if self.precision() == Precision::Float {
            self.to_grid(|[r, g, b, a]| {
                [linear_to_srgb(r), linear_to_srgb(g), linear_to_srgb(b), a].map(byte)
            })
        } else {
            self.to_grid(|[r, g, b, a]| [byte(r), byte(g), byte(b), byte(a)])
        }
    }

    /// Whether alpha is mostly all or nothing. Alpha that holds gloss or height is mostly in between.
    pub fn is_sprite(&self) -> bool {
        self.cut_away().is_some()
    }

    /// The share of a sprite's pixels that are clear. `None` for any other image.
    pub(super) fn cut_away(&self) -> Option<f32> {
        if !self.channels.has_alpha() {
            return None;
        }
        let (mut clear, mut solid) = (0, 0);
        for row in (0..self.height).map(|y| self.alphas(y)) {
            clear += row.iter().filter(|&&alpha| alpha <= 0.0).count();
            solid += row.iter().filter(|&&alpha| alpha >= 1.0).count();
        }
        let all = self.width * self.height;
        (clear > 0 && solid > 0 && 2 * (clear + solid) > all).then(|| clear as f32 / all as f32)
    }
}

/// A filter that reads across the outline would mix in whatever colour hides beyond it. This gives
/// each clear texel the colour of its visible neighbours, or else of the whole sprite.
pub fn without_hidden_colour(sprite: &Grid<[u8; 4]>) -> Grid<[u8; 4]> {
    let weighted = |&[red, green, blue, alpha]: &[u8; 4]| {
        Vector4::new(red, green, blue, 1).cast::<f64>() * f64::from(alpha)
    };
    let whole: Vector4<f64> = sprite.texels().iter().map(weighted).sum();
    let near = |at: usize, size: usize| at.saturating_sub(1)..size.min(at + 2);
    Grid::from_fn(sprite.width(), sprite.height(), |x, y| {
        if sprite.get(x, y)[3] > 0 {
            return sprite.get(x, y);
        }
        let around = near(y, sprite.height()).flat_map(|y| &sprite.row(y)[near(x, sprite.width())]);
        let around: Vector4<f64> = around.map(weighted).sum();
        let sum = if around.w > 0.0 { around } else { whole };
        let mean: Vector3<f32> = (sum.xyz() / sum.w).cast();
        let [red, green, blue] = to_rgb(mean);
        [red, green, blue, 0]
    })
}
