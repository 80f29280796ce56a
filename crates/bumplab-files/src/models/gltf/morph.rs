//! What a morph target must add to the normals and tangents that we made.

use bumplab_scene::Method;
use mesh::Mesh;
use nalgebra::{Vector2, Vector3};

use super::append::Column;
use super::primitive::make_normals_unit;
use super::vertex_data::VertexData;
use crate::models::error::Result;

/// The offsets that take the frames of the mesh at `rest` to those of the target's pose. A viewer
/// worked those out for each pose while the file had none, and now relies on the file.
///
/// `uv_set` is the one that the mesh's UVs come from.
pub fn columns(
    target: &VertexData,
    rest: &Mesh,
    uv_set: usize,
    has_own_normals: bool,
    method: Method,
) -> Result<Vec<(&'static str, Column)>> {
    let mut posed = rest.clone();
    let [moves, turns]: [Vec<Vector3<f32>>; 2] =
        [target.floats("POSITION")?, target.floats("NORMAL")?];
    let slides: Vec<Vector2<f32>> = target.floats(&format!("TEXCOORD_{uv_set}"))?;
    posed.positions.iter_mut().zip(moves).for_each(|(position, offset)| *position += offset);
    posed.uvs.iter_mut().zip(slides).for_each(|(uv, by)| *uv += Vector2::new(by.x, -by.y));

    // Where the corners of a vertex disagree in the new pose, its last corner decides.
    let vertices = rest.triangles.as_flattened().iter().map(|&vertex| vertex as usize);
    let mut columns = Vec::new();
    if has_own_normals {
        posed.normals.iter_mut().zip(turns).for_each(|(normal, offset)| *normal += offset);
        make_normals_unit(&mut posed);
    } else {
        let flat = posed.corner_face_normals();
        vertices.clone().zip(flat).for_each(|(vertex, normal)| posed.normals[vertex] = normal);
        let offsets = posed.normals.iter().zip(&rest.normals).map(|(to, from)| to - from);
        columns.push(("NORMAL", Column::floats(offsets)));
    }
    let at_corners = method.corner_tangents(&posed, &[]);
    vertices.zip(at_corners).for_each(|(vertex, tangent)| posed.tangents[vertex] = tangent);
    let offsets = posed.tangents.iter().zip(&rest.tangents).map(|(to, from)| (to - from).xyz());
    columns.push(("TANGENT", Column::floats(offsets)));
    Ok(columns)
}
