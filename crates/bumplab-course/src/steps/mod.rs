//! The steps in order. Each module names its lesson and formulas, makes its figures, and works out
//! the numbers that its lesson quotes.

mod bake;
mod blend;
mod displace;
mod encode;
mod genmap;
mod gfx;
mod height;
mod inflate;
mod integrate;
mod light;
mod mesh;
mod mikk;
mod noise;
mod occlusion;
mod parallax;
mod raster;
mod rays;
mod roughness;
mod shade;
mod sweep;
mod tbn;
mod texture;
mod truth;

use crate::gallery;
use crate::quote::Quote;
use crate::step::Step;

/// The course, from first to last.
// A `const` would compile every step's figures again in each file that names it.
pub static STEPS: &[Step] = &[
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
    rays::STEP,
    bake::STEP,
    occlusion::STEP,
    roughness::STEP,
    inflate::STEP,
    gallery::STEP,
];

/// Every number that a lesson takes from the code. Any lesson may quote any of them.
pub fn quotes() -> Vec<Quote> {
    [
        gfx::quotes(),
        encode::quotes(),
        genmap::quotes(),
        tbn::quotes(),
        light::quotes(),
        sweep::quotes(),
        texture::quotes(),
        height::quotes(),
        noise::quotes(),
        mesh::quotes(),
        raster::quotes(),
        shade::quotes(),
        parallax::quotes(),
        displace::quotes(),
        truth::quotes(),
        integrate::quotes(),
        blend::quotes(),
        mikk::quotes(),
        rays::quotes(),
        bake::quotes(),
        occlusion::quotes(),
        roughness::quotes(),
        inflate::quotes(),
    ]
    .concat()
}
