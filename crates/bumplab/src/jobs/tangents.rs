//! Tangents for a model, written as glTF.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumplab_files::images;
use bumplab_files::models::{Container, Document, Edit, Model, is_gltf, is_png_or_jpeg};
use bumplab_files::output::Output;
use bumplab_maps::memory::check_room;
use bumplab_maps::{Channels, Image, Layout, NormalSettings, Precision, Role, Sheet, Stream};
use bumplab_scene::{ImageSource, LinkedImage, Map, Method, Texels, edit_materials, linked_images};
use gfx::to_rgb;
use height::Depth;
use rayon::prelude::*;
use texture::Green;

use crate::error::{OutputKind, Result, Unsuitable};
use crate::observer::{Observer, Remark, timed};
use crate::open::{self, Bumps, PerImage};

/// The options of [`tangents`].
#[derive(Clone, Copy, Debug, Default)]
pub struct TangentOptions {
    /// How tangents are computed.
    pub method: Method,
    /// Whether to compute them also where the model has valid ones.
    pub replace: bool,
    /// Which way green points in an OBJ file's normal maps, if their pixels are not to decide.
    pub green: Option<Green>,
}

/// Adds tangents to a model, and writes it as one glTF or GLB file. Everything else in
/// a glTF file is kept.
pub fn tangents(
    input: &Path,
    output: &Output,
    options: &TangentOptions,
    observer: &dyn Observer,
) -> Result<Edit> {
    OutputKind::Tangents.check(&output.path)?;
    output.protect([input])?;
    open::check_is_model(input)?;
    let (document, edit) = if is_gltf(input) {
        from_gltf(input, output, options, observer)?
    } else {
        from_obj(input, output, options, observer)?
    };
    for name in &edit.without_uvs {
        observer.remark(Remark::PartHasNoUvs(input.into(), name.clone()));
    }
    let container = Container::of(&output.path).unwrap_or(Container::Glb);
    timed(observer, "write", || output.write_with(&[input], |out| document.write(container, out)))?;
    Ok(edit)
}

fn from_gltf(
    path: &Path,
    output: &Output,
    options: &TangentOptions,
    observer: &dyn Observer,
) -> Result<(Document, Edit)> {
    let mut document = timed(observer, "read", || Document::open(path))?;
    output.protect(document.linked_files()?)?;
    open::tell_unknown_extensions(path, &document.unknown_extensions(), observer);
    let edit =
        timed(observer, "tangents", || document.add_tangents(options.method, options.replace))?;
    for name in timed(observer, "pack", || document.carry_images_to(&output.path))? {
        observer.remark(Remark::ImageNotCarried(path.into(), name));
    }
    Ok((document, edit))
}

fn from_obj(
    path: &Path,
    output: &Output,
    options: &TangentOptions,
    observer: &dyn Observer,
) -> Result<(Document, Edit)> {
    let mut model = open::model(path, observer)?;
    output.protect(model.linked_files())?;
    let mut edit = Edit::default();
    for part in &model.parts {
        if part.mesh.uvs.is_empty() {
            edit.without_uvs.push(part.name.clone());
        } else {
            edit.triangles += part.mesh.triangles.len();
        }
    }
    if edit.triangles == 0 {
        return Err(Unsuitable::NoUvs.of(path));
    }
    timed(observer, "tangents", || {
        model.parts.par_iter_mut().for_each(|part| part.add_tangents(options.method));
    });
    let document = timed(observer, "pack", || -> Result<_> {
        fit_maps_to_gltf(path, &mut model, options.green, observer)?;
        Ok(Document::of_parts(&model.parts, &model.instances)
            .map_err(|problem| problem.in_file(path))?)
    })?;
    Ok((document.moved_to(model.origin), edit))
}

