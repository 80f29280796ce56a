//! `bumplab convert`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use bumplab::{
    Change, ConvertOptions, ConvertSummary, Curve, Green, GreenChange, Order, OutputKind,
};
use bumplab_files::images::{Format, is_image};
use bumplab_files::output::identity;
use bumplab_maps::{Name, Role};

use crate::cli::batch::{Entry, Files};
use crate::cli::failure::Failure;
use crate::cli::messages::{Terminal, note};
use crate::cli::options::{Bits, GreenIn, GreenOut, Size, number_in};

/// Repair, flip, strengthen or resize a normal map
///
/// The result keeps its input's green, alpha and bit depth unless an option changes them.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab convert wall_normal.png --to-green down -o wall_unreal.png
  bumplab convert textures --to-green up -o textures --force
  bumplab convert wall_normal.png --size 32x32 --strength 1.5")]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Which way the input's green points. Among several, it speaks only for those whose pixels cannot tell
    #[arg(long, value_enum, default_value_t)]
    green: GreenIn,
    /// Flip the maps whose green points the other way, and leave the rest as they are
    #[arg(long, value_enum, value_name = "GREEN")]
    to_green: Option<GreenOut>,
    /// Invert the green channel, whichever way it points
    #[arg(long, conflicts_with = "to_green")]
    flip_green: bool,
    /// Multiply the slopes. 0 is flat, and -1 turns bumps into dents
    #[arg(long, value_name = "F", allow_negative_numbers = true, value_parser = number_in(-1000.0..=1000.0))]
    strength: Option<f32>,
    /// Resize, filtering vectors and not colours
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// Bits for each channel
    #[arg(long, value_enum)]
    bits: Option<Bits>,
    /// Turn an object-space map into a tangent-space one, for this model
    #[arg(long, value_name = "MODEL", help_heading = "Repairs")]
    #[arg(conflicts_with_all = ["green", "rebuild_z", "swizzle", "undo_srgb"])]
    mesh: Option<PathBuf>,
    /// Give every normal length 1
    #[arg(long, alias = "normalise", help_heading = "Repairs")]
    normalize: bool,
    /// Work out blue from red and green
    #[arg(long, help_heading = "Repairs")]
    rebuild_z: bool,
    /// The channels that now hold x, y and z, such as bgr. With two, such as ag, z is rebuilt
    #[arg(long, value_name = "ORDER", help_heading = "Repairs")]
    swizzle: Option<Order>,
    /// Undo an sRGB curve [default: the one that the pixels show]
    #[arg(long, value_enum, value_name = "STEP", require_equals = true, help_heading = "Repairs")]
    undo_srgb: Option<Option<CurveName>>,
    /// Smooth away the terraces that an 8-bit height map left
    #[arg(long, help_heading = "Repairs")]
    smooth_terraces: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum CurveName {
    /// The map was saved as sRGB colour, which turns flat into 188, 188, 255
    Encode,
    /// The map was loaded as sRGB colour, which turns flat into 55, 55, 255
    Decode,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let (options, files) = (args.options(), &args.files);
    if let Some(file) = files.output_file() {
        OutputKind::Image.check(file)?;
    } else if !options.changes_vectors() && options.change_green.is_none() && args.bits.is_none() {
        let help =
            "give an option such as --to-green up; bumplab check names the one that a map needs";
        return Err(Failure::usage("there is nothing to convert", help));
    }
    files.run(
        candidates(files, args.mesh.is_some()),
        |path| args.name_for(path),
        |input, output| {
            // In place, the output of a JPEG differs from its input by the extension alone.
            let twin = output.path.with_extension(input.path.extension().unwrap_or_default());
            let place = if files.output_file().is_some() { &output.path } else { &twin };
            let in_place = same_file::is_same_file(&input.path, place).unwrap_or(false);
            let options = ConvertOptions {
                green_is_fallback: !input.named || files.inputs.len() > 1,
                skip_copy: in_place || files.out.is_none(),
                ..options.clone()
            };
            let summary = bumplab::convert(input, output, &options, &Terminal)?;
            let arrow = summary.written.map(|_| format!(" → {}", output.path.display()));
            let space = if options.mesh.is_some() { "now in tangent space, " } else { "" };
            let done = format!("{space}{}", describe(&summary, options.change_green));
            Ok(format!("{}{}: {done}", input.path.display(), arrow.unwrap_or_default()))
        },
    )
}

