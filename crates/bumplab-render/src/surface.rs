//! A part as one technique draws it: the mesh and the maps that it reads, and no others.

use std::borrow::Cow;
use std::sync::Arc;

use mesh::Mesh;
use nalgebra::{Matrix2, Point2, Vector2};
use raster::Batch;
use texture::Mips;

use crate::maps::{Field, Maps, Textures};
use crate::{Part, Scene, Technique};

pub struct Surface<'a> {
    pub part: Cow<'a, Part>,
    pub textures: Textures,
    /// Alpha, and the value below which there is a hole.
    pub alpha: Option<(Arc<Mips<u16>>, f32)>,
    pub has_bumps: bool,
    /// Where the normals were made from heights: the `span` of [`shade::stretched_normal`].
    pub span: Option<Vector2<f32>>,
    /// Only for parallax mapping.
    pub field: Option<Arc<Field>>,
    pub depth: f32,
    /// Empty unless a height map is read.
    pub stretch: Vec<Matrix2<f32>>,
}

impl<'a> Surface<'a> {
    /// The surfaces of all parts. Displacement cuts them into at most `triangles`.
    pub fn all(
        scene: &'a Scene,
        technique: Technique,
        triangles: usize,
        maps: &mut Maps,
    ) -> Vec<Self> {
        let has_relief = scene.parts.iter().any(|part| part.material.relief.is_some());
        let parts = match technique {
            Technique::Displace if has_relief => displaced(scene, triangles, maps),
            _ => scene.parts.iter().map(Cow::Borrowed).collect(),
        };
        parts.into_iter().map(|part| Self::new(part, technique, maps)).collect()
    }

    fn new(part: Cow<'a, Part>, technique: Technique, maps: &mut Maps) -> Self {
        let material = &part.material;
        let has_colour_uvs = !part.mesh.uvs.is_empty() || !part.colour_uvs.is_empty();
        let colour_map = material.colour_map.as_ref().filter(|_| has_colour_uvs);
        let bumpy = technique != Technique::Texture && part.has_frames();
        let relief = material.relief.as_ref().filter(|_| bumpy && technique != Technique::Displace);
        let given = material.normal_map.as_ref().filter(|_| bumpy);
        let baked = relief.filter(|_| given.is_none()).map(|relief| maps.baked(relief, &part.mesh));
        let normal_map = given.or(baked.as_ref().map(|baked| &baked.map));
        let depth = relief.map_or(0.0, |relief| relief.depth);
        let marched = relief.filter(|_| technique == Technique::Parallax && depth > 0.0);
        Self {
            textures: maps.textures(colour_map, normal_map, part.colour_uvs.is_empty()),
            alpha: colour_map
                .zip(material.alpha_cutoff)
                .map(|(map, cutoff)| (maps.alpha(map), cutoff)),
            has_bumps: normal_map.is_some(),
            span: baked.as_ref().map(|baked| baked.per_depth * depth),
            field: marched.map(|relief| maps.field(relief)),
            depth,
            stretch: if marched.is_some() || baked.is_some() { part.stretch() } else { Vec::new() },
            part,
        }
    }

    pub fn batch(&self) -> Batch<'_> {
        let Part { mesh, material, .. } = &*self.part;
        let plain = Batch::new(&mesh.positions, &mesh.triangles);
        Batch { double_sided: material.double_sided, has_holes: self.alpha.is_some(), ..plain }
    }

    /// The UVs that the colour map is read with.
    pub fn colour_uvs(&self) -> &[Point2<f32>] {
        if self.part.colour_uvs.is_empty() { &self.part.mesh.uvs } else { &self.part.colour_uvs }
    }
}

fn displaced<'a>(scene: &Scene, triangles: usize, maps: &mut Maps) -> Vec<Cow<'a, Part>> {
    let reliefs = scene.parts.iter().map(|part| part.material.relief.as_ref());
    let reliefs: Vec<_> = reliefs
        .map(|relief| relief.map(|relief| (maps.heights(&relief.heights), relief.depth)))
        .collect();
    let coarse = scene.parts.iter().zip(&reliefs).map(|(part, relief)| {
        let relief = relief.as_ref();
        (
            &part.mesh,
            relief.map(|(heights, depth)| displace::Displacement {
                heights,
                depth: *depth,
                midlevel: 1.0,
            }),
        )
    });
    let fine = displace::displace_parts(&coarse.collect::<Vec<_>>(), triangles);
    let rebuild = |(part, fine): (&Part, displace::Displaced)| {
        // A normal map already tilts the normals. On top of the moved ones, it would do so twice.
        let mesh = match part.material.normal_map {
            Some(_) => {
                Mesh { positions: fine.mesh.positions, ..fine.tessellation.apply(&part.mesh) }
            }
            None => fine.mesh,
        };
        let colour_uvs = fine.tessellation.extend(&part.colour_uvs);
        let colours = fine.tessellation.extend(&part.colours);
        Cow::Owned(Part { mesh, colour_uvs, colours, material: part.material.clone() })
    };
    scene.parts.iter().zip(fine).map(rebuild).collect()
}
