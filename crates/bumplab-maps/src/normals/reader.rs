//! An image's pixels as normals, a run at a time, with no copy of the whole.

use integrate::{DetectedGreen, detect_green};
use nalgebra::Vector3;
use texture::{Green, Rows, Wrap};

use super::encoding::{Curve, Encoding, Order};
use super::texel::StoredNormal;
use crate::image::Image;

/// Reads one image in one way, and gives its normals with green up.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    image: &'a Image,
    encoding: Encoding,
    green: Green,
    /// How far apart the file's values lie, where a component runs from -1 to 1.
    level: f32,
    /// What stands for a pixel that holds no normal, when the map is read as rows of vectors.
    blank: Vector3<f32>,
}

impl<'a> Reader<'a> {
    pub fn new(image: &'a Image, encoding: Encoding, green: Green) -> Self {
        let level = 2.0 * image.coarse_level().unwrap_or(1.0 / 65535.0);
        Self { image, encoding, green, level, blank: Vector3::z() }
    }

    /// What walking round loops shows. No loop crosses a pixel that holds no normal.
    pub fn loops(self) -> DetectedGreen {
        detect_green(&Self { blank: Vector3::repeat(f32::NAN), ..self })
    }

    /// Fills `run` with `convert(texel)` from (x, y) rightwards, with green as it is stored.
    #[inline(always)]
    fn read_with<T>(
        &self,
        [x, y]: [usize; 2],
        run: &mut [T],
        convert: impl Fn(StoredNormal) -> T + Copy,
    ) {
        if self.encoding == Encoding::STANDARD {
            // A closure that borrows nothing lets the usual case use vector instructions.
            self.image.read_with(
                x,
                y,
                run,
                #[inline(always)]
                move |rgba| convert(StoredNormal::decode(Encoding::STANDARD, rgba)),
            );
        } else {
            let mut pixels = vec![[0.0; 4]; run.len()];
            self.image.read(x, y, &mut pixels);
            for (slot, rgba) in run.iter_mut().zip(pixels) {
                *slot = convert(StoredNormal::decode(self.encoding, rgba));
            }
        }
    }

    /// Row `y`.
    pub fn row(&self, y: usize) -> Vec<StoredNormal> {
        let mut row = vec![StoredNormal::FLAT; self.image.width];
        self.read_with(
            [0, y],
            &mut row,
            #[inline(always)]
            |texel| texel,
        );
        // Undoing a curve moves the levels, so that the nearest may be a whole one from 0.
        let near = self.level * if self.encoding.curve == Curve::None { 0.75 } else { 1.5 };
        for StoredNormal { vector, flat, .. } in &mut row {
            *vector = self.green.orient(*vector);
            *flat = (vector.x.abs() < near) & (vector.y.abs() < near);
        }
        row
    }

    /// Gives each blank texel of row `y` the vector that stores its own colour again with `green`.
    pub fn restore_blanks(&self, y: usize, row: &mut [StoredNormal], green: Green) {
        let order = Order { z: self.encoding.order.z.or(Some(2)), ..self.encoding.order };
        for (x, texel) in row.iter_mut().enumerate().filter(|(_, texel)| texel.blank) {
            let stored = Encoding { order, ..self.encoding }.decode(self.image.at(x, y));
            texel.vector = green.orient(stored);
        }
    }

    /// The slope that rounding alone could have added to every texel.
    pub fn doubt(&self) -> f32 {
        0.75 * self.level
    }

    /// Whether the surface tiles across, and whether it tiles down.
    pub fn tiling(&self) -> [Wrap; 2] {
        integrate::tiling(self, self.doubt())
    }
}

impl Rows<Vector3<f32>> for Reader<'_> {
    fn size(&self) -> [usize; 2] {
        self.image.size()
    }

    fn read(&self, x: usize, y: usize, normals: &mut [Vector3<f32>]) {
        let blank = self.blank;
        // In a sum over many texels, the halves of a level that `StoredNormal::normal` drops count.
        self.read_with(
            [x, y],
            normals,
            #[inline(always)]
            move |texel| if texel.blank { blank } else { texel.vector },
        );
        if self.green == Green::Down {
            normals.iter_mut().for_each(|normal| *normal = Green::Down.orient(*normal));
        }
    }
}
