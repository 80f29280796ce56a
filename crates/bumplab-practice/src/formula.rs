//! One function for a learner to write, with all that is known about it.

use gfx::Canvas;

use crate::mistakes::{Advice, Mistake};

/// Some version of a formula, from its arguments `I` to its result `O`.
pub type Version<'a, I, O> = &'a (dyn Fn(I) -> O + Sync);

/// Makes a picture with any version of a formula.
pub type DrawScene<I, O> = fn(Version<I, O>) -> Canvas;

/// A function of a step, with all that is needed to judge another version of it.
pub struct Formula<I: 'static, O: 'static> {
    pub(crate) blank: Blank,
    pub(crate) right: fn(I) -> O,
    /// The ordinary inputs. The simplest come first, since the first that fails is the one that is
    /// shown. Several must have no symmetry, or different mistakes would give the same results.
    pub(crate) inputs: fn() -> Vec<I>,
    /// The special cases that the function's comment or its lesson speaks of.
    pub(crate) rules: &'static [Rule<I, O>],
    /// A diagnosis also makes up inputs, and tries only those that pass this test.
    pub(crate) is_valid: fn(I) -> bool,
    /// Names for the parts of a result that is an array or a tuple.
    pub(crate) result_names: &'static [&'static str],
    /// The formula in the notation of the module `algebra`, if it can be written so.
    pub(crate) algebra: Option<&'static str>,
    /// The step's constants that the algebra is given after the arguments.
    pub(crate) constants: fn() -> Vec<f32>,
    pub(crate) scene: Option<DrawScene<I, O>>,
    pub(crate) mistakes: &'static [Wrong<I, O>],
}

impl<I, O> Formula<I, O> {
    /// The same formula, which a learner's crate is allowed to lack.
    pub(crate) const fn optional(mut self) -> Self {
        self.blank.is_optional = true;
        self
    }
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
    /// Whether a learner's crate may lack the function, as one from an older release does.
    pub is_optional: bool,
}

impl Blank {
    /// The names that the calling closure gives to the arguments.
    pub(crate) fn argument_names(&self) -> Vec<&'static str> {
        let names = self.call.split('|').nth(1).unwrap_or_default().split(',');
        names.map(|name| name.trim_matches(['(', ')', ' ', '\n'])).collect()
    }
}

/// A special case of a formula, and the inputs that try it.
pub(crate) struct Rule<I: 'static, O: 'static> {
    /// Completes "your result is wrong where …".
    pub when: &'static str,
    /// What is right there, in whole sentences.
    pub then: &'static str,
    pub inputs: &'static [I],
    /// Tells the results that are as good as the key's, where the rule leaves a choice.
    pub also_right: Option<fn(I, O) -> bool>,
}

/// A rule with one right result for each input.
pub(crate) const fn rule<I, O>(
    when: &'static str,
    then: &'static str,
    inputs: &'static [I],
) -> Rule<I, O> {
    Rule { when, then, inputs, also_right: None }
}

/// A mistake, with the ways in which it can be made in one formula.
pub(crate) struct Wrong<I: 'static, O: 'static> {
    pub advice: Advice,
    pub ways: &'static [fn(I) -> O],
}

/// A mistake that this formula can hold. Its cause and its cure must be true of all code that gives
/// the results of any one of its ways.
pub(crate) const fn wrong<I, O>(
    mistake: &'static Mistake,
    ways: &'static [fn(I) -> O],
) -> Wrong<I, O> {
    Wrong { advice: Advice { mistake, own_words: None, in_gallery: false }, ways }
}

/// The same, where the gallery shows the first way in this formula's scene.
pub(crate) const fn shown<I, O>(
    mistake: &'static Mistake,
    ways: &'static [fn(I) -> O],
) -> Wrong<I, O> {
    Wrong { advice: Advice { mistake, own_words: None, in_gallery: true }, ways }
}

/// Gives a mistake a cause and a cure that fit this formula, in place of its usual ones.
pub(crate) const fn reworded<I, O>(mut wrong: Wrong<I, O>, words: &'static str) -> Wrong<I, O> {
    wrong.advice.own_words = Some(words);
    wrong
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
                is_optional: false,
            },
            right: $call,
            inputs: Vec::new,
            rules: &[],
            is_valid: |_| true,
            result_names: &[],
            algebra: None,
            constants: Vec::new,
            scene: None,
            mistakes: &[],
        }
    };
}

pub(crate) use formula;

/// A [`Formula`] of any types.
pub trait Exercise: Sync {
    /// Where it is.
    fn blank(&self) -> Blank;

    /// Its special cases, each as the words that follow "wrong where".
    fn rules(&self) -> Vec<&'static str>;

    /// The mistakes that it can name.
    fn mistakes(&self) -> Vec<&'static Mistake>;

    /// Those of them that the gallery shows.
    fn exhibits(&self) -> Vec<&'static Mistake>;

    /// Its scene, drawn rightly or with one of its mistakes.
    fn draw(&self, mistake: Option<&Mistake>) -> Option<Canvas>;
}

impl<I: Sync, O> Exercise for Formula<I, O> {
    fn blank(&self) -> Blank {
        self.blank
    }

    fn rules(&self) -> Vec<&'static str> {
        self.rules.iter().map(|rule| rule.when).collect()
    }

    fn mistakes(&self) -> Vec<&'static Mistake> {
        self.mistakes.iter().map(|wrong| wrong.advice.mistake).collect()
    }

    fn exhibits(&self) -> Vec<&'static Mistake> {
        let all = self.mistakes.iter().map(|wrong| wrong.advice);
        all.filter(|advice| advice.in_gallery).map(|advice| advice.mistake).collect()
    }

    fn draw(&self, mistake: Option<&Mistake>) -> Option<Canvas> {
        let version = match mistake {
            Some(mistake) => {
                self.mistakes.iter().find(|wrong| wrong.advice.mistake == mistake)?.ways[0]
            }
            None => self.right,
        };
        Some(self.scene?(&version))
    }
}
