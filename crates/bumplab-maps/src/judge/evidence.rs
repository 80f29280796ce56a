//! What the classifier's tests have to go on.

use nalgebra::Vector3;
use texture::Green;

use super::content::{Content, Storage};
use super::sample::{Pixels, Vectors};
use crate::image::Image;
use crate::names::Name;
use crate::normals::{Encoding, Reader, could_be_normal, is_background};
use crate::role::Role;

/// The length of x and y up to which a vector counts as level: a lean of 10°.
pub const LEVEL: f32 = 0.17;

/// An image with colour in it, and a sample of its pixels.
pub struct Evidence<'a> {
    pub image: &'a Image,
    pub pixels: Pixels,
    pub median: [f32; 4],
    /// The pixels in the standard encoding.
    pub stored: Vectors,
    /// The role that its name gives, unless the word may mean something else.
    role: Option<Role>,
}

impl<'a> Evidence<'a> {
    /// `None` for an image of one channel, or of black and white alone.
    pub fn of(image: &'a Image) -> Option<Self> {
        let pixels = image.channels.has_colour().then(|| Pixels::of(image))?;
        let (median, stored) = (pixels.median()?, pixels.vectors(Encoding::STANDARD));
        let name = Name::of(&image.path);
        let role = name.certain_role().or(name.role.filter(|&role| role == Role::Normal));
        Some(Self { image, pixels, median, stored, role })
    }

    pub fn is_named_normal(&self) -> bool {
        self.role == Some(Role::Normal)
    }

    /// Whether there is no background and no outline.
    pub fn fills_its_frame(&self) -> bool {
        !self.pixels.0.iter().any(|&rgba| is_background(rgba)) && !self.image.hides_pixels()
    }

    /// Whether the median pixel is nearly flat in an encoding.
    pub fn is_level(&self, encoding: Encoding) -> bool {
        let centre = encoding.decode(self.median);
        centre.xy().norm() < LEVEL && centre.z > 0.5
    }

    /// The standard encoding with the gutter that the image has, and the vectors outside that.
    pub fn as_stored(&self) -> (Encoding, Vectors) {
        let encoding = Encoding { gutter: self.gutter(), ..Encoding::STANDARD };
        (encoding, self.pixels.vectors(encoding))
    }

    /// The one colour that most of the pixels which are no normals have, if they are many.
    fn gutter(&self) -> Option<Vector3<f32>> {
        const LEAST_SHARE: f32 = 0.04;
        const NOISE: f32 = 0.15;
        let is_grey = |v: Vector3<f32>| v.max() - v.min() < 0.03;
        let all = self.pixels.0.iter().map(|&rgba| Encoding::STANDARD.decode(rgba));
        let others: Vec<_> = all.filter(|&v| !could_be_normal(v) || is_grey(v)).collect();
        let near =
            |centre: &Vector3<f32>| others.iter().filter(|&v| (v - centre).norm() < NOISE).count();
        let candidates = others.iter().step_by(others.len() / 16 + 1);
        let (count, &gutter) = candidates.map(|v| (near(v), v)).max_by_key(|&(count, _)| count)?;
        let is_common = count as f32 > LEAST_SHARE * self.pixels.0.len() as f32;
        // A unit vector that points inwards may be a steep rim, or the flat of another encoding.
        let is_direction = (gutter.norm() - 1.0).abs() < 0.03 && !is_grey(gutter);
        (is_common && 2 * count > others.len() && !is_direction).then_some(gutter)
    }

    /// The image as normals in an encoding, if that `is_plain` to see or its loops close. Walking
    /// the loops also settles green, and whether x and y have changed places.
    pub fn prove(&self, mut encoding: Encoding, is_plain: bool) -> Option<Content> {
        // Diagonal stripes in a photo close the loops too.
        if !is_plain && self.pixels.vectors(encoding).vary_together(0, 1) {
            return None;
        }
        let loops = integrate::detect_green(&Reader::new(self.image, encoding, Green::Up));
        if loops.swapped {
            encoding = encoding.with_x_and_y_swapped();
        }
        let is_plain = is_plain && self.role.is_none_or(|role| role == Role::Normal);
        (is_plain || loops.green.is_some())
            .then_some(Content::Normals(Storage { encoding, green: loops.green }))
    }
}
