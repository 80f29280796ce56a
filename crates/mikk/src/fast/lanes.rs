//! The weighted tangents of many triangles at once.

use mesh::Mesh;
use nalgebra::{Point2, Point3, Vector3, Vector4};
use rayon::prelude::*;

use super::TASK;
use super::half_axes::HalfAxes;
use crate::{corner_vote, face_axes, lay_flat};

/// Triangles that are worked on side by side, in the lanes of the processor's vectors.
const LANES: usize = 32;

/// Each corner's weighted tangent, with its triangle's handedness in w, and its half-axes.
pub fn weighted_tangents(
    mesh: &Mesh,
    triangles: &[[u32; 3]],
) -> (Vec<[Vector4<f32>; 3]>, Vec<[HalfAxes; 3]>) {
    // Touching fresh memory is a large part of the work, so all threads share in that too.
    let zeros = rayon::iter::repeat_n([Vector4::zeros(); 3], triangles.len());
    let mut weighted: Vec<_> = zeros.with_min_len(32 * TASK).collect();
    let mut half_axes = vec![[HalfAxes::default(); 3]; triangles.len()];
    let blocks = (
        triangles.par_chunks(LANES),
        weighted.par_chunks_mut(LANES),
        half_axes.par_chunks_mut(LANES),
    );
    blocks.into_par_iter().with_min_len(TASK / LANES).for_each(|(block, weighted, half_axes)| {
        gfx::vectorised(
            #[inline(always)]
            || fill_block(mesh, block, weighted, half_axes),
        );
    });
    (weighted, half_axes)
}

/// One vector for each lane. Vector instructions want each component in a row of its own.
#[derive(Clone, Copy, Default)]
struct VectorLanes([[f32; LANES]; 3]);

impl VectorLanes {
    #[inline(always)]
    fn get(&self, lane: usize) -> Vector3<f32> {
        Vector3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, vector: Vector3<f32>) {
        [self.0[0][lane], self.0[1][lane], self.0[2][lane]] = [vector.x, vector.y, vector.z];
    }
}

#[inline(always)]
fn fill_block(
    mesh: &Mesh,
    block: &[[u32; 3]],
    weighted: &mut [[Vector4<f32>; 3]],
    half_axes: &mut [[HalfAxes; 3]],
) {
    let [mut positions, mut normals, mut uvs] = [[VectorLanes::default(); 3]; 3];
    for (lane, triangle) in block.iter().take(LANES).enumerate() {
        for (k, &vertex) in triangle.iter().enumerate() {
            let uv = mesh.uvs[vertex as usize];
            positions[k].set(lane, mesh.positions[vertex as usize].coords);
            normals[k].set(lane, mesh.normals[vertex as usize]);
            uvs[k].set(lane, Vector3::new(uv.x, uv.y, 0.0));
        }
    }

    let ([mut along_u, mut along_v], mut handedness) = ([VectorLanes::default(); 2], [0.0; LANES]);
    for (lane, handedness) in handedness.iter_mut().enumerate() {
        let point = |k: usize| Point3::from(positions[k].get(lane));
        let uv = |k: usize| Point2::new(uvs[k].0[0][lane], uvs[k].0[1][lane]);
        let (axes, sign) = face_axes([point(0), point(1), point(2)], [uv(0), uv(1), uv(2)]);
        along_u.set(lane, axes[0]);
        along_v.set(lane, axes[1]);
        *handedness = sign;
    }

    let (mut tangent, mut bits) = (VectorLanes::default(), [0; LANES]);
    for k in 0..3 {
        for (lane, bits) in bits.iter_mut().enumerate() {
            let edge = |step: usize| positions[(k + step) % 3].get(lane) - positions[k].get(lane);
            let (u, v, normal) = (along_u.get(lane), along_v.get(lane), normals[k].get(lane));
            tangent.set(lane, corner_vote(u, [edge(1), edge(2)], normal));
            *bits = HalfAxes::bits(lay_flat(u, normal), lay_flat(v, normal));
        }
        for (lane, (weighted, half_axes)) in
            weighted.iter_mut().zip(&mut *half_axes).take(LANES).enumerate()
        {
            let tangent = tangent.get(lane);
            weighted[k] = Vector4::new(tangent.x, tangent.y, tangent.z, handedness[lane]);
            half_axes[k] = HalfAxes(bits[lane] as u16);
        }
    }
}
