//! What a surface is made of.

use std::collections::BTreeMap;

use bumplab_maps::Role;
use nalgebra::Vector3;
use texture::{Grid, Normal};

use crate::map::{Map, Texture};

/// The colour, the bumps and the finish of a surface.
#[derive(Clone, Debug)]
pub struct Material {
    /// Its name in its file, which may be empty.
    pub name: String,
    /// Its maps, which may differ in size.
    pub maps: BTreeMap<Role, Map>,
    /// More bump maps that its file names, the likeliest first. MTL does not say which is the
    /// normal map and which the height map, so they wait here until their pixels tell.
    pub other_bumps: Vec<Map>,
    /// In linear light. It multiplies the colour map and the vertex colours.
    pub colour: Vector3<f32>,
    /// From 0 to 1. It multiplies the colour map's alpha.
    pub opacity: f32,
    /// What opacity means.
    pub alpha: Alpha,
    /// The [`faintest_alpha`] of its colour map. Only [`Alpha::Blend`] needs it.
    pub faintest_alpha: f32,
    /// The distance from the height map's black to its white, in the scene's units.
    pub depth: f32,
    /// How it is lit.
    pub shading: Shading,
    /// The brightness of the highlight of [`Shading::BlinnPhong`]. 0 is matt.
    pub gloss: f32,
    /// The share of the surrounding light that reaches it. It multiplies the occlusion map.
    pub occlusion: f32,
    /// From 0, a mirror, to 1, matt. It multiplies the roughness map.
    pub roughness: f32,
    /// From 0 to 1. It multiplies the metallic map.
    pub metallic: f32,
    /// The linear colour that it gives off by itself. It multiplies the emission map.
    pub emission: Vector3<f32>,
    /// Multiplies `emission`, which may then be brighter than white.
    pub emission_strength: f32,
    /// Whether triangles are also seen from behind.
    pub double_sided: bool,
}

/// The two ways to light a material.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    /// Step 13's: a sun, an even ambient share and a white highlight, on colour and bumps alone.
    BlinnPhong,
    /// Step 23's: glTF's model under the sun and in a room, filtered anisotropically and tone
    /// mapped.
    Studio,
}

/// glTF's three meanings of opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// It is ignored.
    Opaque,
    /// There is no surface where it is below this.
    Mask(f32),
    /// What lies behind shows through.
    Blend,
}

/// A height map with its scale.
#[derive(Clone, Copy, Debug)]
pub struct Relief<'a> {
    /// 1 lies on the surface, and 0 lies `depth` below it.
    pub heights: Texture<'a, f32>,
    /// The distance from black to white, in the scene's units.
    pub depth: f32,
}

impl Default for Material {
    /// Smooth light grey, with a faint highlight.
    fn default() -> Self {
        Self {
            name: String::new(),
            maps: BTreeMap::new(),
            other_bumps: Vec::new(),
            colour: Vector3::repeat(0.6),
            opacity: 1.0,
            alpha: Alpha::Opaque,
            faintest_alpha: 1.0,
            depth: 0.0,
            shading: Shading::BlinnPhong,
            gloss: 0.15,
            occlusion: 1.0,
            roughness: 1.0,
            metallic: 0.0,
            emission: Vector3::zeros(),
            emission_strength: 1.0,
            double_sided: false,
        }
    }
}

impl Material {
    /// The default material in white, which leaves a colour map or vertex colours as they are.
    pub fn white() -> Self {
        Self { colour: Vector3::repeat(1.0), ..Self::default() }
    }

    /// The material with one more map.
    pub fn with(mut self, role: Role, map: Map) -> Self {
        self.maps.insert(role, map);
        self
    }

    /// The map in a role and, for a normal map, the others that may turn out to be one.
    pub fn maps_for(&self, role: Role) -> impl Iterator<Item = &Map> {
        let others = self.other_bumps.iter().filter(move |_| role == Role::Normal);
        self.maps.get(&role).into_iter().chain(others)
    }

