//! What is wrong with a model's UVs and tangents. Each fault's code and words stand here, beside
//! its test.

mod survey;

use bumplab_maps::{Finding, Repair};
use rayon::prelude::*;

use crate::part::Part;
use survey::Survey;

/// The result of checking a model's meshes.
#[derive(Clone, Debug, Default)]
pub struct MeshReport {
    /// How many triangles there are.
    pub triangles: usize,
    /// How many vertices there are.
    pub vertices: usize,
    /// The triangles whose texture is mirrored.
    pub mirrored_triangles: usize,
    /// The triangles that have an area, but whose UVs have none.
    pub degenerate_triangles: usize,
    /// The mean and the greatest angle between the model's tangents and MikkTSpace's, if it has any.
    pub degrees_from_mikktspace: Option<[f64; 2]>,
    /// What is wrong or worth knowing.
    pub findings: Vec<Finding>,
}

/// Checks parts as their file has them. Tangents can only be missing from a file that
/// `can_hold_tangents`.
pub fn check(parts: &[Part], can_hold_tangents: bool) -> MeshReport {
    let surveys: Vec<Survey> = parts.par_iter().map(Survey::of).collect();
    let report = MeshReport {
        triangles: parts.iter().map(|part| part.mesh.triangles.len()).sum(),
        vertices: parts.iter().map(|part| part.mesh.positions.len()).sum(),
        mirrored_triangles: surveys.iter().map(|survey| survey.mirrored).sum(),
        degenerate_triangles: surveys.iter().map(|survey| survey.blank).sum(),
        ..MeshReport::default()
    };
    let mut checker = Checker { parts, surveys, report };
    checker.check_uvs();
    checker.check_tangents(can_hold_tangents);
    checker.compare_with_mikktspace();
    checker.report
}

struct Checker<'a> {
    parts: &'a [Part],
    /// One for each part.
    surveys: Vec<Survey>,
    report: MeshReport,
}

/// The parts that have something in common.
struct Tally {
    /// How many times they have it.
    count: usize,
    /// How many they are, and the first one's name.
    place: String,
    /// Whether any has a bump map, which is when tangents matter.
    is_bumpy: bool,
}

impl Checker<'_> {
    fn tally(&self, count: impl Fn(&Part, &Survey) -> usize) -> Option<Tally> {
        let counts =
            self.parts.iter().zip(&self.surveys).map(|(part, survey)| (part, count(part, survey)));
        let found: Vec<_> = counts.filter(|&(_, count)| count > 0).collect();
        let first = &found.first()?.0.name;
        Some(Tally {
            count: found.iter().map(|(_, count)| count).sum(),
            place: if found.len() == 1 {
                first.clone()
            } else {
                format!("{} parts, first {first}", found.len())
            },
            is_bumpy: found.iter().any(|(part, _)| part.needs_tangents()),
        })
    }

    fn add(&mut self, finding: Finding) {
        self.report.findings.push(finding);
    }

    fn check_uvs(&mut self) {
        if let Some(Tally { place, is_bumpy, .. }) =
            self.tally(|part, _| part.mesh.uvs.is_empty().into())
        {
            let problem = format!("{place}: no texture coordinates, so no tangent space");
            let advice = "unwrap it in your modelling tool and export it with UVs";
            self.add(Finding::new(is_bumpy, "no-uvs", problem).advise(advice));
        }
        if let Some(Tally { count, place, is_bumpy }) = self.tally(|_, survey| survey.blank) {
            let textured = self.parts.iter().filter(|part| !part.mesh.uvs.is_empty());
            let share = self.surveys.iter().map(|survey| survey.blank_area).sum::<f64>()
                / textured.map(|part| part.mesh.area()).sum::<f64>();
            let problem = format!(
                "{place}: the UVs of {count} triangles ({:.1}% of the surface) enclose no area, so they give bumps no direction",
                100.0 * share
            );
            // Most real models have a few slivers of this kind.
            let is_fault = share > if is_bumpy { 0.01 } else { 0.99 };
            self.add(
                Finding::new(is_fault, "degenerate-uvs", problem)
                    .advise("unwrap those faces again"),
            );
        }
        if let Some(Tally { count, place, .. }) = self.tally(|_, survey| survey.mirrored) {
            let problem = format!(
                "{place}: the texture is mirrored on {count} triangles, so a shader must use the tangent's w"
            );
            self.add(Finding::note("mirrored-uvs", problem));
        }
    }

    fn check_tangents(&mut self, can_hold_tangents: bool) {
        if let Some(Tally { place, .. }) = self.tally(|part, _| part.lacked_normals.into()) {
            let problem = format!("{place}: no normals, so each program makes its own");
            self.add(Finding::note("missing-normals", problem));
        }
        let lacks = |part: &Part| !part.mesh.uvs.is_empty() && part.mesh.tangents.is_empty();
        if let Some(Tally { place, is_bumpy, .. }) = self.tally(|part, _| lacks(part).into()) {
            let problem = format!(
                "{place}: no tangents, so each program makes its own, and may light a normal map differently"
            );
            let is_fault = is_bumpy && can_hold_tangents;
            self.add(
                Finding::new(is_fault, "missing-tangents", problem)
                    .repaired_by(Repair::AddTangents),
            );
        }
        if let Some(Tally { count, place, .. }) = self.tally(|_, survey| survey.invalid) {
            let problem =
                format!("{place}: {count} tangents are not unit length with a w of +1 or -1");
            self.add(Finding::fault("non-unit-tangents", problem).repaired_by(Repair::AddTangents));
        }
    }

    fn compare_with_mikktspace(&mut self) {
        let compared: usize = self.surveys.iter().map(|survey| survey.compared).sum();
        if compared == 0 {
            return;
        }
        if let Some(Tally { count, place, .. }) =
            self.tally(|_, survey| survey.worth_telling(survey.wrong_handed))
        {
            let problem = format!(
                "{place}: at {count} of {compared} corners the tangent's w contradicts the UVs, so bumps are lit upside down"
            );
            let is_fault =
                self.surveys.iter().any(|survey| 100 * survey.wrong_handed > survey.compared);
            let finding = Finding::new(is_fault, "wrong-handedness", problem);
            self.add(finding.repaired_by(Repair::ReplaceTangents));
        }
        let mean =
            self.surveys.iter().map(|survey| survey.degrees_sum).sum::<f64>() / compared as f64;
        let most = self.surveys.iter().map(|survey| survey.degrees_most).fold(0.0, f64::max);
        self.report.degrees_from_mikktspace = Some([mean, most]);
        if let Some(Tally { count, place, .. }) =
            self.tally(|_, survey| survey.worth_telling(survey.astray))
        {
            let problem = format!(
                "{place}: at {count} of {compared} corners the tangent is over 1° from MikkTSpace, and {most:.1}° at most, which is right only if its normal map was baked with these very tangents"
            );
            // No way of averaging strays this far from the UVs.
            let is_fault = self
                .surveys
                .iter()
                .any(|survey| survey.degrees_sum > 30.0 * survey.compared as f64);
            let finding = Finding::new(is_fault, "not-mikktspace", problem);
            self.add(finding.repaired_by(Repair::ReplaceTangents));
        }
    }
}
