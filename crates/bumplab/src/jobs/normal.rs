//! A normal map from a height map or a photo.

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::{
    Content, HeightSurvey, Image, Name, NormalChoices, NormalSettings, Precision, Sheet,
};

use crate::error::{Error, OutputKind, Result, Unsuitable, nearest_precision};
use crate::input::Input;
use crate::observer::{Observer, Remark, timed};
use crate::open;

/// The options of [`normal`].
#[derive(Clone, Copy, Debug, Default)]
pub struct NormalOptions {
    /// What the input is, if its pixels are not to decide.
    pub from: Option<NormalSource>,
    /// How its heights become normals.
    pub settings: NormalSettings,
    /// The size of the result's samples. `None` is the least that its format holds.
    pub precision: Option<Precision>,
}

/// What a normal map is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NormalSource {
    /// Brightness is height.
    Heights,
    /// Heights are guessed from brightness, once uneven lighting is removed.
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
    let is_photo = is_photo(input, &image, options.from, observer)?;
    let sheet = timed(observer, "measure", || {
        survey(&image, options.settings.depth.is_none() && !is_photo, observer)?;
        Ok::<_, Error>(Sheet::new(&image, is_photo, options.settings)?)
    })?;
    let stream = sheet.stream(precision);
    timed(observer, "compute and write", || images::write_stream(&output.path, &stream))?;
    Ok(sheet.choices())
}

fn is_photo(
    input: &Input,
    image: &Image,
    from: Option<NormalSource>,
    observer: &dyn Observer,
) -> Result<bool> {
    let is_given = from.map(|from| from == NormalSource::Photo);
    if let Some(is_photo) = is_given.filter(|_| input.named) {
        return Ok(is_photo);
    }
    match open::content(image, observer) {
        Content::Normals(_) | Content::ObjectSpace => {
            Err(Unsuitable::AlreadyNormals.of(&input.path))
        }
        content => Ok(is_given.unwrap_or(content.is_photo(&Name::of(&input.path)))),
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
