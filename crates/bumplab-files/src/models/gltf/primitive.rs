//! From a primitive to a [`Part`].

use mesh::{Mesh, Split};
use nalgebra::{Point2, Point3, Vector3, Vector4};
use serde_json::Value;

use super::accessor::Accessor;
use super::document::{Document, flip_v};
use super::json::{Fields, label};
use super::materials::layouts;
use crate::models::error::{Result, find_room, malformed, require, within_limit};
use crate::models::normal::unit_normal;
use crate::models::uv_layout::UvLayout;
use bumplab_scene::Part;

pub const TRIANGLES: usize = 4;
const STRIP: usize = 5;
const FAN: usize = 6;

/// Where a primitive is in the JSON.
pub struct Place<'a> {
    pub mesh: usize,
    pub primitive: usize,
    pub json: &'a Value,
    pub name: String,
    /// None, for points and lines.
    pub triangles: usize,
}

/// A primitive's triangles.
pub struct Primitive {
    pub part: Part,
    /// For each vertex of the part, its element in the primitive's accessors.
    pub sources: Vec<u32>,
    /// How many elements each of those has.
    pub elements: usize,
}

impl Document {
    /// Every primitive of every mesh, once it is known that together they are within the limit.
    pub(super) fn places(&self) -> Result<Vec<Place<'_>>> {
        let mut places = Vec::new();
        self.each("meshes", |mesh, json| {
            let (name, primitives) = (label("mesh", mesh, json), json.list("primitives"));
            for (primitive, json) in primitives.iter().enumerate() {
                let name = if primitives.len() == 1 {
                    name.clone()
                } else {
                    format!("{name} (primitive {primitive})")
                };
                places.push(Place {
                    mesh,
                    primitive,
                    json,
                    name,
                    triangles: self.count_triangles(json)?,
                });
            }
            Ok(())
        })?;
        let triangles = places.iter().map(|place| place.triangles).sum();
        within_limit(triangles)?;
        find_room(triangles)?;
        Ok(places)
    }

    fn count_triangles(&self, json: &Value) -> Result<usize> {
        let Some(positions) = self.follow(&json["attributes"], "POSITION", "accessors")? else {
            return Ok(0);
        };
        let corners =
            self.follow(json, "indices", "accessors")?.unwrap_or(positions).1.needed("count")?;
        match json.whole("mode")?.unwrap_or(TRIANGLES) {
            0..TRIANGLES => Ok(0),
            TRIANGLES => Ok(corners / 3),
            STRIP | FAN => Ok(corners.saturating_sub(2)),
            mode => Err(malformed!("mode {mode} is unknown")),
        }
    }

    /// Reads a primitive that has triangles, all but its material.
    pub(super) fn primitive(&self, place: &Place) -> Result<Primitive> {
        let (json, attributes) = (place.json, &place.json["attributes"]);
        let elements = self.accessor(attributes.needed("POSITION")?)?.count;
        let mut triangles = self.triangles(json, elements)?;
        let sources = choose_vertices(&mut triangles, elements);
        let read = VertexData { document: self, json: attributes, elements, chosen: &sources };

        let positions: Vec<Point3<f32>> = read.floats("POSITION")?;
        require!(
            positions.iter().all(|p| p.iter().all(|x| x.is_finite())),
            "a position is not a finite number"
        );
        let material = self.follow(json, "material", "materials")?;
        let layouts = layouts(material.map_or(&Value::Null, |found| found.1))?;
        let mesh = Mesh {
            positions,
            normals: read.floats("NORMAL")?,
            uvs: read.uvs(layouts.bump)?,
            tangents: Vec::new(),
            triangles,
        };
        let mut part = Part {
            name: place.name.clone(),
            lacked_normals: mesh.normals.is_empty(),
            mesh,
            colour_uvs: layouts
                .colour
                .map(|layout| read.uvs(layout))
                .transpose()?
                .unwrap_or_default(),
            colours: read.colours()?,
            ..Part::default()
        };
        if !part.lacked_normals {
            part.mesh.tangents = read.floats("TANGENT")?;
            make_normals_unit(&mut part.mesh);
            return Ok(Primitive { part, sources, elements });
        }

        // glTF says that such a primitive is flat, and that any tangents are to be ignored.
        let (normals, triangles) = (part.mesh.corner_face_normals(), &part.mesh.triangles);
        let split = if json.list("targets").is_empty() {
            Split::new(sources.len(), triangles, &normals)
        } else {
            // A morph target may crease any edge, so no two triangles share a vertex.
            let own = (0..triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]);
            Split { sources: triangles.concat(), values: normals, triangles: own.collect() }
        };
        part.split(&split);
        part.mesh.normals.clone_from(&split.values);
        Ok(Primitive { part, sources: split.copy(&sources), elements })
    }

    fn triangles(&self, json: &Value, elements: usize) -> Result<Vec<[u32; 3]>> {
        let corners = match json.whole("indices")? {
            Some(accessor) => self.accessor(accessor)?.indices(elements)?,
            None => (0..elements as u32).collect(),
        };
        let windows = corners.windows(3);
        Ok(match json.whole("mode")? {
            // Every other triangle of a strip is turned over, so that all face the same way.
            Some(STRIP) => {
                windows.enumerate().map(|(i, c)| [c[0], c[1 + i % 2], c[2 - i % 2]]).collect()
            }
            Some(FAN) => windows.map(|c| [c[1], c[2], corners[0]]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        })
    }
}

