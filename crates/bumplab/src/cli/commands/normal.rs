//! `bumplab normal`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use bumplab::{
    Depth, Input, Kernel, NormalChoices, NormalOptions, NormalSettings, NormalSource, Output,
    OutputKind, Precision, Sequence, Wrap,
};
use bumplab_files::images::{Format, is_image};
use bumplab_files::output::identity;
use bumplab_maps::{Name, Role, SheetError};

use super::guess::GuessArgs;
use crate::cli::batch::{Entry, Files, best_sources};
use crate::cli::failure::Failure;
use crate::cli::messages::Terminal;
use crate::cli::options::{Bits, Edges, GreenOut, number_in};

/// Make a normal map from a height map, a photo or a sprite
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How far black lies below white: a share of the width (2%) or texels (8px)
    ///
    /// [default: 2% and at least 2px for a height map; 1% for a photo; a mean tilt of up to 12° for
    /// a sprite's paint]
    #[arg(long, allow_hyphen_values = true)]
    depth: Option<Depth>,
    /// What the input is
    #[arg(long, value_enum, default_value_t)]
    from: SourceName,
    /// How slopes are measured
    #[arg(long, value_enum, default_value_t)]
    kernel: KernelName,
    /// What lies past the border
    #[arg(long, value_enum, default_value_t)]
    edges: Edges,
    /// Soften the surface by a Gaussian blur with this standard deviation, up to 100
    #[arg(long, value_name = "PX", default_value_t = 0.0, value_parser = blur)]
    blur: f32,
    /// Which way green points in the result
    #[arg(long, value_enum, default_value_t, value_name = "GREEN")]
    to_green: GreenOut,
    /// Bits for each channel; 32 is float [default: 8, but EXR is always float]
    #[arg(long, value_enum)]
    bits: Option<Bits>,
    /// The format of results that -o does not name [default: png]
    #[arg(long, value_parser = ["png", "tga", "tif", "tiff", "exr"], ignore_case = true)]
    format: Option<String>,
    #[command(flatten)]
    guess: GuessArgs,
    /// With --tile, also write the input as it was made to repeat, to match the normal map
    #[arg(long, alias = "save-colour", value_name = "FILE", requires = "tile")]
    save_color: Option<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  bumplab normal photo.jpg
  bumplab normal wall_height.png -o wall_unreal.png --depth 1% --to-green down
  bumplab normal photo.jpg -o tiled_normal.png --tile --save-color tiled_color.png
  bumplab normal sprites.png --cell 32x32
  bumplab normal textures -o normals";

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum SourceName {
    /// A grey image is a height map, and a colour image is a photo or a sprite
    #[default]
    Auto,
    /// Brightness is height
    Height,
    /// A photo or a sprite: guess heights from brightness, and from an outline
    Photo,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum KernelName {
    /// The sharpest and most accurate
    #[default]
    Central,
    /// The least disturbed by noise
    Sobel,
    /// The truest to a slope's compass direction
    Scharr,
}

impl From<KernelName> for Kernel {
    fn from(name: KernelName) -> Self {
        match name {
            KernelName::Central => Self::Central,
            KernelName::Sobel => Self::Sobel,
            KernelName::Scharr => Self::Scharr,
        }
    }
}

fn blur(text: &str) -> Result<f32, String> {
    number_in(0.0..=100.0)(text.strip_suffix("px").unwrap_or(text))
}

pub fn run(args: Args) -> Result<(), Failure> {
    if let Some(depth @ Depth::Units(_)) = args.depth {
        return Err(bumplab::Error::from(SheetError::Units(depth)).into());
    }
    let extension = args.format.as_deref().unwrap_or("png").to_ascii_lowercase();
    let (options, precision) = (args.options(), args.precision(&extension)?);
    let entries = best_sources(&args.files.find(is_image), Role::Normal);
    if entries.is_empty() {
        return Err(Failure::new("found no height map or photo", "name a file to use it anyway"));
    }
    let name = |path: &Path| Name::of(path).with_role("normal", &extension);
    let colour = args.colour_output(&name(entries[0].path()))?;
    let sequences = sequences(&entries, &options);
    args.files.run(entries, name, |input, output| {
        let options = NormalOptions { sequence: sequences.get(&input.path).copied(), ..options };
        let chosen = describe(bumplab::normal(input, output, &options, &Terminal)?, &args.guess);
        let mut written = output.path.display().to_string();
        if let Some(colour) = &colour {
            bumplab::tile(input, colour, &Terminal)?;
            written += &format!(" and {}", colour.path.display());
        }
        let input = input.path.display();
        Ok(format!("{input} → {written}: {chosen}, green {}, {precision}", options.settings.green))
    })
}

/// The animation that each numbered file is a frame of. JPEG files are left out, as the numbered
/// pictures of a camera show different things.
fn sequences(entries: &[Entry], options: &NormalOptions) -> HashMap<PathBuf, Sequence> {
    let mut groups: HashMap<_, Vec<&Input>> = HashMap::new();
    for input in entries.iter().filter_map(|entry| entry.ready().ok()) {
        let is_jpeg = matches!(bumplab_files::extension(&input.path).as_str(), "jpg" | "jpeg");
        if let Some(name) = Name::of(&input.path).sequence().filter(|_| !is_jpeg) {
            groups.entry((input.path.parent(), name)).or_default().push(input);
        }
    }
    let mut sequences = HashMap::new();
    for frames in groups.values().filter(|frames| frames.len() > 1) {
        if let Some(sequence) = Sequence::of(frames, options) {
            sequences.extend(frames.iter().map(|input| (input.path.clone(), sequence)));
        }
    }
    sequences
}

impl Args {
    fn options(&self) -> NormalOptions {
        NormalOptions {
            from: match self.from {
                SourceName::Auto => None,
                SourceName::Height => Some(NormalSource::Heights),
                SourceName::Photo => Some(NormalSource::Photo),
            },
            settings: NormalSettings {
                depth: self.depth,
                kernel: self.kernel.into(),
                wrap: self.edges.given(),
                blur: self.blur,
                green: self.to_green.into(),
                ..self.guess.settings()
            },
            tile: self.guess.tile,
            precision: self.bits.map(Into::into),
            sequence: None,
        }
    }

    /// Where `--save-color` writes, once that is known to lose nothing. `derived` is the normal
    /// map's name where `-o` gives none.
    fn colour_output(&self, derived: &OsStr) -> Result<Option<Output>, Failure> {
        let Some(path) = &self.save_color else { return Ok(None) };
        let input = match &self.files.inputs[..] {
            [input] if !input.is_dir() => input,
            _ => return Err(Failure::usage("--save-color names one file", "give it one input")),
        };
        let normals = match (self.files.output_file(), &self.files.out) {
            (Some(file), _) => file.to_owned(),
            (None, Some(folder)) => folder.join(derived),
            (None, None) => input.with_file_name(derived),
        };
        if identity(&normals) == identity(path) {
            let problem = format!("both results would be written to {}", path.display());
            return Err(Failure::usage(problem, "give --save-color another name"));
        }
        OutputKind::Image.check(path)?;
        let output = Output { path: path.clone(), may_replace_input: self.files.force };
        output.protect([input]).map_err(bumplab::Error::from)?;
        Ok(Some(output))
    }

    /// The size of the results' samples, if the options agree on one.
    fn precision(&self, extension: &str) -> Result<Precision, Failure> {
        let derived = Path::new("*").with_extension(extension);
        let name = self.files.output_file().unwrap_or(&derived);
        let wanted = self.bits.map_or(Precision::Eight, Precision::from);
        OutputKind::Samples(wanted).check(name)?;
        let format = Format::of(name).map_err(bumplab::Error::from)?;
        if self.format.is_some() && Format::of(&derived).ok() != Some(format) {
            return Err(Failure::usage(
                "--format and the name after -o disagree",
                "leave out --format",
            ));
        }
        Ok(format.nearest(wanted))
    }
}

fn describe(choices: NormalChoices, args: &GuessArgs) -> String {
    let NormalChoices { depth, wrap, smooths_terraces, .. } = choices;
    let terraces = if smooths_terraces { ", terraces smoothed" } else { "" };
    let edges = match wrap {
        None => "some edges wrap",
        Some([Wrap::Repeat, Wrap::Repeat]) => "edges wrap",
        Some([Wrap::Repeat, _]) => "edges wrap left to right",
        Some([_, Wrap::Repeat]) => "edges wrap top to bottom",
        Some(_) => "edges do not wrap",
    };
    format!("{}, depth {depth}{terraces}, {edges}", args.describe(choices))
}
