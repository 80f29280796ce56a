//! `bumplab height`.

use bumplab::{HeightOptions, HeightSource, HeightSummary, OutputKind, Wrap};
use bumplab_files::images::is_image;
use bumplab_maps::{Name, Role};

use super::guess::GuessArgs;
use crate::cli::batch::{Files, best_sources};
use crate::cli::failure::Failure;
use crate::cli::messages::Terminal;
use crate::cli::options::{Bits, Edges, GreenIn};

/// Recover the height map of a normal map, or guess that of a photo or a sprite
///
/// The heights fill the range from black to white. The line that is printed gives the --depth at
/// which they have the input's normals.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab height detail_normal.png
  bumplab height wall_normal.png -o recovered.exr
  bumplab height photo.jpg")]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// What the input is
    #[arg(long, value_enum, default_value_t)]
    from: SourceName,
    /// Which way the normal map's green points
    #[arg(long, value_enum, default_value_t)]
    green: GreenIn,
    /// What lies beyond the edges
    #[arg(long, value_enum, default_value_t)]
    edges: Edges,
    /// Bits for each height [default: 16, or 32 in an EXR]
    #[arg(long, value_enum)]
    bits: Option<Bits>,
    #[command(flatten)]
    guess: GuessArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum SourceName {
    /// Tell by the pixels
    #[default]
    Auto,
    /// A normal map
    Normal,
    /// A photo or a sprite, whose heights are guessed
    Photo,
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.files.output_file().map(|file| OutputKind::Image.check(file)).transpose()?;
    let options = HeightOptions {
        from: match args.from {
            SourceName::Auto => None,
            SourceName::Normal => Some(HeightSource::Normals),
            SourceName::Photo => Some(HeightSource::Photo),
        },
        green: args.green.given(),
        wrap: args.edges.given(),
        guess: args.guess.settings(),
        tile: args.guess.tile,
        precision: args.bits.map(Into::into),
    };
    let entries = best_sources(&args.files.find(is_image), Role::Height);
    args.files.run(
        entries,
        |path| Name::of(path).with_role("height", "png"),
        |input, output| {
            let how = describe(bumplab::height(input, output, &options, &Terminal)?, &args.guess);
            Ok(format!("{} → {}: {how}", input.path.display(), output.path.display()))
        },
    )
}

fn describe(HeightSummary { depth, normals, guess }: HeightSummary, args: &GuessArgs) -> String {
    let Some((green, wrap)) = normals else {
        let guess = guess.map(|choices| args.describe(choices)).unwrap_or_default();
        return format!("{guess}; try --depth {depth}");
    };
    let edges = match wrap.map(|wrap| wrap == Wrap::Repeat) {
        _ if args.tile => "made to tile",
        [true, true] => "tiles",
        [true, false] => "tiles across",
        [false, true] => "tiles down",
        [false, false] => "does not tile",
    };
    format!("{green}, {edges}; --depth {depth} gives its normals back")
}
