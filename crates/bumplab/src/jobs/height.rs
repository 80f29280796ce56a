//! A height map from a normal map, a photo or a sprite.

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::{
    Content, GreenChoice, HeightMap, Image, Name, NormalChoices, NormalSettings, Precision, Role,
    Sheet,
};
use height::Depth;
use texture::{Green, Wrap};

use super::guess::{tell_unused, tiled_if};
use crate::error::{Result, Unsuitable, nearest_precision};
use crate::input::Input;
use crate::observer::{Observer, timed};
use crate::open;

/// The options of [`height`](fn@height). What is `None` is chosen from the input.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeightOptions {
    /// What the input is.
    pub from: Option<HeightSource>,
    /// Which way a normal map's green points.
    pub green: Option<Green>,
    /// What lies past the border, across and down.
    pub wrap: Option<[Wrap; 2]>,
    /// How the heights of a photo or a sprite are guessed. Only `scales`, `invert`, `bevel` and
    /// `cell` count, and `invert` also turns the heights of a normal map over.
    pub guess: NormalSettings,
    /// Whether to make the result repeat with no seam: see [`tile`](crate::tile).
    pub tile: bool,
    /// The size of the result's samples. `None` is 16 bits, or the nearest that its format holds.
    pub precision: Option<Precision>,
}

/// What a height map is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeightSource {
    /// A normal map.
    Normals,
    /// A photo or a sprite, whose heights are guessed.
    Photo,
}

/// What [`height`](fn@height) made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HeightSummary {
    /// The depth at which the heights have the input's normals.
    pub depth: Depth,
    /// For a normal map: how its green was read, and on which axes it tiles.
    pub normals: Option<(GreenChoice, [Wrap; 2])>,
    /// For a photo or a sprite: what was guessed.
    pub guess: Option<NormalChoices>,
}

/// Recovers the height map of a normal map, or guesses that of a photo. The heights fill the range
/// from black to white.
pub fn height(
    input: &Input,
    output: &Output,
    options: &HeightOptions,
    observer: &dyn Observer,
) -> Result<HeightSummary> {
    let precision =
        nearest_precision(&output.path, options.precision.unwrap_or(Precision::Sixteen))?;
    let image = open::image(&input.path, observer)?;
    output.protect([&input.path])?;
    let write = |map: HeightMap, outline: Option<&Image>| -> Result<Depth> {
        let stream = map.stream(precision, outline);
        timed(observer, "write", || images::write_output(output, &[&input.path], &stream))?;
        Ok(map.depth)
    };

    let content = match options.from {
        Some(HeightSource::Photo) => Content::Colour,
        _ => open::content(&image, observer),
    };
    if options.from == Some(HeightSource::Normals) || matches!(content, Content::Normals(_)) {
        let map = open::as_normals(image, content, options.green, observer)?;
        let wrap = options.wrap.unwrap_or_else(|| timed(observer, "edges", || map.tiling()));
        let mut heights = timed(observer, "solve", || HeightMap::of_normals(&map, wrap))?;
        tell_unused(input, options.guess, None, observer);
        if options.guess.invert {
            heights.invert();
        }
        if options.tile {
            map.image.check_room(size_of::<f32>())?;
            heights = heights.tiled();
        }
        let depth = write(heights, map.has_alpha().then_some(&map.image))?;
        return Ok(HeightSummary { depth, normals: Some((map.green, wrap)), guess: None });
    }
    let name = Name::of(&input.path);
    let is_data =
        name.role == Some(Role::Height) || name.certain_role().is_some_and(|r| r != Role::Colour);
    if content == Content::ObjectSpace || content == Content::Grey && is_data {
        return Err(Unsuitable::NoShape(content).of(&input.path));
    }
    let settings = NormalSettings { depth: None, wrap: options.wrap, ..options.guess };
    let (image, settings) = tiled_if(options.tile, image, settings, observer)?;
    let sheet = timed(observer, "measure", || Sheet::new(&image, true, settings))?;
    let guess = Some(sheet.choices());
    tell_unused(input, settings, guess, observer);
    let heights = timed(observer, "guess", || HeightMap::of_sheet(&sheet))?;
    Ok(HeightSummary { depth: write(heights, Some(&image))?, normals: None, guess })
}
