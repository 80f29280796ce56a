//! Making a coarse mesh: fewer triangles, and UVs.

use bumplab_scene::{Method, Part};
use mesh::{Mesh, Split, corners};
use nalgebra::{Point2, Point3};
use optimesh::simplifier::{SIMPLIFY_PRUNE, SimplifyTarget, VertexData, simplify, simplify_sloppy};
use uvunwrap::{Density, MeshInput, Options};

use crate::joined::Object;

/// All the objects as one smooth mesh of at most so many triangles. It collapses the edges that
/// change the shape least (Garland and Heckbert, 1997), and has no triangles if none can be kept.
pub fn simplified(objects: &[Object], triangles: usize) -> Mesh {
    let (mut positions, mut indices) = (Vec::<[f32; 3]>::new(), Vec::new());
    for Part { mesh, .. } in objects.iter().flat_map(|object| &object.parts) {
        indices.extend(mesh.triangles.as_flattened().iter().map(|v| v + positions.len() as u32));
        positions.extend(mesh.positions.iter().map(|&position| <[f32; 3]>::from(position)));
    }
    // No edge can collapse where its triangles do not share their vertices.
    let weld = mesh::fast::weld(positions.len(), |vertex| positions[vertex]);
    indices.iter_mut().for_each(|index| *index = weld.point_of[*index as usize]);
    positions = weld.first_vertex.iter().map(|&vertex| positions[vertex as usize]).collect();
    drop(weld);

    let vertices =
        VertexData { positions: positions.as_flattened(), count: positions.len(), stride: 12 };
    let target =
        |options| SimplifyTarget { target_index_count: 3 * triangles, target_error: 1.0, options };
    // Many loose pieces, or many holes, may keep the first way from getting far enough.
    for way in 0..3 {
        if indices.len() > 3 * triangles {
            let mut fewer = vec![0; indices.len()];
            let (count, _) = match way {
                0 => simplify(&mut fewer, &indices, &vertices, &target(0)),
                1 => simplify(&mut fewer, &indices, &vertices, &target(SIMPLIFY_PRUNE)),
                _ => simplify_sloppy(&mut fewer, &indices, &vertices, None, 3 * triangles, 1.0),
            };
            fewer.truncate(count);
            indices = if count > 0 || way == 2 { fewer } else { indices };
        }
    }

    let points: Vec<Point3<f32>> =
        indices.iter().map(|&index| positions[index as usize].into()).collect();
    let weld = mesh::Weld::new(points.iter().map(|&point| point.into()));
    let mut mesh = Mesh {
        positions: weld.first_vertex.iter().map(|&corner| points[corner as usize]).collect(),
        triangles: weld.point_of.as_chunks().0.to_vec(),
        ..Mesh::default()
    };
    mesh.triangles =
        mesh.triangles.iter().copied().filter(|&t| mesh.triangle_area(t) > 0.0).collect();
    mesh.with_smooth_normals()
}

/// Why a mesh could not be given UVs.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnwrapError(uvunwrap::Error);

/// Gives some parts new UVs, which share one square map of `size` texels, and their tangents.
pub fn unwrap(parts: &mut [&mut Part], size: usize) -> Result<(), UnwrapError> {
    let points = |mesh: &Mesh| mesh.positions.iter().map(|&position| position.into()).collect();
    let lists: Vec<(Vec<[f32; 3]>, _)> =
        parts.iter().map(|part| (points(&part.mesh), seams(&part.mesh))).collect();
    let inputs: Vec<_> = (parts.iter().zip(&lists))
        .map(|(part, (positions, seams))| MeshInput {
            seams: Some(seams),
            ..MeshInput::new(positions, part.mesh.triangles.as_flattened())
        })
        .collect();
    // Packing at a larger size takes longer, and only leaves narrower gaps between the islands.
    let density = Density::Auto { page_size: size.clamp(256, 1024) as u32 };
    let atlas = uvunwrap::generate(&inputs, &Options { density, ..Options::default() })
        .map_err(UnwrapError)?;
    let side = atlas.width.max(atlas.height) as f32;
    let [across, up] = [atlas.width, atlas.height].map(|texels| texels as f32 / side);

    for (part, unwrapped) in parts.iter_mut().zip(atlas.meshes) {
        let sources = unwrapped.vertices.iter().map(|vertex| vertex.xref).collect();
        let triangles = unwrapped.indices.as_chunks().0.to_vec();
        (part.mesh.tangents, part.quads) = Default::default();
        part.split(&Split::<0> { sources, values: Vec::new(), triangles });
        part.mesh.uvs = unwrapped
            .vertices
            .iter()
            .map(|v| Point2::new(v.uv[0] * across, v.uv[1] * up))
            .collect();
        part.add_tangents(Method::MikkTSpace);
    }
    Ok(())
}

/// For each edge of each triangle, whether it is so hard that the map jumps there. A filter would
/// blur the jump into a line, unless the two sides lie in different islands.
fn seams(mesh: &Mesh) -> Vec<[bool; 3]> {
    const COSINE_OF_20_DEGREES: f32 = 0.94;
    let weld = mesh.weld();
    let hard = bake::hard_edges(mesh, &weld, COSINE_OF_20_DEGREES);
    let of_triangle = |&triangle| {
        let [a, b, c] = corners(&weld.point_of, triangle);
        [(a, b), (b, c), (c, a)]
            .map(|(from, to)| hard.binary_search(&[from.min(to), from.max(to)]).is_ok())
    };
    mesh.triangles.iter().map(of_triangle).collect()
}
