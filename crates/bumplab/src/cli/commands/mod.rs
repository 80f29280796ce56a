//! One module for each command: its arguments, its help and its line of results.

mod bake;
mod blend;
mod browser;
mod camera;
mod check;
mod convert;
mod displace;
mod guess;
mod height;
mod lab;
mod noise;
mod normal;
mod render;
mod subject;
mod tangents;
mod view;

use super::failure::Failure;

#[derive(clap::Subcommand)]
pub enum Command {
    Lab(lab::Args),
    Normal(normal::Args),
    Bake(bake::Args),
    Height(height::Args),
    Check(check::Args),
    Convert(convert::Args),
    Blend(blend::Args),
    Noise(noise::Args),
    Tangents(tangents::Args),
    Render(render::Args),
    Displace(displace::Args),
    View(view::Args),
}

impl Command {
    pub fn run(self) -> Result<(), Failure> {
        match self {
            Self::Lab(args) => lab::run(args),
            Self::Normal(args) => normal::run(args),
            Self::Bake(args) => bake::run(args),
            Self::Height(args) => height::run(args),
            Self::Check(args) => check::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Blend(args) => blend::run(args),
            Self::Noise(args) => noise::run(args),
            Self::Tangents(args) => tangents::run(args),
            Self::Render(args) => render::run(args),
            Self::Displace(args) => displace::run(args),
            Self::View(args) => view::run(args),
        }
    }
}
