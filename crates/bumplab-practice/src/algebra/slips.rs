//! Every small slip that can be made in copying out a formula.

use super::term::{Algebra, Bindings, Term, precedence};

/// The kinds of slip, with the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SlipKind {
    LeftOut,
    Order,
    Name,
    Operation,
    Sign,
    Brackets,
    Number,
    Extra,
}

/// A formula with `to` in place of `from`.
#[derive(Clone, Debug)]
pub struct Slip {
    pub kind: SlipKind,
    pub from: Term,
    pub to: Term,
    pub algebra: Algebra,
}

/// Operations that are taken for one another.
const FAMILIES: [&[&str]; 10] = [
    &["+", "-", "*", "/"],
    &["dot", "cross", "*"],
    &["min", "max"],
    &["mod", "/"],
    &["round", "floor", "ceil"],
    &["sqrt", "square"],
    &["acos", "asin", "cos"],
    &["row", "column"],
    &[".x", ".y", ".z", ".w"],
    &[".xy", ".xz", ".yx"],
];

/// Functions that are added where they do not belong.
const EXTRAS: [&str; 9] =
    ["normalize", "abs", "floor", "round", "sqrt", "square", "sign", "transpose", "inverse"];

impl Algebra {
    /// The slips up to and including the kind `last`, the likeliest first. `sample` is any input.
    pub fn slips(&self, sample: &[f32], last: SlipKind) -> Vec<Slip> {
        let Some(bindings) = self.bindings(sample) else { return Vec::new() };
        let mut slips = self.rewritten(&|term| {
            let mut changes = misreadings(term, &bindings);
            if last == SlipKind::Extra {
                changes.extend(extras(term).into_iter().map(|to| (SlipKind::Extra, to)));
            }
            changes.retain(|(kind, to)| *kind <= last && to != term);
            changes
        });
        for (index, (first, value)) in bindings.iter().enumerate() {
            let later = bindings[index + 1..].iter();
            for (second, _) in later.filter(|(_, other)| other.len() == value.len()) {
                let (first, second) = (Term::Name(first), Term::Name(second));
                let algebra = self.replaced(&[(&first, &second), (&second, &first)]);
                let from = Term::apply("tuple", &[first.clone(), second.clone()]);
                let to = Term::apply("tuple", &[second, first]);
                slips.push(Slip { kind: SlipKind::Order, from, to, algebra });
            }
        }
        slips.sort_by_key(|slip| slip.kind);
        slips
    }

    /// The slips that put `number` in the place of a number or a name. Whatever the number, they
    /// come in the same order.
    pub fn slips_to(&self, number: f32) -> Vec<Slip> {
        self.rewritten(&|term| match term {
            Term::Apply(..) => Vec::new(),
            _ => vec![(SlipKind::Number, Term::Number(number))],
        })
    }

    /// Makes each of the changes to each term: in that one place, and, since a misunderstanding
    /// repeats itself, also wherever the same term stands.
    fn rewritten(&self, changes: &dyn Fn(&Term) -> Vec<(SlipKind, Term)>) -> Vec<Slip> {
        let mut places = Vec::new();
        for (line, (_, term)) in self.lines.iter().enumerate() {
            list_places(term, vec![line], &mut places);
        }
        let mut slips = Vec::new();
        for (index, (path, from)) in places.iter().enumerate() {
            let earlier = places[..index].iter().filter(|(_, other)| other == from).count();
            for (kind, to) in changes(from) {
                let mut add = |algebra| {
                    slips.push(Slip { kind, from: (*from).clone(), to: to.clone(), algebra });
                };
                let mut once = self.clone();
                once.lines[path[0]].1 = replaced_at(&self.lines[path[0]].1, &path[1..], &to);
                add(once);
                if earlier == 1 {
                    add(self.replaced(&[(from, &to)]));
                }
            }
        }
        slips
    }

    /// The formula with the second term of each pair wherever it has the first.
    fn replaced(&self, pairs: &[(&Term, &Term)]) -> Self {
        let lines = self.lines.iter().map(|(name, term)| (*name, replaced_within(term, pairs)));
        Self { given: self.given.clone(), lines: lines.collect() }
    }
}

/// Lists a term and all the terms within it, each with the numbers of the parts that lead to it.
fn list_places<'a>(term: &'a Term, path: Vec<usize>, places: &mut Vec<(Vec<usize>, &'a Term)>) {
    places.push((path.clone(), term));
    if let Term::Apply(_, parts) = term {
        for (index, part) in parts.iter().enumerate() {
            list_places(part, [&path[..], &[index]].concat(), places);
        }
    }
}

fn replaced_at(term: &Term, path: &[usize], to: &Term) -> Term {
    let (Term::Apply(operation, parts), [index, rest @ ..]) = (term, path) else {
        return to.clone();
    };
    let mut parts = parts.to_vec();
    parts[*index] = replaced_at(&parts[*index], rest, to);
    Term::apply(operation, &parts)
}

