//! One material's maps once the rays are cast: padded, and encoded for their files.

use bake::fast::Covered;
use bake::{dither, pad};
use bumplab_maps::{Channels, Layout, Precision, Stream};
use nalgebra::{Point2, Vector3};
use rayon::prelude::*;
use texture::{Green, Wrap, bilinear, linear_to_srgb, renormalise, texel_position};

use crate::digits::rounded;
use crate::kind::MapKind;

/// How a bake went. Its areas are in texels. Those of several materials may be added.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// The area that the coarse mesh's UVs cover.
    pub used: f64,
    /// The area whose rays meet no fine surface.
    pub missed: f64,
    /// The area that more than one triangle covers.
    pub overlapping: f64,
    /// How many rays from all round saw both meshes.
    pub(crate) sightings: usize,
    /// The sum of the angles between the two normals that each saw: without the map, and with it.
    pub(crate) degrees: [f64; 2],
}

impl Tally {
    /// The mean angle between the fine mesh's normal and the coarse one's, as seen from all round:
    /// without the map, and with it. `None` if no ray saw both.
    pub fn mean_degrees(&self) -> Option<[f64; 2]> {
        (self.sightings > 0).then(|| self.degrees.map(|sum| sum / self.sightings as f64))
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.used += other.used;
        self.missed += other.missed;
        self.overlapping += other.overlapping;
        self.sightings += other.sightings;
        (0..2).for_each(|i| self.degrees[i] += other.degrees[i]);
    }
}

/// A set of maps.
pub struct Baked {
    /// How it went.
    pub tally: Tally,
    /// What a renderer has to do past the maps' edges: they repeat only if the UVs leave them.
    pub wrap: Wrap,
    size: [usize; 2],
    /// Each map, with its first channel and its [`length`](Self::length).
    maps: Vec<(MapKind, usize, f32)>,
    values: Vec<f32>,
    stride: usize,
}

impl Baked {
    /// `kinds` are in the order of their channels, with the directions first.
    pub(crate) fn new(
        covered: Covered,
        kinds: &[MapKind],
        size: [usize; 2],
        wrap: Wrap,
        curvature_length: f32,
    ) -> Self {
        let Covered { mut values, used, missed, overlapping } = covered;
        let count = |wanted: fn(&&MapKind) -> bool| {
            kinds.iter().filter(wanted).map(|kind| kind.channels()).sum()
        };
        let (directions, channels): (usize, usize) =
            (count(|kind| kind.is_direction()), count(|_| true));
        let stride = channels + 1;
        // Where all rays missed, a direction is the coarse mesh's own. The other maps have no such
        // value to fall back on, so they are padded there too.
        for (range, with_misses) in [(0..directions, true), (directions..channels, false)] {
            let hits = values.par_chunks(stride).map(|texel| texel[channels]);
            let filled = || hits.map(|hits| hits > 0.0 || with_misses && hits < 0.0).collect();
            if !range.is_empty() {
                pad(filled(), size[0], |from, to| {
                    range.clone().for_each(|c| values[to * stride + c] = values[from * stride + c]);
                });
            }
        }
        let mut maps = Vec::new();
        let mut first = 0;
        for &kind in kinds {
            let largest = || {
                values.par_chunks(stride).map(|texel| texel[first].abs()).reduce(|| 0.0, f32::max)
            };
            let length = match kind {
                // Rounding alone is no relief.
                MapKind::Height => Some(2.0 * largest())
                    .filter(|&depth| depth > 1e-3 * curvature_length)
                    .unwrap_or(0.0),
                MapKind::Thickness => largest(),
                _ => curvature_length,
            };
            maps.push((kind, first, rounded_up(length)));
            first += kind.channels();
        }
        let [used, missed, overlapping] = [used, missed, overlapping].map(f64::from);
        let tally = Tally { used, missed, overlapping, ..Tally::default() };
        Self { tally, wrap, size, maps, values, stride }
    }

