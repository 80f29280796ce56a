//! What `check` has to say about one file, as text and as JSON.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use bumplab::{Content, Finding, Fixed, Green, MapReport, ModelReport, Report};
use bumplab_maps::convention;
use bumplab_scene::ImageSource;
use serde_json::{Value, json};

use super::advice::Adviser;
use crate::cli::failure::Failure;

/// A report in words.
#[derive(Default)]
pub struct Worded {
    file: PathBuf,
    /// `normal-map`, `mesh` or `other`.
    pub kind: &'static str,
    summary: String,
    green: Option<Green>,
    /// Each with its help, which is a sentence or a command on each line.
    findings: Vec<(Finding, Option<String>)>,
    /// More fields for the JSON object, such as `width`.
    details: Value,
    /// What `--fix` repaired and wrote, and whether that was only a dry run.
    fix: Option<(Vec<Finding>, Vec<PathBuf>, bool)>,
}

impl Worded {
    /// `green` is the way that the user wants green to point.
    pub fn of(file: &Path, report: &Report, green: Option<Green>) -> Self {
        let adviser = Adviser { checked: file, green };
        let worded = match report {
            Report::Image(report) => Self::of_map(Some(file), report, adviser),
            Report::Model(report) => Self::of_model(report, adviser),
        };
        Self { file: file.into(), ..worded }
    }

    pub fn unreadable(file: &Path, failure: &Failure) -> Self {
        let findings = vec![(Finding::fault("unreadable", &failure.problem), failure.help.clone())];
        let summary = "a file that cannot be read".into();
        Self { file: file.into(), kind: "other", summary, findings, ..Self::default() }
    }

    /// The report, with what was repaired before it.
    pub fn after(self, Fixed { repaired, written, .. }: Fixed, dry_run: bool) -> Self {
        Self { fix: Some((repaired, written, dry_run)), ..self }
    }

    /// A map that a model holds has no `file`.
    fn of_map(file: Option<&Path>, report: &MapReport, adviser: Adviser) -> Self {
        let MapReport { layout, content, findings } = report;
        let (kind, green, more) = match content {
            Content::Normals(storage) => {
                let green = storage.green.filter(|_| !storage.encoding.order.may_be_turned());
                ("normal-map", green, format!(", green {}", green.map_or("unknown", convention)))
            }
            Content::ObjectSpace => ("normal-map", None, String::new()),
            Content::Grey | Content::Colour => ("other", None, String::new()),
        };
        let (width, height, precision) = (layout.width, layout.height, layout.precision);
        Self {
            kind,
            summary: format!("{content}{more} ({width}x{height}, {precision})"),
            green,
            findings: findings
                .iter()
                .map(|f| (f.clone(), adviser.for_map(file, report, f)))
                .collect(),
            details: json!({"width": width, "height": height, "bits": 8 * precision.bytes()}),
            ..Self::default()
        }
    }

    fn of_model(ModelReport { mesh, files, maps }: &ModelReport, adviser: Adviser) -> Self {
        let plural = if mesh.triangles == 1 { "" } else { "s" };
        let mut summary = format!("a mesh of {} triangle{plural}", mesh.triangles);
        let mut details = json!({
            "triangles": mesh.triangles,
            "vertices": mesh.vertices,
            "mirrored_triangles": mesh.mirrored_triangles,
            "degenerate_triangles": mesh.degenerate_triangles,
        });
        if let Some([mean, max]) = mesh.degrees_from_mikktspace {
            details["degrees_from_mikktspace"] = json!({"mean": mean, "max": max});
            summary += &format!(", with tangents {mean:.2}° from MikkTSpace on average");
        }
        let own = mesh.findings.iter().chain(files);
        let mut findings: Vec<_> = own.map(|f| (f.clone(), adviser.for_model(f))).collect();
        let mut greens = Vec::new();
        for (image, report) in maps {
            let file =
                if let ImageSource::File(path) = &image.source { Some(&**path) } else { None };
            let map = Self::of_map(file, report, adviser);
            greens.extend(map.green);
            findings.extend(map.findings.into_iter().map(|(f, help)| (f.about(&image.name), help)));
        }
        let green =
            greens.first().copied().filter(|first| greens.iter().all(|green| green == first));
        Self { kind: "mesh", summary, green, findings, details, ..Self::default() }
    }

    /// After a dry run, what would have been repaired is still there.
    pub fn has_faults(&self) -> bool {
        self.only(true).next().is_some() || self.is_fixed() && matches!(self.fix, Some((.., true)))
    }

    pub fn is_fixed(&self) -> bool {
        self.fix.as_ref().is_some_and(|(repaired, ..)| !repaired.is_empty())
    }

    pub fn notes(&self) -> usize {
        self.only(false).count()
    }

    fn only(&self, faults: bool) -> impl Iterator<Item = &(Finding, Option<String>)> {
        self.findings.iter().filter(move |(finding, _)| finding.is_fault() == faults)
    }

    /// A line for the file, and indented lines for what was repaired and found. Unless it is
    /// `in_full`, it has no notes, and is empty for a file with nothing else.
    pub fn to_text(&self, in_full: bool) -> String {
        let mut lines = String::new();
        if let Some((repaired, written, dry_run)) = &self.fix {
            let [fixed, wrote] =
                if *dry_run { ["would fix", "would write"] } else { ["fixed", "wrote"] };
            for Finding { code, problem, .. } in repaired {
                let _ = write!(lines, "\n  {fixed} [{code}]: {problem}");
            }
            for file in written {
                let _ = write!(lines, "\n  {wrote} {}", file.display());
            }
        }
        for (finding, help) in self.only(true).chain(self.only(false).filter(|_| in_full)) {
            let label = if finding.is_fault() { "fault" } else { "note" };
            let _ = write!(lines, "\n  {label} [{}]: {}", finding.code, finding.problem);
            if let Some(doubt) = finding.doubt.as_ref().filter(|_| self.fix.is_some()) {
                let _ = write!(lines, "\n    left: {doubt}");
            }
            for help in help.iter().flat_map(|help| help.lines()) {
                let _ = write!(lines, "\n    help: {help}");
            }
        }
        if lines.is_empty() && !in_full {
            return lines;
        }
        format!("{}: {}{lines}", self.file.display(), self.summary)
    }

    pub fn to_json(&self) -> Value {
        let object = |(finding, help): &(Finding, Option<String>)| json!({"code": finding.code, "message": finding.problem, "help": help, "doubt": finding.doubt});
        let mut json = json!({
            "file": self.file.to_string_lossy(),
            "kind": self.kind,
            "summary": self.summary,
            "green": self.green.map_or("unknown".into(), |green| green.to_string()),
            "faults": self.only(true).map(object).collect::<Value>(),
            "notes": self.only(false).map(object).collect::<Value>(),
        });
        if let Some((repaired, written, _)) = &self.fix {
            json["fixed"] =
                repaired.iter().map(|finding| object(&(finding.clone(), None))).collect();
            json["written"] = written.iter().map(|file| file.to_string_lossy()).collect();
        }
        for (name, value) in self.details.as_object().into_iter().flatten() {
            json[name] = value.clone();
        }
        json
    }
}
