//! The command that makes a repair. Every command here is safe to run twice: it is `check --fix`,
//! or it writes a new file.

use std::path::Path;

use bumplab::{Content, Curve, Finding, Green, Help, MapReport, Repair};
use bumplab_files::models::is_model;
use bumplab_maps::Name;

use crate::cli::words::quoted;

/// Gives the help for the findings on one file that was checked.
#[derive(Clone, Copy)]
pub struct Adviser<'a> {
    /// The map or the model.
    pub checked: &'a Path,
    /// The green that the user asked for.
    pub green: Option<Green>,
}

impl Adviser<'_> {
    /// The help for a finding on a model's mesh or files.
    pub fn for_model(self, finding: &Finding) -> Option<String> {
        self.help(finding, |repair| {
            format!("bumplab tangents {}{}", quoted(self.checked), option(repair))
        })
    }

    /// The help for a finding on a map. One that a model holds has no `file`.
    pub fn for_map(
        self,
        file: Option<&Path>,
        report: &MapReport,
        finding: &Finding,
    ) -> Option<String> {
        self.help(finding, |own| {
            // One command repairs every fault.
            let faults = report.findings.iter().filter(|other| other.is_fault());
            let mut repairs: Vec<_> = faults.filter_map(Finding::repair).collect();
            repairs.dedup();
            if !finding.is_fault() {
                repairs = vec![own];
            }
            let options: String = repairs.into_iter().map(option).collect();
            match (file, own, report.content) {
                (None, Repair::MakeNormalMap, _) => {
                    "make a normal map of it with bumplab normal, and export again".into()
                }
                (None, ..) => {
                    format!("run bumplab convert{options} on the original, and export again")
                }
                (Some(file), Repair::MakeNormalMap, _) => {
                    format!("bumplab normal {}", quoted(file))
                }
                (Some(file), Repair::ToTangentSpace, _) if is_model(self.checked) => {
                    format!("bumplab convert {} --mesh {}", quoted(file), quoted(self.checked))
                }
                (Some(file), _, Content::Normals(storage))
                    if storage.encoding.order.may_be_turned() =>
                {
                    self.both_turns(file, &options, storage.green)
                }
                (Some(file), ..) => format!("bumplab convert {}{options}", quoted(file)),
            }
        })
    }

    fn help(self, finding: &Finding, command: impl Fn(Repair) -> String) -> Option<String> {
        Some(match finding.help? {
            Help::Advice(advice) => advice.into(),
            Help::Repair(_) if finding.certain_repair().is_some() => {
                let green = self.green.map(|green| format!(" --green {green}")).unwrap_or_default();
                format!("bumplab check {} --fix{green}", quoted(self.checked))
            }
            Help::Repair(repair) => command(repair),
        })
    }

    /// Two commands, one on each line, for a map that was turned one way or the other. `shown` is
    /// its green once red and green have changed places.
    fn both_turns(self, file: &Path, options: &str, shown: Option<Green>) -> String {
        let green = self.green.or(Name::of(file).green).unwrap_or_default();
        let mut turns = ["clockwise", "anticlockwise"];
        if shown == Some(Green::Up) {
            turns.reverse();
        }
        let commands = turns.into_iter().zip(["", " --strength -1"]).map(|(turn, inverse)| {
            let mut name = file.file_stem().unwrap_or_default().to_owned();
            name.push(format!("_{turn}.png"));
            let [file, out] = [file, &file.with_file_name(name)].map(quoted);
            format!("bumplab convert {file}{options}{inverse} --to-green {green} -o {out}")
        });
        commands.collect::<Vec<_>>().join("\n")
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
        Repair::ToTangentSpace => " --mesh MODEL".into(),
        Repair::ReplaceTangents => " --replace".into(),
        Repair::MakeNormalMap | Repair::AddTangents => String::new(),
    }
}
