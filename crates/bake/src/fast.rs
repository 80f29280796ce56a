//! Covering a map with a mesh's triangles on all threads, with several samples to a texel.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use mesh::{Mesh, corners};
use nalgebra::Vector3;
use raster::fast::scan;
use raster::{ScreenPoint, barycentric, centre, edge_function};
use rays::fast::{PACKET, Packet};

use crate::{Search, Spot, in_texels, stored_normal};

/// The rows that one thread takes at a time.
const BAND: usize = 8;

/// The most samples to a texel, across and down.
pub const FINEST_GRID: usize = 8;

/// One of the points in a texel at which the fine mesh is looked for.
#[derive(Clone, Copy, Debug)]
pub struct TexelSample {
    /// Where it is on the coarse mesh.
    pub spot: Spot,
    /// Its texel's column and row.
    pub texel: [usize; 2],
    /// Which of that texel's samples it is.
    pub number: usize,
}

/// What is baked: a few numbers, the *channels*, for each texel.
pub trait MapValues: Sync {
    /// How many channels there are.
    fn channels(&self) -> usize;

    /// Sets the `values` of a packet of samples, one after the other, and tells whose rays hit. They
    /// are 0 until then. Those of a miss count only in a texel where all rays miss.
    fn values(&self, samples: &[TexelSample], values: &mut [f32]) -> Packet<bool>;
}

/// The normal map alone. A miss is flat.
impl MapValues for Search<'_> {
    fn channels(&self) -> usize {
        3
    }

    fn values(&self, samples: &[TexelSample], values: &mut [f32]) -> Packet<bool> {
        let spots: Packet<Spot> = samples.iter().map(|sample| sample.spot).collect();
        let found = self.find(&spots);
        for ((spot, found), values) in spots.iter().zip(&found).zip(values.chunks_mut(3)) {
            let normal = found.map(|found| found.spot.normal(&self.fine.mesh));
            let stored = normal.map(|normal| stored_normal(spot.frame(&self.coarse.mesh), normal));
            values.copy_from_slice(stored.unwrap_or(Vector3::z()).as_slice());
        }
        found.iter().map(Option::is_some).collect()
    }
}

/// A covered map. The areas are in texels.
pub struct Covered {
    /// For each texel: the mean of each channel over the samples that hit, and then their number.
    /// That is 0 where no triangle wears the texel, and −1 where all its rays miss.
    pub values: Vec<f32>,
    /// The area that the triangles cover.
    pub used: f32,
    /// The area whose rays miss.
    pub missed: f32,
    /// The area that more than one triangle covers.
    pub overlapping: f32,
}

/// Which samples of a texel are in each state: one bit for each.
#[derive(Clone, Copy, Default)]
struct Marks {
    covered: u64,
    twice: u64,
    hit: u64,
}

/// Takes `grid` × `grid` samples in each texel that the `triangles` of a mesh cover. UVs outside the
/// map wrap round. Where triangles overlap, the first whose ray hits has the sample. `progress`
/// hears of each few rows that are done.
pub fn cover(
    mesh: &Mesh,
    triangles: &[usize],
    size @ [width, height]: [usize; 2],
    grid: usize,
    maps: &dyn MapValues,
    progress: &(dyn Fn(usize) + Sync),
) -> Covered {
    let mut bands = vec![Vec::new(); height.div_ceil(BAND)];
    for (triangle, outline) in outlines(mesh, triangles, size) {
        let [top, bottom] = extent(outline, 1).map(|y| y.clamp(0.0, height as f64) as usize / BAND);
        bands.iter_mut().take(bottom + 1).skip(top).for_each(|band| band.push((triangle, outline)));
    }
    let (stride, totals) = (maps.channels() + 1, [0; 3].map(AtomicUsize::new));
    let mut values = vec![0.0; width * height * stride];
    gfx::fill_bands(&mut values, width * stride, BAND, Vec::new, |marks, top, band| {
        // New memory is zero already, but costs twice as much if it is read before it is written.
        band.fill(0.0);
        marks.clear();
        marks.resize(band.len() / stride, Marks::default());
        let rows = top..top + marks.len() / width;
        let (mut packet, mut scratch) = (Packet::new(), vec![0.0; PACKET * (stride - 1)]);
        let place = |sample: &TexelSample| (sample.texel[1] - top) * width + sample.texel[0];
        let mut cast = |packet: &mut Packet<TexelSample>, marks: &mut [Marks]| {
            scratch.fill(0.0);
            let results =
                maps.values(packet, &mut scratch).into_iter().zip(scratch.chunks(stride - 1));
            for (sample, (is_hit, values)) in packet.drain(..).zip(results) {
                marks[place(&sample)].hit |= u64::from(is_hit) << sample.number;
                add(is_hit, values, &mut band[place(&sample) * stride..][..stride]);
            }
        };
        for &(triangle, outline) in &bands[top / BAND] {
            each_sample(triangle, outline, &rows, width, grid, |sample| {
                let (own, bit) = (&mut marks[place(&sample)], 1 << sample.number);
                own.twice |= own.covered & bit;
                own.covered |= bit;
                packet.extend((own.hit & bit == 0).then_some(sample));
                if packet.is_full() {
                    cast(&mut packet, marks);
                }
            });
            cast(&mut packet, marks);
        }
        let mut counts = [0; 3];
        for (texel, Marks { covered, twice, hit }) in band.chunks_mut(stride).zip(marks) {
            let [sums @ .., hits] = texel else { continue };
            sums.iter_mut().for_each(|sum| *sum /= hits.max(1.0));
            let bits = [*covered, *covered & !*hit, *twice];
            (0..3).for_each(|i| counts[i] += bits[i].count_ones() as usize);
        }
        (0..3).for_each(|i| _ = totals[i].fetch_add(counts[i], Relaxed));
        progress(rows.len());
    });
    let [used, missed, overlapping] = totals.map(|n| n.into_inner() as f32 / (grid * grid) as f32);
    Covered { values, used, missed, overlapping }
}