/// glTF takes only PNG and JPEG images, and only one green-up normal map for bumps.
pub(super) fn fit_maps_to_gltf(
    path: &Path,
    model: &mut Model,
    green: Option<Green>,
    observer: &dyn Observer,
) -> Result<()> {
    let images = |roles: &[Role]| linked_images(&model.parts, roles);
    let colours =
        PerImage::new(path, &images(&[Role::Colour, Role::Emission]), observer, &colour_map)?;
    let bumps = PerImage::new(path, &images(&[Role::Normal]), observer, &|image| {
        normal_map(image, green, observer)
    })?;
    let mut told = HashSet::new();
    edit_materials(&mut model.parts, |material, _| {
        let wearing = |map: &Map, image: &Arc<LinkedImage>| Map {
            texels: Texels::Linked(image.clone()),
            ..map.clone()
        };
        let mut fitted: Vec<_> =
            material.maps_for(Role::Normal).filter_map(|map| Some((map, bumps.of(map)?))).collect();
        fitted.sort_by_key(|(_, made)| made.from_heights.is_some());
        let normals = fitted.first().map(|(map, made)| wearing(map, &made.image));
        match fitted.first().map(|(_, made)| &made.from_heights) {
            Some(Some((heights, depth))) if told.insert(heights) => {
                observer.remark(Remark::HeightsBecameNormals(heights.clone(), *depth));
            }
            Some(None) if fitted.iter().any(|(_, made)| made.from_heights.is_some()) => {
                observer.remark(Remark::HeightsNotCarried(path.into(), material.name.clone()));
            }
            _ => {}
        }
        if Role::ORM.iter().any(|role| material.maps.contains_key(role)) {
            observer.remark(Remark::FinishNotCarried(path.into(), material.name.clone()));
        }
        let others = [Role::Colour, Role::Emission].into_iter().filter_map(|role| {
            let map = material.maps.get(&role)?;
            Some((role, wearing(map, colours.of(map)?)))
        });
        material.maps = others.chain(normals.map(|map| (Role::Normal, map))).collect();
        material.other_bumps.clear();
    });
    Ok(())
}

/// glTF's colours are sRGB, and an image of floats holds linear light.
fn colour_map(linked: &Arc<LinkedImage>) -> Result<Arc<LinkedImage>> {
    if is_png_or_jpeg(linked) {
        return Ok(linked.clone());
    }
    let image = open::linked(linked)?;
    if image.precision() != Precision::Float {
        return as_png(linked, &image);
    }
    let layout = Layout { channels: Channels::Rgba, precision: Precision::Eight, ..image.layout() };
    embedded(linked, &Stream::of_samples(layout, image.colours()?.texels().as_flattened()))
}

/// A bump map as glTF takes it.
struct FittedBumps {
    image: Arc<LinkedImage>,
    /// The height map that it was made of, and the depth that this was given.
    from_heights: Option<(PathBuf, Depth)>,
}

fn normal_map(
    linked: &Arc<LinkedImage>,
    green: Option<Green>,
    observer: &dyn Observer,
) -> Result<FittedBumps> {
    let mut from_heights = None;
    let image = match open::obj_bumps(open::linked(linked)?, green, observer)? {
        Bumps::Normals(map) if map.green.green() == Green::Up && map.encoding.is_standard() => {
            if is_png_or_jpeg(linked) {
                Ok(linked.clone())
            } else {
                as_png(linked, &map.image)
            }
        }
        Bumps::Normals(map) => {
            let colours = map.to_grid(|normal| to_rgb(encode::encode(normal)))?;
            let layout = Layout {
                channels: Channels::Rgb,
                precision: Precision::Eight,
                ..map.image.layout()
            };
            embedded(linked, &Stream::of_samples(layout, colours.texels().as_flattened()))
        }
        Bumps::Heights(image) => {
            from_heights = Some((image.path.clone(), Depth::default_for(image.width)));
            embedded(
                linked,
                &Sheet::new(&image, false, NormalSettings::default())?.stream(Precision::Eight),
            )
        }
    }?;
    Ok(FittedBumps { image, from_heights })
}

fn as_png(original: &LinkedImage, image: &Image) -> Result<Arc<LinkedImage>> {
    embedded(original, &Stream::of_image(image, image.precision().min(Precision::Sixteen)))
}

/// A PNG that takes the place of `original`.
fn embedded(original: &LinkedImage, pixels: &Stream) -> Result<Arc<LinkedImage>> {
    let name = Path::new(&original.name).with_extension("png");
    // At worst it is as large as its samples, in a vector that doubles as it grows.
    let Layout { width, height, channels, precision } = pixels.layout;
    check_room([width, height], 2 * channels.count() * precision.bytes())
        .map_err(|cause| cause.of(Path::new(&original.name)))?;
    let source = ImageSource::Embedded(images::to_png(pixels, &name)?);
    Ok(Arc::new(LinkedImage { name: name.display().to_string(), source }))
}
