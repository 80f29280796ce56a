//! Mip chains, each built once however many parts and techniques read it.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use texture::{Colour, Filter, Mips, Normal, Sampler, Texel};

use crate::{Map, Relief, ReliefNormals};

/// A map's identity: the address of its image, which outlives the cache, and its sampler.
type Key = (usize, Sampler);

fn key<T>(map: &Map<T>) -> Key {
    (Arc::as_ptr(&map.grid) as usize, map.sampler)
}

fn cached<K: Hash + Eq, T>(
    cache: &mut HashMap<K, Arc<T>>,
    key: K,
    make: impl FnOnce() -> T,
) -> Arc<T> {
    cache.entry(key).or_insert_with(|| Arc::new(make())).clone()
}

/// A height map as rays read it. They wait on memory, so it is kept in 16 bits across its range.
pub struct Field {
    shares: Mips<u16>,
    /// See [`Relief::range`].
    pub range: [f32; 2],
}

impl Field {
    fn new(relief: &Relief) -> Self {
        let (map, range @ [bottom, top]) = (&relief.heights, relief.range());
        let scale = 1.0 / (top - bottom);
        Self {
            shares: converted(map, full_size(map), |height| u16::pack((height - bottom) * scale)),
            range,
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.shares.size(0)
    }

    /// The heights at `N` points.
    #[inline(always)]
    pub fn heights<const N: usize>(&self, uvs: &[[f32; N]; 2]) -> [f32; N] {
        let ([bottom, top], mut heights) = (self.range, self.shares.sample_base(uvs));
        heights.iter_mut().for_each(|height| *height = bottom + (top - bottom) * *height);
        heights
    }
}

/// A surface's colour map and normal map.
pub enum Textures {
    Apart(Option<Arc<Mips<Colour>>>, Option<Arc<Mips<Normal>>>),
    /// Faster, where both are read at the same places.
    Together(Arc<Mips<(Colour, Normal)>>),
}

/// The maps of one scene.
#[derive(Default)]
pub struct Maps {
    colours: HashMap<Key, Arc<Mips<Colour>>>,
    normals: HashMap<Key, Arc<Mips<Normal>>>,
    pairs: HashMap<[Key; 2], Arc<Mips<(Colour, Normal)>>>,
    alphas: HashMap<Key, Arc<Mips<u16>>>,
    baked: HashMap<Key, Arc<ReliefNormals>>,
    fields: HashMap<Key, Arc<Field>>,
    heights: HashMap<Key, Arc<Mips<f32>>>,
}

impl Maps {
    pub fn textures(
        &mut self,
        colour: Option<&Map<[u8; 4]>>,
        normal: Option<&Map<Normal>>,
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
            return Textures::Together(cached(&mut self.pairs, [key(colour), key(normal)], make));
        }
        Textures::Apart(
            colour.map(|map| {
                cached(&mut self.colours, key(map), || converted(map, map.sampler, texel))
            }),
            normal.map(|map| {
                cached(&mut self.normals, key(map), || Mips::new(&map.grid, map.sampler))
            }),
        )
    }

    /// Outlines are read at full size: averaged, a thin leaf would vanish in the distance.
    pub fn alpha(&mut self, map: &Map<[u8; 4]>) -> Arc<Mips<u16>> {
        let nearest = map.sampler.filter == Filter::Nearest;
        let sampler = if nearest { map.sampler } else { full_size(map) };
        let opacity = |[.., alpha]: [u8; 4]| u16::from(alpha) * 257;
        cached(&mut self.alphas, key(map), || converted(map, sampler, opacity))
    }

    pub fn baked(&mut self, relief: &Relief, mesh: &mesh::Mesh) -> Arc<ReliefNormals> {
        let bake = || relief.normals(mesh::texture_width([mesh]).unwrap_or(1.0));
        cached(&mut self.baked, key(&relief.heights), bake)
    }

    pub fn field(&mut self, relief: &Relief) -> Arc<Field> {
        cached(&mut self.fields, key(&relief.heights), || Field::new(relief))
    }

    pub fn heights(&mut self, map: &Map<f32>) -> Arc<Mips<f32>> {
        let sampler = Sampler { filter: Filter::Trilinear, ..map.sampler };
        cached(&mut self.heights, key(map), || Mips::new(&map.grid, sampler))
    }
}

fn converted<S: Copy + Send + Sync, T: Texel>(
    map: &Map<S>,
    sampler: Sampler,
    texel: impl Fn(S) -> T + Sync,
) -> Mips<T> {
    Mips::from_rows([map.grid.width(), map.grid.height()], sampler, &|y, row| {
        row.iter_mut().zip(map.grid.row(y)).for_each(|(slot, &source)| *slot = texel(source));
    })
}

fn full_size<T>(map: &Map<T>) -> Sampler {
    Sampler { filter: Filter::Bilinear, ..map.sampler }
}
