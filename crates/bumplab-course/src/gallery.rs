//! "Why does mine look wrong?": each visible mistake of the exercises, beside the right picture.

use bumplab_practice::{Blank, EXERCISES, Exercise, Mistake};
use rayon::prelude::*;

use crate::step::{Output, Step};

/// The last chapter. It has no number, and no crate of its own.
pub const STEP: Step = Step {
    numbers: &[],
    name: "gallery",
    lesson: include_str!("gallery.md"),
    formulas: &[],
    make: pictures,
};

/// A mistake, and the formula in whose scene it is shown.
pub struct Exhibit {
    pub step: &'static str,
    pub formula: &'static dyn Exercise,
    pub mistake: &'static Mistake,
}

impl Exhibit {
    /// In the order of the course.
    pub fn all() -> Vec<Self> {
        let formulas = EXERCISES
            .iter()
            .flat_map(|&(step, formulas)| formulas.iter().map(move |&formula| (step, formula)));
        formulas
            .flat_map(|(step, formula)| {
                formula.exhibits().into_iter().map(move |mistake| Self { step, formula, mistake })
            })
            .collect()
    }

    /// What a link to its entry has after the `#`.
    pub fn anchor(&self) -> String {
        hyphenated(self.mistake.name)
    }

    pub fn right_file(&self) -> String {
        format!("right-{}.png", hyphenated(self.formula.blank().function))
    }

    pub fn wrong_file(&self) -> String {
        format!("wrong-{}.png", self.anchor())
    }
}

/// The formulas that a step's exercise leaves out. Only this file names `EXERCISES`, since each
/// file that does compiles all of them again.
pub fn blanks(step: &str) -> Option<Vec<Blank>> {
    let (_, formulas) = EXERCISES.iter().find(|(name, _)| *name == step)?;
    Some(formulas.iter().map(|formula| formula.blank()).collect())
}

/// A name in lower case, with a hyphen for each run of other characters.
fn hyphenated(name: &str) -> String {
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase()
}

/// The gallery's pictures. Mistakes in one formula share its right one.
fn pictures() -> Vec<Output> {
    let exhibits = Exhibit::all();
    let mut wanted: Vec<_> =
        exhibits.iter().map(|exhibit| (exhibit.right_file(), exhibit.formula, None)).collect();
    wanted.dedup_by(|a, b| a.0 == b.0);
    wanted.extend(
        exhibits
            .iter()
            .map(|exhibit| (exhibit.wrong_file(), exhibit.formula, Some(exhibit.mistake))),
    );
    wanted
        .into_par_iter()
        .filter_map(|(name, formula, mistake)| Some(Output::picture(name, formula.draw(mistake)?)))
        .collect()
}
