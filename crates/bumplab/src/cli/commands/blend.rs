//! `bumplab blend`.

use std::path::PathBuf;

use bumplab::{BlendOptions, Blended, Output};

use crate::cli::failure::Failure;
use crate::cli::messages::{Terminal, say};
use crate::cli::options::{Bits, GreenIn, GreenOut, Size, number_in};

/// Lay one normal map on another, so that both keep their strength
///
/// The maps may differ in size and in green. The result has the base's green and alpha, and the
/// detail's alpha is its opacity.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab blend wall_normal.png detail_normal.png -o rough_wall.png
  bumplab blend wall_normal.png detail_normal.png --repeat 4 --strength 0.5 -o rough_wall.png")]
pub struct Args {
    /// The normal map of the large shapes
    base: PathBuf,
    /// The normal map to lay on it
    detail: PathBuf,
    /// The file to write
    #[arg(long, short, alias = "output")]
    out: PathBuf,
    /// Allow the result to replace an input
    #[arg(long, short)]
    force: bool,
    /// Multiply the detail's slopes
    #[arg(long, value_name = "F", default_value_t = 1.0, allow_negative_numbers = true, value_parser = number_in(-1000.0..=1000.0))]
    strength: f32,
    /// Tile the detail this many times across and down
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    repeat: u16,
    /// The size of the result [default: the larger width and the larger height]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Which way green points in the inputs
    #[arg(long, value_enum, default_value_t)]
    green: GreenIn,
    /// Which way it points in the detail, if that differs
    #[arg(long, value_enum, value_name = "GREEN")]
    detail_green: Option<GreenIn>,
    /// Which way it points in the result [default: as in the base]
    #[arg(long, value_enum, value_name = "GREEN")]
    to_green: Option<GreenOut>,
    /// Bits for each channel [default: the most that an input has]
    #[arg(long, value_enum)]
    bits: Option<Bits>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let options = BlendOptions {
        strength: args.strength,
        repeat: args.repeat.into(),
        size: args.size.map(Into::into),
        green: args.green.given(),
        detail_green: args.detail_green.unwrap_or(args.green).given(),
        to_green: args.to_green.map(Into::into),
        precision: args.bits.map(Into::into),
    };
    let output = Output { path: args.out, may_replace_input: args.force };
    let Blended { size, precision, green } =
        bumplab::blend(&args.base, &args.detail, &output, &options, &Terminal)?;
    say(format!("{}: {}, {precision}, green {green}", output.path.display(), Size::from(size)));
    Ok(())
}
