//! `bumplab lab`.

use std::path::PathBuf;

use bumplab_course::Overwrite;

use super::browser::show;
use crate::cli::failure::Failure;
use crate::cli::messages::say;

/// Build the course: its pictures, and the pages that explain them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bumplab lab --open\n  bumplab lab --out course")]
pub struct Args {
    /// The folder to write to. Other files in it are left alone
    #[arg(long, short, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Replace files even in a folder that bumplab did not write
    #[arg(long)]
    force: bool,
    /// Show the front page in your browser
    #[arg(long)]
    open: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let overwrite = if args.force { Overwrite::AnyFolder } else { Overwrite::OwnFolder };
    let page = bumplab::lab(&args.out, overwrite, |line| say(line))?;
    if args.open { show(&page) } else { Ok(()) }
}
