//! Mip chains, each built once however many parts and techniques read it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use bumplab_scene::{Relief, Texture};
use nalgebra::Vector3;
use texture::{Colour, Filter, MeanNormal, Mips, Normal, Rows, Sampler, Texel};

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

fn colour_texel() -> impl Fn([u8; 4]) -> Colour + Sync {
    let texel = Colour::from_srgb();
    move |[red, green, blue, _]| texel([red, green, blue])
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
    mean_normals: HashMap<Key, Arc<Mips<MeanNormal>>>,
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
        let texel = colour_texel();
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
            colour.map(|map| self.colours(map)),
            normal.map(|map| {
                cached(&mut self.normals, map.key(), || Mips::new(map.grid, map.sampler))
            }),
        )
    }

    pub fn colours(&mut self, map: Texture<[u8; 4]>) -> Arc<Mips<Colour>> {
        cached(&mut self.colours, map.key(), || converted(map, map.sampler, colour_texel()))
    }

    /// Three numbers from 0 to 1 are filtered just as three amounts of light are.
    pub fn orm(&mut self, map: Texture<[u8; 3]>) -> Arc<Mips<Colour>> {
        cached(&mut self.colours, map.key(), || {
            converted(map, map.sampler, |bytes| Colour::pack(Vector3::from(bytes).cast() / 255.0))
        })
    }

    /// The levels of a normal map from its second on, as they are before they are renormalised.
    pub fn mean_normals(&mut self, map: Texture<Normal>) -> Arc<Mips<MeanNormal>> {
        let [width, height] = map.grid.size();
        let fill = |y: usize, row: &mut [MeanNormal]| {
            let [upper, lower] = [2 * y, 2 * y + 1].map(|y| map.grid.row(y.min(height - 1)));
            // This stays only in a map that is one texel wide.
            row[0] = MeanNormal((upper[0].value() + lower[0].value()) * 0.5);
            let squares = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            gfx::vectorised(
                #[inline(always)]
                || {
                    for (slot, (&[a, b], &[c, d])) in row.iter_mut().zip(squares) {
                        *slot = MeanNormal((a.value() + b.value() + c.value() + d.value()) * 0.25);
                    }
                },
            );
        };
        let (size, filter) = ([width, height].map(|side| (side / 2).max(1)), Filter::Trilinear);
        let make = || Mips::from_rows(size, Sampler { filter, ..map.sampler }, &fill);
        cached(&mut self.mean_normals, map.key(), make)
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
