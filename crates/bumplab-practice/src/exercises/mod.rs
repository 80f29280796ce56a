//! The formulas of each step. They are public for the program that checks a learner's crate.
#![allow(missing_docs, reason = "each constant is the function of its name")]
#![allow(clippy::redundant_closure, reason = "a call's closure names its arguments for the report")]

pub mod bake;
pub mod blend;
pub mod displace;
pub mod encode;
pub mod genmap;
pub mod gfx;
pub mod height;
pub mod inflate;
pub mod integrate;
pub mod light;
pub mod mesh;
pub mod mikk;
pub mod noise;
pub mod occlusion;
pub mod parallax;
pub mod raster;
pub mod rays;
pub mod roughness;
pub mod shade;
pub mod sweep;
pub mod tbn;
#[cfg(test)]
mod tests;
pub mod texture;
pub mod truth;

use crate::formula::Exercise;

/// What every exercise is written with.
mod kit {
    pub(crate) use shade::Frame;

    pub(crate) use crate::formula::{
        Formula, Rule, Version, formula, reworded, rule, shown, wrong,
    };
    pub(crate) use crate::mistakes::*;
    pub(crate) use crate::scenes::*;
}

/// Each step's name, and its formulas in the order in which they are checked.
pub const EXERCISES: &[(&str, &[&dyn Exercise])] = &[
    ("gfx", &[&gfx::CHECK_PATTERN, &gfx::TO_BYTE]),
    ("encode", &[&encode::ENCODE, &encode::DECODE]),
    ("genmap", &[&genmap::NORMAL_AT]),
    ("tbn", &[&tbn::CRAMERS_RULE, &tbn::DERIVATIVES, &tbn::BUILD_TBN]),
    ("light", &[&light::BRIGHTNESS]),
    ("sweep", &[&sweep::LIGHT_AT, &sweep::CONTRAST]),
    ("texture", &[&texture::TEXEL_POSITION, &texture::BILINEAR, &texture::RENORMALISE]),
    ("height", &[&height::GRADIENT, &height::NORMAL_FROM_SLOPE]),
    ("noise", &[&noise::NOISE, &noise::FBM]),
    (
        "mesh",
        &[&mesh::GRAM_SCHMIDT, &mesh::BITANGENT, &mesh::TRANSFORM_NORMAL, &mesh::TRANSFORM_TANGENT],
    ),
    ("raster", &[&raster::EDGE_FUNCTION, &raster::PERSPECTIVE_WEIGHTS]),
    ("shade", &[&shade::TANGENT_FRAME, &shade::TO_WORLD, &shade::TO_TANGENT]),
    ("parallax", &[&parallax::RAY_TRAVEL, &parallax::OFFSET_UV]),
    ("displace", &[&displace::DISPLACED]),
    ("truth", &[&truth::FIRST_CROSSING]),
    ("integrate", &[&integrate::SLOPE, &integrate::CURL]),
    ("blend", &[&blend::REORIENTED]),
    ("mikk", &[&mikk::CORNER_VOTE]),
    ("rays", &[&rays::SLAB]),
    ("bake", &[&bake::STORED_NORMAL]),
    ("occlusion", &[&occlusion::OPEN_SKY]),
    ("roughness", &[&roughness::DISTRIBUTION, &roughness::ROUGHENED]),
    ("inflate", &[&inflate::RELAXED, &inflate::BODY_HEIGHT]),
];
