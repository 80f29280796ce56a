//! One function for a learner to write, and how their version is judged.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gfx::Canvas;

use crate::compare::side_by_side;
use crate::mistakes::Mistake;
use crate::value::Value;

/// Some version of a formula, from its arguments `I` to its result `O`.
pub type Version<'a, I, O> = &'a (dyn Fn(I) -> O + Sync);

/// Makes a picture with any version of a formula.
pub type DrawScene<I, O> = fn(Version<I, O>) -> Canvas;

/// A function of a step, with all that is needed to judge another version of it.
pub struct Formula<I: 'static, O: 'static> {
    pub(crate) blank: Blank,
    pub(crate) right: fn(I) -> O,
    /// The simplest come first, since the first that fails is the one that is shown.
    pub(crate) inputs: fn() -> Vec<I>,
    pub(crate) scene: Option<DrawScene<I, O>>,
    pub(crate) mistakes: &'static [Wrong<I, O>],
    /// What counts of a result when it is compared with a mistake's.
    pub(crate) essence: fn(O) -> O,
}

/// Where a formula is in its step's crate.
#[derive(Clone, Copy, Debug)]
pub struct Blank {
    /// The file, below `src/`.
    pub file: &'static str,
    /// The function's name. Its [`Formula`] has the same name in capitals.
    pub function: &'static str,
    /// What the `todo!` says.
    pub hint: &'static str,
    /// The source of a closure that calls the function through its crate's name.
    pub call: &'static str,
}

/// A mistake, with the ways in which it can be made in one formula.
pub(crate) struct Wrong<I: 'static, O: 'static> {
    mistake: &'static Mistake,
    ways: &'static [fn(I) -> O],
    in_gallery: bool,
}

/// A mistake that this formula can hold.
pub(crate) const fn wrong<I, O>(
    mistake: &'static Mistake,
    ways: &'static [fn(I) -> O],
) -> Wrong<I, O> {
    Wrong { mistake, ways, in_gallery: false }
}

/// The same, where the gallery shows the first way in this formula's scene.
pub(crate) const fn shown<I, O>(
    mistake: &'static Mistake,
    ways: &'static [fn(I) -> O],
) -> Wrong<I, O> {
    Wrong { mistake, ways, in_gallery: true }
}

/// `formula!("lib.rs", "name", "hint", |x| step::name(x))` is a formula with no inputs yet. The
/// closure calls the real function here, and the learner's in the program that checks them.
macro_rules! formula {
    ($file:literal, $function:literal, $hint:literal, $call:expr $(,)?) => {
        $crate::formula::Formula {
            blank: $crate::formula::Blank {
                file: $file,
                function: $function,
                hint: $hint,
                call: stringify!($call),
            },
            right: $call,
            inputs: Vec::new,
            scene: None,
            mistakes: &[],
            essence: |result| result,
        }
    };
}

pub(crate) use formula;

/// What became of a version of a formula.
#[derive(Debug)]
pub enum Judgement {
    /// It gives the right result for every input.
    Right,
    /// It panics, or is still a `todo!`.
    Panics {
        /// The first input at which it does.
        input: String,
    },
    /// It gives another result.
    Differs {
        /// The first input at which it does, one argument to a line.
        input: String,
        /// The right result there.
        expected: String,
        /// Its own.
        actual: String,
        /// The one known mistake that explains every result, if there is one.
        mistake: Option<&'static Mistake>,
        /// Expected, actual and difference, if the formula has a scene that shows one.
        picture: Option<Canvas>,
    },
}

impl<I: Value, O: Value> Formula<I, O> {
    /// Runs a version on every input.
    pub fn judge(&self, version: Version<I, O>) -> Judgement {
        let mut results = Vec::new();
        for input in (self.inputs)() {
            match catch_unwind(AssertUnwindSafe(|| version(input))) {
                Ok(result) => results.push((input, result)),
                Err(_) => return Judgement::Panics { input: input.show() },
            }
        }
        let is_right =
            |&(input, result): &(I, O)| agree(&(self.right)(input).numbers(), &result.numbers());
        let Some(&(input, actual)) = results.iter().find(|pair| !is_right(pair)) else {
            return Judgement::Right;
        };

        let essence = |result| (self.essence)(result).numbers();
        let explains = |wrong: &&Wrong<I, O>| {
            results.iter().all(|&(input, result)| {
                wrong.ways.iter().any(|way| agree(&essence(way(input)), &essence(result)))
            })
        };
        let mut candidates = self.mistakes.iter().filter(explains).map(|wrong| wrong.mistake);
        let mistake = candidates.next().filter(|_| candidates.next().is_none());
        let picture = self.scene.and_then(|scene| {
            let (expected, actual) =
                (scene(&self.right), catch_unwind(AssertUnwindSafe(|| scene(version))).ok()?);
            (expected != actual).then(|| side_by_side(&expected, &actual))
        });
        let (expected, actual) = ((self.right)(input).show(), actual.show());
        Judgement::Differs { input: input.show(), expected, actual, mistake, picture }
    }
}

/// Equal but for rounding. Any number that is not finite is like any other.
fn agree(expected: &[f32], actual: &[f32]) -> bool {
    let size = expected.iter().fold(1.0, |size, number| number.abs().max(size));
    let close = |(a, b): (&f32, &f32)| {
        if a.is_finite() { (a - b).abs() <= 2e-4 * size } else { !b.is_finite() }
    };
    expected.len() == actual.len() && expected.iter().zip(actual).all(close)
}

/// A [`Formula`] of any types.
pub trait Exercise: Sync {
    /// Where it is.
    fn blank(&self) -> Blank;

    /// The mistakes that it can name.
    fn mistakes(&self) -> Vec<&'static Mistake>;

    /// Those of them that the gallery shows.
    fn exhibits(&self) -> Vec<&'static Mistake>;

    /// Its scene, drawn rightly or with one of its mistakes.
    fn draw(&self, mistake: Option<&Mistake>) -> Option<Canvas>;
}

impl<I: Value, O: Value> Exercise for Formula<I, O> {
    fn blank(&self) -> Blank {
        self.blank
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.mistakes.iter().map(|wrong| wrong.mistake).collect()
    }

    fn exhibits(&self) -> Vec<&'static Mistake> {
        self.mistakes.iter().filter(|wrong| wrong.in_gallery).map(|wrong| wrong.mistake).collect()
    }

    fn draw(&self, mistake: Option<&Mistake>) -> Option<Canvas> {
        let version = match mistake {
            Some(mistake) => self.mistakes.iter().find(|wrong| wrong.mistake == mistake)?.ways[0],
            None => self.right,
        };
        Some(self.scene?(&version))
    }
}
