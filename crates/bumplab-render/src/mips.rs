//! Mip chains, each built once however many parts and techniques read it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use bumplab_scene::{Relief, Texture};
use texture::{Colour, Filter, Mips, Normal, Sampler};

use crate::relief::{RayHeights, ReliefNormals, converted, full_size};

/// See [`Texture::key`]. The images outlive the cache.
type Key = (usize, Sampler);

fn cached<K: Hash + Eq, T>(
    cache: &mut HashMap<K, Arc<T>>,
    key: K,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    cache.entry(key).or_insert_with(|| Arc::new(make())).clone()
}

/// A surface's colour map and normal map.
pub enum Textures {
    Apart(Option<Arc<Mips<Colour>>>, Option<Arc<Mips<Normal>>>),
    /// Faster, where both are read at the same places.
    Together(Arc<Mips<(Colour, Normal)>>),
}

/// The mip chains of one scene.
#[derive(Default)]
pub struct MipCache {
    colours: HashMap<Key, Arc<Mips<Colour>>>,
    normals: HashMap<Key, Arc<Mips<Normal>>>,
    pairs: HashMap<[Key; 2], Arc<Mips<(Colour, Normal)>>>,
    alphas: HashMap<Key, Arc<Mips<u16>>>,
    relief_normals: HashMap<Key, Arc<ReliefNormals>>,
    ray_heights: HashMap<Key, Arc<RayHeights>>,
}

impl MipCache {
    pub fn textures(
        &mut self,
        colour: Option<Texture<[u8; 4]>>,
        normal: Option<Texture<Normal>>,
        same_uvs: bool,
    ) -> Textures {
        let texel = Colour::from_srgb();
        let texel = |[red, green, blue, _]: [u8; 4]| texel([red, green, blue]);
        if let (Some(colour), Some(normal)) = (colour, normal)
            && let (width, height) = (colour.grid.width(), colour.grid.height())
            && (width, height) == (normal.grid.width(), normal.grid.height())
            && colour.sampler == normal.sampler
            && same_uvs
        {
            let fill = |y, row: &mut [_]| {
                let both = colour.grid.row(y).iter().zip(normal.grid.row(y));
                row.iter_mut()
                    .zip(both)
                    .for_each(|(slot, (&rgba, &normal))| *slot = (texel(rgba), normal));
            };
            let make = || Mips::from_rows([width, height], colour.sampler, &fill);
            return Textures::Together(cached(&mut self.pairs, [colour.key(), normal.key()], make));
        }
        Textures::Apart(
            colour.map(|map| {
                cached(&mut self.colours, map.key(), || converted(map, map.sampler, texel))
            }),
            normal.map(|map| {
                cached(&mut self.normals, map.key(), || Mips::new(map.grid, map.sampler))
            }),
        )
    }

    /// Outlines are read at full size: averaged, a thin leaf would vanish in the distance.
    pub fn alpha(&mut self, map: Texture<[u8; 4]>) -> Arc<Mips<u16>> {
        let nearest = map.sampler.filter == Filter::Nearest;
        let sampler = if nearest { map.sampler } else { full_size(map.sampler) };
        let opacity = |[.., alpha]: [u8; 4]| u16::from(alpha) * 257;
        cached(&mut self.alphas, map.key(), || converted(map, sampler, opacity))
    }

    pub fn relief_normals(&mut self, relief: Relief, mesh: &mesh::Mesh) -> Arc<ReliefNormals> {
        let make = || ReliefNormals::new(relief, mesh::texture_width([mesh]).unwrap_or(1.0));
        cached(&mut self.relief_normals, relief.heights.key(), make)
    }

    pub fn ray_heights(&mut self, relief: Relief) -> Arc<RayHeights> {
        cached(&mut self.ray_heights, relief.heights.key(), || RayHeights::new(relief))
    }
}
