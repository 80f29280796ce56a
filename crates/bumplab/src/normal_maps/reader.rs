//! An image's pixels as normals, a run at a time, with no copy of the whole.

use std::path::Path;

use anyhow::Context;
use bumplab_files::images::{self, Channels, Image, Layout, Sample, Samples};
use nalgebra::{Vector3, Vector4};
use texture::Rows;
use texture::{Green, Grid, Wrap, renormalise, resize_with};

use super::encoding::{Curve, Encoding, to_samples};

/// Reads one image in one way.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    image: &'a Image,
    encoding: Encoding,
    green: Green,
    /// How far apart the file's values lie, where a component runs from -1 to 1.
    level: f32,
}

/// One pixel of a normal map.
#[derive(Clone, Copy)]
pub struct Texel {
    /// The vector as it is stored, but with green up. A blank pixel has a flat one.
    pub vector: Vector3<f32>,
    pub alpha: f32,
    /// It holds no normal: it is the background of an atlas or a sprite, or is not a number.
    pub blank: bool,
    /// It is as near to flat as the file can come. No level is exactly 0: 127 and 128 both miss.
    pub flat: bool,
}

impl Texel {
    pub const FLAT: Self =
        Self { vector: Vector3::new(0.0, 0.0, 1.0), alpha: 1.0, blank: false, flat: true };

