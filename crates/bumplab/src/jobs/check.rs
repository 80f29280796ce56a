//! What a normal map or a model is, and what is wrong with it.

use std::path::Path;
use std::sync::Arc;

use bumplab_files::models::{self, is_model, is_obj, media_type};
use bumplab_maps::{Content, Expectation, Finding, MapReport, Name};
use bumplab_scene::{ImageSource, LinkedImage, MeshReport};
use rayon::prelude::*;
use texture::Green;

use crate::error::Result;
use crate::input::Input;
use crate::observer::{Observer, timed};
use crate::open;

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
    /// The files that it names and that are missing or unreadable.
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

/// Checks an image or a model, and changes nothing. `green` is the way that green has to point, if
/// there is one. In glTF it always has to point up.
pub fn check(input: &Input, green: Option<Green>, observer: &dyn Observer) -> Result<Report> {
    if is_model(&input.path) {
        return check_model(&input.path, green, observer).map(Report::Model);
    }
    let image = open::image(&input.path, observer)?;
    // A file that the user names is meant as a normal map, unless its name gives it another part.
    let normals = input.named && Name::of(&input.path).role.is_none();
    let content = open::content(&image, observer);
    Ok(Report::Image(bumplab_maps::check(&image, content, Expectation { normals, green })))
}

fn check_model(path: &Path, green: Option<Green>, observer: &dyn Observer) -> Result<ModelReport> {
    let model = timed(observer, "read", || models::read(path))?;
    let mesh = timed(observer, "examine", || bumplab_scene::check(&model.parts, !is_obj(path)));
    let missing = |thing| Finding::fault("missing-material", format!("{thing} is missing"));
    let mut files: Vec<_> = model.missing.iter().map(missing).collect();
    files.extend(model.images.iter().filter_map(|image| image.missing_finding()));
    files.extend(model.damage.iter().map(|text| Finding::fault("damaged-faces", text)));
    files.extend(model.notes.iter().map(|text| Finding::note("passed-over", text)));
    files.extend(model.unknown_extensions.iter().map(|name| {
        let problem = format!(
            "it requires the extension {name:?}, which bumplab does not know, so it may be misread"
        );
        Finding::note("unknown-extension", problem)
    }));

    let expected =
        Expectation { normals: true, green: if is_obj(path) { green } else { Some(Green::Up) } };
    let mut images = model.bump_maps.clone();
    images.retain(|image| image.source != ImageSource::Missing);
    let examine = |image: &Arc<LinkedImage>| {
        let image = open::linked(image)?;
        Ok(bumplab_maps::check(&image, open::content(&image, observer), expected))
    };
    let reports: Vec<Result<MapReport>> = images.par_iter().map(examine).collect();
    let mut maps = Vec::new();
    for (image, report) in images.into_iter().zip(reports) {
        match report {
            // MTL takes a height map as readily as a normal map.
            Ok(MapReport { content: Content::Grey | Content::Colour, .. }) if is_obj(path) => {}
            Ok(report) => maps.push((image, report)),
            Err(error) if error.lacks_memory() => return Err(error),
            Err(error) => {
                // KTX2 and its like are sound in glTF, although we cannot look into them.
                let is_ours = matches!(
                    media_type(&image),
                    None | Some("image/png" | "image/jpeg" | "image/webp")
                );
                files.push(Finding::new(is_ours, "unreadable-texture", error.to_string()));
            }
        }
    }
    Ok(ModelReport { mesh, files, maps })
}
