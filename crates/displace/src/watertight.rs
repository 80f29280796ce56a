//! Displacing a whole model: within a budget of triangles, with a mip level for each vertex, and
//! with no cracks along its seams.

use mesh::{Mesh, Weld, gram_schmidt};
use nalgebra::{Point3, Vector3};
use rayon::prelude::*;

use crate::seams::{agree, mitres, snap};
use crate::tessellate::{Tessellation, edge_for};
use crate::{Displacement, displaced, level_for_triangles};

/// A displaced part of a model.
#[derive(Clone, Debug)]
pub struct Displaced {
    /// The finer mesh, with its vertices moved and its normals made anew.
    pub mesh: Mesh,
    /// Where its vertices came from, to carry any other attribute over.
    pub tessellation: Tessellation,
}

/// Cuts a mesh with normals and UVs into at most `triangles`, and displaces it.
/// A mesh that has more than that keeps the ones that it has.
pub fn displace(mesh: &Mesh, displacement: Displacement, triangles: usize) -> Mesh {
    displace_parts(&[(mesh, Some(displacement))], triangles).remove(0).mesh
}

/// [`displace`] for a model whose parts have different height maps, or none. Parts that meet stay joined.
pub fn displace_parts(parts: &[(&Mesh, Option<Displacement>)], triangles: usize) -> Vec<Displaced> {
    let mut meshes: Vec<Mesh> = parts.iter().map(|&(mesh, _)| mesh.clone()).collect();
    snap(&mut meshes);
    let edge = edge_for(&meshes, triangles);
    let depths = parts
        .iter()
        .filter_map(|(_, displacement)| displacement.map(|displacement| displacement.depth.abs()));
    let (mut cuts, directions) = mitres(&meshes, depths.fold(0.0, f32::max), edge);
    cuts.iter_mut().for_each(|cut| cut.refine(edge));

    let mut fine: Vec<_> = cuts.iter().zip(&meshes).map(|(cut, mesh)| cut.apply(mesh)).collect();
    let directions = cuts.iter().zip(directions).map(|(cut, directions)| cut.extend(&directions));
    let moved = fine.iter().zip(parts).zip(directions);
    let moved = moved.map(|((mesh, &(_, displacement)), directions)| {
        moved_vertices(mesh, displacement, &directions)
    });
    let moved = agree(&fine, &moved.collect::<Vec<_>>());
    fine.iter_mut().zip(moved).for_each(|(mesh, positions)| reshape(mesh, positions));
    fine.into_iter()
        .zip(cuts)
        .map(|(mesh, tessellation)| Displaced { mesh, tessellation })
        .collect()
}

/// Where each vertex would go if it were alone at its point.
fn moved_vertices(
    mesh: &Mesh,
    displacement: Option<Displacement>,
    directions: &[Vector3<f32>],
) -> Vec<Point3<f32>> {
    let Some(Displacement { heights, depth, midlevel }) =
        displacement.filter(|_| !mesh.uvs.is_empty())
    else {
        return mesh.positions.clone();
    };
    let texels: f32 = heights.size(0).map(|side| side as f32).iter().product();
    let mut around = vec![(0.0, 0.0); mesh.positions.len()];
    for &triangle in &mesh.triangles {
        let area = mesh.triangle_uv_area(triangle) * texels;
        for vertex in triangle {
            let (areas, count) = &mut around[vertex as usize];
            (*areas, *count) = (*areas + area, *count + 1.0);
        }
    }
    (&mesh.positions, directions, &mesh.uvs, &around)
        .into_par_iter()
        .map(|(&point, &direction, &uv, &(areas, count))| {
            let height = heights.sample(uv, level_for_triangles(areas / count));
            displaced(point, direction, height, midlevel, depth)
        })
        .collect()
}

/// Moves the vertices, and turns each normal as far as its triangles turned. Taking the triangles'
/// new normals as they are would show the facets of the coarse mesh, which its own normals hid.
fn reshape(mesh: &mut Mesh, positions: Vec<Point3<f32>>) {
    // Vertices with different normals stay apart, so a hard edge stays hard.
    let vertices = mesh.positions.iter().zip(&mesh.normals);
    let weld = Weld::new(vertices.map(|(p, n)| [p.x, p.y, p.z, n.x, n.y, n.z]));
    let old = mesh.clone();
    mesh.positions = positions;
    let (before, after) = rayon::join(|| old.vertex_normals(&weld), || mesh.vertex_normals(&weld));
    for ((normal, before), after) in mesh.normals.iter_mut().zip(before).zip(after) {
        *normal = tbn::direction(*normal + (after - before)).map_or(after, |unit| *unit);
    }
    for (tangent, &normal) in mesh.tangents.iter_mut().zip(&mesh.normals) {
        *tangent = gram_schmidt(normal, tangent.xyz()).push(tangent.w);
    }
}
