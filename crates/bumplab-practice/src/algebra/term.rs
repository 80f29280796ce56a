//! The algebra as a tree, which can be worked out and printed.

use std::fmt;
use std::rc::Rc;

use super::operations::operate;

/// A part of a line of algebra.
#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(f32),
    Name(&'static str),
    /// An operation, and the terms that it works on.
    Apply(&'static str, Rc<[Term]>),
}

/// The value of each name so far.
pub type Bindings = Vec<(&'static str, Vec<f32>)>;

/// A whole formula.
#[derive(Clone, Debug, PartialEq)]
pub struct Algebra {
    /// The names of the input's numbers, and how many each stands for.
    pub given: Rc<[(&'static str, usize)]>,
    /// Each line gives a name to a term. The last is the result.
    pub lines: Vec<(&'static str, Term)>,
}

impl Algebra {
    /// The values of all the names, or `None` if some line makes no sense.
    pub fn bindings(&self, mut input: &[f32]) -> Option<Bindings> {
        let mut bindings = Bindings::new();
        for &(name, size) in self.given.iter() {
            bindings.push((name, input.split_off(..size)?.into()));
        }
        for (name, term) in &self.lines {
            bindings.push((name, term.value(&bindings)?));
        }
        Some(bindings)
    }

    /// The value of the last line.
    pub fn result(&self, input: &[f32]) -> Option<Vec<f32>> {
        Some(self.bindings(input)?.pop()?.1)
    }
}

/// How tightly an operator that stands between its terms binds them.
pub fn precedence(operation: &str) -> Option<u8> {
    match operation {
        "<" | "==" => Some(1),
        "+" | "-" => Some(2),
        "*" | "/" => Some(3),
        _ => None,
    }
}

impl Term {
    pub fn apply(operation: &'static str, parts: &[Term]) -> Self {
        Self::Apply(operation, parts.into())
    }

    fn value(&self, bindings: &Bindings) -> Option<Vec<f32>> {
        match self {
            Self::Number(number) => Some(vec![*number]),
            Self::Name(name) => Some(bindings.iter().find(|(known, _)| known == name)?.1.clone()),
            Self::Apply(operation, parts) => {
                let values: Option<Vec<_>> =
                    parts.iter().map(|part| part.value(bindings)).collect();
                operate(operation, &values?)
            }
        }
    }

    /// Its text, in brackets if its own operator binds less tightly than `least`.
    fn bracketed(&self, least: u8) -> String {
        let own = match self {
            Self::Apply("negate", _) => Some(4),
            Self::Apply(operation, _) => precedence(operation),
            _ => None,
        };
        if own.is_some_and(|own| own < least) { format!("({self})") } else { self.to_string() }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (operation, parts) = match self {
            Self::Number(number) => return write!(out, "{number}"),
            Self::Name(name) => return write!(out, "{name}"),
            Self::Apply(operation, parts) => (*operation, &parts[..]),
        };
        let list = || parts.iter().map(Self::to_string).collect::<Vec<_>>().join(", ");
        match (operation, precedence(operation), parts) {
            (_, Some(own), [a, b]) => {
                write!(out, "{} {operation} {}", a.bracketed(own), b.bracketed(own + 1))
            }
            ("negate", _, [a]) => write!(out, "-{}", a.bracketed(5)),
            (_, _, [a]) if operation.starts_with('.') => {
                write!(out, "{}{operation}", a.bracketed(5))
            }
            ("if", _, [test, yes, no]) => write!(out, "if {test} {{ {yes} }} else {{ {no} }}"),
            ("tuple", ..) => write!(out, "({})", list()),
            _ => write!(out, "{operation}({})", list()),
        }
    }
}
