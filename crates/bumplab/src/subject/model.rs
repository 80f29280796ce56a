//! From a model file to a scene with its maps decoded.

use std::path::Path;

use bumplab_files::models::is_gltf;
use bumplab_maps::{HeightMap, NormalMap, Role};
use bumplab_scene::{LinkedImage, Method, Part, Scene, Texels, edit_materials, linked_images};
use rayon::prelude::*;
use texture::{Green, Normal, Texel};

use super::decoded::DecodedMaps;
use super::loaded::Loaded;
use super::options::Subject;
use crate::error::{Error, Result};
use crate::observer::{Observer, timed};
use crate::open::{self, Bumps, PerImage};

/// The scene of a model file. Every part with UVs has tangents. Maps that the subject replaces are
/// not read.
pub fn load(path: &Path, subject: &Subject, observer: &dyn Observer) -> Result<Loaded> {
    let mut model = open::model(path, observer)?;
    timed(observer, "tangents", || {
        model.parts.par_iter_mut().for_each(|part| {
            if !part.material.has_bumps() {
                part.follow_colour_uvs();
            }
            part.add_tangents(Method::default());
            part.apply_uv_transform();
        });
    });
    let mut scene = Scene::of_instances(&model.parts, &model.instances);
    if scene.parts.is_empty() {
        return Err(Error::NoTriangles(path.to_owned()));
    } else if !scene.positions().all(|position| position.iter().all(|x| x.is_finite())) {
        return Err(Error::InfinitePosition(path.to_owned()));
    }

    let is_read = |role: &Role| match role {
        Role::Colour => subject.colour.is_none(),
        _ => subject.normal.is_none() && subject.height.is_none(),
    };
    decode_maps(path, &mut scene.parts, &is_read, subject.green, observer)?;
    let files = model.linked_files().cloned().chain([path.to_owned()]).collect();
    Ok(Loaded { scene, origin: model.origin, files, depth: None })
}

/// Decodes the maps of a model's parts in the roles that are to be read, and drops the others.
pub fn decode_maps(
    path: &Path,
    parts: &mut [Part],
    is_read: &dyn Fn(&Role) -> bool,
    green: Option<Green>,
    observer: &dyn Observer,
) -> Result<()> {
    let images = |roles: &[Role]| {
        linked_images(parts, &roles.iter().copied().filter(is_read).collect::<Vec<_>>())
    };
    let (colours, bumps) = (images(&[Role::Colour]), images(&[Role::Normal]));
    let mut maps = timed(observer, "maps", || -> Result<_> {
        let read_colours = || {
            PerImage::new(path, &colours, observer, &|image| {
                Ok(open::linked(image)?.colours()?.into())
            })
        };
        let read_bumps = || {
            PerImage::new(path, &bumps, observer, &|image| {
                bump_texels(image, !is_gltf(path), green, observer)
            })
        };
        let (colours, bumps) = match open::has_room_at_once(colours.len() + bumps.len()) {
            true => rayon::join(read_colours, read_bumps),
            false => (Ok(read_colours()?), read_bumps()),
        };
        Ok(DecodedMaps::new(path, colours?, bumps?))
    })?;
    let mut outcome = Ok(());
    edit_materials(parts, |material, meshes| {
        if outcome.is_ok() {
            outcome = maps.put_into(material, meshes);
        }
    });
    outcome?;
    for part in parts.iter_mut().filter(|part| part.mesh.uvs.is_empty()) {
        let has_colour_uvs = !part.colour_uvs.is_empty();
        part.material_mut().maps.retain(|&role, _| role == Role::Colour && has_colour_uvs);
    }
    Ok(())
}

/// glTF's bump maps are normal maps with green up, unless the user knows better.
fn bump_texels(
    image: &LinkedImage,
    is_obj: bool,
    green: Option<Green>,
    observer: &dyn Observer,
) -> Result<Texels> {
    let image = open::linked(image)?;
    let bumps = match is_obj {
        true => open::obj_bumps(image, green, observer)?,
        false => Bumps::Normals(NormalMap::standard(image, green.unwrap_or(Green::Up))),
    };
    Ok(match bumps {
        Bumps::Normals(map) => map.to_grid(Normal::pack)?.into(),
        Bumps::Heights(image) => {
            let mut map = HeightMap::of_greys(&image)?;
            map.fill_holes(f32::INFINITY);
            map.heights.into()
        }
    })
}
