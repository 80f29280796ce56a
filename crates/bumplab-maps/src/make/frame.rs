//! One frame of a sheet: from its pixels to its heights.

use height::{Depth, HeightField, Photo, tiling};
use texture::{Grid, Rows, Wrap};

use super::brightness::Brightness;
use super::joints::has_pale_joints;
use super::settings::{NormalSettings, Source};
use super::sprite::{Body, paint_depth};

/// A surface of its own.
pub(super) struct Frame<'a> {
    /// Black is 0 and white is 1, whether or not joints are sunk.
    pub heights: Box<dyn Rows<f32> + Send + 'a>,
    pub wrap: [Wrap; 2],
    /// Whether it is a photo in which pale is deep.
    pub has_pale_joints: bool,
    /// What lies under a sprite's paint, with its heights in texels.
    pub body: Option<(Body, Grid<f32>)>,
    /// The depth that suits it, if that depends on what it shows.
    pub depth: Option<Depth>,
}

impl<'a> Frame<'a> {
    pub fn new(brightness: Brightness<'a>, source: Source, settings: NormalSettings) -> Self {
        let wrap = settings.wrap.unwrap_or_else(|| tiling(&brightness));
        let heights = Box::new(brightness);
        let plain = Self { heights, wrap, has_pale_joints: false, body: None, depth: None };
        match source {
            Source::Heights => plain,
            Source::Photo => {
                let photo = Photo::new(brightness, wrap, settings.scales);
                // A large photo has been read once already, and half of it is more than enough.
                let has_pale_joints = match brightness.size() {
                    [width, height] if width.min(height) >= 512 => has_pale_joints(&photo.halved()),
                    _ => has_pale_joints(&brightness),
                };
                Self { heights: Box::new(photo), has_pale_joints, ..plain }
            }
            Source::Sprite => {
                let body = settings
                    .has_body()
                    .then(|| Body::of(&brightness.alphas(), settings.bevel))
                    .flatten();
                // Paint as steep as a cliff would hide the body.
                let steepest = if body.is_some() { 1.2 } else { 4.0 };
                let measure = || paint_depth(&HeightField::new(&brightness, 1.0, wrap), steepest);
                let depth = settings.depth.is_none().then(measure).flatten();
                let depth = depth.map(|texels| as_printed(texels, brightness.size()[0]));
                Self { body, depth, ..plain }
            }
        }
    }
}

/// The depth that is used is the one that is printed, so that a user can repeat the result.
pub(super) fn as_printed(texels: f32, width: usize) -> Depth {
    let exact = Depth::Share(texels / width as f32);
    exact.to_string().parse().unwrap_or(exact)
}
