//! The four techniques in one picture, each with its name and its triangles.

use bumplab_render::{Renderer, Shot, Technique};
use gfx::{Canvas, to_byte};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use texture::lerp;

/// The pixels under each panel that its label takes: none on a sheet too small to read.
fn label_height(sheet: [usize; 2]) -> usize {
    if sheet[1] < 128 { 0 } else { font(sheet).val() * 3 / 2 }
}

fn font(sheet: [usize; 2]) -> RasterHeight {
    if sheet[0] < 960 { RasterHeight::Size16 } else { RasterHeight::Size24 }
}

/// The size of each of the four pictures.
pub fn panel_size(sheet: [usize; 2]) -> [usize; 2] {
    [sheet[0].div_ceil(2), sheet[1].div_ceil(2) - label_height(sheet)]
}

/// Two rows of two panels, in the order of [`Technique::ALL`].
pub fn draw(size: [usize; 2], renderers: &[Renderer], shot: &Shot) -> Canvas {
    let mut sheet = Canvas::new(size[0], size[1], shot.backdrop);
    let ([width, height], font) = (shot.size, font(size));
    let ink = if shot.backdrop[1] < 140 { 225.0 } else { 30.0 };
    for (number, (renderer, technique)) in renderers.iter().zip(Technique::ALL).enumerate() {
        let (left, top) = (number % 2 * width, number / 2 * (height + label_height(size)));
        for (y, row) in renderer.draw(shot).pixels().chunks(width).enumerate() {
            row.iter().enumerate().for_each(|(x, &pixel)| sheet.set(left + x, top + y, pixel));
        }

        let letter = get_raster_width(FontWeight::Regular, font);
        let name = technique.name();
        let labels = [format!("{name}: {} triangles", renderer.triangles()), name.to_owned()];
        let fits = |label: &String| label.len() * letter <= width && label_height(size) > 0;
        let Some(label) = labels.into_iter().find(fits) else { continue };
        let left = left + (width - label.len() * letter) / 2;
        let glyphs = label.chars().filter_map(|c| get_raster(c, FontWeight::Regular, font));
        for (place, glyph) in glyphs.enumerate() {
            for (y, row) in glyph.rows().enumerate() {
                for (x, &cover) in row.iter().enumerate() {
                    let blend =
                        |under: u8| to_byte(lerp(f32::from(under), ink, f32::from(cover) / 255.0));
                    sheet.set(
                        left + place * letter + x,
                        top + height + y,
                        shot.backdrop.map(blend),
                    );
                }
            }
        }
    }
    sheet
}
