//! One normal map laid on another.

use std::path::Path;

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::memory::check_room;
use bumplab_maps::{Blend, Content, GreenChoice, NormalMap, Precision};
use texture::{Green, Rows};

use crate::error::{Error, OutputKind, Result, Unsuitable, nearest_precision};
use crate::observer::{Observer, timed};
use crate::open;

/// The options of [`blend`](fn@blend). What is `None` is chosen from the inputs.
#[derive(Clone, Copy, Debug)]
pub struct BlendOptions {
    /// Multiplies the detail's slopes.
    pub strength: f32,
    /// How many times the detail is tiled across and down.
    pub repeat: usize,
    /// The size of the result. `None` is the larger width and the larger height.
    pub size: Option<[usize; 2]>,
    /// Which way green points in the base.
    pub green: Option<Green>,
    /// Which way it points in the detail.
    pub detail_green: Option<Green>,
    /// Which way it points in the result. `None` is as in the base.
    pub to_green: Option<Green>,
    /// The size of the result's samples. `None` is the most that an input has.
    pub precision: Option<Precision>,
}

impl Default for BlendOptions {
    fn default() -> Self {
        let (size, green, detail_green, to_green, precision) = Default::default();
        Self { strength: 1.0, repeat: 1, size, green, detail_green, to_green, precision }
    }
}

/// What [`blend`](fn@blend) made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blended {
    /// Its columns and rows.
    pub size: [usize; 2],
    /// The size of its samples.
    pub precision: Precision,
    /// Which way its green points.
    pub green: Green,
}

/// Lays the normal map `detail` on `base`, so that both keep their strength.
pub fn blend(
    base: &Path,
    detail: &Path,
    output: &Output,
    options: &BlendOptions,
    observer: &dyn Observer,
) -> Result<Blended> {
    OutputKind::Image.check(&output.path)?;
    let inputs = [base, detail];
    output.protect(inputs)?;
    let [in_place, replaces_detail] = inputs.map(|input| output.is_one_of([input]));
    let (base, detail) = rayon::join(
        || read(base, in_place, options.green, observer),
        || read(detail, replaces_detail, options.detail_green, observer),
    );
    let (mut base, mut detail) = (base?, detail?);
    // Maps that are used together most likely agree.
    match (base.green, detail.green) {
        (GreenChoice::Assumed(_), other) => base.green = GreenChoice::Assumed(other.green()),
        (other, GreenChoice::Assumed(_)) => detail.green = GreenChoice::Assumed(other.green()),
        _ => {}
    }
    [&base, &detail].into_iter().for_each(|map| open::tell_green(map, observer));

    let (first, second) = (base.image.layout(), detail.image.layout());
    let size =
        options.size.unwrap_or([first.width.max(second.width), first.height.max(second.height)]);
    // Each input is within the limit, but a wide one and a tall one together may not be.
    check_room(size, 0).map_err(|cause| cause.of(&output.path))?;
    // Only a base at its own size keeps the pixels that hold no normal.
    let loses_base = in_place && size != base.image.size() && base.has_background();
    if loses_base || replaces_detail && !in_place && detail.has_background() {
        return Err(Unsuitable::WouldFlatten.of(&output.path));
    }
    let precision = options.precision.unwrap_or(first.precision.max(second.precision));
    let precision = nearest_precision(&output.path, precision)?;
    let green = options.to_green.unwrap_or(base.green.green());

    let both = timed(observer, "resize", || Blend::new(base, detail, options.repeat.max(1), size))?;
    let stream = both.stream(options.strength, green, precision, in_place);
    timed(observer, "blend and write", || images::write_output(output, &inputs, &stream))?;
    Ok(Blended { size, precision, green })
}

/// An input that is to be replaced has to be a normal map whose reading is in no doubt.
fn read(
    path: &Path,
    in_place: bool,
    green: Option<Green>,
    observer: &dyn Observer,
) -> Result<NormalMap> {
    let image = open::image(path, observer)?;
    let content = open::content(&image, observer);
    if in_place {
        if !matches!(content, Content::Normals(_)) {
            return Err(Unsuitable::WouldFlatten.of(path));
        }
        if let Some(fault) = open::doubtful_faults(&image, content).next() {
            return Err(Error::DoubtfulRepair { path: path.into(), fault: Box::new(fault) });
        }
    }
    open::as_normals(image, content, green, observer)
}
