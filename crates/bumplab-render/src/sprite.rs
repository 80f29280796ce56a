//! A sprite or a sheet as a 2D game shows it: face on, with square texels, under a near lamp.

use gfx::{Canvas, Rgb};
use nalgebra::{Vector2, Vector3};
use texture::{Grid, Normal, Rows, SrgbTable, Texel, renormalise, srgb_to_linear};

/// A picture with a normal for each texel.
pub struct Sprite {
    /// sRGB, and alpha.
    pub colours: Grid<[u8; 4]>,
    /// Green up, and of the same size.
    pub normals: Grid<Normal>,
    /// The brightness of the highlight.
    pub gloss: f32,
}

/// How large a sprite is shown. Every texel is shown alike, so there is no size in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    /// A texel is so many pixels wide.
    In(usize),
    /// A pixel is so many texels wide.
    Out(usize),
}

impl Zoom {
    /// The largest at which a sprite of `texels` fits into a picture of `pixels`.
    pub fn fitting(texels: [usize; 2], pixels: [usize; 2]) -> Self {
        match (pixels[0] / texels[0]).min(pixels[1] / texels[1]) {
            0 => Self::Out(texels[0].div_ceil(pixels[0]).max(texels[1].div_ceil(pixels[1]))),
            times => Self::In(times),
        }
    }
}

impl Sprite {
    /// Draws it in the middle of a picture. The lamp stands in the direction `to_light` from that
    /// middle, a little further away than the sprite's edges.
    pub fn draw(&self, size: [usize; 2], to_light: Vector3<f32>, backdrop: Rgb) -> Canvas {
        let texels = self.colours.size();
        let (enlarge, shrink) = match Zoom::fitting(texels, size) {
            Zoom::In(times) => (times, 1),
            Zoom::Out(times) => (1, times),
        };
        let linear: [f32; 256] = std::array::from_fn(|level| srgb_to_linear(level as f32 / 255.0));
        let light_of = |rgb: Rgb| Vector3::from(rgb.map(|level| linear[usize::from(level)]));
        let (ground, table) = (light_of(backdrop), SrgbTable::get());
        let middle = Vector2::from(texels).cast::<f32>() / 2.0;
        // Over a long sheet the lamp's path is as long.
        let radii = middle.map(|half| half.max(middle.max() / 2.0));
        let lamp = 1.5 * renormalise(to_light).component_mul(&radii.push(radii.min()));

        let texel = |x: usize, y: usize| {
            let [red, green, blue, alpha] = self.colours.get(x, y);
            let place = Vector3::new(x as f32 + 0.5 - middle.x, middle.y - y as f32 - 0.5, 0.0);
            // The lamp has its full strength as far as the middle, and fades beyond.
            let strength = (lamp.norm() / (lamp - place).norm()).min(1.0);
            let (colour, normal) = (light_of([red, green, blue]), self.normals.get(x, y).value());
            let to_lamp = renormalise(lamp - place);
            let lit =
                shade::blinn_phong(colour, self.gloss, normal, to_lamp, Vector3::z(), strength);
            texture::lerp(ground, lit, f32::from(alpha) / 255.0)
        };
        let [columns, rows] = texels.map(|side| side.div_ceil(shrink));
        let lit = Grid::from_fn(columns, rows, |x, y| {
            let span = |at: usize, side: usize| at * shrink..side.min((at + 1) * shrink);
            let (across, down) = (span(x, texels[0]), span(y, texels[1]));
            let count = (across.len() * down.len()) as f32;
            let sum: Vector3<f32> =
                down.flat_map(|y| across.clone().map(move |x| texel(x, y))).sum();
            let mut pixel = [backdrop];
            table.encode(&[0, 1, 2].map(|channel| [sum[channel] / count]), &mut pixel);
            pixel[0]
        });
        let (left, top) = ((size[0] - columns * enlarge) / 2, (size[1] - rows * enlarge) / 2);
        Canvas::from_fn(size[0], size[1], |x, y| {
            let (x, y) = (x.wrapping_sub(left) / enlarge, y.wrapping_sub(top) / enlarge);
            if x < columns && y < rows { lit.get(x, y) } else { backdrop }
        })
    }
}
