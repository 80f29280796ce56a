//! Making every repair that is certain and loses nothing.

use std::io::Write;
use std::path::{Path, PathBuf};

use bumplab_files::images;
use bumplab_files::models::{self, NewImage, Repairs, TangentRepair, is_model};
use bumplab_files::output::Output;
use bumplab_maps::{Finding, MapReport, Repair};
use bumplab_scene::{ImageSource, LinkedImage};

use super::map::{MapFile, needs_successor, repaired, replacing};
use super::model;
use super::project::{Project, User};
use super::report::{ModelReport, Report, certain_repairs, doubt};
use crate::error::Result;
use crate::input::Input;
use crate::observer::{Observer, timed};
use crate::open;

/// What [`fix`] did.
#[derive(Clone, Debug)]
pub struct Fixed {
    /// The faults that were repaired.
    pub repaired: Vec<Finding>,
    /// The files that were written.
    pub written: Vec<PathBuf>,
    /// What there is to say now. Each fault that has a repair also has a doubt about it.
    pub report: Report,
}

/// Checks an image or a model, and makes the repairs that are certain and lose nothing. Those of a
/// model include its maps and its missing tangents. A second call changes nothing. A `dry_run` tells
/// the same, and writes no file.
pub fn fix(
    input: &Input,
    project: &Project,
    dry_run: bool,
    observer: &dyn Observer,
) -> Result<Fixed> {
    let mut fixer = Fixer { project, dry_run, observer, repaired: Vec::new(), written: Vec::new() };
    let report = if is_model(&input.path) {
        Report::Model(fixer.model(&input.path)?)
    } else {
        Report::Image(fixer.map(input)?)
    };
    let Fixer { repaired, mut written, .. } = fixer;
    written.dedup();
    Ok(Fixed { repaired, written, report })
}

/// A repair of a model that failed: the name of the map, or `None` for the mesh, and the reason.
type Refusal = (Option<String>, String);

struct Fixer<'a> {
    project: &'a Project<'a>,
    dry_run: bool,
    observer: &'a dyn Observer,
    repaired: Vec<Finding>,
    written: Vec<PathBuf>,
}

