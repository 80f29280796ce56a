//! Tests of the real binary, one module for each command.

mod blend;
mod check;
mod convert;
mod displace;
mod docs;
mod height;
mod lab;
mod models;
mod noise;
mod normal;
#[path = "../../../bumplab-maps/tests/maps/pictures.rs"]
mod pictures;
mod render;
mod same_bytes;
mod samples;
mod sandbox;
mod tangents;
mod view;
