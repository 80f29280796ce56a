//! Meshes as shaders/geometry.wgsl reads them.

use std::collections::HashMap;

use bumplab_scene::{Part, Role};
use mesh::{Weld, any_perpendicular, corners};
use nalgebra::{Vector2, Vector3};

use crate::error::TooLarge;
use crate::packing::{Packed, pack};

/// The vertices and the triangles of a part. `directions` are those in which its vertices are
/// displaced, or empty if they never are.
pub fn packed(part: &Part, directions: &[Vector3<f32>]) -> Result<[Packed; 2], TooLarge> {
    let mesh = &part.mesh;
    let (weld, stretch) = (mesh.weld(), part.stretch());
    let next = rings(&weld);
    let finish_uvs = Role::FINISH.map(|role| part.finish_uvs.get(&role));
    let vertex = |i: usize| {
        let uv = mesh.uvs.get(i).copied().unwrap_or_default();
        let colour_uv = part.colour_uvs.get(i).unwrap_or(&uv);
        let [a, b, c, d] =
            finish_uvs.map(|own| own.map_or(Vector2::zeros(), |own| own[i] - colour_uv));
        let normal = mesh.normals[i];
        let tangent = mesh.tangents.get(i).copied();
        let rows: [[f32; 4]; 9] = [
            mesh.positions[i].coords.push(0.0).into(),
            normal.push(0.0).into(),
            directions.get(i).copied().unwrap_or_default().push(0.0).into(),
            part.colours.get(i).map_or([1.0; 4], |colour| colour.push(0.0).into()),
            tangent.unwrap_or_else(|| any_perpendicular(normal).push(1.0)).into(),
            stretch.get(i).map_or([0.0; 4], |matrix| bytemuck::cast(matrix.data.0)),
            [uv.x, uv.y, colour_uv.x, colour_uv.y],
            [a.x, a.y, b.x, b.y],
            [c.x, c.y, d.x, d.y],
        ];
        let mut words: [[u32; 4]; 9] = bytemuck::cast(rows);
        words[0][3] = next[i].wrapping_sub(i as u32);
        words
    };
    let vertices: Vec<_> = (0..mesh.positions.len()).map(vertex).collect();
    let seams = seams(&mesh.triangles, &weld, &next);
    let triangles: Vec<_> =
        mesh.triangles.iter().zip(seams).map(|(&own, seams)| [own, seams]).collect();
    let (vertices, triangles) = rayon::join(|| pack(&vertices), || pack(&triangles));
    Ok([vertices?, triangles?])
}

/// For each vertex, the next one at the same point. The last leads back to the first.
fn rings(weld: &Weld) -> Vec<u32> {
    let mut next: Vec<u32> = (0..weld.point_of.len() as u32).collect();
    let mut firsts = vec![None; weld.points];
    for (vertex, &point) in weld.point_of.iter().enumerate() {
        next.swap(vertex, *firsts[point as usize].get_or_insert(vertex));
    }
    next
}

/// For each corner whose opposite edge is a seam, 1 + the number of the corner that faces it from
/// the other side. Elsewhere it is 0.
fn seams(triangles: &[[u32; 3]], weld: &Weld, next: &[u32]) -> Vec<[u32; 3]> {
    let mut seams = vec![[0; 3]; triangles.len()];
    let mut waiting = HashMap::new();
    for (corner, triangle) in (0..3 * triangles.len()).map(|corner| (corner, corner / 3)) {
        let [_, from, to] =
            corners(&triangles[triangle], [0, 1, 2].map(|k| (corner + k) as u32 % 3));
        if next[from as usize] == from && next[to as usize] == to {
            continue;
        }
        let [start, end] = [from, to].map(|vertex| weld.point_of[vertex as usize]);
        match waiting.remove(&(end, start)) {
            None => drop(waiting.insert((start, end), (corner, from, to))),
            Some((facing, other_from, other_to)) if (other_to, other_from) != (from, to) => {
                seams.as_flattened_mut()[corner] = facing as u32 + 1;
                seams.as_flattened_mut()[facing] = corner as u32 + 1;
            }
            Some(_) => {}
        }
    }
    seams
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cube_has_three_vertices_at_each_corner_and_a_seam_along_each_edge() {
        let cube = mesh::shapes::cube();
        let weld = cube.weld();
        let next = rings(&weld);
        for vertex in 0..24 {
            let second = next[vertex] as usize;
            assert_ne!(second, vertex);
            assert_eq!(cube.positions[second], cube.positions[vertex]);
            assert_eq!(next[next[second] as usize] as usize, vertex);
        }
        let seams = seams(&cube.triangles, &weld, &next).concat();
        assert_eq!(seams.iter().filter(|&&facing| facing > 0).count(), 2 * 12);
        let end = |corner: usize, k: usize| {
            cube.positions[cube.triangles[corner / 3][(corner + k) % 3] as usize]
        };
        for (corner, &facing) in seams.iter().enumerate().filter(|&(_, &facing)| facing > 0) {
            let facing = facing as usize - 1;
            assert_eq!([end(corner, 1), end(corner, 2)], [end(facing, 2), end(facing, 1)]);
        }
    }
}
