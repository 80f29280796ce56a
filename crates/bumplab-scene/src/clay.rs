//! A scene in plain clay, on which nothing but the bumps is left to see.

use std::collections::HashMap;

use bumplab_maps::Role;
use nalgebra::Vector3;

use crate::map::Texels;
use crate::part::edit_materials;
use crate::scene::Scene;

/// A warm grey, in linear light, that stays clear of white in full sun.
const COLOUR: Vector3<f32> = Vector3::new(0.62, 0.57, 0.52);
const ROUGHNESS: f32 = 0.65;
/// Most of the room is shut out, since its light would fill the shadows in.
const OCCLUSION: f32 = 0.4;

impl Scene {
    /// Takes away all colours and finishes. Bumps and outlines stay.
    pub fn turn_to_clay(&mut self) {
        self.parts.iter_mut().for_each(|part| part.colours.fill(Vector3::repeat(1.0)));
        let mut outlines = HashMap::new();
        edit_materials(&mut self.parts, |material, _| {
            let cut = material.colour_map().filter(|_| material.alpha_cutoff().is_some());
            let outline = cut.map(|map| {
                let white = || Texels::from(map.grid.map(|[.., alpha]| [255, 255, 255, alpha]));
                // The old grid is kept, so that no other can come to have its address.
                outlines.entry(map.key().0).or_insert_with(|| (white(), map.grid.clone())).0.clone()
            });
            material.maps.retain(|role, map| match (role, &outline) {
                (Role::Colour, Some(outline)) => {
                    map.texels = outline.clone();
                    true
                }
                _ => matches!(role, Role::Normal | Role::Height),
            });
            (material.colour, material.emission) = (COLOUR, Vector3::zeros());
            (material.occlusion, material.roughness, material.metallic) =
                (OCCLUSION, ROUGHNESS, 0.0);
        });
    }
}
