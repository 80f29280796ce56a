//! The workspace's own commands: `cargo xtask …`.

/// `println!`, but the work goes on if nobody reads any more, as after `| head`.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), $($text)*);
    }};
}

mod bench;
mod checkout;
mod dist;
mod practice;
mod review;

use std::path::PathBuf;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use bumplab_course::{LabError, Overwrite, PAGE, find_step};
use checkout::{cargo, root, run, target};
use lexopt::prelude::*;

const HELP: &str = "\
usage: cargo xtask COMMAND

  lab [STEP] [--out DIR] [--open]         run the steps, or one by name or number, and build out/
      [--force]                           replace files even in a DIR that bumplab did not write
  review [--accept] [--open]              show how the pictures differ from the accepted ones
  practice [STEP] [--reset] [--dir DIR]   write a step with its formulas left out, or show progress
  check STEP [--dir DIR]                  run your formulas, and name what is wrong with them
  bench [GROUP…]                          time bumplab beside its peers (needs Python and Mesa)
  browser                                 test the pages in Chromium (needs Node.js)
  dist                                    pack the program, its manual and its completions";

/// A command line, which may hold only the options that its command takes.
#[derive(Default)]
struct Args {
    words: Vec<String>,
    folder: Option<PathBuf>,
    open: bool,
    force: bool,
    accept: bool,
    reset: bool,
}

fn parse() -> Result<Args, lexopt::Error> {
    let (mut parser, mut args) = (lexopt::Parser::from_env(), Args::default());
    while let Some(arg) = parser.next()? {
        match (args.words.first().map_or("", String::as_str), arg) {
            (_, Short('h') | Long("help")) => return Ok(Args::default()),
            (_, Value(word)) => args.words.push(word.string()?),
            ("lab", Long("out")) | ("practice" | "check", Long("dir")) => {
                args.folder = Some(parser.value()?.into());
            }
            ("lab" | "review", Long("open")) => args.open = true,
            ("lab", Long("force")) => args.force = true,
            ("review", Long("accept")) => args.accept = true,
            ("practice", Long("reset")) => args.reset = true,
            (_, arg) => return Err(arg.unexpected()),
        }
    }
    Ok(args)
}

fn main() -> ExitCode {
    let outcome = parse().map_or_else(|error| Ok(wrong_usage(error)), |args| dispatch(&args));
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        if let Some(LabError::WouldReplace(_)) = error.downcast_ref() {
            eprintln!(
                "  help: choose another folder with --out, or replace what is there with --force"
            );
        }
        ExitCode::FAILURE
    })
}

fn dispatch(args: &Args) -> Result<ExitCode> {
    let verdict = |passed| if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    let practice_folder =
        std::path::absolute(args.folder.clone().unwrap_or(root().join("practice")))?;
    match args.words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] | ["help"] => say!("{HELP}"),
        ["lab"] => lab(None, args)?,
        ["lab", step] => lab(Some(step), args)?,
        ["review"] if args.accept => review::accept()?,
        ["review"] => return review::review(args.open).map(verdict),
        ["practice"] if !args.reset => practice::progress(&practice_folder)?,
        ["practice", step] => practice::start(find_step(step)?, &practice_folder, args.reset)?,
        ["check", step] => return practice::check(find_step(step)?, &practice_folder).map(verdict),
        ["bench", ref groups @ ..] => bench::bench(groups)?,
        ["browser"] => browser()?,
        ["dist"] => dist::dist()?,
        ref words => return Ok(wrong_usage(format!("cannot run `{}`", words.join(" ")))),
    }
    Ok(ExitCode::SUCCESS)
}

fn wrong_usage(problem: impl std::fmt::Display) -> ExitCode {
    eprintln!("error: {problem}\n\n{HELP}");
    ExitCode::from(2)
}

fn lab(step: Option<&str>, args: &Args) -> Result<()> {
    let folder = args.folder.clone().unwrap_or(root().join("out"));
    // The checkout's own out/ is the lab's, whatever has become of its front page.
    let overwrite = if args.force || args.folder.is_none() {
        Overwrite::AnyFolder
    } else {
        Overwrite::OwnFolder
    };
    let only = step.map(find_step).transpose()?;
    let outputs = bumplab_course::build(only, &folder, overwrite, |line| say!("{line}"))?;
    if args.folder.is_none() {
        // A lesson finds its pictures in ../../out, which is this folder when rustdoc shows it.
        bumplab_course::save(&outputs, &target().join("out"))?;
    }
    show(&folder.join(PAGE), args.open)
}

fn show(page: &std::path::Path, wanted: bool) -> Result<()> {
    if wanted {
        open::that(page).with_context(|| format!("cannot open {} in a browser", page.display()))?;
    }
    Ok(())
}

fn browser() -> Result<()> {
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    run(Command::new(npm)
        .args(["ci", "--no-audit", "--no-fund"])
        .current_dir(root().join("crates/bumplab-viewer")))?;
    run(&mut cargo("test --workspace --test browser -- --ignored"))
}
