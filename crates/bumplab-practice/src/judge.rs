//! Running a version of a formula on every input. This is the only part of a check that knows the
//! formula's types: it hands plain numbers on, so that the diagnosis is compiled once.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gfx::Canvas;

use crate::compare::side_by_side;
use crate::diagnosis::{Diagnosis, Evidence, Trial, diagnose, pieces};
use crate::formula::{Formula, Rule, Version};
use crate::value::{Value, agree};

/// What became of a version of a formula.
#[derive(Debug)]
pub enum Judgement {
    /// It gives a right result for every input.
    Right,
    /// It is still a `todo!`.
    Unwritten,
    /// It gives a wrong result, or panics.
    Wrong(Box<Failure>),
}

/// The first input at which a version goes wrong, and what all its results say about why.
#[derive(Debug)]
pub struct Failure {
    /// The input, as one `name = value` for each argument.
    pub arguments: Vec<String>,
    /// The special case that it tries, as the words that follow "wrong where".
    pub rule: Option<&'static str>,
    /// The right result there.
    pub expected: String,
    /// The version's own, or the message of its panic.
    pub actual: Result<String, String>,
    /// Why.
    pub diagnosis: Diagnosis,
    /// Expected, actual and difference, if the formula has a scene that shows one.
    pub picture: Option<Canvas>,
}

impl<I: Value, O: Value> Formula<I, O> {
    /// Runs a version on every input.
    pub fn judge(&self, version: Version<I, O>) -> Judgement {
        let mut cases: Vec<_> = (self.inputs)().into_iter().map(|input| (input, None)).collect();
        for rule in self.rules {
            cases.extend(rule.inputs.iter().map(|&input| (input, Some(rule))));
        }
        let trials: Vec<_> =
            cases.iter().map(|&(input, rule)| self.trial(version, input, rule)).collect();
        let Some(first) = trials.iter().position(|trial| !trial.passed) else {
            return Judgement::Right;
        };
        let panic = trials[first].panic.clone();
        if panic.as_ref().is_some_and(|message| message.starts_with("not yet implemented")) {
            return Judgement::Unwritten;
        }

        let (input, names) = (cases[first].0, self.blank.argument_names());
        let actual = caught(|| version(input)).map(|result| result.show());
        let arguments = input.show();
        let arguments = names.iter().zip(arguments.lines());
        Judgement::Wrong(Box::new(Failure {
            arguments: arguments.map(|(name, value)| format!("{name} = {value}")).collect(),
            rule: cases[first].1.map(|rule| rule.when),
            expected: (self.right)(input).show(),
            actual,
            diagnosis: self.diagnosis(version, cases[0].0, &trials),
            picture: self.picture(version),
        }))
    }

    fn trial(&self, version: Version<I, O>, input: I, rule: Option<&Rule<I, O>>) -> Trial {
        let (right, result) = ((self.right)(input).numbers(), caught(|| version(input)));
        let also_right = rule.and_then(|rule| rule.also_right);
        let is_right = |&result: &O| {
            agree(&right, &result.numbers()) || also_right.is_some_and(|test| test(input, result))
        };
        let ways = self.mistakes.iter().flat_map(|wrong| wrong.ways);
        Trial {
            input: input.numbers(),
            rule: rule.map(|rule| (rule.when, rule.then)),
            passed: result.as_ref().is_ok_and(is_right),
            yours: result.as_ref().map_or(Vec::new(), O::numbers),
            panic: result.err(),
            mistaken: ways.map(|way| way(input).numbers()).collect(),
            right,
        }
    }

    /// `sample` is any ordinary input, which shows the shapes of the arguments and the result.
    fn diagnosis(&self, version: Version<I, O>, sample: I, trials: &[Trial]) -> Diagnosis {
        let result = (self.right)(sample);
        let run = |version: Version<I, O>, numbers: &[f32]| {
            let input = sample.refilled(&mut numbers.iter().copied());
            (self.is_valid)(input).then(|| caught(|| version(input).numbers()).ok())?
        };
        diagnose(&Evidence {
            trials,
            arguments: pieces::of_arguments(&sample.shape(), &self.blank.argument_names()),
            result: pieces::of_result(&result.shape(), self.result_names),
            right: &|numbers| run(&self.right, numbers),
            yours: &|numbers| run(version, numbers),
            cast: &|numbers| result.refilled(&mut numbers.iter().copied()).numbers(),
            mistakes: self.mistakes.iter().map(|wrong| (wrong.advice, wrong.ways.len())).collect(),
            algebra: self.algebra,
            constants: (self.constants)(),
        })
    }

    fn picture(&self, version: Version<I, O>) -> Option<Canvas> {
        let scene = self.scene?;
        let (expected, actual) = (scene(&self.right), caught(|| scene(version)).ok()?);
        (expected != actual).then(|| side_by_side(&expected, &actual))
    }
}

/// What `work` gives, or the message with which it panics.
fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let fixed = payload.downcast_ref::<&str>().map(|&message| message.to_owned());
        fixed.or(payload.downcast_ref::<String>().cloned()).unwrap_or("no message".into())
    })
}
