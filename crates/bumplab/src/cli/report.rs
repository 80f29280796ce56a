//! What `check` has to say about one file, for people and for programs.

use std::fmt::Write;
use std::path::Path;

use bumplab::{Content, Curve, Finding, Green, Help, MapReport, ModelReport, Repair, Report};
use bumplab_files::images::Format;
use bumplab_maps::{Name, convention};
use bumplab_scene::ImageSource;
use serde_json::{Value, json};

use super::failure::Failure;
use super::words::quoted;

/// A report in words.
pub struct Worded {
    /// `normal-map`, `mesh` or `other`.
    kind: &'static str,
    summary: String,
    green: Option<Green>,
    /// Each with its help as a sentence or a command.
    findings: Vec<(Finding, Option<String>)>,
    /// More fields for the JSON object, such as `width`.
    details: Value,
}

impl Worded {
    pub fn of(path: &Path, report: &Report) -> Self {
        match report {
            Report::Image(report) => Self::of_map(Some(path), report),
            Report::Model(report) => Self::of_model(path, report),
        }
    }

    pub fn unreadable(failure: &Failure) -> Self {
        let findings = vec![(Finding::fault("unreadable", &failure.problem), failure.help.clone())];
        let summary = "a file that cannot be read".into();
        Self { kind: "other", summary, green: None, findings, details: json!({}) }
    }

    /// A map that a model holds has no `file`.
    fn of_map(file: Option<&Path>, MapReport { layout, content, findings }: &MapReport) -> Self {
        let (kind, green, more) = match content {
            Content::Normals(storage) => {
                let green = storage.green.map_or("unknown", convention);
                ("normal-map", storage.green, format!(", green {green}"))
            }
            Content::ObjectSpace => ("normal-map", None, String::new()),
            Content::Grey | Content::Colour => ("other", None, String::new()),
        };
        // One command repairs every fault.
        let mut for_faults: Vec<_> =
            findings.iter().filter(|f| f.is_fault()).filter_map(Finding::repair).collect();
        for_faults.dedup();
        let help = |finding: &Finding| match finding.help? {
            Help::Advice(advice) => Some(advice.into()),
            Help::Repair(_) if finding.is_fault() => Some(map_command(file, &for_faults)),
            Help::Repair(repair) => Some(map_command(file, &[repair])),
        };
        let (width, height, precision) = (layout.width, layout.height, layout.precision);
        Self {
            kind,
            summary: format!("{content}{more} ({width}x{height}, {precision})"),
            green,
            findings: findings.iter().map(|finding| (finding.clone(), help(finding))).collect(),
            details: json!({"width": width, "height": height, "bits": 8 * precision.bytes()}),
        }
    }

    fn of_model(path: &Path, ModelReport { mesh, files, maps }: &ModelReport) -> Self {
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
        let help = |finding: &Finding| match finding.help? {
            Help::Advice(advice) => Some(advice.into()),
            Help::Repair(repair) => {
                Some(format!("bumplab tangents {}{}", quoted(path), option(repair)))
            }
        };
        let own = mesh.findings.iter().chain(files);
        let mut findings: Vec<_> = own.map(|finding| (finding.clone(), help(finding))).collect();
        let mut greens = Vec::new();
        for (image, report) in maps {
            let file =
                if let ImageSource::File(path) = &image.source { Some(&**path) } else { None };
            let map = Self::of_map(file, report);
            greens.extend(map.green);
            findings.extend(map.findings.into_iter().map(|(finding, help)| {
                (
                    Finding {
                        problem: format!("{:?}: {}", image.name, finding.problem),
                        ..finding
                    },
                    help,
                )
            }));
        }
        let green =
            greens.first().copied().filter(|first| greens.iter().all(|green| green == first));
        Self { kind: "mesh", summary, green, findings, details }
    }

    pub fn has_faults(&self) -> bool {
        self.only(true).next().is_some()
    }

    fn only(&self, faults: bool) -> impl Iterator<Item = &(Finding, Option<String>)> {
        self.findings.iter().filter(move |(finding, _)| finding.is_fault() == faults)
    }

    /// A line for the file, and indented lines for what was found.
    pub fn to_text(&self, file: &Path) -> String {
        let mut text = format!("{}: {}", file.display(), self.summary);
        for (finding, help) in self.only(true).chain(self.only(false)) {
            let label = if finding.is_fault() { "fault" } else { "note" };
            let _ = write!(text, "\n  {label} [{}]: {}", finding.code, finding.problem);
            if let Some(help) = help {
                let _ = write!(text, "\n    help: {help}");
            }
        }
        text
    }

    pub fn to_json(&self, file: &Path) -> Value {
        let object = |(finding, help): &(Finding, _)| json!({"code": finding.code, "message": finding.problem, "help": help});
        let mut object = json!({
            "file": file.to_string_lossy(),
            "kind": self.kind,
            "summary": self.summary,
            "green": self.green.map_or("unknown".into(), |green| green.to_string()),
            "faults": self.only(true).map(object).collect::<Value>(),
            "notes": self.only(false).map(object).collect::<Value>(),
        });
        for (name, value) in self.details.as_object().into_iter().flatten() {
            object[name] = value.clone();
        }
        object
    }
}

/// The command that makes some repairs to a map.
fn map_command(file: Option<&Path>, repairs: &[Repair]) -> String {
    let options: String = repairs.iter().map(|&repair| option(repair)).collect();
    let Some(path) = file else {
        return match repairs {
            [Repair::MakeNormalMap] => {
                "make a normal map of it with bumplab normal, and export again".into()
            }
            _ => format!("run bumplab convert{options} on the original, and export again"),
        };
    };
    // A repair may replace the file if it loses nothing and leaves the name true.
    let is_safe = |repair: &Repair| match *repair {
        Repair::ToGreen(green) => Name::of(path).green.is_none_or(|claimed| claimed == green),
        Repair::Swizzle(order) => order.z.is_some(),
        _ => false,
    };
    let file = quoted(path);
    match repairs {
        [Repair::MakeNormalMap] => format!("bumplab normal {file}"),
        _ if Format::of(path).is_ok() && repairs.iter().all(is_safe) => {
            format!("bumplab convert {file}{options} -o {file} --force")
        }
        _ => format!("bumplab convert {file}{options}"),
    }
}

/// The option that asks for a repair, after a space.
fn option(repair: Repair) -> String {
    match repair {
        Repair::ToGreen(green) => format!(" --to-green {green}"),
        Repair::Swizzle(order) => format!(" --swizzle {order}"),
        Repair::RebuildZ => " --rebuild-z".into(),
        Repair::UndoCurve(Curve::SrgbDecoded) => " --undo-srgb=decode".into(),
        Repair::UndoCurve(_) => " --undo-srgb=encode".into(),
        Repair::Normalise => " --normalize".into(),
        Repair::SmoothTerraces => " --smooth-terraces".into(),
        Repair::ReplaceTangents => " --replace".into(),
        Repair::MakeNormalMap | Repair::AddTangents => String::new(),
    }
}
