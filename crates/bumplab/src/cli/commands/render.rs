//! `bumplab render`.

use std::path::PathBuf;

use bumplab::{Output, RenderOptions, RenderSummary, Technique, Techniques, Zoom};
use bumplab_files::models::MAX_TRIANGLES;

use super::camera::ViewArgs;
use super::subject::{PaintArgs, ShapeArgs};
use crate::cli::failure::Failure;
use crate::cli::messages::{Terminal, say};
use crate::cli::options::{Size, frame_count};

/// Draw a shape or a model with its bumps, as a picture or an animation
///
/// SHAPE may also be an image: a sprite or a sheet, which is shown face on under a near lamp.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab render sphere -o bricks.png
  bumplab render sphere --material bricks -o material.png
  bumplab render plane --normal wall_normal.png --color wall_color.png -o wall.png
  bumplab render torus --height wall_height.png --technique all -o compared.png
  bumplab render hero.png --frames 24 --size 256 -o lit.png
  bumplab render model.glb --frames 24 --size 320 -o turning.png")]
pub struct Args {
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    paint: PaintArgs,
    /// The picture to write: PNG, TGA, TIFF or EXR
    #[arg(long = "out", short, alias = "output", value_name = "OUT")]
    out: PathBuf,
    /// How to show the bumps [default: parallax for heights on a built-in shape, or else normal]
    #[arg(long, value_enum)]
    technique: Option<TechniqueName>,
    /// The most triangles to displace with [default: one for two pixels, up to a million]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_TRIANGLES as i64))]
    triangles: Option<u32>,
    /// The picture's size
    #[arg(long, value_name = "WxH", default_value = "800x800", value_parser = picture_size)]
    size: Size,
    /// Write an animated PNG of this many frames
    #[arg(long, value_name = "N", value_parser = frame_count())]
    frames: Option<u32>,
    #[command(flatten)]
    view: ViewArgs,
    /// Allow OUT to replace one of the inputs
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum TechniqueName {
    /// Colour only
    Texture,
    /// Normal mapping: the light shows the bumps
    Normal,
    /// Parallax occlusion mapping: bumps also hide each other
    Parallax,
    /// Displacement mapping: bumps also change the outline
    Displace,
    /// The four side by side, with labels
    All,
}

fn picture_size(text: &str) -> Result<Size, String> {
    const LONGEST: usize = 32_768;
    let size: Size = text.parse()?;
    let fits = size.width.max(size.height) <= LONGEST;
    fits.then_some(size).ok_or(format!("a picture's side is at most {LONGEST} pixels"))
}

pub fn run(mut args: Args) -> Result<(), Failure> {
    let options = RenderOptions {
        techniques: match args.technique {
            None => Techniques::Best,
            Some(TechniqueName::Texture) => Techniques::One(Technique::Texture),
            Some(TechniqueName::Normal) => Techniques::One(Technique::Normal),
            Some(TechniqueName::Parallax) => Techniques::One(Technique::Parallax),
            Some(TechniqueName::Displace) => Techniques::One(Technique::Displace),
            Some(TechniqueName::All) => Techniques::All,
        },
        triangles: args.triangles.map(|triangles| triangles as usize),
        size: args.size.into(),
        frames: args.frames,
        view: args.view.into(),
        is_sprite: args.shape.put_image_on_plane(&mut args.paint),
    };
    let subject = args.shape.subject(args.paint)?;
    let output = Output { path: args.out, may_replace_input: args.force };
    let RenderSummary { techniques, depth, zoom } =
        bumplab::render(&subject, &output, &options, &Terminal)?;
    let names: Vec<_> = techniques.iter().map(|technique| technique.name()).collect();
    let depth = depth.map_or(String::new(), |depth| format!(", depth {depth}"));
    let zoom = match zoom {
        Some(Zoom::In(times)) => format!(", face on at a zoom of {times}"),
        Some(Zoom::Out(times)) => format!(", face on at a zoom of 1/{times}"),
        None => String::new(),
    };
    say(format!("{}: {}, {}{depth}{zoom}", output.path.display(), args.size, names.join(", ")));
    Ok(())
}
