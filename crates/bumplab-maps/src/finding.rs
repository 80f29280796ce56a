//! What a check has to say, as values. The program that shows them turns a repair into a command.

use texture::Green;

use crate::normals::{Curve, Order};

/// One thing that a check found.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// A name for programs, such as `missing-blue`. It never changes.
    pub code: &'static str,
    /// Whether it makes the check fail.
    pub severity: Severity,
    /// What is so, and why it matters.
    pub problem: String,
    /// The way out, where there is one.
    pub help: Option<Help>,
    /// Why its repair is not made unasked: it is a guess, or it would lose something.
    pub doubt: Option<String>,
}

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It is worth knowing, and no reason to fail.
    Note,
    /// A person could see it in the picture.
    Fault,
}

/// The way out of a [`Finding`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Help {
    /// Something that only a person can do, in words.
    Advice(&'static str),
    /// Something that bumplab can do.
    Repair(Repair),
}

/// A change that bumplab can make to a map or a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Repair {
    /// Make green point this way.
    ToGreen(Green),
    /// Move x, y and z from these channels into red, green and blue.
    Swizzle(Order),
    /// Work out z from x and y.
    RebuildZ,
    /// Undo this curve.
    UndoCurve(Curve),
    /// Give every normal length 1.
    Normalise,
    /// Smooth away the steps of an 8-bit height map.
    SmoothTerraces,
    /// Bring an object-space map into the tangent space of its mesh.
    ToTangentSpace,
    /// Make a normal map of a picture that is none.
    MakeNormalMap,
    /// Compute the tangents that are missing or invalid.
    AddTangents,
    /// Compute all tangents anew.
    ReplaceTangents,
}

impl Finding {
    /// A finding with no help yet. It is a fault if `is_fault`, and else a note.
    pub fn new(is_fault: bool, code: &'static str, problem: impl Into<String>) -> Self {
        let severity = if is_fault { Severity::Fault } else { Severity::Note };
        Self { code, severity, problem: problem.into(), help: None, doubt: None }
    }

    /// A finding that makes the check fail.
    pub fn fault(code: &'static str, problem: impl Into<String>) -> Self {
        Self::new(true, code, problem)
    }

    /// A finding that does not.
    pub fn note(code: &'static str, problem: impl Into<String>) -> Self {
        Self::new(false, code, problem)
    }

    /// The finding, with what a person can do about it.
    pub fn advise(self, advice: &'static str) -> Self {
        Self { help: Some(Help::Advice(advice)), ..self }
    }

    /// The finding, with what bumplab can do about it.
    pub fn repaired_by(self, repair: Repair) -> Self {
        Self { help: Some(Help::Repair(repair)), ..self }
    }

    /// The finding, with a reason to leave its repair to a person. The first reason stands.
    pub fn doubted(self, doubt: Option<impl Into<String>>) -> Self {
        Self { doubt: self.doubt.or(doubt.map(Into::into)), ..self }
    }

    /// The finding as one of a model, about its image called `name`.
    pub fn about(self, name: &str) -> Self {
        Self { problem: format!("{name:?}: {}", self.problem), ..self }
    }

    /// The repair of a fault, if it is certain and loses nothing.
    pub fn certain_repair(&self) -> Option<Repair> {
        self.repair().filter(|_| self.is_fault() && self.doubt.is_none())
    }

    /// Whether it makes the check fail.
    pub fn is_fault(&self) -> bool {
        self.severity == Severity::Fault
    }

    /// What bumplab can do about it, if anything.
    pub fn repair(&self) -> Option<Repair> {
        match self.help? {
            Help::Repair(repair) => Some(repair),
            Help::Advice(_) => None,
        }
    }
}
