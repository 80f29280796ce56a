//! Some thousands of an image's pixels, and what their colours show.

use std::borrow::Cow;

use nalgebra::Vector3;
use texture::{Rows, renormalise};

use super::vectors::Vectors;
use crate::image::Image;
use crate::normals::{Encoding, JPEG_NOISE, Order, could_be_normal, distance, is_background};

/// How many pixels a sample has, at most.
const ENOUGH: usize = 4096;

/// As many places as an image has pixels, in an order that soon covers all of it.
fn places(image: &Image) -> impl Iterator<Item = [usize; 2]> {
    let [width, height] = image.size();
    // Steps of the golden ratio, on each axis its own power, fall on no regular pattern.
    let place = |i: usize, step: u32, length: usize| {
        ((u64::from((i as u32).wrapping_mul(step)) * length as u64) >> 32) as usize
    };
    (0..width * height).map(move |i| match width * height {
        ..=ENOUGH => [i % width, i / width],
        _ => [place(i, 0xc13f_a9a9, width), place(i, 0x91e1_0da5, height)],
    })
}

/// The pixels at the first [`ENOUGH`] places.
fn first_pixels(image: &Image) -> Vec<[f32; 4]> {
    if image.width * image.height > ENOUGH {
        return places(image).take(ENOUGH).map(|[x, y]| image.at(x, y)).collect();
    }
    let mut all = vec![[0.0; 4]; image.width * image.height];
    (0..).zip(all.chunks_mut(image.width)).for_each(|(y, row)| image.read(0, y, row));
    all
}

/// Whether the channels that `order` reads nearly always move the same way from one pixel to the
/// next. Light and shade do that to any hue, while the x and y of a normal move as they please.
pub fn is_shaded(image: &Image, order: Order) -> bool {
    let (mut together, mut apart) = (0, 0);
    for (i, [x, y]) in places(image).take(ENOUGH).enumerate() {
        let next = [(x + i % 2).min(image.width - 1), (y + 1 - i % 2).min(image.height - 1)];
        let (here, there) = (image.at(x, y), image.at(next[0], next[1]));
        let step = |c: usize| there[c] - here[c];
        let steps = [step(order.x), step(order.y), order.z.map_or(0.0, step)];
        let count = |test: fn(f32) -> bool| steps.iter().filter(|&&step| test(step)).count();
        let (rises, falls) = (count(|step| step > 0.0), count(|step| step < 0.0));
        let is_outline = count(|step| step.abs() > 0.2) > 0;
        let tells = (rises + falls > 1) & !(is_outline | is_background(here));
        together += u32::from(tells & (rises * falls == 0));
        apart += u32::from(tells & (rises * falls > 0));
    }
    together > 2 * apart
}

/// Whether a colour is a unit vector, as a steep rim is, or flat with its channels swapped.
pub fn is_direction([red, green, blue]: [f32; 3]) -> bool {
    (Encoding::STANDARD.decode([red, green, blue, 1.0]).norm() - 1.0).abs() < 0.03
}

/// Pixels from all over an image.
pub struct Pixels(pub Vec<[f32; 4]>);

impl Pixels {
    /// Visible pixels. Black and white ones are kept, but others are looked for until there are
    /// enough.
    pub fn of(image: &Image) -> Self {
        /// A small sprite on a large, empty sheet takes this much finding.
        const MOST_TRIES: usize = 1 << 18;
        let sample = |least_alpha: f32| {
            let is_seen =
                |&[r, g, b, alpha]: &[f32; 4]| (alpha > least_alpha) & (r + g + b).is_finite();
            let mut pixels = first_pixels(image);
            pixels.retain(is_seen);
            let found = pixels.iter().filter(|&&rgba| !is_background(rgba)).count();
            let later = places(image).take(MOST_TRIES).skip(ENOUGH).map(|[x, y]| image.at(x, y));
            let wanted = later.filter(|rgba| is_seen(rgba) && !is_background(*rgba));
            pixels.extend(wanted.take(ENOUGH - found));
            pixels
        };
        let visible = sample(0.0);
        // An alpha that hides everything is not meant as one.
        let hides_all = visible.is_empty() && image.channels.has_alpha();
        Self(if hides_all { sample(f32::NEG_INFINITY) } else { visible })
    }