    /// The length, in the scene's units, that a map's greys stand for. For height and thickness it
    /// is that from black to white. For curvature it is the radius of a ball whose grey is 0.75.
    pub fn length(&self, kind: MapKind) -> Option<f32> {
        let has_one = matches!(kind, MapKind::Height | MapKind::Thickness | MapKind::Curvature);
        self.maps.iter().find(|map| map.0 == kind && has_one).map(|map| map.2)
    }

    /// The image of a map that was baked. `green` holds for those in tangent space.
    pub fn stream(&self, kind: MapKind, green: Green, precision: Precision) -> Stream<'_> {
        let &(_, first, length) = self.maps.iter().find(|map| map.0 == kind).expect("it was baked");
        let ([width, height], count) = (self.size, if kind.channels() == 3 { 3 } else { 1 });
        let layout =
            Layout { width, height, channels: Channels::with(count == 3, false), precision };
        let level = if precision == Precision::Eight { 1.0 / 255.0 } else { 0.0 };
        Stream::of_rows(layout, move |y, row| {
            let texels = self.values[y * width * self.stride..].chunks_exact(self.stride);
            let noise: [f32; 8] = std::array::from_fn(|x| dither(x, y) * level);
            for (x, (pixel, texel)) in row.chunks_exact_mut(count).zip(texels).enumerate() {
                let stored = encoded(kind, &texel[first..], length, green);
                for (slot, value) in pixel.iter_mut().zip(stored) {
                    // Flat lies halfway between two levels, and is to be one colour.
                    *slot = if (value - 0.5).abs() < 1e-4 * level * 255.0 {
                        0.5
                    } else {
                        value + noise[x % 8]
                    };
                }
            }
        })
    }

    /// The normal map at a UV, filtered as a renderer filters it.
    pub(crate) fn normal_at(&self, uv: Point2<f32>) -> Vector3<f32> {
        let [width, height] = self.size;
        let (x, y) =
            (texel_position(uv.x, width as f32), texel_position(1.0 - uv.y, height as f32));
        let texel = |right: f32, down: f32| {
            let column = self.wrap.index((x.floor() + right) as isize, width);
            let row = self.wrap.index((y.floor() + down) as isize, height);
            renormalise(Vector3::from_column_slice(
                &self.values[(row * width + column) * self.stride..][..3],
            ))
        };
        let square = [[texel(0.0, 0.0), texel(1.0, 0.0)], [texel(0.0, 1.0), texel(1.0, 1.0)]];
        bilinear(square, x - x.floor(), y - y.floor())
    }
}

/// A texel's samples, from 0 to 1. A grey is the first.
#[inline(always)]
fn encoded(kind: MapKind, values: &[f32], length: f32, green: Green) -> [f32; 3] {
    let direction = |vector: Vector3<f32>| (encode::encode(renormalise(vector)) / 255.0).into();
    let share = || if length > 0.0 { values[0] / length } else { 0.0 };
    match kind {
        MapKind::Normal | MapKind::BentNormal => {
            direction(green.orient(Vector3::new(values[0], values[1], values[2].max(0.0))))
        }
        MapKind::ObjectNormal => direction(Vector3::new(values[0], values[1], values[2])),
        MapKind::Colour => [values[0], values[1], values[2]].map(linear_to_srgb),
        MapKind::Height => [0.5 + share(); 3],
        MapKind::Thickness => [share(); 3],
        MapKind::Occlusion => [1.0 - values[0] / values[1].max(f32::MIN_POSITIVE); 3],
        MapKind::Curvature => [occlusion::curvature_grey(values[0], length); 3],
    }
}

/// A length of three significant digits, so that what is printed is exact.
fn rounded_up(length: f32) -> f32 {
    Some(rounded(length, 3))
        .filter(|&short| short >= 0.9999 * length)
        .unwrap_or(rounded(1.005 * length, 3))
}
