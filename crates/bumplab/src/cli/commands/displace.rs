//! `bumplab displace`.

use std::path::PathBuf;

use bumplab::{DisplaceOptions, DisplaceSummary, Output, Shape};
use bumplab_files::models::MAX_TRIANGLES;

use super::subject::{PaintArgs, ShapeArgs};
use crate::cli::failure::Failure;
use crate::cli::messages::{Terminal, say};
use crate::cli::options::number_in;

/// Give a shape or a model real bumps, as a mesh to print or to import
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab displace sphere --height wall_height.png -o ball.stl
  bumplab displace plane --height wall_height.png --scale 50 --depth 3% -o tile.stl
  bumplab displace model.obj --triangles 50000 -o bumpy.glb")]
pub struct Args {
    #[command(flatten)]
    shape: ShapeArgs,
    /// The mesh to write: STL, OBJ or GLB
    #[arg(long = "out", short, alias = "output", value_name = "OUT")]
    out: PathBuf,
    /// The height that stays on the surface: 1 carves inwards, 0 builds outwards
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = number_in(0.0..=1.0))]
    midlevel: f32,
    /// The most triangles to cut the surface into
    #[arg(long, value_name = "N", default_value_t = 300_000, value_parser = clap::value_parser!(u32).range(1..=MAX_TRIANGLES as i64))]
    triangles: u32,
    /// Multiply the result's size. A built-in shape is 2 wide
    #[arg(long, value_name = "F", default_value_t = 1.0, value_parser = number_in(1e-6..=1e6))]
    scale: f32,
    /// For the plane: how thick a back to put under its lowest point, as a share of its width.
    /// 0 leaves an open sheet [default: 0.02, or 0 for GLB]
    #[arg(long, value_name = "F", value_parser = number_in(0.0..=10.0))]
    base: Option<f32>,
    /// Allow OUT to replace one of the inputs
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { shape, out, midlevel, triangles, scale, base, force } = args;
    let subject = shape.subject(PaintArgs::default())?;
    if base.is_some() && subject.shape != Shape::Plane {
        return Err(Failure::usage("only the plane gets a base", "leave out --base"));
    }
    let options = DisplaceOptions { midlevel, triangles: triangles as usize, scale, base };
    let output = Output { path: out, may_replace_input: force };
    let DisplaceSummary { triangles, size, depth } =
        bumplab::displace(&subject, &output, &options, &Terminal)?;
    let (out, [x, y, z]) = (output.path.display(), size.into());
    let depth = depth.map_or(String::new(), |depth| format!(", depth {depth}"));
    say(format!("{out}: {triangles} triangles, {x:.3} × {y:.3} × {z:.3}{depth}"));
    Ok(())
}
