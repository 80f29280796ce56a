//! A failure as the user is told of it.

use std::fmt::Display;

use super::words;

/// What went wrong, and the way out.
#[derive(Clone, Debug)]
pub struct Failure {
    /// It names the file and the cause.
    pub problem: String,
    pub help: Option<String>,
    pub kind: Kind,
}

/// What follows from a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The exit code is 1.
    Failed,
    /// The options make no sense together. The exit code is 2.
    Usage,
    /// The user has been told already. The exit code is 1, and no more is printed.
    Reported,
    /// The file is not meant for this command. If it only lay in a folder, it is skipped.
    Unsuitable,
    /// The file did not fit in memory. A batch tries it again when the others are done.
    LacksMemory,
}

impl Failure {
    pub const REPORTED: Self = Self { problem: String::new(), help: None, kind: Kind::Reported };

    pub fn new(problem: impl Display, help: impl Display) -> Self {
        Self { help: Some(help.to_string()), ..Self::plain(problem) }
    }

    /// A failure with no way out to offer.
    pub fn plain(problem: impl Display) -> Self {
        Self { problem: problem.to_string(), help: None, kind: Kind::Failed }
    }

    /// A wrong use of the command line that clap cannot see.
    pub fn usage(problem: impl Display, help: impl Display) -> Self {
        Self { kind: Kind::Usage, ..Self::new(problem, help) }
    }
}

impl From<bumplab::Error> for Failure {
    fn from(error: bumplab::Error) -> Self {
        use bumplab::Error::{EyeAtTarget, OutputName, Sheet, Unsuitable};
        let kind = match error {
            OutputName { .. } | EyeAtTarget | Sheet(bumplab_maps::SheetError::Units(_)) => {
                Kind::Usage
            }
            Unsuitable { .. } => Kind::Unsuitable,
            _ if error.lacks_memory() => Kind::LacksMemory,
            _ => Kind::Failed,
        };
        Self { problem: error.to_string(), help: words::help_for_error(&error), kind }
    }
}
