//! `bumplab lab`.

use std::path::PathBuf;

use super::browser::show;
use crate::cli::failure::Failure;
use crate::cli::messages::say;

/// Build the course: its pictures, and the page that explains them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  bumplab lab --open\n  bumplab lab --out course")]
pub struct Args {
    /// The folder to write to. Other files in it are left alone
    #[arg(long, short, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Show the page in your browser
    #[arg(long)]
    open: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let page = bumplab::lab(&args.out, |line| say(line))?;
    if args.open { show(&page) } else { Ok(()) }
}
