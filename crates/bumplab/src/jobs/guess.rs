//! What `normal` and `height` share, for photos and sprites.

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::{Image, NormalChoices, NormalSettings, Role, Source, Stream};
use height::Scales;
use texture::Wrap;

use crate::error::{Result, nearest_precision};
use crate::input::Input;
use crate::observer::{Observer, Remark, timed};
use crate::open;

/// Writes a colour map, a height map or the like so that it repeats with no seam. It matches what
/// [`normal`](fn@crate::normal) and [`height`](fn@crate::height) make with their option `tile`.
pub fn tile(input: &Input, output: &Output, observer: &dyn Observer) -> Result<()> {
    let image = open::image(&input.path, observer)?;
    output.protect([&input.path])?;
    let precision = nearest_precision(&output.path, image.precision())?;
    let (image, _) = tiled_if(true, image, NormalSettings::default(), observer)?;
    Ok(images::write_output(output, &[&input.path], &Stream::of_image(&image, precision))?)
}

/// The image made to repeat, if that is `wanted`, and the settings that then suit it.
pub(super) fn tiled_if(
    wanted: bool,
    image: Image,
    settings: NormalSettings,
    observer: &dyn Observer,
) -> Result<(Image, NormalSettings)> {
    if !wanted {
        return Ok((image, settings));
    }
    let image = timed(observer, "tile", || image.tiled(Role::Colour))?;
    Ok((image, NormalSettings { wrap: Some([Wrap::Repeat; 2]), ..settings }))
}

/// Tells of settings that did nothing to a file that the user named. `choices` is `None` for a
/// normal map.
pub(super) fn tell_unused(
    input: &Input,
    settings: NormalSettings,
    choices: Option<NormalChoices>,
    observer: &dyn Observer,
) {
    let has_bevel = settings.bevel.is_some_and(|width| width > 0.0);
    let remark = match choices.filter(|choices| choices.source != Source::Heights) {
        None if has_bevel || settings.scales != Scales::default() => Remark::NothingToGuess,
        Some(choices) if has_bevel && choices.body.is_none() => Remark::NoOutline,
        _ => return,
    };
    if input.named {
        observer.remark(remark(input.path.clone()));
    }
}
