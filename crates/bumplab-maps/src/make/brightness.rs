//! An image's brightness, read as heights.

use height::{HeightField, luminance, tiling};
use texture::{Grid, Rows, Wrap};

use crate::image::{Image, Precision};
use crate::memory::NoRoom;

/// Survey data marks a missing height with NaN, or with a huge number such as -3.4e38.
#[inline]
pub(super) fn is_height(value: f32) -> bool {
    value.abs() <= 1e9
}

/// The brightness of a rectangle of an image: all of it, or one frame of a sprite sheet.
/// A pixel that is invisible, or is not a number, is a hole.
#[derive(Clone, Copy)]
pub struct Brightness<'a> {
    image: &'a Image,
    corner: [usize; 2],
    size: [usize; 2],
    /// The channel that holds the heights alone, if one does.
    channel: Option<usize>,
}

impl Brightness<'_> {
    /// The brightness of the rectangle of `size` whose top left pixel is `corner`.
    pub fn within(self, corner: [usize; 2], size: [usize; 2]) -> Self {
        assert!(
            corner[0] + size[0] <= self.image.width && corner[1] + size[1] <= self.image.height
        );
        Self { corner, size, ..self }
    }

    /// The alpha of the same rectangle.
    pub(super) fn alphas(&self) -> Grid<f32> {
        let ([left, top], [width, height]) = (self.corner, self.size);
        let mut alphas = vec![0.0; width * height];
        for (y, row) in (top..).zip(alphas.chunks_exact_mut(width)) {
            self.image.read_with(left, y, row, |[.., a]| if a > 0.0 { a.min(1.0) } else { 0.0 });
        }
        Grid::new(width, height, alphas)
    }
}

impl Rows<f32> for Brightness<'_> {
    fn size(&self) -> [usize; 2] {
        self.size
    }

    fn read(&self, x: usize, y: usize, run: &mut [f32]) {
        let [x, y] = [self.corner[0] + x, self.corner[1] + y];
        let or_hole = |height: f32, alpha: f32| {
            if alpha > 0.0 && is_height(height) { height } else { f32::NAN }
        };
        match self.channel {
            None => {
                self.image.read_with(x, y, run, |[r, g, b, a]| or_hole(luminance([r, g, b]), a));
            }
            Some(channel) => {
                self.image.read_with(x, y, run, |rgba| or_hole(rgba[channel], rgba[3]));
            }
        }
    }
}

/// What an image's heights are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightSurvey {
    /// The lowest and the highest. The first is above the second if there are only holes.
    pub range: [f32; 2],
    /// How many pixels are holes.
    pub holes: usize,
}

impl Image {
    /// The brightness of the whole image.
    pub fn brightness(&self) -> Brightness<'_> {
        Brightness { image: self, corner: [0, 0], size: self.size(), channel: self.lone_channel() }
    }

    /// Whether it tiles across, and whether it tiles down.
    pub fn tiling(&self) -> [Wrap; 2] {
        tiling(&self.brightness())
    }

    /// The image as a height map: black is 0, white is 1, and 8-bit terraces are smoothed away.
    /// Holes are NaN.
    pub fn heights(&self) -> Result<Grid<f32>, NoRoom> {
        self.check_room(size_of::<f32>())?;
        let brightness = self.brightness();
        let field = HeightField::new(&brightness, 1.0, self.tiling());
        Ok(HeightField { level: self.coarse_level(), ..field }.smoothed_heights())
    }

    /// Surveys every row of floats. Whole numbers hide no surprises, so some of their rows will do.
    pub fn survey_heights(&self) -> HeightSurvey {
        let is_float = self.precision() == Precision::Float;
        let (mut row, mut ends, mut holes) = (vec![0.0; self.width], Vec::new(), 0);
        let brightness = self.brightness();
        for y in (0..self.height).step_by(if is_float { 1 } else { self.height.div_ceil(128) }) {
            brightness.read(0, y, &mut row);
            holes += row.iter().filter(|height| height.is_nan()).count();
            ends.extend(height::range(&row).into_iter().filter(|end| end.is_finite()));
        }
        HeightSurvey { range: height::range(&ends), holes }
    }
}
