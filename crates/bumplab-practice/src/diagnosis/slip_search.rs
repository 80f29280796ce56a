//! Finding the slip in a formula's algebra that gives the learner's results.

use super::evidence::{Evidence, Remark, Trial};
use crate::algebra::{Algebra, Slip, SlipKind, Term};
use crate::value::{agree, four_digits, length};

/// Numbers that turn up in the course. Rounding and branches can hide them from [`Search::solved`].
const USUAL_NUMBERS: [f32; 14] =
    [0.5, 3.0, 4.0, 16.0, 31.0, 33.0, 63.0, 64.0, 127.0, 127.5, 128.0, 254.0, 255.0, 256.0];

/// A formula with more slips than this would take too long to search for pairs of every kind.
const SMALL_FORMULA: usize = 150;

/// The likeliest slip, of a kind up to `last`, that explains the results.
pub fn single(evidence: &Evidence, trials: &[&Trial], last: SlipKind) -> Option<Remark> {
    let (search, spellings) = Search::new(evidence, trials)?;
    spellings.iter().find_map(|right| {
        let mut slips = right.slips(&search.input(search.trials[0]), last);
        slips.extend(USUAL_NUMBERS.iter().flat_map(|&number| right.slips_to(number)));
        // Some number can be found for any one wrong result, so it takes a second to confirm it.
        if trials.iter().filter(|trial| !trial.passed).count() > 1 {
            slips.extend(search.solved(right));
        }
        slips.sort_by_key(|slip| slip.kind);
        let slip = slips.iter().find(|slip| search.explains(&slip.algebra))?;
        Some(remark(&format!("one slip in it: {}", words(slip)), right, &slip.algebra))
    })
}

/// Two slips that explain the results together.
pub fn double(evidence: &Evidence, trials: &[&Trial]) -> Option<Remark> {
    let (search, spellings) = Search::new(evidence, trials)?;
    let sample = search.input(search.trials[0]);
    let pair = |right: &Algebra, last: SlipKind| {
        let firsts = right.slips(&sample, SlipKind::Number);
        if last == SlipKind::Extra && firsts.len() > SMALL_FORMULA {
            return None;
        }
        firsts.iter().find_map(|first| {
            let seconds = first.algebra.slips(&sample, last);
            let second = seconds.iter().find(|second| search.explains(&second.algebra))?;
            let slips = format!("two slips in it: {}, and {}", words(first), words(second));
            Some(remark(&slips, right, &second.algebra))
        })
    };
    let likely = spellings.iter().find_map(|right| pair(right, SlipKind::Number));
    likely.or_else(|| pair(&spellings[0], SlipKind::Extra))
}

fn remark(slips: &str, right: &Algebra, slipped: &Algebra) -> Remark {
    let text = format!(
        "Your results are those of the formula with {slips}. Your code may look different, and \
        come to the same."
    );
    Remark { label: "formula", text, listing: listing(right, slipped) }
}

struct Search<'a> {
    evidence: &'a Evidence<'a>,
    /// The first is one that failed.
    trials: Vec<&'a Trial>,
}

impl<'a> Search<'a> {
    /// The search, and the ways to write the right formula. `None` if the results are wrong in a
    /// special case that the algebra leaves out.
    fn new(evidence: &'a Evidence, trials: &[&'a Trial]) -> Option<(Self, Vec<Algebra>)> {
        let right = Algebra::parse(evidence.algebra?)?;
        let mut search = Self { evidence, trials: Vec::new() };
        for &trial in trials {
            if search.result(&right, trial).is_some_and(|result| agree(&trial.right, &result)) {
                search.trials.push(trial);
            } else if !trial.passed {
                return None;
            }
        }
        let mut spellings = vec![right.clone()];
        // Normalising a unit vector is harmless, until a slip makes it something else.
        if trials.iter().all(|trial| agree(&[1.0], &[length(&trial.right)])) {
            let mut normalised = right;
            let (_, last) = normalised.lines.last_mut()?;
            if !matches!(last, Term::Apply("normalize", _)) {
                *last = Term::apply("normalize", std::slice::from_ref(last));
                spellings.push(normalised);
            }
        }
        Some((search, spellings))
    }

    fn input(&self, trial: &Trial) -> Vec<f32> {
        [&trial.input[..], &self.evidence.constants].concat()
    }

    fn result(&self, algebra: &Algebra, trial: &Trial) -> Option<Vec<f32>> {
        let result = algebra.result(&self.input(trial))?;
        (result.len() == self.evidence.result[0].range.len()).then(|| (self.evidence.cast)(&result))
    }

    fn explains(&self, algebra: &Algebra) -> bool {
        self.trials.iter().all(|trial| {
            self.result(algebra, trial).is_some_and(|result| agree(&result, &trial.yours))
        })
    }

    /// For each number and name in the formula, the number in its place that would give the first
    /// wrong result. It is found by the secant method.
    fn solved(&self, right: &Algebra) -> Vec<Slip> {
        let trial = self.trials[0];
        let error = |at: &usize| trial.yours.get(*at).map_or(0.0, |x| (x - trial.right[*at]).abs());
        let worst = (0..trial.right.len()).max_by(|a, b| error(a).total_cmp(&error(b)));
        let solve = |(place, start): (usize, &Slip)| {
            let slip = |number| right.slips_to(number).swap_remove(place);
            let miss = |number| {
                Some(self.result(&slip(number).algebra, trial)?[worst?] - trial.yours.get(worst?)?)
            };
            let mut old = if let Term::Number(number) = start.from { number } else { 0.5 };
            let (mut old_miss, mut new) = (miss(old)?, old * 1.1 + 0.05);
            for _ in 0..12 {
                let new_miss = miss(new)?;
                let step = new_miss * (new - old) / (new_miss - old_miss);
                if !step.is_normal() {
                    break;
                }
                (old, old_miss, new) = (new, new_miss, new - step);
            }
            Some(slip(four_digits(new)))
        };
        right.slips_to(0.0).iter().enumerate().filter_map(solve).collect()
    }
}

fn words(slip: &Slip) -> String {
    let kind = match slip.kind {
        SlipKind::LeftOut => "a part left out",
        SlipKind::Order => "two things in each other's place",
        SlipKind::Name => "the wrong variable",
        SlipKind::Operation if is_component(&slip.to) => "the wrong component",
        SlipKind::Operation => "the wrong operation",
        SlipKind::Sign => "the wrong sign",
        SlipKind::Brackets => "a bracket missing or misplaced",
        SlipKind::Number => "the wrong number",
        SlipKind::Extra => "a step too many",
    };
    format!("{kind} (`{}` in place of `{}`)", slip.to, slip.from)
}

fn is_component(term: &Term) -> bool {
    matches!(term, Term::Apply(operation, _) if operation.starts_with('.'))
}

/// The right formula, with the slipped version under each line that differs.
fn listing(right: &Algebra, slipped: &Algebra) -> Vec<String> {
    let mut lines = Vec::new();
    for ((name, term), (_, other)) in right.lines.iter().zip(&slipped.lines) {
        if term == other {
            lines.push(format!("       {name} = {term}"));
        } else {
            lines.extend([format!("right  {name} = {term}"), format!("slip   {name} = {other}")]);
        }
    }
    lines
}
