//! The results of a check.

use std::sync::Arc;

use bumplab_maps::{Finding, MapReport, Repair};
use bumplab_scene::{LinkedImage, MeshReport};

/// The result of checking a file.
#[derive(Clone, Debug)]
pub enum Report {
    /// It is an image.
    Image(MapReport),
    /// It is a model.
    Model(ModelReport),
}

/// The result of checking a model.
#[derive(Clone, Debug)]
pub struct ModelReport {
    /// What there is to say of its UVs and tangents.
    pub mesh: MeshReport,
    /// What is missing from it, unreadable or passed over.
    pub files: Vec<Finding>,
    /// Its normal maps, each checked as a file of its own would be.
    pub maps: Vec<(Arc<LinkedImage>, MapReport)>,
}

impl Report {
    /// All that was found.
    pub fn findings(&self) -> Vec<&Finding> {
        match self {
            Self::Image(report) => report.findings.iter().collect(),
            Self::Model(ModelReport { mesh, files, maps }) => {
                let of_maps = maps.iter().flat_map(|(_, report)| &report.findings);
                mesh.findings.iter().chain(files).chain(of_maps).collect()
            }
        }
    }

    /// Whether anything is wrong that a person could see.
    pub fn has_faults(&self) -> bool {
        self.findings().into_iter().any(Finding::is_fault)
    }
}

/// The repairs among some findings that are certain and lose nothing.
pub(super) fn certain_repairs(findings: &[Finding]) -> Vec<Repair> {
    findings.iter().filter_map(Finding::certain_repair).collect()
}

/// Leaves to a person the repairs that were certain and that `applies` to, for this reason.
pub(super) fn doubt(findings: &mut [Finding], applies: impl Fn(Repair) -> bool, reason: &str) {
    for finding in findings.iter_mut().filter(|f| f.certain_repair().is_some_and(&applies)) {
        finding.doubt = Some(reason.into());
    }
}
