//! A web page in which to turn a shape.

use std::path::{Path, PathBuf};

use bumplab_files::images;
use bumplab_files::output::{self, Output};
use bumplab_maps::{Precision, Role, Stream};
use bumplab_render::{Renderer, Shot, Technique};
use bumplab_scene::Scene;
use bumplab_viewer::{Exhibit, MapNames};

use crate::error::{Error, OutputKind, Result};
use crate::observer::{Observer, timed};
use crate::subject::{self, Loaded, Needs, Room, Subject};

/// The side of the picture that stands in for the live one where there is no WebGPU.
const STILL: usize = 360;

/// Writes one self-contained page that shows a subject with WebGPU, and tells its size in bytes.
pub fn view(subject: &Subject, output: &Output, observer: &dyn Observer) -> Result<usize> {
    OutputKind::Page.check(&output.path)?;
    let subject = &subject::unfolded(subject, observer)?;
    // A model's own normal map is often baked from another mesh, and is then no height field.
    let needs = Needs { heights: subject.normal.is_some(), finish: true, bricks: 512, rings: 64 };
    let Loaded { scene, files, .. } = subject::load(subject, needs, observer)?;
    output.protect(&files)?;
    if scene.parts.is_empty() {
        return Err(Error::NoTriangles(subject.shape.to_string().into()));
    }
    // Each map and mesh is packed, and then stands in the page's text while that grows.
    let room = Room { colours: 24, normals: 24, heights: 24, other: 700 * scene.triangles() };
    room.check(&scene, &subject.shape)?;
    let page = timed(observer, "pack", || page(subject, &scene))?;
    timed(observer, "write", || output::write(&output.path, &page))?;
    Ok(page.len())
}

fn page(subject: &Subject, scene: &Scene) -> Result<String> {
    let file_name =
        |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let name = |given: &Option<PathBuf>, role: Role, otherwise: &str| match given {
        Some(path) => file_name(path),
        None if scene.parts.iter().any(|part| part.material.maps.contains_key(&role)) => {
            otherwise.into()
        }
        None => String::new(),
    };
    let sample = subject.wears_bricks();
    let own = if sample { "the sample bricks" } else { "the model's own" };
    let source = if subject.normal.is_some() { "from the normal map" } else { own };
    let names = MapNames {
        colour: if subject.clay { String::new() } else { name(&subject.colour, Role::Colour, own) },
        normal: name(&subject.normal, Role::Normal, own),
        height: name(&subject.height, Role::Height, source),
        sample,
    };

    // On a model's atlas, parallax reads beyond the UV islands, so it waits to be asked for.
    let techniques = if !subject.shape.is_model() && (sample || subject.height.is_some()) {
        [Technique::Normal, Technique::Parallax]
    } else {
        [Technique::Texture, Technique::Normal]
    };
    let (shape, shot) = (subject.shape.to_string(), Shot::of(scene, [STILL; 2]));
    let shot = if subject.clay { shot.raking() } else { shot };
    let picture = Renderer::new(scene, techniques[1]).draw(&shot);
    let still = images::to_png(&Stream::of_canvas(&picture, Precision::Eight), shape.as_ref())?;
    let maps = [&subject.colour, &subject.normal, &subject.height].into_iter().flatten();
    let files = [Path::new(&shape)].into_iter().chain(maps.map(PathBuf::as_path));
    let title = files.map(file_name).collect::<Vec<_>>().join(" · ");
    bumplab_viewer::page(&title, Exhibit { scene, shot }, &names, techniques, &still)
        .map_err(|cause| Error::PageTooLarge { shape, cause })
}
