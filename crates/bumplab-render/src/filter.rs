//! Reading a map for a whole group of samples.

use gfx::vectorised;
use nalgebra::SVector;
use texture::{Footprint, Mips, Taps, Texel, tap_offset, taps};

use crate::attributes::Uvs;
use crate::lanes::{GROUP, Vectors, for_all, get, set};

/// Where a group reads a map.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub uvs: &'a Vectors<2>,
    /// The footprints follow the smooth surface, since parallax makes UVs jump.
    pub smooth: &'a Uvs,
    /// The group's first sample among those of `smooth`.
    pub first: usize,
    /// How many of the group's samples are seen.
    pub count: usize,
}

impl Place<'_> {
    #[inline(always)]
    pub fn footprint(self, i: usize) -> Footprint {
        // The `min` spares the bounds checks.
        let sample = self.first.min(raster::fast::SPAN - GROUP) + i;
        Footprint { across: self.smooth.across.at(sample), down: self.smooth.down.at(sample) }
    }

    #[inline(always)]
    pub fn trilinear<const D: usize, T: Texel<Value = SVector<f32, D>>>(
        self,
        map: &Mips<T>,
    ) -> Vectors<D> {
        let size = map.size(0).map(|side| side as f32);
        let [levels] = for_all!(|i| [self.footprint(i).level(size)]);
        in_levels(map, self.uvs, &levels)
    }

    /// [`texture::anisotropic`]. The samples take their taps in step, and most need only one.
    #[inline(never)]
    pub fn anisotropic<const D: usize, T: Texel<Value = SVector<f32, D>>>(
        self,
        map: &Mips<T>,
    ) -> Vectors<D> {
        let all @ [.., counts, levels] = &self.taps(map.size(0));
        let most = counts[..self.count].iter().fold(1.0_f32, |most, &count| most.max(count));
        if most == 1.0 {
            return in_levels(map, self.uvs, levels);
        }
        let mut means = [[0.0; GROUP]; D];
        for number in 0..most as usize {
            let (uvs, weights) = self.tap(all, number as f32);
            add(&mut means, &in_levels(map, &uvs, levels), &weights);
        }
        means
    }

    /// The [`Taps`] on a map of this size: both components of `along`, the count and the level.
    #[inline(never)]
    fn taps(self, size: [u32; 2]) -> Vectors<4> {
        let size = size.map(|side| side as f32);
        vectorised(
            #[inline(always)]
            || {
                for_all!(|i| {
                    let Taps { along, count, level } = taps(self.footprint(i), size);
                    [along.x, along.y, count, level]
                })
            },
        )
    }

    /// Where the taps of one number lie, and what they weigh: nothing for a sample with fewer.
    #[inline(never)]
    fn tap(self, [u, v, counts, levels]: &Vectors<4>, number: f32) -> (Vectors<2>, [f32; GROUP]) {
        vectorised(
            #[inline(always)]
            || {
                let taps =
                    |i| Taps { along: [u[i], v[i]].into(), count: counts[i], level: levels[i] };
                let [weights] =
                    for_all!(|i| [if number < counts[i] { 1.0 / counts[i] } else { 0.0 }]);
                (for_all!(|i| get(self.uvs, i) + tap_offset(taps(i), number)), weights)
            },
        )
    }
}

/// Trilinear samples. This is the one copy of the sampler that each type of texel needs.
#[inline(never)]
pub fn in_levels<const D: usize, T: Texel<Value = SVector<f32, D>>>(
    map: &Mips<T>,
    uvs: &Vectors<2>,
    levels: &[f32; GROUP],
) -> Vectors<D> {
    vectorised(
        #[inline(always)]
        || {
            let mut values = [[0.0; GROUP]; D];
            map.sample_many(
                uvs,
                levels,
                #[inline(always)]
                |i, value| set(&mut values, i, value),
            );
            values
        },
    )
}

#[inline(never)]
fn add(sums: &mut [[f32; GROUP]], terms: &[[f32; GROUP]], weights: &[f32; GROUP]) {
    vectorised(
        #[inline(always)]
        || {
            for (sums, terms) in sums.iter_mut().zip(terms) {
                [*sums] = for_all!(|i| [sums[i] + terms[i] * weights[i]]);
            }
        },
    );
}