    /// All but `flat`, which takes the file's precision to tell.
    #[inline(always)]
    fn decode(encoding: Encoding, rgba: [f32; 4]) -> Self {
        let vector = encoding.decode(rgba);
        let (x, y, z) = (vector.x, vector.y, vector.z);
        let packed = encoding.order.uses_alpha();
        let alpha = if packed { 1.0 } else { rgba[3] };
        // Alpha may hold gloss or height, so a hidden pixel counts if it looks like a normal.
        let hidden = (alpha <= 0.0) & ((z < 0.0) | ((x * x + y * y + z * z - 1.0).abs() > 0.3));
        let blank = hidden | (is_background(rgba) & !packed);
        let pick = |stored: f32, flat: f32| if blank { flat } else { stored };
        Self {
            vector: Vector3::new(pick(x, 0.0), pick(y, 0.0), pick(z, 1.0)),
            alpha,
            blank,
            flat: false,
        }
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
pub(super) fn is_background([red, green, blue, _]: [f32; 4]) -> bool {
    let total = red.abs() + green.abs() + blue.abs();
    let is_number = total < 1e3;
    (total < 0.1) | ((red > 0.96) & (green > 0.96) & (blue > 0.96)) | !is_number
}

impl<'a> Reader<'a> {
    pub fn new(image: &'a Image, encoding: Encoding, green: Green) -> Self {
        let level = 2.0 * image.terrace_level().unwrap_or(1.0 / 65535.0);
        Self { image, encoding, green, level }
    }

    /// Fills `run` with `convert(texel)` from (x, y) rightwards, with green as it is stored.
    #[inline(always)]
    fn read_with<T>(&self, x: usize, y: usize, run: &mut [T], convert: impl Fn(Texel) -> T + Copy) {
        if self.encoding == Encoding::STANDARD {
            // A closure that borrows nothing lets the usual case use vector instructions.
            self.image.read_with(
                x,
                y,
                run,
                #[inline(always)]
                move |rgba| convert(Texel::decode(Encoding::STANDARD, rgba)),
            );
        } else {
            for (x, slot) in (x..).zip(run) {
                *slot = convert(Texel::decode(self.encoding, self.image.rgba(x, y)));
            }
        }
    }

    /// Row `y`.
    pub fn row(&self, y: usize) -> Vec<Texel> {
        let mut row = vec![Texel::FLAT; self.image.width];
        self.read_with(
            0,
            y,
            &mut row,
            #[inline(always)]
            |texel| texel,
        );
        // Undoing a curve moves the levels, so that the nearest may be a whole one from 0.
        let near = self.level * if self.encoding.curve == Curve::None { 0.75 } else { 1.5 };
        for Texel { vector, flat, .. } in &mut row {
            *vector = self.green.orient(*vector);
            *flat = (vector.x.abs() < near) & (vector.y.abs() < near);
        }
        row
    }

    /// Writes the map in the standard encoding with `green`, after `change(y, row)` has had each
    /// row with green up. `layout` has the map's size, and alpha or not.
    pub fn write(
        &self,
        path: &Path,
        layout: Layout,
        green: Green,
        change: &(dyn Fn(usize, &mut [Texel]) + Sync),
    ) -> Result<(), images::Error> {
        images::write_rows(path, layout, &|y, samples| {
            let mut row = self.row(y);
            change(y, &mut row);
            match layout.channels {
                Channels::Rgba => pack::<4>(&row, green, samples),
                _ => pack::<3>(&row, green, samples),
            }
        })
    }

    /// The slope that rounding alone could have added to every texel.
    fn doubt(&self) -> f32 {
        0.75 * self.level
    }

    pub fn tiling(&self) -> [Wrap; 2] {
        integrate::tiling(self, self.doubt())
    }

    /// The surface, in texel widths.
    pub fn heights(&self, wrap: [Wrap; 2]) -> anyhow::Result<Grid<f32>> {
        self.image.check_room(size_of::<f32>())?;
        let mut heights = integrate::heights(self, wrap);
        integrate::remove_slant(&mut heights, wrap, self.doubt());
        Ok(heights)
    }

    /// `repeat` × `repeat` copies of the map, filtered as vectors to `size`. The result has 16-bit
    /// samples with alpha, in the standard encoding with green up.
    pub fn resized(&self, repeat: usize, size: [usize; 2]) -> anyhow::Result<Image> {
        let [width, height] = self.size();
        let bytes = size_of::<[u16; 4]>() * size[0] * size[1];
        let room = self.image.check_room(bytes.div_ceil(width * height));
        room.with_context(|| format!("cannot resize to {}x{}", size[0], size[1]))?;
        let wrap = if repeat > 1 { [Wrap::Repeat; 2] } else { self.tiling() };
        let read_row = |y: usize, row: &mut [Vector4<f32>]| {
            let (first, copies) = row.split_at_mut(width);
            for (slot, texel) in first.iter_mut().zip(self.row(y % height)) {
                // What cannot be seen counts only where there is nothing else.
                let weight = if texel.blank | (texel.alpha <= 0.0) { 1e-6 } else { 1.0 };
                let normal = renormalise(texel.normal()) * weight;
                *slot = Vector4::new(normal.x, normal.y, normal.z, texel.alpha);
            }
            copies.chunks_mut(width).for_each(|copy| copy.copy_from_slice(first));
        };
        let pixels = resize_with(
            [width * repeat, height * repeat],
            size,
            wrap,
            read_row,
            #[inline(always)]
            |mean| {
                let [r, g, b, a] =
                    to_samples(renormalise(Vector3::new(mean.x, mean.y, mean.z)), mean.w);
                [u16::from_unit(r), u16::from_unit(g), u16::from_unit(b), u16::from_unit(a)]
            },
        );
        let samples = Samples::U16(pixels.into_texels().into_flattened());
        Ok(Image {
            path: self.image.path.clone(),
            ..Image::new(size[0], size[1], Channels::Rgba, samples)
        })
    }
}

fn pack<const CHANNELS: usize>(row: &[Texel], green: Green, samples: &mut [f32]) {
    gfx::vectorised(
        #[inline(always)]
        || {
            for (pixel, texel) in samples.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(row) {
                pixel.copy_from_slice(
                    &to_samples(green.orient(texel.vector), texel.alpha)[..CHANNELS],
                );
            }
        },
    );
}

impl Rows<Vector3<f32>> for Reader<'_> {
    fn size(&self) -> [usize; 2] {
        [self.image.width, self.image.height]
    }

    fn read(&self, x: usize, y: usize, normals: &mut [Vector3<f32>]) {
        // In a sum over many texels, the halves of a level that `Texel::normal` drops are signal.
        self.read_with(
            x,
            y,
            normals,
            #[inline(always)]
            |texel| texel.vector,
        );
        if self.green == Green::Down {
            normals.iter_mut().for_each(|normal| *normal = Green::Down.orient(*normal));
        }
    }
}
