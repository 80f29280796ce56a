//! Adding tangents to a document without losing anything else.

use bumplab_scene::Method;
use mesh::Mesh;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::append::Column;
use super::document::Document;
use super::extensions::{DRACO, VARIANTS, remove, remove_extension};
use super::json::Fields;
use super::morph;
use super::primitive::{Place, Primitive, TRIANGLES};
use super::vertex_data::VertexData;
use crate::models::error::{ModelError, Result, find_bytes, require};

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
    /// Whether its Draco data still hold all its other attributes.
    keeps_draco: bool,
}

impl Document {
    /// Gives tangents to every primitive that has triangles and UVs. Valid ones stay unless
    /// `replace` is set.
    pub fn add_tangents(&mut self, method: Method, replace: bool) -> Result<Edit, ModelError> {
        self.edit(method, replace).map_err(|problem| problem.in_file(&self.path))
    }

    pub(super) fn edit(&mut self, method: Method, replace: bool) -> Result<Edit> {
        self.poses()?;
        let mut places = self.places()?;
        places.retain(|place| place.triangles > 0);
        let keep_numbers = self.keep_numbers(&places)?;
        let treatments: Vec<_> = (places.par_iter().zip(keep_numbers))
            .map(|(place, keep_numbers)| self.treatment(place, keep_numbers, method, replace))
            .collect();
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
        let columns = changes.iter().flat_map(|(.., added)| {
            added.attributes.iter().map(|new| &new.2).chain(&added.indices)
        });
        self.reserve(columns.map(Column::size).sum())?;
        for (mesh, primitive, added) in changes {
            let mut json = self.json["meshes"][mesh]["primitives"][primitive].take();
            self.add_to(&mut json, added);
            self.json["meshes"][mesh]["primitives"][primitive] = json;
        }
        if edit.triangles > 0 && self.uses(DRACO) {
            self.retire(DRACO);
        }
        Ok(edit)
    }

    /// For each primitive, whether its vertices keep their numbers. They all do, but for one that
    /// has a small share of an accessor and nothing that could name them: tangents for the whole
    /// accessor in each would make the file grow with the square of its size.
    fn keep_numbers(&self, places: &[Place]) -> Result<Vec<bool>> {
        let mut sharers = FxHashMap::<usize, usize>::default();
        for place in places {
            *sharers.entry(place.json["attributes"].needed("POSITION")?).or_default() += 1;
        }
        let (mut keep, mut bytes) = (Vec::new(), 0_usize);
        for Place { json, triangles, .. } in places {
            let positions = json["attributes"].needed("POSITION")?;
            let elements = match json["extensions"].get(DRACO) {
                Some(_) => self.entry("accessors", positions)?.needed("count")?,
                None => self.accessor(positions)?.count,
            };
            let may_be_named = !json["extras"].is_null()
                || names(&json["extensions"]).any(|name| name != VARIANTS);
            let keeps = may_be_named || sharers[&positions] <= 8;
            let vertices = if keeps { elements } else { elements.min(3 * triangles) };
            // Its tangents or offsets, and perhaps a copy of each other attribute.
            bytes = bytes.saturating_add(vertices * (128 + 48 * json.list("targets").len()));
            keep.push(keeps);
        }
        find_bytes(bytes).map(|()| keep)
    }

    fn add_to(&mut self, primitive: &mut Value, added: Additions) {
        if !added.keeps_draco {
            remove_extension(primitive, DRACO);
        }
        for (target, name, column) in added.attributes {
            if let Some(ids) = primitive.pointer_mut(&format!("/extensions/{DRACO}/attributes"))
                && target.is_none()
            {
                remove(ids, &name);
            }
            let holder = match target {
                Some(target) => &mut primitive["targets"][target],
                None => &mut primitive["attributes"],
            };
            holder[name] = self.push_column(column);
        }
        if let Some(indices) = added.indices {
            primitive["indices"] = self.push_column(indices);
            primitive.get_mut("mode").into_iter().for_each(|mode| *mode = TRIANGLES.into());
        }
    }

    fn treatment(
        &self,
        place: &Place,
        keep_numbers: bool,
        method: Method,
        replace: bool,
    ) -> Result<Treatment> {
        let Primitive { mut part, sources, elements, uv_set, draco, .. } =
            self.primitive(place, keep_numbers)?;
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
        // Draco's data cannot take more vertices, so a primitive that needs them is written plainly.
        let stated = self
            .entry("accessors", place.json["attributes"].needed("POSITION")?)?
            .needed("count")?;
        let is_rewritten = stated != elements || !chosen.iter().copied().eq(0..elements as u32);
        let mut added = Additions {
            indices: is_rewritten.then(|| Column::indices(&split.triangles, chosen.len())),
            keeps_draco: draco.is_some() && !is_rewritten,
            ..Additions::default()
        };

        let targets = place.json.list("targets");
        let rest = (!targets.is_empty())
            .then(|| Mesh { tangents: split.values.clone(), ..split.apply(&part.mesh) });
        let targets = targets.iter().enumerate().map(|(index, json)| (Some(index), json));
        for (target, json) in [(None, &place.json["attributes"])].into_iter().chain(targets) {
            require!(json.is_object(), "a morph target is not an object");
            let draco = draco.as_ref().filter(|_| target.is_none());
            let attributes = VertexData { document: self, json, draco, elements, chosen: &chosen };
            let mut fresh = Vec::new();
            if let Some(rest) = rest.as_ref().filter(|_| target.is_some()) {
                fresh = morph::columns(&attributes, rest, uv_set, !part.lacked_normals, method)?;
            } else {
                if part.lacked_normals {
                    let normals = split.copy(&part.mesh.normals);
                    fresh.push(("NORMAL", Column::floats(normals.into_iter())));
                }
                fresh.push(("TANGENT", Column::floats(split.values.iter().copied())));
            }
            let is_stale = |name: &&str| is_rewritten && fresh.iter().all(|new| new.0 != *name);
            for name in names(json).filter(is_stale) {
                let copy = Column::copy(&attributes.accessor(name)?, &chosen);
                added.attributes.push((target, name.into(), copy));
            }
            let fresh = fresh.into_iter().map(|(name, column)| (target, name.into(), column));
            added.attributes.extend(fresh);
        }
        Ok(Treatment::Changed(added))
    }
}

fn names(object: &Value) -> impl Iterator<Item = &str> {
    object.as_object().into_iter().flat_map(|fields| fields.keys()).map(String::as_str)
}
