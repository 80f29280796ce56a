//! The two forms in which a height map is drawn: as heights for rays, and as normals for the light.

use std::sync::Arc;

use bumplab_scene::{Relief, Texture};
use height::{HeightField, normal_from_slope};
use nalgebra::Vector2;
use texture::{Filter, Grid, Mips, Normal, Rows, Sampler, Texel};

/// A height map as rays read it. They wait on memory, so it is kept in 16 bits across its range.
pub struct RayHeights {
    shares: Mips<u16>,
    /// See [`Relief::range`].
    pub range: [f32; 2],
}

impl RayHeights {
    pub fn new(relief: Relief) -> Self {
        let (map, range @ [bottom, top]) = (relief.heights, relief.range());
        let scale = 1.0 / (top - bottom);
        let share = |height| u16::pack((height - bottom) * scale);
        Self { shares: converted(map, full_size(map.sampler), share), range }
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

/// The normals of a [`Relief`], which still have to be fitted to the surface: see
/// [`shade::stretched_normal`].
pub struct ReliefNormals {
    /// Its normals at some one scale.
    pub grid: Arc<Grid<Normal>>,
    /// Times the relief's depth, this is the width and height of the texture at that scale.
    pub per_depth: Vector2<f32>,
}

impl ReliefNormals {
    /// For a surface on which the texture is about `texture_width` wide.
    pub fn new(Relief { heights, depth }: Relief, texture_width: f32) -> Self {
        let size = Vector2::from(heights.grid.size()).cast::<f32>();
        // Any depth would do, since it is divided out again. The true one wastes no bits.
        let texels = (depth / texture_width * (size.x * size.y).sqrt()).abs().clamp(0.5, 1e5);
        let normals = HeightField::new(&**heights.grid, texels, heights.sampler.wrap).map_slopes(
            #[inline(always)]
            |slope| Normal::pack(normal_from_slope(slope)),
        );
        Self { grid: normals.into(), per_depth: size / texels }
    }
}

/// The mip chain of a map's texels in another form.
pub fn converted<S: Copy + Send + Sync, T: Texel>(
    map: Texture<S>,
    sampler: Sampler,
    texel: impl Fn(S) -> T + Sync,
) -> Mips<T> {
    Mips::from_rows(map.grid.size(), sampler, &|y, row| {
        row.iter_mut().zip(map.grid.row(y)).for_each(|(slot, &source)| *slot = texel(source));
    })
}

/// The sampler that reads no smaller level.
pub fn full_size(sampler: Sampler) -> Sampler {
    Sampler { filter: Filter::Bilinear, ..sampler }
}
