//! Changing the maps of a whole scene: other maps, other tiling, another depth.

use std::collections::{BTreeMap, HashMap};

use bumplab_maps::{Role, fine_detail};
use height::Depth;
use nalgebra::{Point2, Vector3};
use texture::Wrap;

use crate::map::{Map, Texels};
use crate::material::Alpha;
use crate::part::Part;
use crate::scene::Scene;

/// Maps to put on every part of a scene.
#[derive(Default)]
pub struct MapSet {
    /// Each sampler repeats on the axes along which its image tiles, and clamps on the others.
    pub maps: BTreeMap<Role, Map>,
    /// The depth of the height map, if there is one.
    pub depth: Option<Depth>,
    /// Whether the colour map's alpha is an outline to cut along.
    pub is_sprite: bool,
}

impl MapSet {
    /// The size of the height map, or else of the normal map, the colour map or any other.
    pub fn size(&self) -> Option<[usize; 2]> {
        let roles = [Role::Height, Role::Normal, Role::Colour].into_iter().chain(Role::FINISH);
        roles.filter_map(|role| self.maps.get(&role)).find_map(Map::size)
    }

    /// Puts the maps on a part, on which a texture is `texture_width` wide. Either kind of bump map
    /// replaces both of the part's own, which describe another surface.
    pub fn put_on(&self, part: &mut Part, texture_width: f32) {
        let fitted = self.maps.iter().map(|(&role, map)| (role, fitted(map, part.uvs_for(role))));
        let fitted: Vec<_> = fitted.collect();
        if self.maps.contains_key(&Role::Colour) {
            part.colours.clear();
            part.alphas.clear();
            let material = part.material_mut();
            (material.colour, material.opacity) = (Vector3::repeat(1.0), 1.0);
            material.alpha = if self.is_sprite { Alpha::Mask(0.5) } else { Alpha::Opaque };
        }
        if self.maps.contains_key(&Role::Normal) || self.maps.contains_key(&Role::Height) {
            part.material_mut().maps.retain(|role, _| !matches!(role, Role::Normal | Role::Height));
        }
        if let Some((depth, [width, _])) = self.depth.zip(self.size()) {
            part.material_mut().depth = depth.units(width, texture_width);
        }
        if self.maps.contains_key(&Role::Emission) {
            let material = part.material_mut();
            (material.emission, material.emission_strength) = (Vector3::repeat(1.0), 1.0);
        }
        for (role, map) in fitted {
            let material = part.material_mut();
            material.factor_mut(role).into_iter().for_each(|factor| *factor = 1.0);
            material.maps.insert(role, map);
        }
    }
}

/// A map as it is read through `uvs`: where they leave the image, even one that does not tile repeats.
fn fitted(map: &Map, uvs: &[Point2<f32>]) -> Map {
    let mut map = map.clone();
    for (axis, wrap) in map.sampler.wrap.iter_mut().enumerate() {
        if uvs.iter().any(|uv| !(-0.001..=1.001).contains(&uv[axis])) {
            *wrap = Wrap::Repeat;
        }
    }
    map
}

impl Scene {
    /// Tiles all maps this many times each way. The bumps shrink with them.
    pub fn repeat_maps(&mut self, times: f32) {
        for part in self.parts.iter_mut().filter(|_| times != 1.0) {
            let others = part.finish_uvs.values_mut().flatten().chain(&mut part.colour_uvs);
            part.mesh.uvs.iter_mut().chain(others).for_each(|uv| *uv *= times);
            part.material_mut().depth /= times;
        }
    }

    /// Gives each part that has only a normal map the [`fine_detail`] of that as its heights, and
    /// tells the greatest depth.
    pub fn derive_heights(&mut self) -> Option<Depth> {
        let (mut solved, mut deepest) = (HashMap::new(), None);
        for part in &mut self.parts {
            let (Some(normals), None) = (part.material.normal_map(), part.material.relief()) else {
                continue;
            };
            let (texels, share) = solved.entry(normals.key().0).or_insert_with(|| {
                let detail = fine_detail(normals.grid, normals.sampler.wrap);
                let share = detail.depth.units(normals.grid.width(), 1.0);
                (Texels::from(detail.heights), share)
            });
            let heights = Map { sampler: normals.sampler, ..Map::new(texels.clone()) };
            let share = *share * part.material.normal_strength();
            part.material_mut().depth = share * mesh::texture_width([&part.mesh]).unwrap_or(0.0);
            part.material_mut().maps.insert(Role::Height, heights);
            deepest = Some(share.abs().max(deepest.unwrap_or(0.0)));
        }
        deepest.map(Depth::Share)
    }

    /// Gives every height map one depth, where a texture is `texture_width` wide. If the heights
    /// came `from_normals`, those grow steeper or gentler with them.
    pub fn set_depth(&mut self, depth: Depth, texture_width: f32, from_normals: bool) {
        for part in &mut self.parts {
            let Some(relief) = part.material.relief() else { continue };
            let (old, new) =
                (relief.depth, depth.units(relief.heights.grid.width(), texture_width));
            let material = part.material_mut();
            material.depth = new;
            if let Some(normals) = material.maps.get_mut(&Role::Normal)
                && from_normals
                && old != 0.0
            {
                normals.strength *= new / old;
            }
        }
    }
}
