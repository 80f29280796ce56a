//! A [`Photo`]'s heights and slopes, a row at a time.

use texture::{Grid, Rows};

use super::field::HeightField;
use crate::photo::{
    Photo, between, block_position, blocks_per_texel, depth_for_slopes, lighting_in_column,
    remove_lighting,
};
use crate::spread::spread;

impl<H: Rows<f32>> Photo<H> {
    /// The depth in texels at which the normals tilt by [`PHOTO_TILT`](crate::PHOTO_TILT) on
    /// average. A photo has no true depth, and this one looks like a real surface.
    pub fn depth(&self) -> f32 {
        depth_for_slopes(&sample_slopes(&HeightField::new(self, 1.0, self.wrap)))
    }
}

impl<H: Rows<f32>> Rows<f32> for Photo<H> {
    fn size(&self) -> [usize; 2] {
        self.brightness.size()
    }

    fn read(&self, x: usize, y: usize, run: &mut [f32]) {
        self.brightness.read(x, y, run);
        relight(&self.lighting, self.mean, self.size(), [x, y], run);
    }
}

/// Removes the lighting, read bilinearly, from the run that starts at texel (x, y).
fn relight(lighting: &Grid<f32>, mean: f32, size: [usize; 2], [x, y]: [usize; 2], run: &mut [f32]) {
    let [across, down] = blocks_per_texel(lighting, size);
    let row = block_position(y as f32, down);
    let at = |column| lighting_in_column(lighting, column, row);
    // Between the middles of two blocks the lighting is a straight line.
    let start = |column: usize| ((column as f32 - 0.5) / across - 0.5).ceil().max(0.0) as usize;
    for column in 0..lighting.width() - 1 {
        let [first, end] = [start(column), start(column + 1)].map(|t| t.clamp(x, x + run.len()));
        let (left, right) = (at(column), at(column + 1));
        let texels = (first as i32..end as i32).zip(&mut run[first - x..end - x]);
        gfx::vectorised(
            #[inline(always)]
            move || {
                for (texel, height) in texels {
                    let share = block_position(texel as f32, across) - column as f32;
                    *height = remove_lighting(*height, between(left, right, share), mean);
                }
            },
        );
    }
}

/// How steep some thousands of texels are, from all over a height field.
fn sample_slopes(field: &HeightField) -> Vec<f32> {
    let [width, height] = field.heights.size();
    let (mut heights, mut slopes) = (vec![0.0; width], vec![0.0; width]);
    let mut sample = Vec::new();
    for y in spread(height, 64) {
        field.heights.read(0, y, &mut heights);
        field.fill(y..y + 1, &mut slopes, width, |slope| slope.norm());
        let columns = spread(width, 128).map(|x| (x + y) % width);
        sample.extend(columns.filter(|&x| !heights[x].is_nan()).map(|x| slopes[x]));
    }
    sample
}
