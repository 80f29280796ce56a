//! The `bumplab` command: it turns arguments into calls of the library, and results into words.

// `println!` panics when its reader has gone, as after `| head`. `cli::messages` does not.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
