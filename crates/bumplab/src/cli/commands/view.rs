//! `bumplab view`.

use std::path::PathBuf;

use bumplab::Output;

use super::browser::show;
use super::subject::{PaintArgs, ShapeArgs};
use crate::cli::failure::Failure;
use crate::cli::messages::{Terminal, say};

/// Turn a shape and move its light in your browser, from one self-contained page
#[derive(clap::Args)]
#[command(after_help = "Without -o the page opens at once.

Examples:
  bumplab view torus -o bricks.html
  bumplab view sphere --material bricks -o material.html
  bumplab view cube --height wall_height.png --color wall_color.png -o wall.html
  bumplab view model.glb -o model.html")]
pub struct Args {
    #[command(flatten)]
    shape: ShapeArgs,
    #[command(flatten)]
    paint: PaintArgs,
    /// Save the page under this name, and do not open it
    #[arg(long, short, alias = "output", value_name = "PAGE.html")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let subject = args.shape.subject(args.paint)?;
    let write = |path: PathBuf| {
        let bytes = bumplab::view(&subject, &Output::new(&path), &Terminal)?;
        say(format!("{}: {:.1} MB", path.display(), bytes as f64 / 1e6));
        Ok(())
    };
    if let Some(out) = args.out {
        return write(out);
    }
    let file = tempfile::Builder::new().prefix("bumplab-").suffix(".html").tempfile();
    let failed = |cause| {
        Failure::new(format!("cannot make a temporary file: {cause}"), "name the page with -o")
    };
    let mut page = file.map_err(failed)?.into_temp_path();
    write(page.to_path_buf())?;
    // The file stays, since a browser may read it after we have gone.
    page.disable_cleanup(true);
    show(&page)
}
