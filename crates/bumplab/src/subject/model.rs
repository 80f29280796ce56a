//! From a model file to a scene with its maps decoded.

use std::path::{Path, PathBuf};

use bumplab_files::models::is_obj;
use bumplab_maps::{HeightMap, NormalMap, Role};
use bumplab_scene::{
    LinkedImage, Map, Material, Method, Scene, Texels, edit_materials, linked_images,
};
use height::Depth;
use mesh::Mesh;
use rayon::prelude::*;
use texture::{Green, Normal, Texel};

use super::options::Subject;
use crate::error::{Error, Result};
use crate::observer::{Observer, timed};
use crate::open::{self, Bumps, PerImage};

/// The scene of a model file, and the files that it is made of. Every part with UVs has tangents.
/// Maps that the subject replaces are not read.
pub fn load(
    path: &Path,
    subject: &Subject,
    observer: &dyn Observer,
) -> Result<(Scene, Vec<PathBuf>)> {
    let mut model = open::model(path, observer)?;
    timed(observer, "tangents", || {
        model.parts.par_iter_mut().for_each(|part| part.add_tangents(Method::default()));
    });
    let mut scene = Scene::of_instances(&model.parts, &model.instances);
    if scene.parts.is_empty() {
        return Err(Error::NoTriangles(path.to_owned()));
    } else if !scene.positions().all(|position| position.iter().all(|x| x.is_finite())) {
        return Err(Error::InfinitePosition(path.to_owned()));
    }

    let images = |roles: &[Role], is_replaced: bool| {
        linked_images(&model.parts, if is_replaced { &[] } else { roles })
    };
    let colours = images(&[Role::Colour], subject.colour.is_some());
    let bumps =
        images(&[Role::Normal, Role::Height], subject.normal.is_some() || subject.height.is_some());
    let read_bumps = |image: &_| bump_texels(image, is_obj(path), subject.green, observer);
    let (colours, bumps) = timed(observer, "maps", || {
        rayon::join(
            || {
                PerImage::new(path, &colours, observer, &|image| {
                    Ok(open::linked(image)?.colours()?.into())
                })
            },
            || PerImage::new(path, &bumps, observer, &|image| read_bumps(image)),
        )
    });
    edit_materials(&mut scene.parts, |material, meshes| {
        for (role, map) in std::mem::take(&mut material.maps) {
            let decoded = if role == Role::Colour { colours.of(&map) } else { bumps.of(&map) };
            if let Some(texels) = decoded.filter(|_| role != Role::Emission) {
                add_map(material, Map { texels: texels.clone(), ..map }, meshes);
            }
        }
    });
    for part in scene.parts.iter_mut().filter(|part| part.mesh.uvs.is_empty()) {
        let has_colour_uvs = !part.colour_uvs.is_empty();
        part.material_mut().maps.retain(|&role, _| role == Role::Colour && has_colour_uvs);
    }
    Ok((scene, model.linked_files().cloned().chain([path.to_owned()]).collect()))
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

/// Gives a decoded map the role that its texels call for, in a material that `meshes` share.
fn add_map(material: &mut Material, map: Map, meshes: &[&Mesh]) {
    let Some(heights) = map.numbers() else {
        let role = if map.normals().is_some() { Role::Normal } else { Role::Colour };
        material.maps.entry(role).or_insert(map);
        return;
    };
    // One copy of a material's texture has one size, however many parts wear it.
    let (width, span) = (heights.grid.width(), mesh::texture_width(meshes.iter().copied()));
    let depth = Depth::default_for(width).units(width, span.unwrap_or(0.0)) * map.strength.abs();
    if depth.is_normal() && material.relief().is_none() {
        let inverted = (map.strength < 0.0).then(|| heights.grid.map(|height| 1.0 - height).into());
        material.maps.insert(Role::Height, Map { texels: inverted.unwrap_or(map.texels), ..map });
        material.depth = depth;
    }
}