    /// The median of each channel. Unlike a mean, it can be taken before a curve is undone.
    /// `None` if there is only black and white.
    pub fn median(&self) -> Option<[f32; 4]> {
        let pixels = Some(self.foreground()).filter(|pixels| !pixels.is_empty())?;
        Some([0, 1, 2, 3].map(|channel| {
            let mut values: Vec<f32> = pixels.iter().map(|rgba| rgba[channel]).collect();
            let count = values.len();
            let (below, &mut upper, _) = values.select_nth_unstable_by(count / 2, f32::total_cmp);
            let lower = below.iter().copied().reduce(f32::max).filter(|_| count.is_multiple_of(2));
            (lower.unwrap_or(upper) + upper) / 2.0
        }))
    }

    fn foreground(&self) -> Cow<'_, [[f32; 4]]> {
        if self.0.iter().fold(false, |any, &rgba| any | is_background(rgba)) {
            self.0.iter().copied().filter(|&rgba| !is_background(rgba)).collect()
        } else {
            Cow::from(&self.0)
        }
    }

    /// The pixels that are no background, as the vectors that they are in an encoding.
    pub fn vectors(&self, encoding: Encoding) -> Vectors {
        let pixels = self.foreground();
        // With the encoding known, the usual case uses vector instructions.
        Vectors(match encoding.is_standard() {
            true => pixels.iter().map(|&rgba| Encoding::STANDARD.decode(rgba)).collect(),
            false => pixels.iter().map(|&rgba| encoding.decode(rgba)).collect(),
        })
    }

    /// The colour that may lie between the islands of an atlas: the one that most of the pixels
    /// which are no likely normals have, if they are many.
    pub fn gutter(&self) -> Option<[f32; 3]> {
        const LEAST_SHARE: f32 = 0.04;
        let is_likely =
            |v: Vector3<f32>| could_be_normal(v) && v.z > 0.1 && v.max() - v.min() > 0.03;
        let others: Vec<[f32; 4]> = self
            .0
            .iter()
            .copied()
            .filter(|&rgba| !is_likely(Encoding::STANDARD.decode(rgba)))
            .collect();
        let count =
            |colour| others.iter().filter(|&&rgba| distance(rgba, colour) < JPEG_NOISE).count();
        let candidates =
            others.iter().step_by(others.len() / 16 + 1).map(|&[r, g, b, _]| [r, g, b]);
        let (most, gutter) = candidates.map(|c| (count(c), c)).max_by_key(|&(count, _)| count)?;
        // A gutter stands apart from the other colours. Flat lies in the middle of its map's.
        let is_close = |&&rgba: &&[f32; 4]| (JPEG_NOISE..0.25).contains(&distance(rgba, gutter));
        let stands_apart = 3 * self.0.iter().filter(is_close).count() <= self.0.len() - most;
        (most as f32 > LEAST_SHARE * self.0.len() as f32 && stands_apart).then_some(gutter)
    }

    /// Those that are left without a gutter, and without the rims that JPEG has mixed it into.
    pub fn without(&self, gutter: Option<[f32; 3]>) -> Self {
        let Some(gutter) = gutter else { return Self(self.0.clone()) };
        let is_gutter = |rgba: [f32; 4]| {
            let is_normal = could_be_normal(Encoding::STANDARD.decode(rgba));
            distance(rgba, gutter)
                < if is_normal || is_direction(gutter) { JPEG_NOISE } else { 0.4 }
        };
        Self(self.0.iter().copied().filter(|&rgba| !is_gutter(rgba)).collect())
    }

    /// Whether a colour channel that `order` does not read holds a picture of its own. It holds
    /// none if it is filled with one value, or repeats y.
    pub fn hold_another_map(&self, order: Order) -> bool {
        let stored = self.vectors(Encoding::STANDARD);
        let mut unread = (0..3).filter(|&c| c != order.x && c != order.y && Some(c) != order.z);
        unread.any(|c| stored.own_deviation(c) > 0.03)
    }

    /// The mean angle in degrees between what two encodings make of the pixels that tilt. The flat
    /// ones would hide the error of a map with few bumps.
    pub fn degrees_between(&self, right: Encoding, wrong: Encoding) -> f32 {
        let pairs = self.vectors(right).0.into_iter().zip(self.vectors(wrong).0);
        // For a small angle, the distance between two unit vectors is that angle.
        let apart = |a: Vector3<f32>, b: Vector3<f32>| (renormalise(a) - renormalise(b)).norm();
        let angles = pairs.map(|(right, wrong)| (right, apart(right, wrong).to_degrees()));
        let seen = angles.filter(|&(right, angle)| right.xy().norm() > 0.03 || angle > 1.0);
        let (sum, count) = seen.fold((0.0, 0), |(sum, count), (_, angle)| (sum + angle, count + 1));
        sum / count.max(1) as f32
    }
}
