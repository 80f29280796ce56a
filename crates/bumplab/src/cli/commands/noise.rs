//! `bumplab noise`.

use std::path::PathBuf;

use bumplab::{Depth, NoiseMap, NoiseOptions};

use crate::cli::failure::Failure;
use crate::cli::messages::{Terminal, say};
use crate::cli::options::{GreenOut, Size, frame_count};

/// Make bumps from nothing: a lit disc of rock, or its height map or normal map
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab noise -o disc.png --time 3
  bumplab noise -o orbit.png --size 256 --frames 48
  bumplab noise -o rock_normal.png --map normal --seed 7 --tile")]
pub struct Args {
    /// The image to write: .png, .tga, .tif or .exr
    #[arg(long, short, value_name = "OUT")]
    out: PathBuf,
    /// What to make of the noise
    #[arg(long, value_enum, default_value_t)]
    map: MapName,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "512x512")]
    size: Size,
    /// The moment, in seconds. The light circles, and the field drifts
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_negative_numbers = true, value_parser = seconds)]
    time: f64,
    /// Write an animated PNG of the lit disc, in which the light goes round once
    #[arg(long, value_name = "N", value_parser = frame_count())]
    frames: Option<u32>,
    /// Use an integer hash, which gives other bumps for each N, in place of the shader's sine
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Make the field repeat, so that a map has no seam
    #[arg(long)]
    tile: bool,
    /// For a normal map: the distance from black to white, such as 2% or 8px [default: 10%]
    #[arg(long, value_name = "D")]
    depth: Option<Depth>,
    /// For a normal map: the way that green points [default: up]
    #[arg(long, value_enum, value_name = "WAY")]
    to_green: Option<GreenOut>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum MapName {
    /// A disc under a light
    #[default]
    Lit,
    /// A 16-bit height map
    Height,
    /// The normal map of that height map
    Normal,
}

/// Past this a double cannot place the finest octave to a thousandth of a cell.
const LATEST: f64 = 1e12;

fn seconds(text: &str) -> Result<f64, String> {
    let time = text.parse().ok().filter(|time: &f64| time.abs() <= LATEST);
    time.ok_or_else(|| format!("give a number of seconds from -{LATEST:e} to {LATEST:e}"))
}

pub fn run(args: Args) -> Result<(), Failure> {
    if (args.depth.is_some() || args.to_green.is_some()) && args.map != MapName::Normal {
        return Err(Failure::usage(
            "--depth and --to-green describe a normal map",
            "add --map normal",
        ));
    }
    let (depth, green) =
        (args.depth.unwrap_or(NoiseMap::DEPTH), args.to_green.unwrap_or_default().into());
    let (map, what) = match (args.map, args.frames) {
        (MapName::Lit, None) => (NoiseMap::Lit, "lit disc".into()),
        (MapName::Lit, Some(frames)) => {
            let plural = if frames > 1 { "s" } else { "" };
            (NoiseMap::Orbit(frames), format!("lit disc, one orbit in {frames} frame{plural}"))
        }
        (MapName::Height, None) => (NoiseMap::Height, format!("height map, --depth {depth}")),
        (MapName::Normal, None) => {
            (NoiseMap::Normal(depth, green), format!("normal map, green {green}, --depth {depth}"))
        }
        (_, Some(_)) => {
            return Err(Failure::usage(
                "only the lit disc can be animated",
                "leave out --frames or --map",
            ));
        }
    };
    let Args { out, size, time, seed, tile, .. } = args;
    bumplab::noise(&out, &NoiseOptions { map, size: size.into(), time, seed, tile }, &Terminal)?;
    say(format!("{}: {size} {what}", out.display()));
    Ok(())
}
