//! What each sample adds to each map.

use bake::fast::{FINEST_GRID, MapValues, TexelSample, cover};
use bake::{Reach, Search, stored_normal};
use mikk::degrees_between;
use nalgebra::Vector3;
use rays::fast::Packet;
use shade::{mapped_normal, to_local};
use texture::Wrap;

use crate::baked::Baked;
use crate::kind::MapKind;
use crate::look::Look;
use crate::meshes::Meshes;
use crate::probes::{Fan, Probe, Probes, Shade};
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
            fans: [Fan::sky(rays, samples), Fan::cone(rays / 4, samples), Fan::ring(samples)],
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

    /// Sets the channels of one map among a sample's values, if it is baked. Where there are fewer
    /// than three, they are the first.
    fn set(&self, kind: MapKind, values: &mut [f32], value: Vector3<f32>) {
        let Some(place) = self.kinds.iter().position(|&other| other == kind) else { return };
        let first: usize = self.kinds[..place].iter().map(|other| other.channels()).sum();
        values[first..][..kind.channels()].copy_from_slice(&value.as_slice()[..kind.channels()]);
    }

    /// Fills in the maps that take more rays, for the samples that hit.
    fn probe(&self, probes: &Probes, mut set: impl FnMut(MapKind, usize, Vector3<f32>)) {
        let ([sky, cone, ring], has) = (&self.fans, |kind| self.kinds.contains(&kind));
        if has(MapKind::Occlusion) || has(MapKind::BentNormal) {
            for (number, Shade { light, lost, lost_from }) in
                probes.shade(sky).into_iter().enumerate()
            {
                let Probe { sample, spot, .. } = probes.all[number];
                set(MapKind::Occlusion, number, Vector3::new(lost, light, 0.0));
                // The light of a whole sky comes, in the mean, from ⅔ of the normal.
                let open = self.look.normal(spot) * (light * 2.0 / 3.0) - lost_from;
                let local = to_local(sample.spot.frame(self.meshes.coarse.mesh()), open);
                set(MapKind::BentNormal, number, local.unwrap_or(Vector3::z()));
            }
        }
        let thickness = has(MapKind::Thickness).then(|| probes.thickness(cone));
        let normal_at = |spot| self.look.normal(spot);
        let curvature =
            has(MapKind::Curvature).then(|| probes.curvature(ring, self.radius, normal_at));
        for (kind, greys) in [(MapKind::Thickness, thickness), (MapKind::Curvature, curvature)] {
            let greys = greys.into_iter().flatten().enumerate();
            greys.for_each(|(number, grey)| set(kind, number, Vector3::repeat(grey)));
        }
    }
}

impl MapValues for Baker<'_> {
    fn channels(&self) -> usize {
        self.kinds.iter().map(|kind| kind.channels()).sum()
    }

    fn values(&self, samples: &[TexelSample], values: &mut [f32]) -> Packet<bool> {
        let (coarse, channels) = (self.meshes.coarse.mesh(), self.channels());
        let found =
            self.search.find(&samples.iter().map(|sample| sample.spot).collect::<Packet<_>>());
        for ((sample, found), values) in samples.iter().zip(&found).zip(values.chunks_mut(channels))
        {
            let normal = found.map(|found| self.look.normal(found.spot));
            let stored = normal
                .map_or(Vector3::z(), |normal| stored_normal(sample.spot.frame(coarse), normal));
            values[..3].copy_from_slice(stored.as_slice());
            for &kind in &self.kinds[1..] {
                let value = match (kind, found) {
                    (MapKind::ObjectNormal, _) => {
                        normal.unwrap_or_else(|| sample.spot.normal(coarse))
                    }
                    (MapKind::BentNormal, _) => stored,
                    (MapKind::Colour, Some(found)) => self.look.colour(found.spot),
                    (MapKind::Height, Some(found)) => Vector3::repeat(found.height),
                    _ => continue,
                };
                self.set(kind, values, value);
            }
        }
        if self.kinds.iter().any(|kind| kind.takes_more_rays()) {
            let hits: Packet<_> =
                found.iter().enumerate().filter_map(|(i, f)| Some((i, (*f)?.spot))).collect();
            let probes = Probes::new(
                &self.meshes.fine.surface,
                hits.iter().map(|&(i, spot)| (samples[i], spot)),
            );
            self.probe(&probes, |kind, hit, value| {
                self.set(kind, &mut values[hits[hit].0 * channels..], value);
            });
        }
        found.iter().map(Option::is_some).collect()
    }
}
