//! `bumplab check`.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use bumplab::{Input, Project};
use bumplab_files::images::is_image;
use bumplab_files::models::is_model;

use crate::cli::batch::{self, Entry, Ignored};
use crate::cli::failure::{Failure, Kind};
use crate::cli::messages::{self, Terminal};
use crate::cli::options::GreenIn;
use crate::cli::report::{Totals, Worded};

/// Say what a normal map or a model is and what is wrong with it, and repair it with --fix
///
/// The exit code is 1 if any file has a fault. Notes are no faults, and neither are the colour,
/// height and other maps of a material.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  bumplab check wall_normal.png
  bumplab check textures --json
  bumplab check textures --green up --fix")]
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
    /// Make every repair that is certain and loses nothing, in place
    #[arg(long)]
    fix: bool,
    /// Show what --fix would do, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Show every file in a folder, and not only the faults
    #[arg(long, short)]
    verbose: bool,
    /// Print one JSON object for each file, each on its own line
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut entries = batch::find(&args.inputs, |path| is_image(path) || is_model(path));
    let ignored = Ignored::default();
    // A map whose rules cannot be read is left alone as well.
    let ignores = |map: &Path| ignored.contains(map, false) != Ok(false);
    let mut project = Project::new(args.green.given()).ignoring(&ignores);
    let mut first_round = entries.len();
    if args.fixes() {
        // Maps are repaired before the models that name them.
        entries.sort_by_key(|entry| is_model(entry.path()));
        first_round = entries.partition_point(|entry| !is_model(entry.path()));
        let models: Vec<_> = entries[first_round..].iter().map(Entry::path).collect();
        project = project.with_models(&models);
    }

    let totals = Mutex::new(Totals::default());
    let outcome = batch::run_in_two_rounds(&entries, first_round, &|index| {
        let entry = &entries[index];
        let worded = match entry.ready().and_then(|input| Ok(args.examine(input, &project)?)) {
            Ok(worded) => worded,
            // Even a file that cannot be read gets its line of JSON.
            Err(failure)
                if args.json && (failure.kind != Kind::LacksMemory || entries.len() == 1) =>
            {
                messages::report(&failure);
                Worded::unreadable(entry.path(), &failure)
            }
            Err(failure) => return Err(failure),
        };
        totals.lock().expect("counting does not panic").add(&worded);
        let in_full = args.verbose || entry.input.named;
        Ok(if args.json { worded.to_json().to_string() } else { worded.to_text(in_full) })
    });

    let totals = totals.into_inner().expect("counting does not panic");
    if !args.json && (entries.is_empty() || entries.iter().any(|entry| !entry.input.named)) {
        messages::say(totals.to_text(args.dry_run, args.verbose));
    }
    outcome?;
    match (totals.faulty, entries.len()) {
        (0, _) => Ok(()),
        (_, 1) => Err(Failure::REPORTED),
        (faulty, all) => Err(Failure::plain(format!("faults in {faulty} of {all} files"))),
    }
}

impl Args {
    fn fixes(&self) -> bool {
        self.fix || self.dry_run
    }

    fn examine(&self, input: &Input, project: &Project) -> Result<Worded, bumplab::Error> {
        let (path, green) = (&input.path, self.green.given());
        Ok(if self.fixes() {
            let fixed = bumplab::fix(input, project, self.dry_run, &Terminal)?;
            Worded::of(path, &fixed.report, green).after(fixed, self.dry_run)
        } else {
            Worded::of(path, &bumplab::check(input, project, &Terminal)?, green)
        })
    }
}
