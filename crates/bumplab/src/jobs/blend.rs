//! One normal map laid on another.

use std::path::Path;

use bumplab_files::images;
use bumplab_files::output::Output;
use bumplab_maps::memory::check_room;
use bumplab_maps::{Blend, GreenChoice, Precision};
use texture::Green;

use crate::error::{OutputKind, Result, nearest_precision};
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
    output.protect([base, detail])?;
    let (base, detail) = rayon::join(
        || open::normals(base, options.green, observer),
        || open::normals(detail, options.detail_green, observer),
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
    let precision = options.precision.unwrap_or(first.precision.max(second.precision));
    let precision = nearest_precision(&output.path, precision)?;
    let green = options.to_green.unwrap_or(base.green.green());

    let both = timed(observer, "resize", || Blend::new(base, detail, options.repeat.max(1), size))?;
    let stream = both.stream(options.strength, green, precision);
    timed(observer, "blend and write", || images::write_stream(&output.path, &stream))?;
    Ok(Blended { size, precision, green })
}
