//! The classic mistakes, in words. Each exercise holds them as code.

mod lab;
mod later;
mod materials;

pub(crate) use lab::*;
pub(crate) use later::*;
pub(crate) use materials::*;

/// One way to get it wrong.
#[derive(Debug, PartialEq, Eq)]
pub struct Mistake {
    /// What to call it.
    pub name: &'static str,
    /// How it looks.
    pub symptom: &'static str,
    /// Why it looks that way.
    pub cause: &'static str,
    /// What to do.
    pub cure: &'static str,
}

/// What to tell a learner who has made a mistake in one particular formula.
#[derive(Clone, Copy)]
pub struct Advice {
    pub mistake: &'static Mistake,
    /// Takes the place of the mistake's cause and cure, where those are not true of this formula.
    pub own_words: Option<&'static str>,
    /// Whether the gallery shows the mistake in this formula's scene.
    pub in_gallery: bool,
}
