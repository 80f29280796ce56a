//! The command line: arguments, batches and messages. It decides nothing about pixels or triangles.

mod batch;
mod commands;
mod failure;
mod messages;
mod options;
mod process;
mod report;
mod words;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use failure::Failure;

/// Make, check, repair and preview normal maps and tangents.
#[derive(Parser)]
#[command(name = "bumplab", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    task: Task,
    /// Use at most this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", help_heading = "Options for every command")]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print how long each stage takes, to stderr
    #[arg(long, global = true, help_heading = "Options for every command")]
    timing: bool,
}

const EXAMPLES: &str = "\
Examples:
  bumplab normal photo.jpg
  bumplab check wall_normal.png
  bumplab render sphere --height wall_height.png -o sphere.png

Each command has its own --help.";

#[derive(clap::Subcommand)]
enum Task {
    #[command(flatten)]
    Work(Box<commands::Command>),
    /// Print a script that lets your shell complete bumplab's commands and options
    #[command(after_help = "Examples:\n  bumplab completions bash")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let cli = Cli::parse();
    messages::finish(process::catching_panics(|| run(cli)))
}

fn run(cli: Cli) -> Result<(), Failure> {
    match cli.task {
        Task::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "bumplab", &mut script);
            messages::say(String::from_utf8_lossy(&script).trim_end());
            Ok(())
        }
        Task::Work(command) => {
            messages::show_timings(cli.timing);
            process::clean_up_when_stopped()
                .map_err(|cause| Failure::plain(format!("cannot watch for Ctrl-C: {cause}")))?;
            // With this thread as one of the pool, a small job waits for no other.
            rayon::ThreadPoolBuilder::new()
                .num_threads(process::threads(cli.threads))
                .use_current_thread()
                .build_global()
                .map_err(|cause| Failure::new(cause, "ask for fewer threads with --threads"))?;
            command.run()
        }
    }
}
