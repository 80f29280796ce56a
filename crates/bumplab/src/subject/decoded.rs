//! Putting a model's decoded images into its materials, with one copy of each.

use std::collections::HashMap;
use std::path::Path;

use bumplab_files::models::is_gltf;
use bumplab_maps::memory::check_room;
use bumplab_maps::{Role, fitted_depth};
use bumplab_scene::{Alpha, Map, Material, Texels, faintest_alpha};
use height::Depth;
use mesh::Mesh;
use texture::Rows;

use crate::error::Result;
use crate::open::PerImage;

/// A model's images, and what has been worked out from them, by their [`Texels::address`].
pub struct DecodedMaps<'a> {
    model: &'a Path,
    colours: PerImage<Texels>,
    bumps: PerImage<Texels>,
    orm: PerImage<Texels>,
    faintest_alphas: HashMap<usize, f32>,
    inverted: HashMap<usize, Texels>,
    /// By a height map and a normal map.
    fitted_depths: HashMap<[usize; 2], Option<Depth>>,
}

impl<'a> DecodedMaps<'a> {
    pub fn new(
        model: &'a Path,
        colours: PerImage<Texels>,
        bumps: PerImage<Texels>,
        orm: PerImage<Texels>,
    ) -> Self {
        let (faintest_alphas, inverted, fitted_depths) = Default::default();
        Self { model, colours, bumps, orm, faintest_alphas, inverted, fitted_depths }
    }

    /// Gives a material that `meshes` share its decoded maps, each in the role that its texels call
    /// for. Of several bump maps of one kind, the first is taken.
    pub fn put_into(&mut self, material: &mut Material, meshes: &[&Mesh]) -> Result<()> {
        let decoded = |images: &PerImage<Texels>, map: &Map| {
            Some(Map { texels: images.of(map)?.clone(), ..map.clone() })
        };
        let bumps = material.maps_for(Role::Normal).filter_map(|map| decoded(&self.bumps, map));
        let (normals, heights): (Vec<_>, Vec<_>) = bumps.partition(|map| map.normals().is_some());
        material.other_bumps.clear();
        material.maps.remove(&Role::Normal);
        for (role, linked) in material.maps.clone() {
            let images = if Role::ORM.contains(&role) { &self.orm } else { &self.colours };
            let Some(map) = decoded(images, &linked) else {
                material.lose_map(role);
                continue;
            };
            material.maps.insert(role, map);
            // In MTL a map replaces its number, where in glTF the two are multiplied.
            if let Some(factor) = material.factor_mut(role).filter(|_| !is_gltf(self.model)) {
                *factor = 1.0;
            }
        }
        material.maps.extend(normals.into_iter().next().map(|map| (Role::Normal, map)));

        if let Some(map) = material.colour_map().filter(|_| material.alpha == Alpha::Blend) {
            let known = self.faintest_alphas.entry(map.key().0);
            material.faintest_alpha = *known.or_insert_with(|| faintest_alpha(map.grid));
        }
        heights.into_iter().next().map_or(Ok(()), |map| self.add_heights(material, map, meshes))
    }

    fn add_heights(
        &mut self,
        material: &mut Material,
        mut map: Map,
        meshes: &[&Mesh],
    ) -> Result<()> {
        let Some(heights) = map.numbers() else { return Ok(()) };
        let (address, width) = (map.texels.address(), heights.grid.width());
        // Beside a normal map it has the depth that makes the two agree, unless the file gives one.
        let fitted = material.normal_map().filter(|_| map.strength == 1.0).and_then(|normals| {
            let known = self.fitted_depths.entry([address, normals.key().0]);
            *known.or_insert_with(|| fitted_depth(heights.grid, normals.grid))
        });
        let (depth, strength) = match fitted {
            Some(depth) => (depth, material.normal_strength()),
            None => (Depth::default_for(width), map.strength),
        };
        // One copy of a material's texture has one size, however many parts wear it.
        let span = mesh::texture_width(meshes.iter().copied()).unwrap_or(0.0);
        let depth = depth.units(width, span) * strength.abs();
        if !depth.is_normal() {
            return Ok(());
        }
        if strength < 0.0 {
            if !self.inverted.contains_key(&address) {
                check_room(heights.grid.size(), size_of::<f32>())
                    .map_err(|cause| cause.of(self.model))?;
            }
            let known = self.inverted.entry(address);
            map.texels = known.or_insert_with(|| heights.grid.map(|h| 1.0 - h).into()).clone();
        }
        material.maps.insert(Role::Height, map);
        material.depth = depth;
        Ok(())
    }
}
