//! Why a version of a formula is wrong.
//!
//! Only results are seen, never the learner's code, and different code can give the same results.
//! So each remark states a fact about the results, and offers causes only as places to look. In
//! order, a diagnosis looks for:
//!
//! 1. a known mistake that gives these very results;
//! 2. a special case, if the ordinary inputs are all right;
//! 3. one pattern in the results (`patterns`), and one slip in the formula (`slip_search`);
//! 4. two of either;
//! 5. whatever else can be said (`clues`).

mod clues;
mod edits;
mod evidence;
mod patterns;
pub mod pieces;
mod scale;
mod slip_search;

pub use evidence::{Evidence, Remark, Trial};

use crate::algebra::SlipKind;
use crate::mistakes::Advice;
use crate::value::agree;

const SET_ASIDE: &str = "Some special cases do not fit this, and were set aside. Mend this first.";

const UNKNOWN: &str = "unknown: your results fit no mistake that we know, and follow no simple \
    pattern. Work this input out by hand from the lesson's formula, and compare each step with \
    your code.";

/// What the results of a wrong version say about it.
#[derive(Clone, Debug)]
pub struct Diagnosis {
    /// The paragraphs of the report.
    pub remarks: Vec<Remark>,
    /// Whether they account for the results, and do not merely narrow the search.
    pub is_exact: bool,
}

/// Looks for an account of some trials, of which the first has failed. It is empty if there is none.
type Explain<'a> = &'a dyn Fn(&[&Trial]) -> Vec<Remark>;

/// At least one trial must have failed.
pub fn diagnose(evidence: &Evidence) -> Diagnosis {
    // Most guesses are refuted by the first failure, so the failures go first.
    let mut all: Vec<&Trial> = evidence.trials.iter().collect();
    all.sort_by_key(|trial| trial.passed);
    let first = all[0];
    let mut remarks = Vec::from_iter(first.rule.map(|(when, then)| {
        let opening = "Your function is right for the ordinary inputs, and goes wrong where";
        Remark::new("case", format!("{opening} {when}. {then}"))
    }));
    if first.panic.is_some() {
        remarks.extend(clues::not_a_number(first));
        return Diagnosis { remarks, is_exact: first.rule.is_some() };
    }

    // A second fault in a special case should not hide the first. So what does not hold at all the
    // trials is tried again on the ordinary ones, with the special case that failed first.
    let mut usual = all.clone();
    usual.retain(|trial| trial.panic.is_none() && [None, first.rule].contains(&trial.rule));
    let find = |explain: Explain| {
        let none_panics = all.iter().all(|trial| trial.panic.is_none());
        let mut found = if none_panics { explain(&all) } else { Vec::new() };
        if found.is_empty() && usual.len() < all.len() {
            found = explain(&usual);
            found.extend((!found.is_empty()).then(|| Remark::new("note", SET_ASIDE)));
        }
        found
    };

    let ignored = clues::ignored_arguments(evidence);
    let mut account = find(&|trials| match known_mistake(evidence, trials) {
        Some(advice) => advise(advice),
        // Many a far-fetched step would also wipe out an argument, so those are not looked for.
        None if ignored.is_some() => {
            Vec::from_iter(slip_search::single(evidence, trials, SlipKind::Number))
        }
        None => {
            let slip = slip_search::single(evidence, trials, SlipKind::Extra);
            patterns::single(evidence, trials).into_iter().chain(slip).collect()
        }
    });
    if account.first().is_some_and(|remark| remark.label == "mistake") {
        return Diagnosis { remarks: account, is_exact: true };
    }
    if account.is_empty() && first.rule.is_none() {
        account = find(&|trials| {
            let pattern = patterns::double(evidence, trials);
            Vec::from_iter(pattern.or_else(|| slip_search::double(evidence, trials)))
        });
    }
    let is_exact = first.rule.is_some() || !account.is_empty();
    if !is_exact {
        account = find(&|trials| Vec::from_iter(clues::partly_right(evidence, trials)));
    }
    remarks.extend(ignored.into_iter().chain(clues::not_a_number(first)).chain(account));
    if remarks.is_empty() {
        remarks.push(Remark::new("mistake", UNKNOWN));
    }
    Diagnosis { remarks, is_exact }
}

/// The known mistake of which one way gives every result, if there is just one.
fn known_mistake(evidence: &Evidence, trials: &[&Trial]) -> Option<Advice> {
    let (mut start, mut fitting) = (0, Vec::new());
    for &(advice, ways) in &evidence.mistakes {
        let fits =
            |way: usize| trials.iter().all(|trial| agree(&trial.mistaken[way], &trial.yours));
        fitting.extend((start..start + ways).any(fits).then_some(advice));
        start += ways;
    }
    fitting.pop().filter(|_| fitting.is_empty())
}

fn advise(Advice { mistake, own_words, in_gallery }: Advice) -> Vec<Remark> {
    let mut remarks = vec![Remark::new("mistake", mistake.name)];
    // Where a mistake needs other words, it may also look different from the gallery's picture.
    if own_words.is_none() || in_gallery {
        remarks.push(Remark::new("looks", mistake.symptom));
    }
    match own_words {
        Some(words) => remarks.push(Remark::new("why", words)),
        None => {
            remarks
                .extend([Remark::new("cause", mistake.cause), Remark::new("cure", mistake.cure)]);
        }
    }
    remarks
}
