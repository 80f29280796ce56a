//! Every exercise and every known mistake, through the compiler as a learner meets them.

mod folder;
mod key;
mod output;

use std::collections::BTreeSet;

use bumplab_practice::EXERCISES;
use folder::{PracticeFolder, blanks};

/// A learner's attempts, one to a paragraph: `step function => verdict`, and then a body.
const ATTEMPTS: &str = include_str!("attempts.txt");

struct WrittenAttempt {
    step: &'static str,
    function: &'static str,
    verdict: &'static str,
    body: &'static str,
}

fn attempts() -> impl Iterator<Item = WrittenAttempt> {
    ATTEMPTS.split("\n\n").map(|paragraph| {
        let (head, body) = paragraph.split_once('\n').unwrap();
        let (place, verdict) = head.split_once(" => ").unwrap();
        let (step, function) = place.split_once(' ').unwrap();
        WrittenAttempt { step, function, verdict, body }
    })
}

#[test]
fn every_known_mistake_is_among_the_attempts() {
    let formulas = EXERCISES.iter().flat_map(|(_, formulas)| *formulas);
    let known: BTreeSet<_> =
        formulas.flat_map(|formula| formula.mistakes()).map(|mistake| mistake.name).collect();
    let tried: BTreeSet<_> =
        attempts().filter_map(|attempt| attempt.verdict.strip_prefix("mistake   ")).collect();
    assert_eq!(known.difference(&tried).collect::<Vec<_>>(), Vec::<&&str>::new());
}

#[test]
#[ignore = "compiles every exercise twice"]
fn every_blank_compiles_and_fails_and_the_real_solution_passes() {
    let folder = PracticeFolder::new("solutions");
    for &(step, _) in EXERCISES {
        assert!(folder.xtask(&format!("practice {step} --reset")).0);
        let (passed, report) = folder.xtask(&format!("check {step}"));
        assert!(!passed && report.contains("not written yet"), "{step}: {report}");
        blanks(step).into_iter().for_each(|blank| folder.fill(step, blank, None));
        let (passed, report) = folder.xtask(&format!("check {step}"));
        assert!(passed, "{step}: {report}");
    }
    assert!(folder.xtask("practice").1.contains("you have done every step"));
}

#[test]
#[ignore = "compiles every attempt"]
fn every_attempt_gets_its_own_verdict_and_no_other() {
    let folder = PracticeFolder::new("attempts");
    let misjudged = attempts().filter_map(|WrittenAttempt { step, function, verdict, body }| {
        assert!(folder.xtask(&format!("practice {step} --reset")).0);
        for blank in blanks(step) {
            folder.fill(step, blank, (blank.function == function).then_some(body));
        }
        let (passed, report) = folder.xtask(&format!("check {step}"));
        let fair = passed == (verdict == "is done")
            && report.contains(verdict)
            && report.matches("  mistake   ").count() <= 1;
        (!fair).then(|| format!("{step} {function} => {verdict}\n{body}\n{report}"))
    });
    let misjudged: Vec<_> = misjudged.collect();
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}
