//! Writing a bake's maps, and the GLB file that wears them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumplab_bake::{Baked, MapKind};
use bumplab_files::images;
use bumplab_files::models::{Container, Document};
use bumplab_files::output::Output;
use bumplab_maps::{Precision, Role};
use bumplab_scene::{Alpha, ImageSource, Instance, LinkedImage, Map, Material};
use nalgebra::Vector3;
use texture::{Green, Sampler};

use super::models::Placed;
use super::names::Names;
use super::options::{BakeOptions, BakedMap};
use crate::error::{Error, Result};

pub struct Results<'a> {
    names: Names,
    materials: &'a [Arc<Material>],
    kinds: Vec<MapKind>,
    inputs: Vec<&'a Path>,
    options: &'a BakeOptions,
    maps: Vec<BakedMap>,
    /// What each coarse material becomes.
    worn: HashMap<*const Material, Arc<Material>>,
}

impl<'a> Results<'a> {
    /// Fails now, before the work is done, if a result may not be written.
    pub fn new(
        names: Names,
        materials: &'a [Arc<Material>],
        kinds: Vec<MapKind>,
        inputs: &'a [PathBuf],
        options: &'a BakeOptions,
    ) -> Result<Self> {
        let inputs = inputs.iter().map(PathBuf::as_path).collect();
        let results = Self {
            names,
            materials,
            kinds,
            inputs,
            options,
            maps: Vec::new(),
            worn: HashMap::new(),
        };
        let Self { names, kinds, inputs, .. } = &results;
        let maps = (0..materials.len())
            .flat_map(|material| kinds.iter().map(move |&kind| names.map(material, kind)));
        for path in maps.clone() {
            images::check_output(&results.output(path), inputs)?;
        }
        match maps
            .chain([names.model()])
            .find(|path| !options.force && path.symlink_metadata().is_ok())
        {
            Some(path) => Err(Error::Exists(path)),
            None => Ok(results),
        }
    }

    fn output(&self, path: PathBuf) -> Output {
        Output { path, may_replace_input: self.options.force }
    }

    pub fn write_maps(&mut self, number: usize, baked: &Baked) -> Result<()> {
        let (green, mut material) =
            (self.options.to_green, Material::clone(&self.materials[number]));
        for &kind in &self.kinds {
            let usual = if kind == MapKind::Height { Precision::Sixteen } else { Precision::Eight };
            let precision = self.options.precision.unwrap_or(usual).min(Precision::Sixteen);
            let output = self.output(self.names.map(number, kind));
            images::write_output(&output, &self.inputs, &baked.stream(kind, green, precision))?;
            let (path, length) = (output.path, baked.length(kind));
            self.maps.push(BakedMap {
                path: path.clone(),
                kind,
                material: material.name.clone(),
                precision,
                length,
            });

            let role = match kind {
                MapKind::Normal => Role::Normal,
                MapKind::Occlusion => Role::Occlusion,
                MapKind::Colour => Role::Colour,
                _ => continue,
            };
            let name = path.file_name().unwrap_or_default().to_string_lossy().into();
            let source = match (role, green) {
                (Role::Normal, Green::Down) => ImageSource::Embedded(images::to_png(
                    &baked.stream(kind, Green::Up, precision),
                    &path,
                )?),
                _ => ImageSource::File(path),
            };
            let sampler = Sampler { wrap: [baked.wrap; 2], ..Sampler::default() };
            material.maps.insert(role, Map { sampler, ..Map::new(LinkedImage { name, source }) });
            if role == Role::Colour {
                (material.colour, material.opacity, material.alpha) =
                    (Vector3::repeat(1.0), 1.0, Alpha::Opaque);
            }
        }
        self.worn.insert(Arc::as_ptr(&self.materials[number]), material.into());
        Ok(())
    }

    /// Writes the coarse model, once all maps are written. It gives its path, and the maps.
    pub fn write_model(self, coarse: Placed) -> Result<(PathBuf, Vec<BakedMap>)> {
        let (mut parts, mut instances, path) = (Vec::new(), Vec::new(), self.names.model());
        for object in coarse.objects {
            instances.push(Instance::in_place(
                &object.name,
                parts.len()..parts.len() + object.parts.len(),
            ));
            parts.extend(object.parts);
        }
        for part in &mut parts {
            part.material = self.worn[&Arc::as_ptr(&part.material)].clone();
            if self.kinds.contains(&MapKind::Occlusion) {
                part.finish_uvs.insert(Role::Occlusion, part.mesh.uvs.clone());
            }
            if self.kinds.contains(&MapKind::Colour) {
                for role in Role::FINISH {
                    part.finish_uvs.insert(role, part.uvs_for(role).to_vec());
                }
                (part.colours, part.alphas, part.colour_uvs) = Default::default();
            }
        }
        let document =
            Document::of_parts(&parts, &instances).map_err(|problem| problem.in_file(&path))?;
        let document = document.moved_to(coarse.origin);
        Output::new(&path).write_with(&self.inputs, |file| document.write(Container::Glb, file))?;
        Ok((path, self.maps))
    }
}
