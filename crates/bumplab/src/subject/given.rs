//! The maps that the user names, from their files to a set for a scene.

use std::path::PathBuf;

use bumplab_course::bricks;
use bumplab_maps::{Content, HeightMap, Image, Name, Role, fitted_depth, without_hidden_colour};
use bumplab_scene::{Map, MapSet, Texels};
use gfx::to_byte;
use height::Depth;
use texture::{Grid, Normal, Sampler, Texel, Wrap};

use super::options::{Shape, Subject};
use crate::error::{Result, Unsuitable};
use crate::observer::{Observer, Remark};
use crate::open;

/// The bytes that a texel may come to take, with the copies and mip levels that are made of it.
const ROOM: usize = 20;
/// The sRGB level of a surface that has an outline and no colours.
const GREY: u8 = 203;

pub fn bricks(size: usize) -> MapSet {
    let (colour, heights) = rayon::join(|| bricks::colour(size), || bricks::height(size));
    let maps = [(Role::Colour, Map::new(colour)), (Role::Height, Map::new(heights))].into();
    MapSet { maps, depth: Some(Depth::Share(0.02)), is_sprite: false }
}

pub fn read(subject: &Subject, needs_heights: bool, observer: &dyn Observer) -> Result<MapSet> {
    let image = |path: &Option<PathBuf>| path.as_ref().map(|path| open::image(path, observer));
    let normals =
        || subject.normal.as_ref().map(|path| open::normals(path, subject.green, observer));
    let (colour, (normals, height)) =
        rayon::join(|| image(&subject.colour), || rayon::join(normals, || image(&subject.height)));
    let (colour, normals, height) =
        (colour.transpose()?, normals.transpose()?, height.transpose()?);
    normals.iter().for_each(|map| open::tell_green(map, observer));

    let given = [colour.as_ref(), normals.as_ref().map(|normals| &normals.image), height.as_ref()];
    let given: Vec<&Image> = given.into_iter().flatten().collect();
    let largest = given.iter().max_by_key(|image| image.width * image.height);
    largest.map(|image| image.check_room(ROOM * given.len())).transpose()?;

    let is_sprite = given.first().is_some_and(|image| image.is_sprite());
    let mut set = MapSet { is_sprite, ..MapSet::default() };
    // What leaves one edge of a lone plane must not come back at the other, unless it fits there.
    let is_lone = subject.shape == Shape::Plane && subject.repeat <= 1.0;
    let is_lone_sprite = is_lone && set.is_sprite;
    let tiling = |image: &Image| if is_lone_sprite { [Wrap::Clamp; 2] } else { image.tiling() };
    if let Some(image) = &colour {
        let texels = image.colours()?;
        let texels = if set.is_sprite { without_hidden_colour(&texels) } else { texels };
        set.maps.insert(Role::Colour, wrapped(texels, tiling(image)));
    } else if set.is_sprite {
        let grey = given[0].to_grid(|[.., alpha]| [GREY, GREY, GREY, to_byte(alpha * 255.0)])?;
        set.maps.insert(Role::Colour, wrapped(grey, tiling(given[0])));
    }
    drop(colour);
    if let Some(path) = &subject.opacity {
        cut_out(&mut set, &open::image(path, observer)?)?;
    }

    let mut heights = None;
    if let Some(normals) = normals {
        let wrap = normals.tiling();
        set.maps.insert(Role::Normal, wrapped(normals.to_grid(Normal::pack)?, wrap));
        // On a model, only the map's small bumps are heights, and the scene works those out.
        if needs_heights && height.is_none() && !subject.shape.is_model() {
            heights = Some((HeightMap::of_normals(&normals, wrap)?, wrap));
        }
    }
    if let Some(image) = height {
        let mut map = heights_of(&image, subject.invert, observer)?;
        let normals = set.maps.get(&Role::Normal).and_then(Map::normals);
        let normals = normals.filter(|_| subject.depth.is_none());
        map.depth = normals.and_then(|n| fitted_depth(&map.heights, n.grid)).unwrap_or(map.depth);
        let mut wrap = image.tiling();
        for axis in (0..2).filter(|&axis| is_lone && has_cliff_at_seam(&map.heights, axis)) {
            wrap[axis] = Wrap::Clamp;
        }
        heights = Some((map, wrap));
    }
    if let Some((HeightMap { heights, depth }, wrap)) = heights {
        set.maps.insert(Role::Height, wrapped(heights, wrap));
        set.depth = Some(depth);
    }
    Ok(set)
}

/// Makes an opacity map the alpha of the set's colours, unless it cuts nothing away.
fn cut_out(set: &mut MapSet, image: &Image) -> Result<()> {
    image.check_room(ROOM)?;
    let alphas = image.to_grid(|[grey, _, _, alpha]| to_byte(grey * alpha * 255.0))?;
    if alphas.texels().iter().all(|&alpha| alpha >= 128) {
        return Ok(());
    }
    let grey = || wrapped(alphas.map(|_| [GREY; 3]), image.tiling());
    let map = set.maps.entry(Role::Colour).or_insert_with(grey);
    let Some(colours) = map.colours().map(|map| map.grid) else { return Ok(()) };
    let (width, height) = (colours.width(), colours.height());
    let cut = Grid::from_fn(width, height, |x, y| {
        let [red, green, blue, _] = colours.get(x, y);
        [red, green, blue, alphas.get(x * image.width / width, y * image.height / height)]
    });
    (map.texels, set.is_sprite) = (without_hidden_colour(&cut).into(), true);
    Ok(())
}

/// The heights that an image holds, and the depth that a normal map of it would have. What alpha
/// hides is the ground.
fn heights_of(image: &Image, invert: bool, observer: &dyn Observer) -> Result<HeightMap> {
    let content = open::content(image, observer);
    if matches!(content, Content::Normals(_) | Content::ObjectSpace) {
        return Err(Unsuitable::NormalsAsHeights.of(&image.path));
    }
    if let Some(logo) = HeightMap::of_outline(image)? {
        return Ok(logo);
    }
    let mut map = if content != Content::Grey && content.is_photo(&Name::of(&image.path)) {
        observer.remark(Remark::HeightsGuessed(image.path.clone()));
        HeightMap::of_photo(image)?
    } else {
        HeightMap::of_greys(image)?
    };
    if invert {
        map.invert();
    }
    map.fill_holes(if image.hides_pixels() { 0.0 } else { f32::INFINITY });
    Ok(map)
}

/// Whether the heights step much further from their last column to their first than on one side of
/// that. Along `axis` 1, the same for rows.
fn has_cliff_at_seam(heights: &Grid<f32>, axis: usize) -> bool {
    let size = [heights.width(), heights.height()];
    let at =
        |along, line| if axis == 0 { heights.get(along, line) } else { heights.get(line, along) };
    let step = |a: usize, b: usize| -> f32 {
        (0..size[1 - axis]).map(|line| (at(a, line) - at(b, line)).abs()).sum()
    };
    let last = size[axis] - 1;
    last > 0 && step(last, 0) > 3.0 * step(0, 1).min(step(last - 1, last))
}

fn wrapped(texels: impl Into<Texels>, wrap: [Wrap; 2]) -> Map {
    Map { sampler: Sampler { wrap, ..Sampler::default() }, ..Map::new(texels) }
}
