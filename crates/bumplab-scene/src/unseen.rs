//! Taking away the surface that a material's opacity and the vertices' alpha hide altogether.

use std::collections::HashMap;

use mesh::{Split, gram_schmidt};
use nalgebra::SVector;
use texture::renormalise;

use crate::part::Part;
use crate::scene::Scene;

impl Scene {
    /// Cuts away what has too little opacity to be seen, whatever its colour map holds. Tells how
    /// many parts are gone as a whole.
    pub fn cut_away_unseen(&mut self) -> usize {
        let before = self.parts.len();
        self.parts.retain_mut(|part| {
            let (least, opacity) = (part.material.least_opacity(), part.material.opacity);
            let margins: Vec<f32> = part.alphas.iter().map(|a| a * opacity - least).collect();
            if margins.iter().any(|&margin| margin < 0.0) {
                part.clip(&margins);
                return !part.mesh.triangles.is_empty();
            }
            opacity >= least
        });
        before - self.parts.len()
    }
}

/// A vertex of a clipped part: an old one twice, or the two ends of the edge that it lies on.
type Ends = [u32; 2];

impl Part {
    /// Keeps the surface on which the `margins` of the vertices, interpolated, are not negative.
    fn clip(&mut self, margins: &[f32]) {
        let (mut vertices, mut numbers) = (Vec::<Ends>::new(), HashMap::new());
        let mut triangles = Vec::new();
        for &[a, b, c] in &self.mesh.triangles {
            let mut polygon = Vec::new();
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let [here, there] = [from, to].map(|vertex| margins[vertex as usize]);
                polygon.extend((here >= 0.0).then_some([from, from]));
                polygon.extend((here * there < 0.0).then_some([from.min(to), from.max(to)]));
            }
            for next in 2..polygon.len() {
                triangles.push([0, next - 1, next].map(|corner| {
                    *numbers.entry(polygon[corner]).or_insert_with(|| {
                        vertices.push(polygon[corner]);
                        vertices.len() as u32 - 1
                    })
                }));
            }
        }

        // Each new vertex starts as a copy of one end, and then moves towards the other.
        let at_end = |end: usize| {
            let sources = vertices.iter().map(|ends| ends[end]).collect();
            let mut part = self.clone();
            part.split(&Split::<1> { sources, values: Vec::new(), triangles: triangles.clone() });
            part
        };
        let (mut near, far) = (at_end(0), at_end(1));
        for (vertex, ends) in vertices.iter().enumerate().filter(|(_, [from, to])| from != to) {
            let [from, to] = ends.map(|end| margins[end as usize]);
            near.move_towards(&far, vertex, from / (from - to));
        }
        *self = near;
    }

    /// Moves one vertex a `share` of the way to the same vertex of `other`, in every attribute.
    fn move_towards(&mut self, other: &Self, vertex: usize, share: f32) {
        fn mix<T, const N: usize>(own: &mut [T], other: &[T], vertex: usize, share: f32)
        where
            T: Copy + Into<[f32; N]> + From<[f32; N]>,
        {
            let Some(value) = own.get_mut(vertex) else { return };
            let [from, to] = [*value, other[vertex]].map(|value| SVector::from(value.into()));
            *value = (from + (to - from) * share).data.0[0].into();
        }
        let mesh = &mut self.mesh;
        mix(&mut mesh.positions, &other.mesh.positions, vertex, share);
        mix(&mut mesh.uvs, &other.mesh.uvs, vertex, share);
        mix(&mut mesh.normals, &other.mesh.normals, vertex, share);
        mesh.normals[vertex] = renormalise(mesh.normals[vertex]);
        if let Some(tangent) = mesh.tangents.get_mut(vertex) {
            let along_u = tangent.lerp(&other.mesh.tangents[vertex], share).xyz();
            *tangent = gram_schmidt(mesh.normals[vertex], along_u).push(tangent.w);
        }
        mix(&mut self.colour_uvs, &other.colour_uvs, vertex, share);
        for (own, other) in self.finish_uvs.values_mut().zip(other.finish_uvs.values()) {
            mix(own, other, vertex, share);
        }
        mix(&mut self.colours, &other.colours, vertex, share);
        mix(self.alphas.as_chunks_mut::<1>().0, other.alphas.as_chunks().0, vertex, share);
    }
}