/// The files that are named, and those in folders that may be normal maps.
fn candidates(files: &Files, has_mesh: bool) -> Vec<Entry> {
    let mut entries = files.find(is_image);
    let is_another_map = |entry: &Entry| {
        let name = Name::of(entry.path());
        let is_meant = has_mesh && name.says_object_space;
        !is_meant && name.certain_role().is_some_and(|role| role != Role::Normal)
    };
    if !entries.iter().all(is_another_map) {
        entries.retain(|entry| entry.input.named || !is_another_map(entry));
    }
    // A PNG of a JPEG's name is the result of an earlier run, or the master that it was made of.
    entries.retain(|Entry { input, .. }| {
        let path = &input.path;
        let png = path.with_extension("png");
        let is_in = |out: &PathBuf| {
            identity(&out.join(png.file_name().unwrap_or_default())) == identity(&png)
        };
        let is_twin = Format::of(path).is_err()
            && png.is_file()
            && (!input.named || files.out.as_ref().is_some_and(is_in));
        if is_twin {
            note(format!("skipped: {} has a PNG of the same name", path.display()));
        }
        !is_twin
    });
    entries
}

fn describe(
    ConvertSummary { from, to, changes, written }: &ConvertSummary,
    asked: Option<GreenChange>,
) -> String {
    let green = asked.map(|asked| match asked {
        GreenChange::Flip => "green flipped".into(),
        GreenChange::To(_) if from.green() == *to => format!("{from}, left as it is"),
        GreenChange::To(_) => format!("{from}, flipped to {to}"),
    });
    let changes = changes.iter().map(|&change| match change {
        Change::Swizzled(order) => format!("channels read as {order}"),
        Change::RebuiltZ => "z rebuilt".into(),
        Change::UndidCurve => "sRGB curve undone".into(),
        Change::Normalised => "normalised".into(),
        Change::SmoothedTerraces => "terraces smoothed".into(),
        Change::FoundNoTerraces => "no terraces found".into(),
        Change::Resized(size) => format!("resized to {}", Size::from(size)),
        Change::Strengthened(strength) => format!("slopes × {strength}"),
    });
    let end = written.map_or("nothing written".into(), |precision| precision.to_string());
    green.into_iter().chain(changes).chain([end]).collect::<Vec<_>>().join(", ")
}

impl Args {
    fn options(&self) -> ConvertOptions {
        let curve = |name| match name {
            CurveName::Encode => Curve::SrgbEncoded,
            CurveName::Decode => Curve::SrgbDecoded,
        };
        let aim = self.to_green.map(|green| GreenChange::To(green.into()));
        ConvertOptions {
            mesh: self.mesh.clone(),
            green: self.green.given(),
            change_green: aim.or(self.flip_green.then_some(GreenChange::Flip)),
            strength: self.strength,
            size: self.size.map(Into::into),
            precision: self.bits.map(Into::into),
            normalise: self.normalize,
            rebuild_z: self.rebuild_z,
            swizzle: self.swizzle,
            undo_srgb: self.undo_srgb.map(|name| name.map(curve)),
            smooth_terraces: self.smooth_terraces,
            ..ConvertOptions::default()
        }
    }

    /// In another folder a map keeps its name. Beside its input, the name tells what changed.
    fn name_for(&self, input: &Path) -> OsString {
        let flipped = || Name::of(input).green.filter(|_| self.flip_green).map(Green::flipped);
        let mut name = input.file_stem().unwrap_or_default().to_owned();
        name.push(match self.to_green.map(Green::from).or_else(flipped) {
            _ if self.files.out.is_some() => ".",
            _ if self.mesh.is_some() => "_tangent.",
            Some(Green::Up) => "_gl.",
            Some(Green::Down) => "_dx.",
            None => "_converted.",
        });
        let writable = input.extension().filter(|_| Format::of(input).is_ok());
        name.push(writable.unwrap_or("png".as_ref()));
        name
    }
}
