//! A normal map from a height map, a photo or a sprite.

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::{
    Content, HeightSurvey, Image, Name, NormalChoices, NormalSettings, Precision, Sheet, Source,
    shared_depth,
};
use height::Depth;
use rayon::prelude::*;
use texture::Rows;

use super::guess::{tell_unused, tiled_if};
use crate::error::{Error, OutputKind, Result, Unsuitable, nearest_precision};
use crate::input::Input;
use crate::observer::{Observer, Remark, Silent, timed};
use crate::open;

/// The options of [`normal`].
#[derive(Clone, Copy, Debug, Default)]
pub struct NormalOptions {
    /// What the input is, if its pixels are not to decide.
    pub from: Option<NormalSource>,
    /// How its heights become normals.
    pub settings: NormalSettings,
    /// Whether to make the input repeat with no seam first: see [`tile`](crate::tile).
    pub tile: bool,
    /// The size of the result's samples. `None` is the least that its format holds.
    pub precision: Option<Precision>,
    /// The animation that the input may be a frame of.
    pub sequence: Option<Sequence>,
}

/// What the frames of an animation share, when each is a sprite in a file of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sequence {
    /// Their columns and rows. A picture of another size is not one of them.
    pub size: [usize; 2],
    /// The depth for all of them.
    pub depth: Depth,
}

impl Sequence {
    /// Measures some of the frames. `None` if they are no sprites, or they differ in size.
    pub fn of(frames: &[&Input], options: &NormalOptions) -> Option<Self> {
        const ENOUGH: usize = 16;
        let measure = |input: &&Input| {
            let image = open::image(&input.path, &Silent).ok()?;
            is_photo(input, &image, options, &Silent).ok().filter(|&is_photo| is_photo)?;
            let choices = Sheet::new(&image, true, options.settings).ok()?.choices();
            (choices.source == Source::Sprite).then(|| (image.size(), choices.depth))
        };
        let (size, first) = measure(frames.first().filter(|_| options.settings.depth.is_none())?)?;
        let others = frames.par_iter().step_by(frames.len().div_ceil(ENOUGH)).skip(1);
        let alike = others.filter_map(measure).filter(|&(other, _)| other == size);
        let depths: Vec<_> = alike.map(|(_, depth)| depth).chain([first]).collect();
        Some(Self { size, depth: shared_depth(depths)? })
    }
}

/// What a normal map is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NormalSource {
    /// Brightness is height.
    Heights,
    /// A photo or a sprite: heights are guessed from brightness, and from an outline.
    Photo,
}

/// Makes a normal map from a height map, a photo or a sprite sheet, and tells what it chose.
pub fn normal(
    input: &Input,
    output: &Output,
    options: &NormalOptions,
    observer: &dyn Observer,
) -> Result<NormalChoices> {
    let wanted = options.precision.unwrap_or(Precision::Eight);
    OutputKind::Samples(wanted).check(&output.path)?;
    let precision = nearest_precision(&output.path, wanted)?;
    let image = open::image(&input.path, observer)?;
    output.protect([&input.path])?;
    let is_photo = is_photo(input, &image, options, observer)?;
    let (image, settings) = tiled_if(options.tile, image, options.settings, observer)?;
    let sheet = timed(observer, "measure", || {
        survey(&image, settings.depth.is_none() && !is_photo, observer)?;
        let sequence = options.sequence.filter(|frames| is_photo && frames.size == image.size());
        let depth = settings.depth.or(sequence.map(|frames| frames.depth));
        Ok::<_, Error>(Sheet::new(&image, is_photo, NormalSettings { depth, ..settings })?)
    })?;
    tell_unused(input, settings, Some(sheet.choices()), observer);
    let stream = sheet.stream(precision);
    timed(observer, "compute and write", || images::write_output(output, &[&input.path], &stream))?;
    Ok(sheet.choices())
}

fn is_photo(
    input: &Input,
    image: &Image,
    options: &NormalOptions,
    observer: &dyn Observer,
) -> Result<bool> {
    let is_given = options.from.map(|from| from == NormalSource::Photo);
    if let Some(is_photo) = is_given.filter(|_| input.named) {
        return Ok(is_photo);
    }
    match open::content(image, observer) {
        Content::Normals(_) | Content::ObjectSpace => {
            Err(Unsuitable::AlreadyNormals.of(&input.path))
        }
        content => Ok(is_given.unwrap_or_else(|| {
            let name = Name::of(&input.path);
            content.is_photo(&name) || image.is_grey_sprite(&name, options.settings.bevel)
        })),
    }
}

/// Fails if there are no heights at all, and warns of holes. If the depth is the default one, it
/// also warns of heights that seem to be in metres, for which that depth means nothing.
fn survey(image: &Image, default_depth: bool, observer: &dyn Observer) -> Result<()> {
    let is_float = image.precision() == Precision::Float;
    if !(is_float || image.precision() == Precision::Sixteen && default_depth) {
        return Ok(());
    }
    let (HeightSurvey { range: [low, high], holes }, path) = (image.survey_heights(), &image.path);
    if holes > 0 && !image.channels.has_alpha() {
        if low > high {
            return Err(Error::NoHeights(path.clone()));
        }
        observer.remark(Remark::Holes(path.clone(), holes));
    }
    match high - low {
        _ if !default_depth => {}
        span if is_float && span > 8.0 => {
            observer.remark(Remark::WideRange(path.clone(), [low, high]));
        }
        span if !is_float && span > 0.0 && span < 0.05 => {
            observer.remark(Remark::NarrowRange(path.clone(), span));
        }
        _ => {}
    }
    Ok(())
}