/// Adds the values of a hit to a texel's sums. Those of a miss stand in until there is one.
#[inline]
fn add(is_hit: bool, values: &[f32], texel: &mut [f32]) {
    let [sums @ .., hits] = texel else { return };
    if is_hit || *hits == 0.0 {
        let kept = if *hits > 0.0 { 1.0 } else { 0.0 };
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum = *sum * kept + value);
        *hits = if is_hit { *hits * kept + 1.0 } else { -1.0 };
    }
}

/// Calls `take` for each sample that a triangle covers in some rows.
#[inline]
fn each_sample(
    triangle: usize,
    outline: [ScreenPoint; 3],
    rows: &Range<usize>,
    width: usize,
    grid: usize,
    mut take: impl FnMut(TexelSample),
) {
    for number in 0..grid * grid {
        // The grid is turned a little, so that no two samples share a row or a column.
        let (across, down) = (number % grid, number / grid);
        let steps = [across * grid + down, down * grid + grid - 1 - across];
        let [right, lower] = steps.map(|step| (step as f64 + 0.5) / (grid * grid) as f64 - 0.5);
        let shifted = outline.map(|[x, y]| [x - right, y - lower]);
        scan(shifted, rows, width, |y, columns| {
            for texel in columns.map(|x| [x, y]) {
                let spot = Spot { triangle, weights: barycentric(shifted, centre(texel)) };
                take(TexelSample { spot, texel, number });
            }
        });
    }
}

/// Each triangle where it lies on the map, once for each repeat of the map that it touches. Modellers
/// move the copies that are not to be baked out of the map, or mirror them, so those come last.
fn outlines(mesh: &Mesh, triangles: &[usize], size: [usize; 2]) -> Vec<(usize, [ScreenPoint; 3])> {
    /// UVs that run on for longer than this have covered the map already.
    const MOST_REPEATS: usize = 4;
    let mut found = Vec::new();
    for &triangle in triangles {
        let outline = corners(&mesh.uvs, mesh.triangles[triangle]).map(|uv| in_texels(uv, size));
        let area = edge_function(outline[0], outline[1], outline[2]);
        let [across, down] = [0, 1].map(|axis| {
            let [low, high] = extent(outline, axis).map(|end| end / size[axis] as f64);
            let repeats = (low.floor() as i64..high.ceil() as i64).take(MOST_REPEATS);
            repeats.map(move |repeat| repeat as f64 * size[axis] as f64)
        });
        for (right, lower) in across.flat_map(|x| down.clone().map(move |y| (x, y))) {
            let rank = ((right, lower) != (0.0, 0.0), area > 0.0);
            found.extend(
                (area != 0.0)
                    .then(|| (rank, triangle, outline.map(|[x, y]| [x - right, y - lower]))),
            );
        }
    }
    found.sort_by_key(|&(rank, ..)| rank);
    found.into_iter().map(|(_, triangle, outline)| (triangle, outline)).collect()
}

/// The least and the greatest coordinate of a triangle's corners along one axis.
fn extent([a, b, c]: [ScreenPoint; 3], axis: usize) -> [f64; 2] {
    [a[axis].min(b[axis]).min(c[axis]), a[axis].max(b[axis]).max(c[axis])]
}
