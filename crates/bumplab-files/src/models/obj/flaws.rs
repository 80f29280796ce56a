//! Counting the lines of a file that cannot be read as they stand.
//!
//! Exporters write such lines often, and Blender reads the rest of the file. So do we.

use std::collections::BTreeMap;

use super::words::line_number;
use crate::models::error::{Problem, malformed};

/// What is wrong with a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    /// The one kind that leaves a hole in the surface.
    LostFace,
    ShortFace,
    Position,
    Colour,
    Uv,
    Normal,
    MaterialLine,
    Spelling,
}

impl Flaw {
    fn outcome(self) -> &'static str {
        match self {
            Self::LostFace => "damaged faces are left out",
            Self::ShortFace => "faces with fewer than three corners are passed over",
            Self::Position => "positions that are not numbers are passed over",
            Self::Colour => "vertex colours that are not numbers are passed over",
            Self::Uv => "texture coordinates that are not numbers are read as 0",
            Self::Normal => "normals that are not numbers are passed over",
            Self::MaterialLine => "lines that cannot be read are passed over",
            Self::Spelling => {
                "lines with decimal commas or unusual spaces are read as plain numbers"
            }
        }
    }
}

/// The lines that have one flaw.
#[derive(Clone)]
struct Lines {
    count: usize,
    /// Where the first begins in the text, and what is wrong with it.
    first: usize,
    cause: Option<String>,
}

#[derive(Default)]
pub struct Flaws(BTreeMap<Flaw, Lines>);

impl Flaws {
    /// Counts the line that begins at `offset`.
    pub fn add(&mut self, flaw: Flaw, offset: usize, cause: Option<Problem>) {
        let cause = cause.map(|cause| cause.to_string());
        self.merge(flaw, Lines { count: 1, first: offset, cause });
    }

    /// Counts the flaws of a later piece of the same text.
    pub fn append(&mut self, later: Self) {
        later.0.into_iter().for_each(|(flaw, lines)| self.merge(flaw, lines));
    }

    /// Counts a face that is sound itself, but uses a [`Flaw::Position`].
    pub fn lose_face_to_a_position(&mut self) {
        self.merge(Flaw::LostFace, Lines { count: 1, ..self.0[&Flaw::Position].clone() });
    }

    fn merge(&mut self, flaw: Flaw, lines: Lines) {
        self.0.entry(flaw).and_modify(|known| known.count += lines.count).or_insert(lines);
    }

    pub fn has(&self, flaw: Flaw) -> bool {
        self.0.contains_key(&flaw)
    }

    /// A sentence for each harmless flaw of this `text`.
    pub fn notes(&self, text: &str) -> impl Iterator<Item = String> {
        let harmless = self.0.keys().filter(|&&flaw| flaw != Flaw::LostFace);
        harmless.filter_map(move |&flaw| self.sentence(flaw, text))
    }

    /// A sentence on the lost faces, if there are any.
    pub fn damage(&self, text: &str) -> Option<String> {
        self.sentence(Flaw::LostFace, text)
    }

    /// The error of a file that has no face left.
    pub fn why_no_faces(&self, text: &str) -> Problem {
        match [Flaw::LostFace, Flaw::ShortFace].iter().find_map(|flaw| self.0.get(flaw)) {
            Some(lines) => malformed!("{}", lines.first_in(text)),
            None => malformed!("it has no faces"),
        }
    }

    fn sentence(&self, flaw: Flaw, text: &str) -> Option<String> {
        let lines = self.0.get(&flaw)?;
        Some(format!("{}: {}, first on {}", flaw.outcome(), lines.count, lines.first_in(text)))
    }
}

impl Lines {
    fn first_in(&self, text: &str) -> String {
        let cause = self.cause.as_ref().map(|cause| format!(": {cause}")).unwrap_or_default();
        format!("line {}{cause}", line_number(&text[..self.first]))
    }
}
