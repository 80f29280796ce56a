//! `bumplab noise`.

use std::path::PathBuf;

use bumplab_files::images::{self, Channels, Image, Layout, Precision, Sample, Samples};
use encode::encode;
use gfx::to_rgb;
use height::{Depth, HeightField, normal_from_slope};
use noise::{Field, Hash, ORBIT_SECONDS, Patch};
use texture::{Green, Wrap};

use crate::animation;
use crate::messages::{say, timed, usage};
use crate::options::{GreenOut, Size, image_format};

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
    map: Map,
    /// The size in pixels
    #[arg(long, value_name = "WxH", default_value = "512x512")]
    size: Size,
    /// The moment, in seconds. The light circles, and the field drifts
    #[arg(long, value_name = "S", default_value_t = 0.0, allow_negative_numbers = true, value_parser = seconds)]
    time: f64,
    /// Write an animated PNG of the lit disc, in which the light goes round once
    #[arg(long, value_name = "N", value_parser = animation::frame_count())]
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
enum Map {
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

pub fn run(args: Args) -> anyhow::Result<()> {
    if args.frames.is_some() && args.map != Map::Lit {
        return Err(usage("only the lit disc can be animated", "leave out --frames or --map"));
    }
    if (args.depth.is_some() || args.to_green.is_some()) && args.map != Map::Normal {
        return Err(usage("--depth and --to-green describe a normal map", "add --map normal"));
    }
    let Size { width, height } = args.size;
    let depth = args.depth.unwrap_or(Depth::Share(noise::DEPTH));
    let texels = depth.texels(width).ok_or_else(|| {
        usage(format!("an image has no model units, so --depth {depth} has no size"), "use % or px")
    })?;
    let hash = args.seed.map_or(Hash::Sine, Hash::Integer);
    let field = Field { hash, tile: args.tile, ..Field::SHADER };
    let disc = |time| noise::disc(field, time, width, height);
    let mut image = Image {
        path: args.out.clone(),
        width,
        height,
        channels: Channels::Grey,
        samples: Samples::U16(Vec::new()),
    };
    let name = format!("{}: {}", args.out.display(), args.size);

    if let Some(frames) = args.frames {
        // Two frames, and one of them compressed twice over.
        image.check_room(12)?;
        let frame = |share| disc(args.time + share * ORBIT_SECONDS);
        timed("draw and write", || animation::write(&args.out, frames, &frame))?;
        say(format!(
            "{name} lit disc, one orbit in {frames} frame{}",
            if frames > 1 { "s" } else { "" }
        ));
        return Ok(());
    }
    let format = image_format(&args.out)?;
    if args.map == Map::Lit {
        image.check_room(3)?;
        let picture = timed("draw", || disc(args.time));
        timed("write", || images::write_canvas(&args.out, &picture))?;
        say(format!("{name} lit disc"));
        return Ok(());
    }
    if args.map == Map::Height && format.nearest(Precision::Sixteen) == Precision::Eight {
        let problem = format!("{} cannot hold 16-bit heights", args.out.display());
        return Err(usage(problem, "end its name in .png, .tif or .exr"));
    }
    image.check_room(2)?;
    let heights = || Patch::new(field, args.time).heights(width, height, u16::from_unit);
    image.samples = Samples::U16(timed("draw", heights));
    if args.map == Map::Height {
        timed("write", || images::write(&args.out, &image))?;
        say(format!("{name} height map, --depth {depth}"));
    } else {
        let wrap = if args.tile { Wrap::Repeat } else { Wrap::Clamp };
        let green = args.to_green.unwrap_or_default().into();
        timed("write", || {
            write_normals(&image, HeightField::new(&image.brightness(), texels, [wrap; 2]), green)
        })?;
        say(format!("{name} normal map, green {green}, --depth {depth}"));
    }
    Ok(())
}

fn write_normals(heights: &Image, surface: HeightField, green: Green) -> Result<(), images::Error> {
    let layout =
        Layout { channels: Channels::Rgb, precision: Precision::Eight, ..heights.layout() };
    images::write_bands::<u8>(&heights.path, layout, surface.band_rows(), &|top, band| {
        let (rows, pixels) = (top..top + band.len() / layout.row_samples(), band.as_chunks_mut().0);
        let texel = |slope| to_rgb(encode(green.orient(normal_from_slope(slope))));
        surface.fill(rows, pixels, layout.width, texel);
    })
}
