//! What the classifier's tests have to go on.

use integrate::DetectedGreen;
use texture::Green;

use super::content::{Content, Storage};
use super::sample::{Pixels, is_shaded};
use super::vectors::Vectors;
use crate::image::Image;
use crate::names::Name;
use crate::normals::{Curve, Encoding, Order, Reader, is_background};
use crate::role::Role;

/// The length of x and y up to which a vector counts as level: a lean of 10°.
pub const LEVEL: f32 = 0.17;

/// A mean error in length that is too small for chance, among many colours.
pub const EXACT: f32 = 0.02;

/// An image with colour in it, and a sample of its pixels.
pub struct Evidence<'a> {
    pub image: &'a Image,
    pub pixels: Pixels,
    pub median: [f32; 4],
    /// The pixels in the standard encoding.
    pub stored: Vectors,
    /// The colour that was left out of the pixels, as what lies between the islands of an atlas.
    pub gutter: Option<[f32; 3]>,
    /// The role that its name gives, unless the word may mean something else.
    role: Option<Role>,
}

impl<'a> Evidence<'a> {
    /// `None` for an image of one channel, or of black and white alone.
    pub fn of(image: &'a Image) -> Option<Self> {
        let has_colour = image.channels.has_colour() && image.lone_channel().is_none();
        Self::new(image, has_colour.then(|| Pixels::of(image))?, None)
    }

    /// The evidence of an atlas's islands alone, if the image may be one.
    pub fn of_islands(&self) -> Option<Self> {
        let gutter = Some(self.pixels.gutter()?);
        Self::new(self.image, self.pixels.without(gutter), gutter)
    }

    fn new(image: &'a Image, pixels: Pixels, gutter: Option<[f32; 3]>) -> Option<Self> {
        let (median, stored) = (pixels.median()?, pixels.vectors(Encoding::STANDARD));
        let name = Name::of(&image.path);
        let role = name.certain_role().or(name.role.filter(|&role| role == Role::Normal));
        Some(Self { image, pixels, median, stored, gutter, role })
    }

    pub fn is_named_normal(&self) -> bool {
        self.role == Some(Role::Normal)
    }

    /// Whether there is no background and no outline.
    pub fn fills_its_frame(&self) -> bool {
        let has_background = self.pixels.0.iter().any(|&rgba| is_background(rgba));
        !(self.gutter.is_some() || has_background || self.image.hides_pixels())
    }

    /// Whether the median pixel is nearly flat in an encoding.
    pub fn is_level(&self, encoding: Encoding) -> bool {
        let centre = encoding.decode(self.median);
        centre.xy().norm() < LEVEL && centre.z > 0.5
    }

    /// Whether z stays constant or goes its own way, where x and y say what it should be.
    pub fn blue_is_not_z(&self) -> bool {
        let (stored, rebuilt) = (Encoding::STANDARD, Encoding::of(Order::RG, Curve::None));
        // A map whose blue was only shortened closes its loops as well with it as without.
        let holds_another_map = || {
            !self.stored.z_follows_x_and_y()
                && self.pixels.degrees_between(rebuilt, stored) > 1.0
                && 1.0 - self.loops(rebuilt).margin < 0.9 * (1.0 - self.loops(stored).margin)
        };
        // JPEG stains the rims of an atlas's islands with the gutter's own blue.
        let may_be_stained = self.gutter.is_some() && self.stored.deviation(|v| v.z) > 0.01;
        !(self.stored.are_a_palette() || may_be_stained)
            && (self.stored.z_is_stuck() || holds_another_map())
    }

    fn loops(&self, encoding: Encoding) -> DetectedGreen {
        Reader::new(self.image, Encoding { gutter: self.gutter, ..encoding }, Green::Up).loops()
    }

    /// The image as normals in an encoding, if that `is_plain` to see or its loops close. Walking
    /// the loops also settles green, and whether x and y have changed places.
    pub fn prove(&self, mut encoding: Encoding, is_plain: bool) -> Option<Content> {
        let vectors = self.pixels.vectors(encoding);
        // Diagonal stripes in a photo close the loops too.
        if !is_plain && vectors.vary_together(0, 1) {
            return None;
        }
        // So does a sprite that is lit from a corner. JPEG can make a faint map look shaded too.
        let is_exact = || encoding.is_standard() && vectors.length_error() < EXACT;
        let is_certain = is_plain && (self.is_named_normal() || is_exact());
        if !is_certain && is_shaded(self.image, encoding.order) {
            return None;
        }
        let mut loops = self.loops(encoding);
        // A painter's few colours, repeated in tiles, can lean a little to any reading.
        let least_margin = match (vectors.are_a_palette(), loops.swapped) {
            (true, true) => f32::INFINITY,
            (true, false) => 0.3,
            (false, true) => 0.2,
            (false, false) => 0.0,
        };
        if loops.margin < least_margin {
            loops.green = None;
        } else if loops.swapped {
            encoding = encoding.with_x_and_y_swapped();
        }
        encoding.gutter = self.gutter;
        let is_plain = is_plain && self.role.is_none_or(|role| role == Role::Normal);
        let DetectedGreen { green, scales_disagree, .. } = loops;
        (is_plain || green.is_some() || scales_disagree && encoding.is_standard())
            .then_some(Content::Normals(Storage { encoding, green, scales_disagree }))
    }
}
