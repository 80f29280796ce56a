//! All that a diagnosis has to go on, as plain numbers.

use super::pieces::Piece;
use crate::mistakes::Advice;

/// What happened at one input.
pub struct Trial {
    pub input: Vec<f32>,
    /// The special case that the input tries, as its `when` and its `then`.
    pub rule: Option<(&'static str, &'static str)>,
    pub right: Vec<f32>,
    /// Empty for `None`, and after a panic.
    pub yours: Vec<f32>,
    pub panic: Option<String>,
    pub passed: bool,
    /// The result of each way of each known mistake.
    pub mistaken: Vec<Vec<f32>>,
}

/// Runs a function on an input that was made up. `None` if that is not valid, or it panics.
pub type Probe<'a> = &'a dyn Fn(&[f32]) -> Option<Vec<f32>>;

/// A formula, and a wrong version of it.
pub struct Evidence<'a> {
    /// The ordinary inputs come first.
    pub trials: &'a [Trial],
    pub arguments: Vec<Piece>,
    /// The first is the whole result.
    pub result: Vec<Piece>,
    pub right: Probe<'a>,
    pub yours: Probe<'a>,
    /// What is left of some numbers once they have the result's type, which may be a byte.
    pub cast: &'a dyn Fn(&[f32]) -> Vec<f32>,
    /// The known mistakes, each with its number of ways.
    pub mistakes: Vec<(Advice, usize)>,
    pub algebra: Option<&'static str>,
    pub constants: Vec<f32>,
}

/// One paragraph of a diagnosis.
#[derive(Clone, Debug)]
pub struct Remark {
    /// One word, for the margin.
    pub label: &'static str,
    /// Its sentences.
    pub text: String,
    /// Lines of algebra to show under them, just as they are.
    pub listing: Vec<String>,
}

impl Remark {
    pub(crate) fn new(label: &'static str, text: impl Into<String>) -> Self {
        Self { label, text: text.into(), listing: Vec::new() }
    }
}
