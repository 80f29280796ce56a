//! What is asked for when an image becomes normals, and what is chosen.

use height::{Depth, Kernel, Scales};
use texture::{Green, Wrap};

use super::sprite::Body;
use crate::image::Image;

/// How heights become normals. What is `None` is chosen from the image.
#[derive(Clone, Copy, Debug, Default)]
pub struct NormalSettings {
    /// How far black lies below white. An image has no model units.
    pub depth: Option<Depth>,
    /// How slopes are measured.
    pub kernel: Kernel,
    /// What lies past the border, across and down.
    pub wrap: Option<[Wrap; 2]>,
    /// Whether to reverse which of black and white is high. A sprite's body still stands out.
    pub invert: bool,
    /// The weights of a photo's shapes and grain, or of a sprite's body and paint.
    pub scales: Scales,
    /// The width in texels of the rounded rim round a sprite's flat top. 0 is no body at all.
    pub bevel: Option<f32>,
    /// The standard deviation of a Gaussian blur, in texels.
    pub blur: f32,
    /// The size of one frame of a sprite sheet.
    pub cell: Option<[usize; 2]>,
    /// Which way green points in the result.
    pub green: Green,
}

impl NormalSettings {
    /// Whether an outline is to get a body.
    pub(super) fn has_body(self) -> bool {
        self.bevel.is_none_or(|width| width > 0.0)
    }
}

/// What was chosen for an image.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NormalChoices {
    /// Whether its heights are a guess from its brightness.
    pub is_photo: bool,
    /// What it was taken for.
    pub source: Source,
    /// In how many frames pale lines were taken for joints.
    pub with_pale_joints: usize,
    /// What became of a sprite's outlines. It is a bevel only if no frame was inflated.
    pub body: Option<Body>,
    /// How many frames it has.
    pub frames: usize,
    /// The depth that they share.
    pub depth: Depth,
    /// What lies past their borders, if that is the same for all.
    pub wrap: Option<[Wrap; 2]>,
    /// Whether the terraces of 8-bit heights are smoothed away.
    pub smooths_terraces: bool,
}

/// What an image's brightness stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// It is the height.
    Heights,
    /// It hints at shapes of many sizes.
    Photo,
    /// It is paint, of which each pixel counts as it is. An outline gets a body under it.
    Sprite,
}

impl Source {
    /// What a picture that is no height map is, given the size of its frames.
    pub(super) fn of_picture(image: &Image, cell: [usize; 2], bevel: Option<f32>) -> Self {
        let has_outline = match bevel {
            Some(width) if width > 0.0 => image.hides_pixels(),
            // A few clear pixels are flaws in a photo.
            _ => image.cut_away().is_some_and(|share| share > 0.002),
        };
        if has_outline || image.is_pixel_art(cell) { Self::Sprite } else { Self::Photo }
    }
}
