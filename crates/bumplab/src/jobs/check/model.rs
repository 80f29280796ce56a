//! Checking a model: its mesh, the files that it names, and its normal maps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumplab_files::models::{self, Model, media_type};
use bumplab_maps::{Content, Finding, MapReport, Repair};
use bumplab_scene::{ImageSource, LinkedImage};
use rayon::prelude::*;

use super::map::{MapFile, expectation, needs_successor};
use super::project::{Project, User};
use super::report::{ModelReport, doubt};
use crate::error::Result;
use crate::observer::{Observer, timed};
use crate::open;

pub fn check(path: &Path, project: &Project, observer: &dyn Observer) -> Result<ModelReport> {
    let (model, user) = (timed(observer, "read", || models::read(path))?, User::of(path));
    let mut mesh =
        timed(observer, "examine", || bumplab_scene::check(&model.parts, user == User::Gltf));
    let reason = "the map may have been baked with the tangents as they are";
    doubt(&mut mesh.findings, |repair| repair == Repair::ReplaceTangents, reason);

    let images = maps_to_check(&model, project);
    let examine = |image: &Arc<LinkedImage>| match &image.source {
        ImageSource::File(path) => {
            let map = MapFile::of_model(path, user, project, observer)?;
            Ok(with_successor(&map, user, project, observer).0)
        }
        _ => check_embedded(image, user, project, observer),
    };
    let reports: Vec<Result<MapReport>> = images.par_iter().map(examine).collect();
    let (mut files, mut maps) = (file_findings(&model), Vec::new());
    for (image, report) in images.into_iter().zip(reports) {
        match report {
            // MTL takes a height map as readily as a normal map.
            Ok(MapReport { content: Content::Grey | Content::Colour, .. }) if user == User::Obj => {
            }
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

fn maps_to_check(model: &Model, project: &Project) -> Vec<Arc<LinkedImage>> {
    let counts = |image: &&Arc<LinkedImage>| match &image.source {
        ImageSource::File(path) => !project.ignores(path),
        ImageSource::Embedded(_) => true,
        ImageSource::Missing => false,
    };
    model.bump_maps.iter().filter(counts).cloned().collect()
}

fn file_findings(model: &Model) -> Vec<Finding> {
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
    files
}

fn check_embedded(
    linked: &LinkedImage,
    user: User,
    project: &Project,
    observer: &dyn Observer,
) -> Result<MapReport> {
    let (image, expected) = (open::linked(linked)?, expectation(user, project));
    let mut report = bumplab_maps::check(&image, open::content(&image, observer), expected);
    // The name of an image inside a model is only a label, which cannot be changed with it.
    report.findings.retain(|finding| finding.code != "misnamed");
    Ok(report)
}

/// The report on a model's map, and the file that the model should name in its place.
pub fn with_successor(
    map: &MapFile,
    user: User,
    project: &Project,
    observer: &dyn Observer,
) -> (MapReport, Option<PathBuf>) {
    let path = &map.image.path;
    let mut report = map.report.clone();
    let is_needed = map.repairs.iter().any(|&repair| needs_successor(path, repair));
    let Some(successor) = map.successor.clone().filter(|_| is_needed) else {
        return (report, None);
    };
    if successor.symlink_metadata().is_ok() {
        let other = MapFile::of_model(&successor, user, project, observer);
        if !other.is_ok_and(|other| map.gives_way_to(&other)) {
            let reason = format!(
                "the repair needs the name {}, which another picture has",
                successor.display()
            );
            doubt(&mut report.findings, |repair| needs_successor(path, repair), &reason);
            return (report, None);
        }
    }
    (report, Some(successor))
}
