//! Tests of the real binary, one module for each command.

mod bake;
mod blend;
mod check;
mod convert;
mod displace;
mod docs;
mod height;
mod lab;
mod materials;
mod model_cases;
mod model_costs;
mod models;
mod noise;
mod normal;
mod opacity;
mod photos;
#[path = "../../../bumplab-maps/tests/maps/pictures.rs"]
mod pictures;
mod public_materials;
mod public_models;
mod render;
mod rewriting;
mod same_bytes;
mod samples;
mod sandbox;
mod sprites;
mod tangents;
mod view;
