//! The normal and the colour that a renderer would give a point of the fine model.

use std::collections::HashMap;
use std::sync::Arc;

use bake::Spot;
use bumplab_scene::Material;
use nalgebra::Vector3;
use shade::mapped_normal;
use texture::{Colour, Mips, Normal, Texel};

use crate::joined::{Joined, Piece};

/// A map, and the mip level whose texels are as large as the bake's samples.
type Level<T> = Option<(Arc<Mips<T>>, f32)>;

/// The fine model with its maps.
pub struct Look<'a> {
    fine: &'a Joined,
    /// For each piece. It is empty if none has a normal map.
    normals: Vec<Level<Normal>>,
    colours: Vec<Level<Colour>>,
}

impl<'a> Look<'a> {
    /// `spacing` is the distance from one of the bake's samples to the next.
    pub fn new(fine: &'a Joined, spacing: f32) -> Self {
        let mut normals = levels(fine, spacing, |piece, made| {
            let material = &piece.material;
            if let Some(map) = material.normal_map() {
                return Some(shared(made, map.key(), || Mips::new(map.grid, map.sampler)));
            }
            let (relief, width) = material.relief().zip(piece.texture_width)?;
            let (heights, sampler) = (relief.heights.grid, relief.heights.sampler);
            let depth = relief.depth / width * heights.width() as f32;
            let field = height::HeightField::new(&**heights, depth, sampler.wrap);
            let normals =
                || field.map_slopes(|slope| Normal::pack(height::normal_from_slope(slope)));
            Some(shared(made, (Arc::as_ptr(material).addr(), sampler), || {
                Mips::new(&normals(), sampler)
            }))
        });
        if normals.iter().all(Option::is_none) {
            normals.clear();
        }
        let colours = levels(fine, spacing, |piece, made| {
            let (map, linear) = (piece.material.colour_map()?, Colour::from_srgb());
            let texels = || map.grid.map(|[red, green, blue, _]| linear([red, green, blue]));
            Some(shared(made, map.key(), || Mips::new(&texels(), map.sampler)))
        });
        Self { fine, normals, colours }
    }

    /// The unit normal, with the bumps of its own map.
    #[inline]
    pub fn normal(&self, spot: Spot) -> Vector3<f32> {
        let mesh = self.fine.mesh();
        if self.normals.is_empty() {
            return spot.normal(mesh);
        }
        let (piece, material) = self.piece(spot);
        let Some((map, level)) = &self.normals[piece] else { return spot.normal(mesh) };
        let texel = map.sample(spot.mix(mesh, &mesh.uvs, |uv| uv.coords).into(), *level);
        let strength = material.normal_strength();
        mapped_normal(spot.frame(mesh), texel.component_mul(&Vector3::new(strength, strength, 1.0)))
    }

    /// The colour, in linear light.
    pub fn colour(&self, spot: Spot) -> Vector3<f32> {
        let (Joined { colours, colour_uvs, .. }, mesh) = (self.fine, self.fine.mesh());
        let (piece, material) = self.piece(spot);
        let mut colour = material.colour;
        if !colours.is_empty() {
            colour.component_mul_assign(&spot.mix(mesh, colours, |colour| colour));
        }
        let uvs = if colour_uvs.is_empty() { &mesh.uvs } else { colour_uvs };
        if let Some((map, level)) = &self.colours[piece] {
            colour.component_mul_assign(
                &map.sample(spot.mix(mesh, uvs, |uv| uv.coords).into(), *level),
            );
        }
        colour
    }

    fn piece(&self, spot: Spot) -> (usize, &Material) {
        let piece = self.fine.piece_of(spot.triangle);
        (piece, &self.fine.pieces[piece].material)
    }
}

type Key = (usize, texture::Sampler);
type Made<T> = HashMap<Key, Arc<Mips<T>>>;

fn shared<T>(made: &mut Made<T>, key: Key, make: impl FnOnce() -> Mips<T>) -> Arc<Mips<T>> {
    made.entry(key).or_insert_with(|| make().into()).clone()
}

/// The level to read in the `map` of each piece that has one, and the UVs for it.
fn levels<T: Texel>(
    fine: &Joined,
    spacing: f32,
    map: impl Fn(&Piece, &mut Made<T>) -> Option<Arc<Mips<T>>>,
) -> Vec<Level<T>> {
    let mut made = HashMap::new();
    let level = |piece: &Piece| {
        let mips = map(piece, &mut made)?;
        let texels = piece.texture_width.map(|width| spacing / width * mips.size(0)[0] as f32);
        Some((mips, texels.map_or(0.0, libm::log2f)))
    };
    fine.pieces.iter().map(level).collect()
}
