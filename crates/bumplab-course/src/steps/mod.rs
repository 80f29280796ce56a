//! The steps in order. Each module names its lesson and formulas, and makes its figures.

mod blend;
mod displace;
mod encode;
mod genmap;
mod gfx;
mod height;
mod integrate;
mod light;
mod mesh;
mod mikk;
mod noise;
mod parallax;
mod raster;
mod shade;
mod sweep;
mod tbn;
mod texture;
mod truth;

use crate::gallery;
use crate::step::Step;

/// The course, from first to last.
pub const STEPS: &[Step] = &[
    gfx::STEP,
    encode::STEP,
    genmap::STEP,
    tbn::STEP,
    light::STEP,
    sweep::STEP,
    texture::STEP,
    height::STEP,
    noise::STEP,
    mesh::STEP,
    raster::STEP,
    shade::STEP,
    parallax::STEP,
    displace::STEP,
    truth::STEP,
    integrate::STEP,
    blend::STEP,
    mikk::STEP,
    gallery::STEP,
];
