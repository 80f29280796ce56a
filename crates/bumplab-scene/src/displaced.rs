//! Displacing a whole scene, for the renderer and for mesh files alike.

use std::collections::HashMap;

use displace::{Displaced, Displacement, displace_parts};
use mesh::Mesh;
use texture::{Filter, Mips, Sampler};

use crate::part::Part;
use crate::scene::Scene;

impl Scene {
    /// The scene cut into at most `triangles`, with its vertices moved by its height maps. The
    /// height `midlevel` stays on the surface. Parts that meet stay joined.
    pub fn displaced(&self, triangles: usize, midlevel: f32) -> Self {
        let reliefs = || self.parts.iter().map(|part| part.material.relief());
        let mut mips = HashMap::new();
        for heights in reliefs().flatten().map(|relief| relief.heights) {
            // Each vertex reads the level that suits its triangles, so there must be levels.
            let sampler = Sampler { filter: Filter::Trilinear, ..heights.sampler };
            mips.entry(heights.key()).or_insert_with(|| Mips::new(heights.grid, sampler));
        }
        let displacements = reliefs().map(|relief| {
            relief.map(|r| Displacement {
                heights: &mips[&r.heights.key()],
                depth: r.depth,
                midlevel,
            })
        });
        let coarse: Vec<_> = self.parts.iter().map(|part| &part.mesh).zip(displacements).collect();
        let rebuild = |(part, Displaced { mesh, tessellation }): (&Part, _)| {
            // A normal map already tilts the normals. On top of the moved ones, it would do so twice.
            let mesh = match part.material.normal_map() {
                Some(_) => Mesh { positions: mesh.positions, ..tessellation.apply(&part.mesh) },
                None => mesh,
            };
            part.tessellated(mesh, &tessellation)
        };
        Self {
            parts: self.parts.iter().zip(displace_parts(&coarse, triangles)).map(rebuild).collect(),
        }
    }
}