fn replaced_within(term: &Term, pairs: &[(&Term, &Term)]) -> Term {
    match (pairs.iter().find(|(from, _)| *from == term), term) {
        (Some((_, to)), _) => (*to).clone(),
        (None, Term::Apply(operation, parts)) => {
            Term::Apply(operation, parts.iter().map(|part| replaced_within(part, pairs)).collect())
        }
        _ => term.clone(),
    }
}

/// What a term may be mistaken for.
fn misreadings(term: &Term, bindings: &Bindings) -> Vec<(SlipKind, Term)> {
    let negated = |term: &Term| Term::apply("negate", std::slice::from_ref(term));
    let mut changes = vec![(SlipKind::Sign, negated(term))];
    match term {
        Term::Number(_) | Term::Name(_) => {
            let own = bindings.iter().find(|(name, _)| Term::Name(name) == *term);
            let size = own.map_or(1, |(_, value)| value.len());
            let alike = bindings.iter().filter(|(_, value)| value.len() == size);
            changes.extend(alike.map(|(other, _)| (SlipKind::Name, Term::Name(other))));
            let numbers = [0.0, 1.0, 2.0].into_iter().filter(|_| size == 1);
            changes.extend(numbers.map(|number| (SlipKind::Number, Term::Number(number))));
        }
        Term::Apply("negate", parts) => return vec![(SlipKind::Sign, parts[0].clone())],
        Term::Apply(operation, parts) => {
            changes.extend(parts.iter().map(|part| (SlipKind::LeftOut, part.clone())));
            if *operation == "-" {
                changes.push((SlipKind::LeftOut, negated(&parts[1])));
            }
            for (i, j) in (0..parts.len()).flat_map(|j| (0..j).map(move |i| (i, j))) {
                let mut swapped = parts.to_vec();
                swapped.swap(i, j);
                changes.push((SlipKind::Order, Term::apply(operation, &swapped)));
            }
            let relatives = FAMILIES.iter().filter(|family| family.contains(operation));
            let others =
                relatives.flat_map(|family| *family).map(|other| Term::apply(other, parts));
            changes.extend(others.map(|other| (SlipKind::Operation, other)));
            match *operation {
                "max" => changes.push((SlipKind::Operation, Term::apply("abs", &parts[..1]))),
                "length" => {
                    let squared = Term::apply("square", std::slice::from_ref(term));
                    changes.push((SlipKind::Operation, squared));
                }
                "lay_flat" => {
                    changes.push((SlipKind::Operation, Term::apply("normalize", &parts[..1])));
                }
                _ => {}
            }
            changes
                .extend(regrouped(operation, parts).into_iter().map(|to| (SlipKind::Brackets, to)));
        }
    }
    changes
}

/// The same symbols in the same order, with a bracket in another place.
fn regrouped(outer: &'static str, parts: &[Term]) -> Vec<Term> {
    let mut terms = Vec::new();
    let [first, rest @ ..] = parts else { return terms };
    // f(a + b) becomes f(a) + b or a + f(b), and so (a + b) * c becomes a + b * c.
    if let Term::Apply(inner, pair) = first
        && precedence(inner).is_some()
    {
        let round = |part: &Term| Term::apply(outer, &[std::slice::from_ref(part), rest].concat());
        terms.push(Term::apply(inner, &[pair[0].clone(), round(&pair[1])]));
        terms.push(Term::apply(inner, &[round(&pair[0]), pair[1].clone()]));
    }
    // a * (b + c) becomes a * b + c, and a + f(b) becomes f(a + b).
    if let [Term::Apply(inner, within)] = rest
        && precedence(outer).is_some()
        && *inner != "tuple"
    {
        let mut within = within.to_vec();
        within[0] = Term::apply(outer, &[first.clone(), within[0].clone()]);
        terms.push(Term::apply(inner, &within));
    }
    terms
}

/// A term with one more step done to it.
fn extras(term: &Term) -> Vec<Term> {
    if matches!(term, Term::Number(_)) {
        return Vec::new();
    }
    let after = |operation, number| Term::apply(operation, &[term.clone(), Term::Number(number)]);
    let mut terms: Vec<_> =
        EXTRAS.iter().map(|function| Term::apply(function, std::slice::from_ref(term))).collect();
    terms.extend(["-", "/"].map(|sign| Term::apply(sign, &[Term::Number(1.0), term.clone()])));
    terms.extend([after("max", 0.0), after("min", 1.0)]);
    terms.push(Term::apply("clamp", &[term.clone(), Term::Number(0.0), Term::Number(1.0)]));
    for (operations, numbers) in [(["+", "-"], [1.0, 0.5]), (["*", "/"], [2.0, 255.0])] {
        terms.extend(operations.iter().flat_map(|sign| numbers.map(|number| after(sign, number))));
    }
    terms
}