/// The elements to read. Many small primitives may share one large accessor: each then takes only
/// what it uses, and its triangles are numbered to match.
fn choose_vertices(triangles: &mut [[u32; 3]], elements: usize) -> Vec<u32> {
    let corners = triangles.as_flattened_mut();
    if elements <= corners.len() {
        return (0..elements as u32).collect();
    }
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    corners
        .iter_mut()
        .for_each(|corner| *corner = used.partition_point(|other| other < corner) as u32);
    used
}

/// A normal with no direction gives way to the mean of its faces'.
pub fn make_normals_unit(mesh: &mut Mesh) {
    let mut smooth: Option<Vec<Vector3<f32>>> = None;
    for vertex in 0..mesh.normals.len() {
        mesh.normals[vertex] = unit_normal(mesh.normals[vertex]).unwrap_or_else(|| {
            smooth.get_or_insert_with(|| mesh.vertex_normals(&mesh.weld()))[vertex]
        });
    }
}

/// The attributes of a primitive or of a morph target, at some of its vertices.
pub struct VertexData<'a> {
    pub document: &'a Document,
    pub json: &'a Value,
    pub elements: usize,
    pub chosen: &'a [u32],
}

impl<'a> VertexData<'a> {
    pub fn accessor(&self, name: &str) -> Result<Accessor<'a>> {
        let accessor = self.document.accessor(self.json.needed(name)?)?;
        let (count, elements) = (accessor.count, self.elements);
        require!(count == elements, "{name} has {count} values for {elements} positions");
        Ok(accessor)
    }

    /// Empty if there is no such attribute.
    pub fn floats<const N: usize, T: From<[f32; N]>>(&self, name: &str) -> Result<Vec<T>> {
        if self.json[name].is_null() {
            return Ok(Vec::new());
        }
        self.accessor(name)?.floats(self.chosen).map_err(|problem| problem.at(name))
    }

    fn colours(&self) -> Result<Vec<Vector3<f32>>> {
        if self.json["COLOR_0"].is_null() || self.accessor("COLOR_0")?.width == 3 {
            return self.floats("COLOR_0");
        }
        Ok(self.floats("COLOR_0")?.iter().map(Vector4::xyz).collect())
    }

    fn uvs(&self, layout: UvLayout) -> Result<Vec<Point2<f32>>> {
        let mut uvs: Vec<Point2<f32>> = self.floats(&format!("TEXCOORD_{}", layout.set))?;
        uvs.iter_mut().for_each(|uv| *uv = flip_v(layout.apply(*uv)));
        require!(
            uvs.iter().all(|uv| uv.x.is_finite() && uv.y.is_finite()),
            "a texture coordinate is not a finite number"
        );
        Ok(uvs)
    }
}
