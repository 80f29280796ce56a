//! Letters and scales on pictures. These stay PNG files, which a review compares pixel by pixel.

use gfx::{Canvas, Rgb, to_rgb};
use nalgebra::{Point2, Vector2, Vector3};
use texture::lerp;

use crate::BACKDROP;
use crate::diagram::INK;

/// The height of a [`scale`], in pixels.
const SCALE_HEIGHT: usize = 36;

/// The pen strokes of a character. Each point is two digits: 0 to 4 across, and 0 to 6 down.
fn strokes(character: char) -> &'static [&'static [u8]] {
    match character {
        'T' => &[&[0, 40], &[20, 26]],
        'B' => &[&[3, 33, 44, 45, 36, 6, 0, 30, 41, 42, 33]],
        'N' => &[&[6, 0, 46, 40]],
        '0' => &[&[10, 30, 41, 45, 36, 16, 5, 1, 10]],
        '1' => &[&[11, 20, 26], &[16, 36]],
        '2' => &[&[1, 10, 30, 41, 42, 6, 46]],
        '3' => &[&[1, 10, 30, 41, 42, 33, 44, 45, 36, 16, 5], &[23, 33]],
        '4' => &[&[36, 30, 4, 44]],
        '5' => &[&[40, 0, 2, 32, 43, 45, 36, 6]],
        '6' => &[&[30, 10, 1, 5, 16, 36, 45, 44, 33, 3]],
        '.' => &[&[15, 16, 26, 25, 15]],
        '°' => &[&[10, 21, 12, 1, 10]],
        _ => panic!("there are no strokes for {character:?}"),
    }
}

/// Writes `text` about a centre, in characters that are `height` pixels tall.
pub fn write(canvas: &mut Canvas, text: &str, centre: Point2<f32>, height: f32, colour: Rgb) {
    let unit = height / 6.0;
    let corner = centre - Vector2::new(3.0 * text.chars().count() as f32 - 1.0, 3.0) * unit;
    for (place, character) in text.chars().enumerate() {
        let point = |digits: u8| {
            let across = 6.0 * place as f32 + f32::from(digits / 10);
            corner + Vector2::new(across, f32::from(digits % 10)) * unit
        };
        for ends in strokes(character).iter().flat_map(|stroke| stroke.windows(2)) {
            pen(canvas, [point(ends[0]), point(ends[1])], 0.45 * unit, colour);
        }
    }
}

/// Draws a straight stroke with round ends and a soft edge.
fn pen(canvas: &mut Canvas, [from, to]: [Point2<f32>; 2], radius: f32, colour: Rgb) {
    let (low, high) = (from.inf(&to).map(|c| c - radius), from.sup(&to).map(|c| c + radius + 1.0));
    for y in low.y as usize..(high.y as usize).min(canvas.height()) {
        for x in low.x as usize..(high.x as usize).min(canvas.width()) {
            let (offset, stroke) = (Point2::new(x as f32 + 0.5, y as f32 + 0.5) - from, to - from);
            let along = (offset.dot(&stroke) / stroke.norm_squared()).clamp(0.0, 1.0);
            let cover = (radius + 0.5 - (offset - stroke * along).norm()).clamp(0.0, 1.0);
            let [old, new] = [canvas.get(x, y), colour].map(|rgb| Vector3::from(rgb).cast::<f32>());
            canvas.set(x, y, to_rgb(lerp(old, new, cover)));
        }
    }
}

/// A bar of `colour(share)` from 0 to 1, with evenly spaced `labels` under it.
pub fn scale(size: [usize; 2], labels: &[&str], colour: impl Fn(f32) -> Rgb + Sync) -> Canvas {
    const MARGIN: usize = 22;
    let [width, height] = size;
    let (length, top) = ((width - 2 * MARGIN) as f32, (height - SCALE_HEIGHT) / 2 + 4);
    let mut canvas = Canvas::from_fn(width, height, |x, y| {
        let within = |border: usize| {
            (MARGIN - border..width - MARGIN + border).contains(&x)
                && (top - border..top + 10 + border).contains(&y)
        };
        match (within(0), within(1)) {
            (true, _) => colour((x - MARGIN) as f32 / length),
            (_, true) => INK,
            _ => BACKDROP,
        }
    });
    for (place, label) in labels.iter().enumerate() {
        let x = MARGIN as f32 + length * place as f32 / (labels.len() - 1) as f32;
        write(&mut canvas, label, Point2::new(x, top as f32 + 21.0), 11.0, INK);
    }
    canvas
}

/// A picture with a [`scale`] of its colours below it.
pub fn with_scale(picture: &Canvas, labels: &[&str], colour: impl Fn(f32) -> Rgb + Sync) -> Canvas {
    let strip = scale([picture.width(), SCALE_HEIGHT], labels, colour);
    let pixels = [picture.pixels(), strip.pixels()].concat();
    Canvas::from_pixels(picture.width(), picture.height() + SCALE_HEIGHT, pixels)
}
