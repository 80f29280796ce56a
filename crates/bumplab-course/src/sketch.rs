//! Drawing aids for figures.

use gfx::{Canvas, Rgb, to_rgb};
use nalgebra::{Point2, Vector3};

/// A tangent's colour in every figure: red, like the channel that it multiplies.
pub const TANGENT: Rgb = [226, 54, 54];
/// A bitangent's colour.
pub const BITANGENT: Rgb = [34, 168, 74];
/// A normal's colour.
pub const NORMAL: Rgb = [66, 116, 245];

/// The names and colours of a frame's three axes.
pub const AXIS_STYLES: [(&str, Rgb); 3] = [("T", TANGENT), ("B", BITANGENT), ("N", NORMAL)];

/// Draws an arrow whose shaft is `thickness` pixels wide.
pub fn arrow(canvas: &mut Canvas, from: Point2<f32>, to: Point2<f32>, thickness: f32, colour: Rgb) {
    let length = (to - from).norm();
    let direction = (to - from) / length;
    let head = (4.0 * thickness).min(length / 2.0);
    let (low, high) = (from.inf(&to).map(|c| c - head), from.sup(&to).map(|c| c + head));
    for y in low.y as usize..(high.y as usize).min(canvas.height()) {
        for x in low.x as usize..(high.x as usize).min(canvas.width()) {
            let offset = Point2::new(x as f32 + 0.5, y as f32 + 0.5) - from;
            let (along, across) = (offset.dot(&direction), offset.perp(&direction).abs());
            let reach =
                if along < length - head { thickness / 2.0 } else { (length - along) * 0.4 };
            if along >= 0.0 && across <= reach {
                canvas.set(x, y, colour);
            }
        }
    }
}

/// Averages blocks of `factor` × `factor` pixels, which smooths the edges of a large drawing.
pub fn reduce(canvas: &Canvas, factor: usize) -> Canvas {
    Canvas::from_fn(canvas.width() / factor, canvas.height() / factor, |x, y| {
        let block = (0..factor * factor)
            .map(|i| canvas.get(x * factor + i % factor, y * factor + i / factor));
        let sum: Vector3<f32> = block.map(|pixel| Vector3::from(pixel).cast()).sum();
        to_rgb(sum / (factor * factor) as f32)
    })
}

/// Pictures of one size as a single one, `columns` to a row.
pub fn tiled(columns: usize, pictures: &[Canvas]) -> Canvas {
    let (width, height) = (pictures[0].width(), pictures[0].height());
    Canvas::from_fn(width * columns, height * (pictures.len() / columns), |x, y| {
        pictures[y / height * columns + x / width].get(x % width, y % height)
    })
}

/// Whether a square of an 8 × 8 board, counted from the bottom left, belongs to a letter F.
pub fn on_letter(column: i32, row: i32) -> bool {
    matches!((column, row), (2, 1..=6) | (3..=5, 6) | (3..=4, 4))
}

/// A test texture: a letter F, which no turn or mirror maps onto itself, on a chequerboard.
pub fn letter_on_checks(uv: Point2<f32>) -> Rgb {
    match ((uv.x * 8.0).floor() as i32, (uv.y * 8.0).floor() as i32) {
        (column, row) if on_letter(column, row) => [150, 146, 158],
        (column, row) if (column + row) % 2 == 0 => [232, 228, 220],
        _ => [208, 203, 194],
    }
}
