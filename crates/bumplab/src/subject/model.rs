//! From a model file to a scene with its maps decoded.

use std::path::Path;

use bumplab_files::models::is_gltf;
use bumplab_maps::{HeightMap, NormalMap, Role};
use bumplab_scene::{LinkedImage, Method, Part, Scene, Texels, edit_materials, linked_images};
use gfx::to_rgb;
use nalgebra::Vector3;
use rayon::prelude::*;
use texture::{Green, Normal, Texel};

use super::decoded::DecodedMaps;
use super::loaded::Loaded;
use super::options::Subject;
use crate::error::{Error, Result};
use crate::observer::{Observer, timed};
use crate::open::{self, Bumps, PerImage};

/// The scene of a model file. Every part with UVs has tangents. Maps that the subject replaces are
/// not read, and those of its finish only `with_finish`.
pub fn load(
    path: &Path,
    subject: &Subject,
    with_finish: bool,
    observer: &dyn Observer,
) -> Result<Loaded> {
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
        Role::Normal => subject.normal.is_none() && subject.height.is_none(),
        Role::Emission => with_finish && subject.emission.is_none(),
        _ => with_finish && subject.amounts().all(|(given, _)| given != *role),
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
    let colours = images(&[Role::Colour, Role::Emission]);
    let orm = images(&Role::ORM);
    let bumps = images(&[Role::Normal]);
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
        let read_orm = || {
            PerImage::new(path, &orm, observer, &|image| {
                let bytes = |[r, g, b, _]: [f32; 4]| to_rgb(Vector3::new(r, g, b) * 255.0);
                Ok(Texels::Orm(open::linked(image)?.to_grid(bytes)?.into()))
            })
        };
        let all = colours.len() + bumps.len() + orm.len();
        let (colours, (bumps, orm)) = match open::has_room_at_once(all) {
            true => rayon::join(read_colours, || rayon::join(read_bumps, read_orm)),
            false => (Ok(read_colours()?), (Ok(read_bumps()?), read_orm())),
        };
        Ok(DecodedMaps::new(path, colours?, bumps?, orm?))
    })?;
    let mut outcome = Ok(());
    edit_materials(parts, |material, meshes| {
        if outcome.is_ok() {
            outcome = maps.put_into(material, meshes);
        }
    });
    outcome?;
    for part in parts.iter_mut().filter(|part| part.mesh.uvs.is_empty()) {
        let roles = part.material.maps.keys().copied();
        for role in roles.filter(|&role| part.uvs_for(role).is_empty()).collect::<Vec<_>>() {
            part.material_mut().lose_map(role);
        }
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