    /// Its colour map.
    pub fn colour_map(&self) -> Option<Texture<'_, [u8; 4]>> {
        self.maps.get(&Role::Colour)?.colours()
    }

    /// Its normal map. Without one, normals come from the relief.
    pub fn normal_map(&self) -> Option<Texture<'_, Normal>> {
        self.maps.get(&Role::Normal)?.normals()
    }

    /// What multiplies the x and y of its normal map.
    pub fn normal_strength(&self) -> f32 {
        self.maps.get(&Role::Normal).map_or(1.0, |map| map.strength)
    }

    /// Does without a map. One that said where it glows or is metal leaves it so nowhere.
    pub fn lose_map(&mut self, role: Role) {
        match (self.maps.remove(&role), role) {
            (Some(_), Role::Emission) => self.emission = Vector3::zeros(),
            (Some(_), Role::Metallic) => self.metallic = 0.0,
            _ => {}
        }
    }

    /// The number that multiplies the map of a role among [`Role::ORM`].
    pub fn factor_mut(&mut self, role: Role) -> Option<&mut f32> {
        match role {
            Role::Occlusion => Some(&mut self.occlusion),
            Role::Roughness => Some(&mut self.roughness),
            Role::Metallic => Some(&mut self.metallic),
            _ => None,
        }
    }

    /// Its occlusion, roughness and metal where their maps are black, and where they are white.
    pub fn orm_range(&self) -> [Vector3<f32>; 2] {
        let white = Vector3::new(self.occlusion, self.roughness, self.metallic);
        let strength = self.maps.get(&Role::Occlusion).map_or(1.0, |map| map.strength);
        [Vector3::x() * (self.occlusion * (1.0 - strength)), white]
    }

    /// What parallax and displacement read.
    pub fn relief(&self) -> Option<Relief<'_>> {
        Some(Relief { heights: self.maps.get(&Role::Height)?.numbers()?, depth: self.depth })
    }

    /// Whether it has a normal map or a height map, decoded or not.
    pub fn has_bumps(&self) -> bool {
        self.maps.contains_key(&Role::Normal) || self.maps.contains_key(&Role::Height)
    }

    /// Where the colour map's alpha (0 to 1) is below this, there is a hole. `None` ignores alpha.
    pub fn alpha_cutoff(&self) -> Option<f32> {
        match self.alpha {
            Alpha::Opaque => None,
            Alpha::Mask(cutoff) => Some(cutoff / self.opacity.max(f32::MIN_POSITIVE)),
            // Nothing is drawn half seen through: glass is solid, and a leaf ends halfway across
            // its soft edge.
            Alpha::Blend => Some(self.faintest_alpha / 2.0),
        }
    }

    /// Where its opacity times a vertex's alpha is below this, nothing is seen.
    pub(crate) fn least_opacity(&self) -> f32 {
        match self.alpha {
            Alpha::Opaque => f32::NEG_INFINITY,
            Alpha::Mask(cutoff) => cutoff,
            // What a byte would hold as 0.
            Alpha::Blend => 0.5 / 255.0,
        }
    }
}

/// The least alpha, from 0 to 1, with which a colour map shows anything. The soft edge of a clear
/// region does not count, so it is 1 for a leaf and 0.3 for a pane of that much opacity.
pub fn faintest_alpha(colours: &Grid<[u8; 4]>) -> f32 {
    /// The texels that a soft edge is wide.
    const EDGE: usize = 3;
    let (width, height) = (colours.width(), colours.height());
    let near = |at: usize, size: usize| at.saturating_sub(EDGE)..size.min(at + EDGE + 1);
    let is_edge = |x, y| {
        let mut around = near(y, height).flat_map(|y| &colours.row(y)[near(x, width)]);
        around.any(|&[.., alpha]| alpha == 0)
    };
    let mut least = colours.texels().iter().map(|&[.., alpha]| alpha).max().unwrap_or(0).max(1);
    for y in 0..height {
        for (x, &[.., alpha]) in colours.row(y).iter().enumerate() {
            if (1..least).contains(&alpha) && !is_edge(x, y) {
                least = alpha;
            }
        }
    }
    f32::from(least) / 255.0
}

impl Relief<'_> {
    /// The lowest and the highest height, between which rays are followed.
    pub fn range(self) -> [f32; 2] {
        height::range(self.heights.grid.texels())
    }
}
