//! What `convert` does to pixels.

use std::path::Path;

use bumplab_files::images::{self, Channels, Image, Layout, Sample, Samples};
use height::{HeightField, normal_from_slope};

use crate::normal_maps::{Curve, Normals, Texel, terrace_step, to_samples};

/// Inverts the green samples, and touches no others.
pub fn invert_green(image: &mut Image, curve: Curve) {
    fn each<S: Copy>(samples: &mut [S], channels: Channels, invert: impl Fn(S) -> S) {
        samples.chunks_exact_mut(channels.count()).for_each(|pixel| pixel[1] = invert(pixel[1]));
    }
    let white = if curve == Curve::Signed { 0.0 } else { 1.0 };
    match &mut image.samples {
        Samples::U8(samples) => each(samples, image.channels, |green| u8::MAX - green),
        Samples::U16(samples) => each(samples, image.channels, |green| u16::MAX - green),
        Samples::F32(samples) => each(samples, image.channels, |green| white - green),
    }
}

/// Writes an image's samples as they are, at the precision of `layout`.
pub fn write_samples(path: &Path, image: &Image, layout: Layout) -> Result<(), images::Error> {
    if layout == image.layout() {
        return images::write(path, image);
    }
    images::write_rows(path, layout, &|y, row| match image.channels {
        Channels::Rgba => image.read_rgba(0, y, row.as_chunks_mut().0),
        _ => {
            let mut pixels = vec![[0.0; 4]; image.width];
            image.read_rgba(0, y, &mut pixels);
            row.chunks_exact_mut(3)
                .zip(pixels)
                .for_each(|(rgb, rgba)| rgb.copy_from_slice(&rgba[..3]));
        }
    })
}

/// Multiplies the slopes, and gives every normal length 1.
pub fn strengthen(row: &mut [Texel], strength: f32) {
    gfx::vectorised(
        #[inline(always)]
        || {
            for texel in row {
                texel.vector = blend::strengthened(texel.normal(), strength);
            }
        },
    );
}

/// Recovers the heights, smooths them as `bumplab normal` does an 8-bit map's, and takes their
/// normals again. `None` if there are no terraces.
pub fn without_terraces(map: &Normals) -> anyhow::Result<Option<Image>> {
    let reader = map.reader();
    let Some(step) = terrace_step(&reader) else { return Ok(None) };
    let wrap = reader.tiling();
    let heights = reader.heights(wrap)?;
    map.image.check_room(size_of::<[u16; 4]>())?;
    let surface = HeightField { level: Some(step), ..HeightField::new(&heights, 1.0, wrap) };
    let mut pixels =
        surface.map_slopes(|slope| to_samples(normal_from_slope(slope), 1.0).map(u16::from_unit));
    gfx::fill_rows(pixels.texels_mut(), heights.width(), |y, row| {
        row.iter_mut()
            .zip(reader.row(y))
            .for_each(|(pixel, old)| pixel[3] = u16::from_unit(old.alpha));
    });
    let samples = Samples::U16(pixels.into_texels().into_flattened());
    let image = Image::new(heights.width(), heights.height(), Channels::Rgba, samples);
    Ok(Some(Image { path: map.image.path.clone(), ..image }))
}
