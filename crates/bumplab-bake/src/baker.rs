//! What each sample adds to each map.

use bake::fast::{FINEST_GRID, Sample, Subject, cover};
use bake::{Reach, Search, stored_normal};
use mikk::degrees_between;
use nalgebra::Vector3;
use shade::{mapped_normal, to_local};
use texture::Wrap;

use crate::baked::Baked;
use crate::kind::MapKind;
use crate::look::Look;
use crate::meshes::Meshes;
use crate::probes::{Fan, Probe};
use crate::views::{Sighting, sightings};

/// What to bake, and how finely.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The maps beside the normal map, which is always baked.
    pub maps: Vec<MapKind>,
    /// Their width and height.
    pub size: [usize; 2],
    /// The samples in each texel. It is rounded up to a square number, and is at most 64.
    pub samples: usize,
    /// The rays for each texel of occlusion and bent normals. Thickness takes a quarter as many.
    pub rays: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { maps: Vec::new(), size: [2048; 2], samples: 4, rays: 64 }
    }
}

impl Settings {
    /// Every map that is baked, once: the normal map, the other directions, and then the rest.
    pub fn kinds(&self) -> Vec<MapKind> {
        let mut kinds = [&[MapKind::Normal], &self.maps[..]].concat();
        kinds.sort_by_key(|&kind| (!kind.is_direction(), kind));
        kinds.dedup();
        kinds
    }

    /// The memory that a bake takes for each texel: its channels, and what padding them takes.
    pub fn bytes_per_texel(&self) -> usize {
        4 * self.kinds().iter().map(|kind| kind.channels()).sum::<usize>() + 12
    }

    /// The samples across a texel.
    fn grid(&self) -> usize {
        (self.samples.saturating_sub(1).isqrt() + 1).min(FINEST_GRID)
    }
}

/// Two models, measured and ready to have rays cast between them.
pub struct Baker<'a> {
    meshes: &'a Meshes,
    settings: &'a Settings,
    kinds: Vec<MapKind>,
    search: Search<'a>,
    look: Look<'a>,
    sightings: Vec<Sighting>,
    /// The rays of occlusion, of thickness and of curvature.
    fans: [Fan; 3],
    /// How far apart the points lie between which curvature is measured.
    radius: f32,
}

impl<'a> Baker<'a> {
    /// Measures how far the rays must reach, unless `reach` says.
    pub fn new(meshes: &'a Meshes, reach: Reach, settings: &'a Settings) -> Self {
        let (coarse, fine) = (&meshes.coarse.surface, &meshes.fine.surface);
        let [width, height] = settings.size.map(|side| side as f32);
        let texel = mesh::texture_width([&coarse.mesh]).unwrap_or(0.0) / (width * height).sqrt();
        let (samples, rays) = (settings.grid().pow(2), settings.rays);
        Self {
            meshes,
            settings,
            kinds: settings.kinds(),
            search: Search::new(coarse, fine, reach),
            look: Look::new(&meshes.fine, texel / settings.grid() as f32),
            sightings: sightings(coarse, fine),
            fans: [
                Fan::sunflower(rays, 1.0, samples),
                Fan::sunflower(rays / 4, 0.5, samples),
                Fan::ring(samples),
            ],
            radius: (1.5 * texel).max(meshes.size() / 1000.0),
        }
    }

    /// The greatest distance from the coarse mesh at which a ray starts, unless there is a cage.
    pub fn longest_reach(&self) -> f32 {
        self.search.longest_reach()
    }

    /// Bakes the maps of one of the [`Meshes::materials`]. `progress` hears of each few rows that
    /// are done, on any thread.
    pub fn bake(&self, material: usize, progress: &(dyn Fn(usize) + Sync)) -> Baked {
        let (mesh, size) = (self.meshes.coarse.mesh(), self.settings.size);
        let triangles = self.meshes.triangles_of(material);
        let covered = cover(mesh, &triangles, size, self.settings.grid(), self, progress);
        let mut uvs = triangles.iter().flat_map(|&t| mesh::corners(&mesh.uvs, mesh.triangles[t]));
        let is_inside = uvs.all(|uv| uv.iter().all(|share| (-0.001..=1.001).contains(share)));
        let wrap = if is_inside { Wrap::Clamp } else { Wrap::Repeat };
        let mut baked = Baked::new(covered, &self.kinds, size, wrap, self.meshes.size() / 50.0);

        let is_own = |seen: &&Sighting| triangles.binary_search(&seen.coarse.triangle).is_ok();
        for &Sighting { coarse, fine } in self.sightings.iter().filter(is_own) {
            let texel = baked.normal_at(coarse.mix(mesh, &mesh.uvs, |uv| uv.coords).into());
            let shown = [coarse.normal(mesh), mapped_normal(coarse.frame(mesh), texel)];
            let errors =
                shown.map(|normal| f64::from(degrees_between(normal, self.look.normal(fine))));
            (0..2).for_each(|i| baked.tally.degrees[i] += errors[i]);
            baked.tally.sightings += 1;
        }
        baked
    }

    /// Adds `value(kind)` to the channels of each map after the first. A grey is its x.
    fn add_each(&self, mut sums: &mut [f32], mut value: impl FnMut(MapKind) -> Vector3<f32>) {
        for &kind in &self.kinds[1..] {
            let own;
            (own, sums) = sums.split_at_mut(kind.channels());
            own.iter_mut().zip(&value(kind)).for_each(|(sum, value)| *sum += value);
        }
    }
}

impl Subject for Baker<'_> {
    fn channels(&self) -> usize {
        self.kinds.iter().map(|kind| kind.channels()).sum()
    }

    fn add(&self, sample: Sample, sums: &mut [f32]) -> bool {
        let Some(found) = self.search.find(sample.spot) else { return false };
        let (frame, normal) =
            (sample.spot.frame(self.meshes.coarse.mesh()), self.look.normal(found.spot));
        let stored = stored_normal(frame, normal);
        (0..3).for_each(|axis| sums[axis] += stored[axis]);

        let probe = || Probe::new(&self.meshes.fine.surface, found.spot, sample);
        let ([sky, cone, ring], mut known) = (&self.fans, None);
        let mut shade = || *known.get_or_insert_with(|| probe().shade(sky));
        self.add_each(&mut sums[3..], |kind| match kind {
            MapKind::Normal => stored,
            MapKind::ObjectNormal => normal,
            MapKind::BentNormal => {
                to_local(frame, normal * (2.0 / 3.0) - shade().1).unwrap_or(stored)
            }
            MapKind::Colour => self.look.colour(found.spot),
            MapKind::Height => Vector3::repeat(found.height),
            MapKind::Occlusion => Vector3::repeat(shade().0),
            MapKind::Thickness => Vector3::repeat(probe().thickness(cone)),
            MapKind::Curvature => {
                Vector3::repeat(
                    probe().curvature(ring, self.radius, normal, |spot| self.look.normal(spot)),
                )
            }
        });
        true
    }

    fn miss(&self, sample: Sample, values: &mut [f32]) {
        values[2] = 1.0;
        self.add_each(&mut values[3..], |kind| match kind {
            MapKind::ObjectNormal => sample.spot.normal(self.meshes.coarse.mesh()),
            MapKind::BentNormal => Vector3::z(),
            _ => Vector3::zeros(),
        });
    }
}
