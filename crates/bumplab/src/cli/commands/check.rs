//! `bumplab check`.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use bumplab_files::images::is_image;
use bumplab_files::models::is_model;

use crate::cli::batch;
use crate::cli::failure::Failure;
use crate::cli::failure::Kind;
use crate::cli::messages::{self, Terminal};
use crate::cli::options::GreenIn;
use crate::cli::report::Worded;

/// Say what a normal map or a model is, what is wrong with it, and how to repair it
///
/// The exit code is 1 if any file has a fault. Notes are no faults, and neither are the colour,
/// height and other maps of a material.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab check wall_normal.png
  bumplab check textures --json
  bumplab check wall_normal.png --green up")]
pub struct Args {
    /// Images and models, or folders to search
    #[arg(value_name = "IN", required = true)]
    inputs: Vec<PathBuf>,
    /// The way that your project expects green to point. A map that points the other way is a fault
    #[arg(
        long,
        value_enum,
        default_value_t,
        hide_possible_values = true,
        value_name = "auto|up|down"
    )]
    green: GreenIn,
    /// Print one JSON object for each file, each on its own line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let entries = batch::find(&args.inputs, |path| is_image(path) || is_model(path));
    let faulty = AtomicUsize::new(0);
    batch::run(&entries, &|index| {
        let (entry, green) = (&entries[index], args.green.given());
        let report = entry.ready().and_then(|input| Ok(bumplab::check(input, green, &Terminal)?));
        let worded = match report {
            Ok(report) => Worded::of(entry.path(), &report),
            // Even a file that cannot be read gets its line of JSON.
            Err(failure)
                if args.json && (failure.kind != Kind::LacksMemory || entries.len() == 1) =>
            {
                messages::report(&failure);
                Worded::unreadable(&failure)
            }
            Err(failure) => return Err(failure),
        };
        faulty.fetch_add(usize::from(worded.has_faults()), Ordering::Relaxed);
        Ok(if args.json {
            worded.to_json(entry.path()).to_string()
        } else {
            worded.to_text(entry.path())
        })
    })?;
    match (faulty.into_inner(), entries.len()) {
        (0, _) => Ok(()),
        (_, 1) => Err(Failure::REPORTED),
        (faulty, all) => Err(Failure::plain(format!("faults in {faulty} of {all} files"))),
    }
}
