//! Adding tangents to a document without losing anything else.

use mesh::{Mesh, Split};
use nalgebra::Vector3;
use rayon::prelude::*;
use serde_json::Value;

use super::append::Column;
use super::document::Document;
use super::json::Fields;
use super::primitive::{Place, Primitive, TRIANGLES, VertexData, make_normals_unit};
use crate::models::error::ModelError;
use crate::models::error::{Result, require};
use bumplab_scene::Method;

/// What [`Document::add_tangents`] did with each primitive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edit {
    /// How many triangles got tangents.
    pub triangles: usize,
    /// How many primitives had valid ones already.
    pub kept: usize,
    /// The names of the primitives that have no UVs.
    pub without_uvs: Vec<String>,
}

enum Treatment {
    Kept,
    WithoutUvs,
    Changed(Additions),
}

/// The new accessors of one primitive.
#[derive(Default)]
struct Additions {
    /// Each with its morph target, if it belongs to one, and its name.
    attributes: Vec<(Option<usize>, String, Column)>,
    indices: Option<Column>,
}

impl Document {
    /// Gives tangents to every primitive that has triangles and UVs. Valid ones stay unless
    /// `replace` is set.
    pub fn add_tangents(&mut self, method: Method, replace: bool) -> Result<Edit, ModelError> {
        self.edit(method, replace).map_err(|problem| problem.in_file(&self.path))
    }

    fn edit(&mut self, method: Method, replace: bool) -> Result<Edit> {
        self.poses()?;
        let mut places = self.places()?;
        places.retain(|place| place.triangles > 0);
        let treatments: Vec<_> =
            places.par_iter().map(|place| self.treatment(place, method, replace)).collect();
        let (mut edit, mut changes) = (Edit::default(), Vec::new());
        for (place, treatment) in places.into_iter().zip(treatments) {
            match treatment.map_err(|problem| problem.at(&place.name))? {
                Treatment::Kept => edit.kept += 1,
                Treatment::WithoutUvs => edit.without_uvs.push(place.name),
                Treatment::Changed(added) => {
                    edit.triangles += place.triangles;
                    changes.push((place.mesh, place.primitive, added));
                }
            }
        }
        for (mesh, primitive, added) in changes {
            let mut json = self.json["meshes"][mesh]["primitives"][primitive].take();
            for (target, name, column) in added.attributes {
                let holder = match target {
                    Some(target) => &mut json["targets"][target],
                    None => &mut json["attributes"],
                };
                holder[name] = self.push_column(column);
            }
            if let Some(indices) = added.indices {
                json["indices"] = self.push_column(indices);
                json.get_mut("mode").into_iter().for_each(|mode| *mode = TRIANGLES.into());
            }
            self.json["meshes"][mesh]["primitives"][primitive] = json;
        }
        Ok(edit)
    }

    fn treatment(&self, place: &Place, method: Method, replace: bool) -> Result<Treatment> {
        let Primitive { mut part, sources, elements } = self.primitive(place)?;
        if replace {
            part.mesh.tangents.clear();
        }
        let Some(split) = part.split_for_tangents(method) else {
            return Ok(if part.mesh.uvs.is_empty() {
                Treatment::WithoutUvs
            } else {
                Treatment::Kept
            });
        };
        let chosen = split.copy(&sources);
        let renumbered = !chosen.iter().copied().eq(0..elements as u32);
        let mut added = Additions {
            indices: renumbered.then(|| Column::indices(&split.triangles, chosen.len())),
            ..Additions::default()
        };

        let targets =
            place.json.list("targets").iter().enumerate().map(|(index, json)| (Some(index), json));
        for (target, json) in [(None, &place.json["attributes"])].into_iter().chain(targets) {
            require!(json.is_object(), "a morph target is not an object");
            let attributes = VertexData { document: self, json, elements, chosen: &chosen };
            let mut fresh = Vec::new();
            if target.is_some() {
                fresh =
                    morph_columns(&attributes, &part.mesh, !part.lacked_normals, &split, method)?;
            } else {
                if part.lacked_normals {
                    fresh.push((
                        "NORMAL",
                        Column::floats(split.copy(&part.mesh.normals).into_iter()),
                    ));
                }
                fresh.push(("TANGENT", Column::floats(split.values.iter().copied())));
            }
            for name in
                names(json).filter(|name| renumbered && fresh.iter().all(|new| new.0 != *name))
            {
                added.attributes.push((
                    target,
                    name.into(),
                    Column::copy(&attributes.accessor(name)?, &chosen),
                ));
            }
            added
                .attributes
                .extend(fresh.into_iter().map(|(name, column)| (target, name.into(), column)));
        }
        Ok(Treatment::Changed(added))
    }
}

fn names(attributes: &Value) -> impl Iterator<Item = &str> {
    attributes.as_object().into_iter().flat_map(|fields| fields.keys()).map(String::as_str)
}

/// What a morph target must add to the normals and tangents that we made. Flat normals, which a
/// viewer used to work out for each pose, must now move with the faces; and the target's old
/// offsets for tangents belong to the old tangents.
fn morph_columns(
    target: &VertexData,
    unsplit: &Mesh,
    has_own_normals: bool,
    split: &Split<4>,
    method: Method,
) -> Result<Vec<(&'static str, Column)>> {
    let moves_tangents = !target.json["TANGENT"].is_null();
    if has_own_normals && !moves_tangents {
        return Ok(Vec::new());
    }
    let rest = Mesh { tangents: split.values.clone(), ..split.apply(unsplit) };
    let mut posed = rest.clone();
    let [moves, turns]: [Vec<Vector3<f32>>; 2] =
        [target.floats("POSITION")?, target.floats("NORMAL")?];
    posed.positions.iter_mut().zip(moves).for_each(|(position, offset)| *position += offset);

    // Where the corners of a vertex disagree in the new pose, its last corner decides.
    let vertices = rest.triangles.as_flattened().iter().map(|&vertex| vertex as usize);
    let mut columns = Vec::new();
    if has_own_normals {
        posed.normals.iter_mut().zip(turns).for_each(|(normal, offset)| *normal += offset);
        make_normals_unit(&mut posed);
    } else {
        let flat = posed.corner_face_normals();
        vertices.clone().zip(flat).for_each(|(vertex, normal)| posed.normals[vertex] = normal);
        columns.push((
            "NORMAL",
            Column::floats(posed.normals.iter().zip(&rest.normals).map(|(to, from)| to - from)),
        ));
    }
    if moves_tangents {
        let at_corners = method.corner_tangents(&posed, &[]);
        vertices.zip(at_corners).for_each(|(vertex, tangent)| posed.tangents[vertex] = tangent);
        let offsets = posed.tangents.iter().zip(&rest.tangents).map(|(to, from)| (to - from).xyz());
        columns.push(("TANGENT", Column::floats(offsets)));
    }
    Ok(columns)
}
