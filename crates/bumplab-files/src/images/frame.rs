//! An image read as heights.

use height::{HeightField, Photo, luminance, tiling};
use texture::Rows;
use texture::{Grid, Wrap};

use super::{Error, Image, Samples};

/// Survey data marks a missing height with a huge number, such as -3.4e38.
const LARGEST_HEIGHT: f32 = 1e9;

/// The brightness of a rectangle of an image: all of it, or one frame of a sprite sheet.
/// A pixel that is invisible, or is not a number, is a hole.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    image: &'a Image,
    corner: [usize; 2],
    size: [usize; 2],
}

impl Rows<f32> for Frame<'_> {
    fn size(&self) -> [usize; 2] {
        self.size
    }

    fn read(&self, x: usize, y: usize, run: &mut [f32]) {
        let [x, y] = [self.corner[0] + x, self.corner[1] + y];
        self.image.read_with(x, y, run, |[red, green, blue, alpha]| {
            let height = luminance([red, green, blue]);
            if alpha > 0.0 && height.abs() <= LARGEST_HEIGHT { height } else { f32::NAN }
        });
    }
}

impl Image {
    /// The brightness of the whole image.
    pub fn brightness(&self) -> Frame<'_> {
        self.frame([0, 0], [self.width, self.height])
    }

    /// The brightness of the rectangle of `size` whose top left pixel is `corner`.
    pub fn frame(&self, corner: [usize; 2], size: [usize; 2]) -> Frame<'_> {
        assert!(corner[0] + size[0] <= self.width && corner[1] + size[1] <= self.height);
        Frame { image: self, corner, size }
    }

    /// Whether it tiles across, and whether it tiles down.
    pub fn tiling(&self) -> [Wrap; 2] {
        tiling(&self.brightness())
    }

    /// The step between heights if it is coarse enough to leave terraces. That is so for an 8-bit
    /// image, and for one that was only widened to 16 bits afterwards.
    pub fn terrace_level(&self) -> Option<f32> {
        let coarse = match &self.samples {
            Samples::U8(_) => true,
            Samples::U16(values) => values.iter().all(|value| value % 257 == 0),
            Samples::F32(_) => false,
        };
        coarse.then_some(1.0 / 255.0)
    }

    /// The image as a height map, just as `bumplab normal` sees it: black is 0, white is 1, and
    /// 8-bit terraces are smoothed away. Holes are NaN.
    pub fn heights_with_holes(&self) -> Result<Grid<f32>, Error> {
        self.check_room(size_of::<f32>())?;
        let brightness = self.brightness();
        let surface = HeightField::new(&brightness, 1.0, self.tiling());
        Ok(HeightField { level: self.terrace_level(), ..surface }.smoothed_heights())
    }

    /// [`Self::heights_with_holes`], with each hole as low as the lowest height around the map.
    pub fn heights(&self) -> Result<Grid<f32>, Error> {
        let mut heights = self.heights_with_holes()?;
        if heights.texels().iter().any(|height| height.is_nan()) {
            let lowest = heights.texels().iter().fold(f32::NAN, |lowest, h| lowest.min(*h));
            let floor = if lowest.is_nan() { 0.0 } else { lowest };
            heights.texels_mut().iter_mut().filter(|h| h.is_nan()).for_each(|h| *h = floor);
        }
        Ok(heights)
    }

    /// The image as a photo, just as `bumplab normal` sees it: its brightness without its uneven
    /// lighting. Holes are NaN, and a few heights may lie a little outside 0..=1.
    pub fn photo_heights(&self) -> Result<Grid<f32>, Error> {
        self.check_room(size_of::<f32>())?;
        let wrap = self.tiling();
        Ok(HeightField::new(&Photo::new(self.brightness(), wrap), 1.0, wrap).smoothed_heights())
    }
}
