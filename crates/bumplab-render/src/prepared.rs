//! A part as one technique draws it: the mesh and the maps that it reads, and no others.

use std::borrow::Cow;
use std::sync::Arc;

use bumplab_scene::{Part, Role, Scene, Shading, Texture};
use nalgebra::{Matrix2, Vector2};
use raster::Batch;
use texture::Mips;

use crate::finish::Finish;
use crate::mips::{MipCache, Textures};
use crate::relief::RayHeights;
use crate::technique::Technique;

pub struct Prepared<'a> {
    pub part: Cow<'a, Part>,
    pub textures: Textures,
    /// Only for [`Shading::Studio`].
    pub finish: Option<Finish>,
    /// Alpha, and the value below which there is a hole.
    pub alpha: Option<(Arc<Mips<u16>>, f32)>,
    pub has_bumps: bool,
    /// Where the normals were made from heights: the `span` of [`shade::stretched_normal`].
    pub span: Option<Vector2<f32>>,
    /// Only for parallax mapping.
    pub field: Option<Arc<RayHeights>>,
    pub depth: f32,
    /// Multiplies the x and y of a normal map.
    pub strength: f32,
    /// Empty unless a height map is read.
    pub stretch: Vec<Matrix2<f32>>,
}

impl<'a> Prepared<'a> {
    /// Prepares all parts. Displacement cuts them into at most `triangles`.
    pub fn all(
        scene: &'a Scene,
        technique: Technique,
        triangles: usize,
        mips: &mut MipCache,
    ) -> Vec<Self> {
        let parts: Vec<_> = if technique == Technique::Displace && scene.has_relief() {
            scene.displaced(triangles, 1.0).parts.into_iter().map(Cow::Owned).collect()
        } else {
            scene.parts.iter().map(Cow::Borrowed).collect()
        };
        parts.into_iter().map(|part| Self::new(part, technique, mips)).collect()
    }

    fn new(part: Cow<'a, Part>, technique: Technique, mips: &mut MipCache) -> Self {
        let material = &part.material;
        let colour_map = material.colour_map().filter(|_| !part.uvs_for(Role::Colour).is_empty());
        let bumpy = technique != Technique::Texture && part.has_frames();
        let relief = material.relief().filter(|_| bumpy && technique != Technique::Displace);
        let given = material.normal_map().filter(|_| bumpy);
        let made = relief.filter(|_| given.is_none()).map(|r| mips.relief_normals(r, &part.mesh));
        let normal_map = given.or(made
            .as_ref()
            .zip(relief)
            .map(|(made, relief)| Texture { grid: &made.grid, sampler: relief.heights.sampler }));
        let depth = relief.map_or(0.0, |relief| relief.depth);
        let marched = relief.filter(|_| technique == Technique::Parallax && depth > 0.0);
        Self {
            textures: mips.textures(colour_map, normal_map, part.colour_uvs.is_empty()),
            finish: (material.shading == Shading::Studio)
                .then(|| Finish::new(&part, normal_map, mips)),
            alpha: colour_map
                .zip(material.alpha_cutoff())
                .map(|(map, cutoff)| (mips.alpha(map), cutoff)),
            has_bumps: normal_map.is_some(),
            span: made.as_ref().map(|made| made.per_depth * depth),
            field: marched.map(|relief| mips.ray_heights(relief)),
            depth,
            strength: material.normal_strength(),
            stretch: if marched.is_some() || made.is_some() { part.stretch() } else { Vec::new() },
            part,
        }
    }

    pub fn batch(&self) -> Batch<'_> {
        let Part { mesh, material, .. } = &*self.part;
        let plain = Batch::new(&mesh.positions, &mesh.triangles);
        Batch { double_sided: material.double_sided, has_holes: self.alpha.is_some(), ..plain }
    }
}
