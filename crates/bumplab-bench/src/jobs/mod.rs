//! The benchmarks, in groups that can be run alone.

mod bake;
mod displace;
mod lab;
mod materials;
mod noise;
mod normal;
mod render;
mod repair;
mod tangents;

type Job = fn(&crate::Bench) -> anyhow::Result<()>;

pub const JOBS: &[(&str, Job)] = &[
    ("lab", lab::run),
    ("normal", normal::run),
    ("noise", noise::run),
    ("render", render::run),
    ("materials", materials::run),
    ("displace", displace::run),
    ("repair", repair::run),
    ("tangents", tangents::run),
    ("bake", bake::run),
];
