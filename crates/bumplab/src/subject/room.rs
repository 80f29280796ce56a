//! Finding out whether there is memory for a job on a scene, before the job takes it.

use bumplab_maps::memory::has_room;
use bumplab_scene::{Scene, Texels};

use super::options::Shape;
use crate::error::{Error, Result};

/// What displacing takes for each triangle of its result.
pub const BYTES_PER_DISPLACED_TRIANGLE: usize = 220;

/// The bytes that a job takes beside the scene itself.
#[derive(Clone, Copy, Default)]
pub struct Room {
    /// For each texel of each map of colours, or of occlusion, roughness and metal.
    pub colours: usize,
    /// For each texel of each normal map.
    pub normals: usize,
    /// For each texel of each height map.
    pub heights: usize,
    /// For all else.
    pub other: usize,
}

impl Room {
    /// What drawing takes: a mip chain for each map, a colour map's outline, the means of
    /// normals, and the normals and ray heights that are made of a height map.
    pub const DRAWING: Self = Self { colours: 8, normals: 10, heights: 22, other: 0 };

    /// Refuses unless that much can be had now.
    pub fn check(self, scene: &Scene, shape: &Shape) -> Result<()> {
        let of_maps = scene.distinct_maps().map(|map| match &map.texels {
            Texels::Linked(_) => 0,
            Texels::Colours(grid) => self.colours * grid.texels().len(),
            Texels::Orm(grid) => self.colours * grid.texels().len(),
            Texels::Normals(grid) => self.normals * grid.texels().len(),
            Texels::Numbers(grid) => self.heights * grid.texels().len(),
        });
        let bytes = of_maps.fold(self.other, usize::saturating_add);
        has_room(bytes)
            .then_some(())
            .ok_or_else(|| Error::SceneTooLarge { shape: shape.to_string(), bytes })
    }
}

/// Refuses to displace with more triangles than the memory can hold.
pub fn check_room_for(triangles: usize) -> Result<()> {
    let fits = has_room(triangles.saturating_mul(BYTES_PER_DISPLACED_TRIANGLE));
    fits.then_some(()).ok_or(Error::TooManyTriangles(triangles))
}
