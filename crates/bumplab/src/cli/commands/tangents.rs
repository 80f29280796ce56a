//! `bumplab tangents`.

use std::ffi::OsString;
use std::path::Path;

use bumplab::{Edit, Method, OutputKind, TangentOptions};
use bumplab_files::models::{Container, is_model};

use crate::cli::batch::Files;
use crate::cli::failure::Failure;
use crate::cli::messages::Terminal;
use crate::cli::options::GreenIn;

/// Add tangents to an OBJ, glTF or PLY model, and write it as glTF or GLB
///
/// Everything else in a glTF file is kept. The result is one file, which holds its buffers.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab tangents model.obj
  bumplab tangents model.glb -o fixed.glb --replace
  bumplab tangents model.obj -o textbook.gltf --method gram-schmidt")]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How tangents are computed
    #[arg(long, value_enum, default_value_t)]
    method: MethodName,
    /// Compute tangents also where the model has valid ones
    #[arg(long)]
    replace: bool,
    /// Which way green points in an OBJ file's normal maps. They are written with green up
    #[arg(long, value_enum, default_value_t)]
    green: GreenIn,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum MethodName {
    /// What glTF calls for, and what bakers and engines assume
    #[default]
    #[value(alias = "mikk")]
    Mikktspace,
    /// The textbook's sum over the triangles at each vertex
    GramSchmidt,
}

/// What a derived name ends with.
const SUFFIX: &str = "_tangents";

pub fn run(args: Args) -> Result<(), Failure> {
    args.files.output_file().map(|file| OutputKind::Tangents.check(file)).transpose()?;
    let method = match args.method {
        MethodName::Mikktspace => Method::MikkTSpace,
        MethodName::GramSchmidt => Method::GramSchmidt,
    };
    let options = TangentOptions { method, replace: args.replace, green: args.green.given() };
    // A second run on a folder must not take the first one's results for models.
    let is_result =
        |path: &Path| path.file_stem().is_some_and(|stem| stem.to_string_lossy().ends_with(SUFFIX));
    let entries = args.files.find(|path| is_model(path) && !is_result(path));
    args.files.run(entries, derived_name, |input, output| {
        let done = describe(&bumplab::tangents(&input.path, output, &options, &Terminal)?);
        Ok(format!("{} -> {}: {done}", input.path.display(), output.path.display()))
    })
}

fn derived_name(input: &Path) -> OsString {
    let mut name = input.file_stem().unwrap_or_default().to_owned();
    name.push(SUFFIX);
    name.push(if Container::of(input) == Some(Container::Gltf) { ".gltf" } else { ".glb" });
    name
}

fn describe(edit: &Edit) -> String {
    match (edit.triangles, edit.kept) {
        (0, 0) => "no tangents".into(),
        (0, _) => "its own tangents kept; --replace computes new ones".into(),
        (1, 0) => "tangents for 1 triangle".into(),
        (triangles, 0) => format!("tangents for {triangles} triangles"),
        (triangles, _) => {
            format!("tangents for {triangles} triangles, and its own kept for the rest")
        }
    }
}
