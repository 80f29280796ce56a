//! Checking a map that is a file, and deciding where each repair of it would go.
//!
//! Most repairs replace the file. Two kinds cannot: a flip that would make its name untrue, and any
//! change to a format that we do not write, such as JPEG. Those go to a *successor*, a file beside
//! it that takes its place.

use std::path::{Path, PathBuf};

use bumplab_files::images::{self, Format};
use bumplab_files::output::Output;
use bumplab_maps::{
    Content, Conversion, Converted, Expectation, Finding, GreenChoice, Image, MapReport, Name,
    NormalMap, Repair, Severity, show_one_surface,
};
use texture::Green;

use super::project::{Project, User};
use super::report::{certain_repairs, doubt};
use crate::error::{Result, Unsuitable};
use crate::input::Input;
use crate::observer::Observer;
use crate::open;

/// A map's file, checked.
pub struct MapFile {
    pub image: Image,
    pub report: MapReport,
    /// The repairs that its pixels make certain, whether or not the file can take them.
    pub repairs: Vec<Repair>,
    /// Where those go that cannot replace it. A file may be there already.
    pub successor: Option<PathBuf>,
}

impl MapFile {
    /// A file that is checked for its own sake.
    pub fn of_input(input: &Input, project: &Project, observer: &dyn Observer) -> Result<Self> {
        // A file that the user names is meant as a normal map, unless its name gives it another part.
        let normals = input.named && Name::of(&input.path).role.is_none();
        let user = project.user_of(&input.path);
        let green = project.green().or((user == Some(User::Gltf)).then_some(Green::Up));
        Self::new(&input.path, Expectation { normals, green }, user, project, observer)
    }

    /// A file that a model of some kind names as its normal map.
    pub fn of_model(
        path: &Path,
        user: User,
        project: &Project,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let user = project.user_of(path).map_or(user, |other| other.max(user));
        Self::new(path, expectation(user, project), Some(user), project, observer)
    }

    fn new(
        path: &Path,
        expected: Expectation,
        user: Option<User>,
        project: &Project,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let image = open::image(path, observer)?;
        let mut report = bumplab_maps::check(&image, open::content(&image, observer), expected);
        let findings = &mut report.findings;
        if user == Some(User::Gltf) && project.green() == Some(Green::Down) {
            let reason = "the project wants green down, and a glTF model that uses it needs it up";
            doubt(findings, |repair| matches!(repair, Repair::ToGreen(_)), reason);
        }
        let (repairs, successor) = (certain_repairs(findings), successor(path, findings));
        let in_place = |repair| !needs_successor(path, repair);
        if repairs.iter().copied().any(in_place)
            && let Err(error) = images::check_output(&replacing(path), &[path])
        {
            doubt(findings, in_place, &error.to_string());
        }
        // A successor of the same name is of use only where a model can be made to name it.
        if user.is_none() && !repairs.iter().any(|&repair| belies_name(path, repair)) {
            let reason = "bumplab does not write this format, so the repair needs a new file";
            doubt(findings, |repair| !in_place(repair), reason);
        }
        Ok(Self { image, report, repairs, successor })
    }

    /// The report on the file where no model is in view. What a successor puts right is no fault,
    /// unless the user asks about this `very_file`.
    pub fn report_alone(&self, very_file: bool) -> MapReport {
        let (image, mut report) = (&self.image, self.report.clone());
        let Some(successor) = self.successor.as_ref().filter(|path| path.is_file()) else {
            return report;
        };
        let name = successor.file_name().unwrap_or_default().display();
        for finding in report.findings.iter_mut().filter(|f| is_for_successor(&image.path, f)) {
            let severity = if very_file { Severity::Fault } else { Severity::Note };
            let problem = format!("{}; use {name}, which lies beside it", finding.problem);
            *finding = Finding { severity, ..Finding::note(finding.code, problem) };
        }
        report
    }

    /// Whether another file is this map with the repairs made.
    pub fn gives_way_to(&self, other: &Self) -> bool {
        other.repairs.is_empty()
            && show_one_surface([self, other].map(|map| (&map.image, map.report.content)))
    }
}

/// What a kind of model expects of its normal maps.
pub fn expectation(user: User, project: &Project) -> Expectation {
    let green = if user == User::Gltf { Some(Green::Up) } else { project.green() };
    Expectation { normals: true, green }
}

/// An image with some repairs made.
pub fn repaired(image: Image, content: Content, repairs: &[Repair]) -> Result<Converted> {
    let map = normal_map(image, content)?;
    Ok(Conversion::repairing(&map, repairs).apply(map)?)
}

fn normal_map(image: Image, content: Content) -> Result<NormalMap> {
    let Content::Normals(storage) = content else {
        return Err(Unsuitable::NotNormals(content).of(&image.path));
    };
    let green = GreenChoice::new(None, storage.green, &image.path);
    Ok(NormalMap { image, encoding: storage.encoding, green })
}

/// The output that replaces a file.
pub fn replacing(path: &Path) -> Output {
    Output { path: path.into(), may_replace_input: true }
}

pub fn needs_successor(path: &Path, repair: Repair) -> bool {
    Format::of(path).is_err() || belies_name(path, repair)
}

fn belies_name(path: &Path, repair: Repair) -> bool {
    Name::of(path).green.is_some_and(|claimed| repair == Repair::ToGreen(claimed.flipped()))
}

fn is_for_successor(path: &Path, finding: &Finding) -> bool {
    let makes_another = |repair| matches!(repair, Repair::MakeNormalMap | Repair::ToTangentSpace);
    let repair = finding.repair().filter(|&repair| !makes_another(repair));
    finding.is_fault() && repair.is_some_and(|repair| needs_successor(path, repair))
}

/// The file that would take a map's place: one that exists, or else the name for a new one.
fn successor(path: &Path, findings: &[Finding]) -> Option<PathBuf> {
    let repairs = findings.iter().filter(|f| is_for_successor(path, f)).filter_map(Finding::repair);
    if !repairs.clone().any(|repair| belies_name(path, repair)) {
        return repairs.map(|_| path.with_extension("png")).next();
    }
    let own = path.extension().unwrap_or_default().to_string_lossy();
    let named = |stem: &String, extension: &str| path.with_file_name(format!("{stem}.{extension}"));
    let stems = Name::of(path).with_other_green();
    let mut candidates = stems.iter().flat_map(|stem| [named(stem, &own), named(stem, "png")]);
    let new = named(stems.first()?, if Format::of(path).is_ok() { &own } else { "png" });
    Some(candidates.find(|path| path.is_file()).unwrap_or(new))
}
