//! Whether an image tiles, judged by the seam that it would have.

use texture::{Rows, Wrap};

use crate::spread::spread;

/// For the axis across and the axis down: [`Wrap::Repeat`] if the image tiles that way, and
/// [`Wrap::Clamp`] if it does not. The brightness of any image will do for `heights`.
pub fn tiling(heights: &dyn Rows<f32>) -> [Wrap; 2] {
    let [width, height] = heights.size();
    let across = Axis { length: width, lines: height, at: &|x, y| heights.at(x, y) };
    let down = Axis { length: height, lines: width, at: &|y, x| heights.at(x, y) };
    [across, down].map(|axis| if axis.tiles() { Wrap::Repeat } else { Wrap::Clamp })
}

/// An image as parallel lines of texels. Join n lies before texel n, so join 0 is the seam.
struct Axis<'a> {
    length: usize,
    lines: usize,
    /// The height at a place along a line.
    at: &'a dyn Fn(usize, usize) -> f32,
}

/// How badly the two sides of a join fit, added up over many lines.
#[derive(Clone, Copy, Default)]
struct Misfit {
    /// The difference in height.
    step: f32,
    /// The difference in slope.
    crease: f32,
    /// The lines that have no hole here.
    lines: usize,
}

impl Axis<'_> {
    fn tiles(&self) -> bool {
        self.length >= 4 && (self.seam_is_like_its_neighbours() || self.seam_is_part_of_a_pattern())
    }

    /// The neighbours reach 8 texels away, to take in the joins between the blocks of a JPEG.
    fn seam_is_like_its_neighbours(&self) -> bool {
        const SLACK: f32 = 1.4;
        let reach = 8.min(self.length - 2);
        let joins = self.misfits(self.length - reach, 2 * reach + 1, 256);
        let seam = joins[reach];
        // The joins next to the seam take a texel from its other side, so they do not count.
        let others = || joins[..reach - 1].iter().chain(&joins[reach + 2..]);
        seam.lines > 0
            && others().any(|other| seam.step <= SLACK * other.step)
            && others().any(|other| seam.crease <= SLACK * other.crease)
    }

    /// The seam of a chequerboard is a cliff, but the very same cliff comes again and again.
    fn seam_is_part_of_a_pattern(&self) -> bool {
        let joins = self.misfits(0, self.length, 16);
        let seam = joins[0];
        let near = |a: f32, b: f32| (a - b).abs() < 0.01 * b;
        let twins = joins[1..].iter().filter(|join| near(join.step, seam.step));
        twins.filter(|join| near(join.crease, seam.crease)).count() >= 2
    }

    /// The misfits of `count` joins from join `first` on, over at most `lines` lines.
    fn misfits(&self, first: usize, count: usize, lines: usize) -> Vec<Misfit> {
        let mut joins = vec![Misfit::default(); count];
        let mut heights = Vec::with_capacity(count + 3);
        for line in spread(self.lines, lines) {
            let places = (first + self.length - 2..).take(count + 3);
            heights.clear();
            heights.extend(places.map(|place| (self.at)(place % self.length, line)));
            for (join, &[a, b, c, d]) in joins.iter_mut().zip(heights.array_windows()) {
                let crease = ((c - b) - (b - a)).abs() + ((d - c) - (c - b)).abs();
                if crease.is_finite() {
                    join.step += (c - b).abs();
                    join.crease += crease;
                    join.lines += 1;
                }
            }
        }
        joins
    }
}
