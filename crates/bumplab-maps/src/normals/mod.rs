//! Reading a user's normal map rightly, however it is stored.

mod encoding;
mod green;
mod reader;
mod terraces;
mod texel;

use nalgebra::{Vector3, Vector4};
use rayon::prelude::*;
use texture::{Green, Grid, Rows, Wrap, renormalise, resize_with};

use crate::image::{Channels, Image, Layout, Sample, Samples};
use crate::memory::{NoRoom, check_room};
use crate::stream::Stream;
pub use encoding::{Curve, Encoding, Order, OrderError};
pub(crate) use encoding::{rebuilt_z, to_samples};
pub use green::GreenChoice;
pub(crate) use reader::Reader;
pub(crate) use terraces::terrace_step;
pub(crate) use texel::{JPEG_NOISE, StoredNormal, could_be_normal, distance, is_background};

/// A normal map, with all that it takes to read it.
pub struct NormalMap {
    /// Its pixels, as they are stored.
    pub image: Image,
    /// How a pixel holds a vector.
    pub encoding: Encoding,
    /// Which way that vector's y points.
    pub green: GreenChoice,
}

impl NormalMap {
    /// A map that is known to be stored in the standard way.
    pub fn standard(image: Image, green: Green) -> Self {
        Self { image, encoding: Encoding::STANDARD, green: GreenChoice::Given(green) }
    }

    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader::new(&self.image, self.encoding, self.green.green())
    }

    /// Whether its surface tiles across, and whether it tiles down.
    pub fn tiling(&self) -> [Wrap; 2] {
        self.reader().tiling()
    }

    /// Whether its alpha is opacity, and not a part of the vector.
    pub fn has_alpha(&self) -> bool {
        self.image.channels.has_alpha() && !self.encoding.order.uses_alpha()
    }

    /// Whether any pixel that can be seen holds no normal, as an atlas's background does.
    pub fn has_background(&self) -> bool {
        let (reader, is_seen) =
            (self.reader(), |texel: &StoredNormal| texel.blank && texel.alpha > 0.0);
        (0..self.image.height).into_par_iter().any(|y| reader.row(y).iter().any(is_seen))
    }

    /// A grid of `texel(normal)`, for the green-up unit normals.
    pub fn to_grid<T: Copy + Send + Sync>(
        &self,
        texel: impl Fn(Vector3<f32>) -> T + Sync,
    ) -> Result<Grid<T>, NoRoom> {
        self.image.check_room(size_of::<T>())?;
        let ([width, height], reader) = (self.image.size(), self.reader());
        let mut texels = vec![texel(Vector3::z()); width * height];
        gfx::fill_rows(
            &mut texels,
            width,
            #[inline(always)]
            |y, row| {
                let pairs = row.iter_mut().zip(reader.row(y));
                pairs.for_each(|(slot, stored)| *slot = texel(renormalise(stored.normal())));
            },
        );
        Ok(Grid::new(width, height, texels))
    }

    /// The map in the standard encoding with `green`, after `change(y, row)` has had each row with
    /// green up. `layout` has the map's size, and alpha or not. Pixels that hold no normal are flat
    /// for `change`, and get their own colour back after it if `keep_blanks`.
    pub(crate) fn stream<'a>(
        &'a self,
        layout: Layout,
        green: Green,
        keep_blanks: bool,
        change: impl Fn(usize, &mut [StoredNormal]) + Sync + 'a,
    ) -> Stream<'a> {
        let reader = self.reader();
        Stream::of_rows(layout, move |y, samples| {
            let mut row = reader.row(y);
            change(y, &mut row);
            if keep_blanks {
                reader.restore_blanks(y, &mut row, green);
            }
            match layout.channels {
                Channels::Rgba => pack::<4>(&row, green, samples),
                _ => pack::<3>(&row, green, samples),
            }
        })
    }

    /// `repeat` × `repeat` copies of the map, filtered as vectors to `size`.
    pub(crate) fn resized(&self, repeat: usize, size: [usize; 2]) -> Result<Self, NoRoom> {
        check_room(size, size_of::<[u16; 4]>()).map_err(|cause| cause.of(&self.image.path))?;
        let ([width, height], reader) = (self.image.size(), self.reader());
        let wrap = if repeat > 1 { [Wrap::Repeat; 2] } else { reader.tiling() };
        let read_row = |y: usize, row: &mut [Vector4<f32>]| {
            let (first, copies) = row.split_at_mut(width);
            for (slot, texel) in first.iter_mut().zip(reader.row(y % height)) {
                // What cannot be seen counts only where there is nothing else.
                let weight = if texel.blank | (texel.alpha <= 0.0) { 1e-6 } else { 1.0 };
                let normal = renormalise(texel.normal()) * weight;
                *slot = Vector4::new(normal.x, normal.y, normal.z, texel.alpha);
            }
            copies.chunks_mut(width).for_each(|copy| copy.copy_from_slice(first));
        };
        Ok(self.replaced_by(resize_with(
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
        )))
    }

    /// A map of the same name with new pixels, which are in the standard encoding with green up.
    pub(crate) fn replaced_by(&self, pixels: Grid<[u16; 4]>) -> Self {
        let [width, height] = pixels.size();
        let samples = Samples::U16(pixels.into_texels().into_flattened());
        let image = Image::new(width, height, Channels::Rgba, samples);
        Self::standard(Image { path: self.image.path.clone(), ..image }, Green::Up)
    }
}

fn pack<const CHANNELS: usize>(row: &[StoredNormal], green: Green, samples: &mut [f32]) {
    gfx::vectorised(
        #[inline(always)]
        || {
            for (pixel, texel) in samples.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(row) {
                let rgba = to_samples(green.orient(texel.vector), texel.alpha);
                pixel.copy_from_slice(&rgba[..CHANNELS]);
            }
        },
    );
}
