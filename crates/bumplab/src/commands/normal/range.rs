//! Speaking up about heights that are missing, or that do not run from black to white.

use bumplab_files::images::{Image, Precision};
use height::Depth;
use texture::Rows;

use crate::messages::{error, warn};

/// Fails if there are no heights at all, and warns of holes. If the depth is the default one, it
/// also warns of heights that seem to be in metres, for which that depth means nothing.
pub fn check(image: &Image, default_depth: bool) -> anyhow::Result<()> {
    let is_float = image.precision() == Precision::Float;
    let rows_apart = match image.precision() {
        Precision::Float => 1,
        Precision::Sixteen if default_depth => image.height.div_ceil(128),
        _ => return Ok(()),
    };
    let (mut low, mut high, mut holes) = (f32::INFINITY, f32::NEG_INFINITY, 0);
    let mut row = vec![0.0; image.width];
    for y in (0..image.height).step_by(rows_apart) {
        image.brightness().read(0, y, &mut row);
        holes += row.iter().filter(|height| height.is_nan()).count();
        low = row.iter().copied().fold(low, f32::min);
        high = row.iter().copied().fold(high, f32::max);
    }
    let (file, range) = (image.path.display(), high - low);
    if holes > 0 && !image.channels.has_alpha() {
        if low > high {
            let problem = format!("{file} holds no heights: every value is NaN or infinite");
            return Err(error(problem, "export it again"));
        }
        warn(format!("{file} has no height (NaN) at {holes} pixels; they are left flat"));
    }
    let (problem, metres) = match is_float {
        true if range > 8.0 => (format!("runs from {low} to {high}, where white is 1"), "0.5px"),
        false if range > 0.0 && range < 0.05 => {
            (format!("uses only about {:.0} of its 65535 levels", range * 65535.0), "32768px")
        }
        _ => return Ok(()),
    };
    if default_depth {
        let stretched = Depth::Share(0.02 / range);
        warn(format!(
            "{file} {problem}\n  help: --depth {stretched} makes its own range 2% deep; for heights \
             in metres and pixels 2 m apart, give --depth {metres}"
        ));
    }
    Ok(())
}
