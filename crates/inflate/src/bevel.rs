//! A flat top with a rounded rim, for icons and lettering.

use texture::Grid;

use crate::PRESSURE;
use crate::fast::membrane;

/// A slab inside the outline that `alpha` draws, in texel widths above the ground. Its rim is a
/// quarter circle, `width` texels wide and as high. A stroke too thin for two rims is round.
///
/// A spring under each texel holds the membrane back, so that it levels out: at a distance d from
/// the outline it lacks e^(−d / reach) of its full height. Solving that for d gives a distance that
/// has no creases (Varadhan, 1967).
pub fn bevel(alpha: &Grid<f32>, width: f32) -> Grid<f32> {
    let reach = (width / 2.0).max(0.25);
    // This is 1 / reach², made exact for steps of a whole texel.
    let spring = (2.0 * libm::sinhf(0.5 / reach)).powi(2);
    let on_top = libm::expf(-width / reach);
    membrane(alpha, spring).map(|value| match 1.0 - value * spring / PRESSURE {
        lack if lack <= on_top => width,
        1.0.. => 0.0,
        lack => rim_height(-reach * libm::logf(lack), width),
    })
}

/// The height of a rim `width` texels wide, at a `distance` inside the outline that is no greater.
fn rim_height(distance: f32, width: f32) -> f32 {
    (distance * (2.0 * width - distance)).sqrt()
}
