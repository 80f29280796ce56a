//! Tangents for a model, written as glTF.

use std::path::Path;
use std::sync::Arc;

use bumplab_files::images;
use bumplab_files::models::{Container, Document, Edit, Model, is_model, is_obj, is_png_or_jpeg};
use bumplab_files::output::{self, Output};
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

/// Adds tangents to an OBJ or glTF model, and writes it as one glTF or GLB file. Everything else in
/// a glTF file is kept.
pub fn tangents(
    input: &Path,
    output: &Output,
    options: &TangentOptions,
    observer: &dyn Observer,
) -> Result<Edit> {
    OutputKind::Tangents.check(&output.path)?;
    output.protect([input])?;
    let (document, edit) = match input {
        _ if !is_model(input) => return Err(Unsuitable::NotAModel.of(input)),
        _ if is_obj(input) => from_obj(input, options, observer)?,
        _ => from_gltf(input, &output.path, options, observer)?,
    };
    for name in &edit.without_uvs {
        observer.remark(Remark::PartHasNoUvs(input.into(), name.clone()));
    }
    let container = Container::of(&output.path).unwrap_or(Container::Glb);
    timed(observer, "write", || {
        output::write_with(&output.path, |out| document.write(container, out))
    })?;
    Ok(edit)
}

fn from_gltf(
    path: &Path,
    output: &Path,
    options: &TangentOptions,
    observer: &dyn Observer,
) -> Result<(Document, Edit)> {
    let mut document = timed(observer, "read", || Document::open(path))?;
    let edit =
        timed(observer, "tangents", || document.add_tangents(options.method, options.replace))?;
    for name in timed(observer, "pack", || document.carry_images_to(output))? {
        observer.remark(Remark::ImageNotCarried(path.into(), name));
    }
    Ok((document, edit))
}

fn from_obj(
    path: &Path,
    options: &TangentOptions,
    observer: &dyn Observer,
) -> Result<(Document, Edit)> {
    let mut model = open::model(path, observer)?;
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
    let document = timed(observer, "pack", || {
        fit_maps_to_gltf(path, &mut model, options.green, observer);
        Document::of_parts(&model.parts, &model.instances)
    });
    Ok((document, edit))
}

/// glTF takes only PNG and JPEG images, and only green-up normal maps for bumps.
fn fit_maps_to_gltf(path: &Path, model: &mut Model, green: Option<Green>, observer: &dyn Observer) {
    let images = |roles: &[Role]| linked_images(&model.parts, roles);
    let colours =
        PerImage::new(path, &images(&[Role::Colour, Role::Emission]), observer, &|image| {
            if is_png_or_jpeg(image) {
                Ok(image.clone())
            } else {
                as_png(image, &open::linked(image)?)
            }
        });
    let normals = PerImage::new(path, &images(&[Role::Normal]), observer, &|image| {
        normal_map(image, green, observer)
    });
    edit_materials(&mut model.parts, |material, _| {
        let fit = |(role, map): (Role, Map)| {
            let image = if role == Role::Normal { normals.of(&map) } else { colours.of(&map) };
            Some((role, Map { texels: Texels::Linked(image?.clone()), ..map }))
        };
        material.maps = std::mem::take(&mut material.maps).into_iter().filter_map(fit).collect();
    });
}

fn normal_map(
    linked: &Arc<LinkedImage>,
    green: Option<Green>,
    observer: &dyn Observer,
) -> Result<Arc<LinkedImage>> {
    match open::obj_bumps(open::linked(linked)?, green, observer)? {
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
            let depth = Depth::default_for(image.width);
            observer.remark(Remark::HeightsBecameNormals(image.path.clone(), depth));
            embedded(
                linked,
                &Sheet::new(&image, false, NormalSettings::default())?.stream(Precision::Eight),
            )
        }
    }
}

fn as_png(original: &LinkedImage, image: &Image) -> Result<Arc<LinkedImage>> {
    embedded(original, &Stream::of_image(image, image.precision().min(Precision::Sixteen)))
}

/// A PNG that takes the place of `original`.
fn embedded(original: &LinkedImage, pixels: &Stream) -> Result<Arc<LinkedImage>> {
    let name = Path::new(&original.name).with_extension("png");
    let source = ImageSource::Embedded(images::to_png(pixels, &name)?);
    Ok(Arc::new(LinkedImage { name: name.display().to_string(), source }))
}
