//! Simple things that can have happened to an argument or a result: a sign, a swap, a rounding.

use super::pieces::Piece;
use crate::value::{Shape, length};

/// Something that is done to one piece of an input or a result.
#[derive(Clone, Copy)]
pub struct Edit<'a> {
    pub piece: &'a Piece,
    pub action: Action<'a>,
    /// Completes "it is …". A swap adds the other piece's name.
    pub words: &'static str,
    /// What in the code may do that.
    pub tip: &'static str,
}

#[derive(Clone, Copy)]
pub enum Action<'a> {
    Negate,
    SwapWith(&'a Piece),
    Transpose,
    Normalise,
    /// Keeps each number between these two.
    Clamp(f32, f32),
    Each(fn(f32) -> f32),
}

const SIGN: &str = "Look for a minus sign too many or too few, or for a subtraction or a cross \
    product that is the wrong way round.";
const WHOLE: &str = "Look for a rounding, a cast to an integer, or a division of two integers.";
const LIMIT: &str = "Look at each max, min and clamp.";

/// What can be done to any piece, with its words and its tip.
const ACTIONS: [(Action, &str, &str); 15] = [
    (Action::Negate, "negated", SIGN),
    (Action::Each(|_| 0.0), "always 0", "It may have been left out."),
    (Action::Each(|_| 1.0), "always 1", "It may have been left out."),
    (Action::Clamp(0.0, f32::INFINITY), "kept from going below 0", LIMIT),
    (Action::Clamp(f32::NEG_INFINITY, 1.0), "kept from going above 1", LIMIT),
    (Action::Clamp(0.0, 1.0), "kept between 0 and 1", LIMIT),
    (Action::Each(f32::abs), "made positive", "Look for an abs, or a length. The sign matters."),
    (Action::Each(f32::round), "rounded to a whole number", WHOLE),
    (Action::Each(f32::floor), "rounded down", WHOLE),
    (Action::Each(f32::trunc), "cut off at the decimal point", WHOLE),
    (Action::Each(f32::ceil), "rounded up", "Look for a ceil."),
    (Action::Each(|x| 1.0 - x), "taken from 1", "Something is counted from the wrong end."),
    (Action::Each(f32::recip), "turned into 1 over itself", "A division may be upside down."),
    (Action::Each(|x| x * x), "squared", "A square root may be missing, or a factor used twice."),
    (Action::Each(f32::sqrt), "replaced by its square root", "Look for a square root too many."),
];

/// Every edit to these pieces, with the larger pieces first.
pub fn edits(pieces: &[Piece]) -> Vec<Edit<'_>> {
    let mut edits = Vec::new();
    for (index, piece) in pieces.iter().enumerate().filter(|(_, own)| own.shape != Shape::Choice) {
        let mut add = |action, words, tip| edits.push(Edit { piece, action, words, tip });
        let later = pieces[index + 1..].iter();
        for other in
            later.filter(|other| other.parent == piece.parent && other.shape == piece.shape)
        {
            add(Action::SwapWith(other), "swapped with", "Check which of the two goes where.");
        }
        if matches!(piece.shape, Shape::Vector(_)) {
            let tip = "Its length matters here, so leave it as it is.";
            add(Action::Normalise, "normalised (scaled to length 1)", tip);
        }
        if piece.range.len() == 9 {
            add(Action::Transpose, "transposed", "Rows and columns have changed places.");
        }
        ACTIONS.iter().for_each(|&(action, words, tip)| add(action, words, tip));
    }
    edits
}

impl Edit<'_> {
    /// The numbers after the edit. Those of a `None` stay as they are.
    pub fn applied(&self, numbers: &[f32]) -> Vec<f32> {
        let (mut edited, range) = (numbers.to_vec(), self.piece.range.clone());
        let Some(old) = numbers.get(range.clone()) else { return edited };
        for (offset, index) in range.enumerate() {
            edited[index] = match self.action {
                Action::Negate => -old[offset],
                Action::SwapWith(other) => {
                    edited[other.range.start + offset] = old[offset];
                    numbers[other.range.start + offset]
                }
                Action::Transpose => old[offset % 3 * 3 + offset / 3],
                Action::Normalise => old[offset] / length(old),
                Action::Clamp(low, high) => old[offset].clamp(low, high),
                Action::Each(function) => function(old[offset]),
            };
        }
        edited
    }

    /// "your x is negated", where `verb` is "is".
    pub fn clause(&self, verb: &str) -> String {
        let clause = format!("{} {verb} {}", self.piece.name, self.words);
        match self.action {
            Action::SwapWith(other) => format!("{clause} {}", other.name),
            _ => clause,
        }
    }

    /// Whether it only moves numbers about or changes their signs.
    pub fn rearranges(&self) -> bool {
        matches!(self.action, Action::Negate | Action::SwapWith(_) | Action::Transpose)
    }
}