impl Fixer<'_> {
    fn map(&mut self, input: &Input) -> Result<MapReport> {
        let Self { project, observer, .. } = *self;
        let examine = || MapFile::of_input(input, project, observer);
        let map = examine()?;
        let mut before = map.report_alone(false);
        self.write_map(map)?;
        self.repaired.extend(take_certain(&mut before.findings));
        if self.dry_run || self.written.is_empty() {
            return Ok(before);
        }
        Ok(examine()?.report_alone(false))
    }

    /// Writes a map's successor, if it needs one and has none, and then replaces the map itself.
    fn write_map(&mut self, map: MapFile) -> Result<()> {
        let MapFile { image, report, repairs, successor } = map;
        let path = image.path.clone();
        let (beside, in_place): (Vec<_>, Vec<_>) =
            certain_repairs(&report.findings).into_iter().partition(|&r| needs_successor(&path, r));
        let mut write = |output: Output, image, repairs: &[Repair]| -> Result<()> {
            if !self.dry_run {
                let result = repaired(image, report.content, repairs)?;
                timed(self.observer, "write", || {
                    images::write_output(&output, &[&path], &result.stream())
                })?;
            }
            self.written.push(output.path);
            Ok(())
        };
        if let Some(new) =
            successor.filter(|new| !beside.is_empty() && new.symlink_metadata().is_err())
        {
            image.check_room(image.channels.count() * image.precision().bytes())?;
            write(Output::new(new), image.clone(), &repairs)?;
        }
        if !in_place.is_empty() {
            write(replacing(&path), image, &in_place)?;
        }
        Ok(())
    }

    fn model(&mut self, path: &Path) -> Result<ModelReport> {
        let mut report = model::check(path, self.project, self.observer)?;
        let mut refusals = self.maps_of_model(path, &report)?;
        if !certain_repairs(&report.mesh.findings).is_empty() {
            let repairs = Repairs { tangents: Some(TangentRepair::Missing), images: Vec::new() };
            refusals.extend(
                self.write_model(path, repairs).err().map(|error| (None, error.to_string())),
            );
        }
        explain(&mut report, &refusals);
        self.repaired.extend(take_certain(&mut report.mesh.findings));
        for (image, map) in &mut report.maps {
            self.repaired
                .extend(take_certain(&mut map.findings).into_iter().map(|f| f.about(&image.name)));
        }
        if !(self.dry_run || self.written.is_empty()) {
            report = model::check(path, self.project, self.observer)?;
            explain(&mut report, &refusals);
        }
        Ok(report)
    }

    /// Repairs a model's maps, and makes the model hold or name the results.
    fn maps_of_model(&mut self, path: &Path, report: &ModelReport) -> Result<Vec<Refusal>> {
        let (mut refusals, mut changes) = (Vec::new(), Vec::new());
        for (linked, map) in &report.maps {
            match self.replacement(linked, map, User::of(path)) {
                Ok(new) => changes.extend(new.map(|new| (linked, new))),
                Err(error) => refusals.push((Some(linked.name.clone()), error.to_string())),
            }
        }
        if changes.is_empty() {
            return Ok(refusals);
        }
        let names: Vec<_> = changes.iter().map(|(linked, _)| Some(linked.name.clone())).collect();
        let all = models::read(path)?.images;
        let numbered = |(linked, new)| Some((all.iter().position(|image| image == linked)?, new));
        let images = changes.into_iter().filter_map(numbered).collect();
        if let Err(error) = self.write_model(path, Repairs { tangents: None, images }) {
            refusals.extend(names.into_iter().map(|name| (name, error.to_string())));
        }
        Ok(refusals)
    }

    /// Repairs one map of a model, and gives what the model has to have in its place, if anything.
    fn replacement(
        &mut self,
        linked: &LinkedImage,
        report: &MapReport,
        user: User,
    ) -> Result<Option<NewImage>> {
        let (Self { project, observer, .. }, repairs) = (&*self, certain_repairs(&report.findings));
        Ok(match &linked.source {
            ImageSource::Embedded(bytes) if !repairs.is_empty() => {
                let result = repaired(open::linked(linked)?, report.content, &repairs)?;
                Some(NewImage::Png(images::rewritten(
                    bytes,
                    Path::new(&linked.name),
                    &result.stream(),
                )?))
            }
            ImageSource::File(file) if !repairs.is_empty() => {
                let map = MapFile::of_model(file, user, project, *observer)?;
                let (_, successor) = model::with_successor(&map, user, project, *observer);
                self.write_map(map)?;
                successor.map(NewImage::File)
            }
            _ => None,
        })
    }

    fn write_model(&mut self, path: &Path, repairs: Repairs) -> Result<()> {
        for (file, bytes) in models::repaired(path, repairs)? {
            if !self.dry_run {
                replacing(&file).write_with(&[&file], |to| to.write_all(&bytes))?;
            }
            self.written.push(file);
        }
        Ok(())
    }
}

/// Takes out the faults whose repair is certain.
fn take_certain(findings: &mut Vec<Finding>) -> Vec<Finding> {
    findings.extract_if(.., |finding| finding.certain_repair().is_some()).collect()
}

/// Gives each repair that failed its reason.
fn explain(report: &mut ModelReport, refusals: &[Refusal]) {
    for (name, reason) in refusals {
        let Some(name) = name else {
            doubt(&mut report.mesh.findings, |_| true, reason);
            continue;
        };
        for (_, map) in report.maps.iter_mut().filter(|(image, _)| image.name == *name) {
            doubt(&mut map.findings, |_| true, reason);
        }
    }
}
