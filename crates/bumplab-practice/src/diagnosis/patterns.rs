//! A simple relation between the right results and the learner's, which holds at every trial.

use super::edits::{Action, Edit, edits};
use super::evidence::{Evidence, Remark, Trial};
use super::scale::{Outcome, scaling};
use crate::algebra::operate;
use crate::value::{Shape, agree};

/// One edit or one scaling that explains the results.
pub fn single(evidence: &Evidence, trials: &[&Trial]) -> Option<Remark> {
    let of_result = edits(&evidence.result);
    if let Some(edit) = of_result.iter().find(|edit| explains(trials, &[edit])) {
        return Some(compared(&edit.clause("is"), edit.tip));
    }
    if let Some((clause, tip)) = scaling(&evidence.result, &outcomes(trials, None)) {
        return Some(compared(&clause, tip));
    }
    missing_step(&of_result, trials)
        .or_else(|| edited_argument(evidence, trials))
        .or_else(|| mixed_with_argument(evidence, trials))
}

/// A sign or a swap in the result, together with a second one or with a scaling.
pub fn double(evidence: &Evidence, trials: &[&Trial]) -> Option<Remark> {
    let mut moves = edits(&evidence.result);
    moves.retain(Edit::rearranges);
    let two_moves = moves.iter().find_map(|first| {
        let second = moves.iter().find(|second| explains(trials, &[first, second]))?;
        Some((first, (second.clause("is"), second.tip)))
    });
    let (first, (second, tip)) = two_moves.or_else(|| {
        let scaled = |first| scaling(&evidence.result, &outcomes(trials, Some(first)));
        moves.iter().find_map(|first| Some((first, scaled(first)?)))
    })?;
    Some(compared(&format!("{}, and after that {second}", first.clause("is")), tip))
}

fn compared(clause: &str, tip: &str) -> Remark {
    Remark::new("pattern", format!("Compared with the right result, {clause}. {tip}"))
}

fn explains(trials: &[&Trial], edits: &[&Edit]) -> bool {
    trials.iter().all(|trial| {
        let edited = edits.iter().fold(trial.right.clone(), |numbers, edit| edit.applied(&numbers));
        agree(&edited, &trial.yours)
    })
}

fn outcomes<'a>(trials: &[&'a Trial], edit: Option<&Edit>) -> Vec<Outcome<'a>> {
    let edited = |right: &Vec<f32>| edit.map_or_else(|| right.clone(), |edit| edit.applied(right));
    trials.iter().map(|trial| (edited(&trial.right), &trial.yours[..])).collect()
}

/// A last step that would make the learner's results right.
fn missing_step(edits: &[Edit], trials: &[&Trial]) -> Option<Remark> {
    let mends = |edit: &&Edit| {
        matches!(edit.action, Action::Normalise | Action::Clamp(..))
            && trials.iter().all(|trial| agree(&trial.right, &edit.applied(&trial.yours)))
    };
    let clause = edits.iter().find(mends)?.clause("were");
    Some(Remark::new("pattern", format!("The result would be right if {clause}.")))
}

/// An edit to the input, after which the right function gives the learner's results.
fn edited_argument(evidence: &Evidence, trials: &[&Trial]) -> Option<Remark> {
    let edit = edits(&evidence.arguments).into_iter().find(|edit| {
        trials.iter().all(|trial| {
            let result = (evidence.right)(&edit.applied(&trial.input));
            result.is_some_and(|result| agree(&result, &trial.yours))
        })
    })?;
    let text = format!("Your function behaves as if {}. {}", edit.clause("were"), edit.tip);
    Some(Remark::new("pattern", text))
}

/// An argument that goes into the result once too often, or once too seldom.
fn mixed_with_argument(evidence: &Evidence, trials: &[&Trial]) -> Option<Remark> {
    const WAYS: [(&str, &str); 4] =
        [("+", "raised by"), ("-", "lowered by"), ("*", "multiplied by"), ("/", "divided by")];
    let mut arguments = evidence.arguments.iter().filter(|piece| piece.shape != Shape::Choice);
    arguments.find_map(|argument| {
        let (_, words) = WAYS.iter().find(|(operation, _)| {
            trials.iter().all(|trial| {
                let both = [trial.right.clone(), trial.input[argument.range.clone()].into()];
                let mixed = if trial.right.is_empty() {
                    Some(Vec::new())
                } else {
                    operate(operation, &both)
                };
                mixed.is_some_and(|mixed| agree(&mixed, &trial.yours))
            })
        })?;
        let tip = "It is used once too often, or once too seldom.";
        Some(compared(&format!("yours is {words} {}", argument.name), tip))
    })
}
