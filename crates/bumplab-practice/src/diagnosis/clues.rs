//! Facts that narrow the search, though they do not account for every result.

use super::evidence::{Evidence, Remark, Trial};
use super::pieces::Piece;
use crate::value::{Shape, agree, length, within};

/// Words in a panic's message, and what they mean.
const PANICS: [(&str, &str); 4] = [
    (
        "`None` value",
        "An `unwrap` met a `None`. Decide what the result is in that case, with `unwrap_or` or \
        `match`.",
    ),
    (
        "out of bounds",
        "An index is too large. Of n things, the first has the index 0 and the last n - 1, so a \
        loop over them is `0..n`, and not `0..=n` or `1..=n`.",
    ),
    ("by zero", "An integer is divided by 0. Convert to `f32` before you divide."),
    ("min > max", "The limits of a `clamp` are the wrong way round. The lower one comes first."),
];

/// What the first failure is, if it is no ordinary number: a panic, a NaN or a `None`.
pub fn not_a_number(first: &Trial) -> Option<Remark> {
    let text = if let Some(message) = &first.panic {
        let known = PANICS.iter().find(|(words, _)| message.contains(words));
        known.map_or("Your function must give a result for this input.", |known| known.1)
    } else if first.yours.iter().any(|number| number.is_nan()) {
        "NaN means \"not a number\". It comes from 0 / 0, as in normalising a vector of length 0, \
        from the square root of a negative number, or from the arc cosine of more than 1."
    } else if first.yours.iter().any(|number| number.is_infinite()) {
        "inf means infinity, which comes from dividing by 0."
    } else if first.yours.is_empty() {
        "You give `None` where there is an answer. Look at the test that leads to `None`."
    } else {
        return None;
    };
    Some(Remark::new("clue", text))
}

/// The arguments that change the right result and never the learner's.
pub fn ignored_arguments(evidence: &Evidence) -> Option<Remark> {
    let arguments = evidence.arguments.iter().filter(|piece| piece.parent.is_none());
    let ignored = arguments.filter(|argument| is_ignored(evidence, argument));
    let names: Vec<_> = ignored.map(|argument| argument.name.as_str()).collect();
    let text = format!(
        "Your result stays the same when {} changes, and the right one does not.",
        names.join(" or ")
    );
    (!names.is_empty()).then(|| Remark::new("clue", text))
}

/// Gives each trial the argument of some others in turn, and watches both results.
fn is_ignored(evidence: &Evidence, argument: &Piece) -> bool {
    let (trials, mut matters) = (evidence.trials, false);
    for (index, trial) in trials.iter().enumerate().filter(|(_, trial)| trial.panic.is_none()) {
        for other in [index + 1, index + trials.len() / 2, 0].map(|at| &trials[at % trials.len()]) {
            let (mut input, range) = (trial.input.clone(), argument.range.clone());
            input[range.clone()].copy_from_slice(&other.input[range]);
            let Some(right) = (evidence.right)(&input) else { continue };
            if !(evidence.yours)(&input).is_some_and(|yours| agree(&trial.yours, &yours)) {
                return false;
            }
            matters |= !agree(&trial.right, &right);
        }
    }
    matters
}

/// What is right about the wrong results, which tells where not to look.
pub fn partly_right(evidence: &Evidence, trials: &[&Trial]) -> Option<Remark> {
    let always = |test: &dyn Fn(&[f32], &[f32]) -> bool| {
        let holds = |trial: &&Trial| {
            trial.right.len() == trial.yours.len()
                && (trial.right.is_empty() || test(&trial.right, &trial.yours))
        };
        trials.iter().all(holds)
    };
    let mut sentences = Vec::new();
    // The parts come after the whole, so this finds the smallest that holds every error.
    let piece = evidence.result.iter().rfind(|piece| {
        let rest = |all: &[f32]| [&all[..piece.range.start], &all[piece.range.end..]].concat();
        always(&|right, yours| agree(&rest(right), &rest(yours)))
    })?;
    if piece.parent.is_some() {
        sentences.push(format!("Only {} is wrong: the rest of each result is right.", piece.name));
    }
    let alike = |measure: &dyn Fn(&[f32]) -> Vec<f32>| {
        let of = |all: &[f32]| measure(&all[piece.range.clone()]);
        always(&|right, yours| agree(right, yours) || agree(&of(right), &of(yours)))
    };
    let is_vector = matches!(piece.shape, Shape::Vector(_));
    let sentence = if alike(&|numbers| numbers.iter().map(|number| number.abs()).collect()) {
        "Your numbers have the right sizes, and some have the wrong sign."
    } else if piece.range.len() > 1
        && alike(&|numbers| numbers.iter().map(|number| number / length(numbers)).collect())
    {
        if is_vector {
            "The direction is right and the length is wrong, so look at what you multiply or \
            divide the whole vector by."
        } else {
            "Your numbers are in the right proportions, so look at what you multiply or divide \
            them all by."
        }
    } else if always(&|right, yours| within(0.03, right, yours)) {
        "Your results are all close to the right ones. Look for a constant that is slightly off, a \
        rounding, or a loop that stops too soon."
    } else {
        ""
    };
    sentences.extend((!sentence.is_empty()).then(|| sentence.into()));
    (!sentences.is_empty()).then(|| Remark::new("clue", sentences.join(" ")))
}
