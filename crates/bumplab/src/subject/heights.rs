//! Heights, from an image or from a model's normal map.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;

use bumplab_files::images::{Channels, Image, Kind, Samples};
use bumplab_render::{Map, Part, Relief};
use encode::encode;
use gfx::to_rgb;
use height::{Depth, Photo};
use texture::{Grid, Normal, Texel, resize};

use crate::messages::{error, note};
use crate::normal_maps::{Normals, quoted, stretch};

/// The heights that an image holds, and the depth that `bumplab normal` would give them. What alpha
/// hides is the ground, so a shape of one colour on a clear ground stands out at full height.
pub fn of_image(image: &Image, invert: bool) -> anyhow::Result<(Grid<f32>, Depth)> {
    let (file, kind) = (image.path.display(), image.kind());
    if kind == Kind::NormalMap {
        let help = format!("give it as --normal {}", quoted(&image.path));
        return Err(error(format!("{file} is a normal map, not a height map"), help));
    }
    let (mut heights, mut depth) = (image.heights_with_holes()?, Depth::default_for(image.width));
    let has_ground = image.channels.has_alpha() && heights.texels().iter().any(|h| h.is_nan());
    if has_ground
        && let [low, high] = visible_range(&heights)
        && high - low < 0.01
    {
        return Ok((heights.map(|height| f32::from(!height.is_nan())), depth));
    }
    if kind == Kind::Colour {
        note(format!("{file} is in colour, so its heights are guessed from its brightness"));
        let texels = Photo::new(image.brightness(), image.tiling()).depth();
        (heights, depth) = (image.photo_heights()?, Depth::Share(texels / image.width as f32));
    }
    if invert {
        heights.texels_mut().iter_mut().for_each(|height| *height = 1.0 - *height);
    }
    if heights.texels().iter().any(|height| height.is_nan()) {
        let [lowest, _] = visible_range(&heights);
        heights = filled(
            heights,
            if has_ground || lowest.is_infinite() { lowest.min(0.0) } else { lowest },
        );
    }
    Ok((heights, depth))
}

fn visible_range(heights: &Grid<f32>) -> [f32; 2] {
    let none = [f32::INFINITY, f32::NEG_INFINITY];
    heights.texels().iter().fold(none, |[low, high], &height| [low.min(height), high.max(height)])
}

/// Heights whose holes lie at `floor`.
pub fn filled(mut heights: Grid<f32>, floor: f32) -> Grid<f32> {
    heights.texels_mut().iter_mut().filter(|h| h.is_nan()).for_each(|height| *height = floor);
    heights
}

/// Gives a relief to each part of a model that has only a normal map, and tells the greatest depth.
pub fn add_missing(parts: &mut [Part]) -> anyhow::Result<Option<Depth>> {
    let (mut solved, mut deepest) = (HashMap::new(), None);
    for Part { mesh, material, .. } in parts {
        let (Some(map), None) = (&material.normal_map, &material.relief) else { continue };
        let (grid, share) = match solved.entry(Arc::as_ptr(&map.grid)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => slot.insert(fine_detail(map)?),
        };
        let share = *share * material.normal_scale;
        let heights = Map { grid: grid.clone(), sampler: map.sampler };
        material.relief =
            Some(Relief { heights, depth: share * mesh::texture_width([&*mesh]).unwrap_or(0.0) });
        deepest = Some(share.abs().max(deepest.unwrap_or(0.0)));
    }
    Ok(deepest.map(Depth::Share))
}

/// The small bumps of a model's normal map, about a mean that lies on the surface, and their depth
/// as a share of its width. Its broad slopes are no bumps: in a baked atlas they make up for the
/// mesh's own normals, and run on from one island into the next.
fn fine_detail(map: &Map<Normal>) -> anyhow::Result<(Arc<Grid<f32>>, f32)> {
    let size @ [width, height] = [map.grid.width(), map.grid.height()];
    let bytes = map.grid.map(|normal| to_rgb(encode(normal.value()))).into_texels();
    let image = Image::new(width, height, Channels::Rgb, Samples::U8(bytes.into_flattened()));
    let whole = Normals::standard(image).relief()?;

    let (cell, wrap) = ((width / 128).max(8), map.sampler.wrap);
    let broad =
        resize(&resize(&whole.heights, size.map(|side| side.div_ceil(cell)), wrap), size, wrap);
    // Anything taller than half a cell is a spike, from the junk between islands.
    let (texels, tallest) = (whole.depth.units(width, width as f32), cell as f32 / 2.0);
    let bump = |x, y| (whole.heights.get(x, y) - broad.get(x, y)) * texels;
    let mut detail = Grid::from_fn(width, height, |x, y| bump(x, y).clamp(-tallest, tallest));
    let share = stretch(&mut detail) / width as f32;
    let mean = detail.texels().iter().map(|&h| f64::from(h)).sum::<f64>() / (width * height) as f64;
    Ok((Arc::new(detail.map(|height| height + (1.0 - mean as f32))), share))
}
