//! From a primitive to a [`Part`].

use mesh::{Mesh, Split};
use nalgebra::{Matrix3, Point3, Vector3};
use serde_json::Value;

use super::document::{Document, flip_v};
use super::draco::Decoded;
use super::json::{Fields, label};
use super::vertex_data::VertexData;
use crate::models::error::{Result, find_room, malformed, require, within_limit};
use crate::models::normal::{sculpt_normals, unit_normal};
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
pub struct Primitive<'a> {
    pub part: Part,
    /// For each vertex of the part, its element in the primitive's accessors.
    pub sources: Vec<u32>,
    /// How many elements each of those has.
    pub elements: usize,
    /// The set that the part's UVs come from.
    pub uv_set: usize,
    /// How many of its texture coordinates were not numbers, and are read as 0.
    pub odd_uvs: usize,
    pub draco: Option<Decoded<'a>>,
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

    /// Reads a primitive that has triangles, all but its material. Vertices that no triangle uses
    /// may be left out, unless all are to `keep_numbers`.
    pub(super) fn primitive<'a>(
        &'a self,
        place: &Place<'a>,
        keep_numbers: bool,
    ) -> Result<Primitive<'a>> {
        let (json, attributes) = (place.json, &place.json["attributes"]);
        let mut draco = self.decode_draco(json, place.triangles)?;
        let (elements, mut triangles) = match &mut draco {
            Some(decoded) => (decoded.vertices, std::mem::take(&mut decoded.triangles)),
            None => {
                let elements = self.accessor(attributes.needed("POSITION")?)?.count;
                (elements, self.triangles(json, elements)?)
            }
        };
        let sources = if keep_numbers || elements <= 3 * triangles.len() {
            (0..elements as u32).collect()
        } else {
            choose_vertices(&mut triangles)
        };
        let read = VertexData {
            document: self,
            json: attributes,
            draco: draco.as_ref(),
            elements,
            chosen: &sources,
        };

        let positions: Vec<Point3<f32>> = read.floats("POSITION")?;
        require!(
            positions.iter().all(|p| p.iter().all(|x| x.is_finite())),
            "a position is not a finite number"
        );
        let (layouts, has_normal_map) = self.layouts(json)?;
        let (uvs, odd_uvs) = read.uvs(layouts.bump)?;
        let mesh = Mesh {
            positions,
            normals: read.floats("NORMAL")?,
            uvs: uvs.into_iter().map(flip_v).collect(),
            tangents: Vec::new(),
            triangles,
        };
        let flip = Matrix3::new(1.0, 0.0, 0.0, 0.0, -1.0, 1.0, 0.0, 0.0, 1.0);
        let transform = Some(layouts.bump.transform).filter(|&own| own != Matrix3::identity());
        let (colours, alphas) = read.colours()?;
        let mut part = Part {
            name: place.name.clone(),
            lacked_normals: mesh.normals.is_empty(),
            mesh,
            uv_transform: transform.map(|transform| flip * transform * flip),
            colours,
            alphas,
            has_undrawn_bumps: has_normal_map,
            ..Part::default()
        };
        let laid = |layout: UvLayout| -> Result<Vec<_>> {
            Ok(read.uvs(layout)?.0.into_iter().map(|uv| flip_v(layout.apply(uv))).collect())
        };
        part.colour_uvs = layouts.colour.map(laid).transpose()?.unwrap_or_default();
        for (role, layout) in layouts.finishes() {
            // Where the file lacks that set of UVs, the map lies as the colours do.
            part.finish_uvs.extend(Some((role, laid(layout)?)).filter(|(_, uvs)| !uvs.is_empty()));
        }
        let is_sculpt = part.lacked_normals && self.smooths_sculpts;
        let sources = if let Some(normals) = is_sculpt.then(|| sculpt_normals(&part.mesh)).flatten()
        {
            part.mesh.normals = normals;
            sources
        } else if part.lacked_normals {
            make_flat(&mut part, !json.list("targets").is_empty()).copy(&sources)
        } else {
            part.mesh.tangents = read.floats("TANGENT")?;
            make_normals_unit(&mut part.mesh);
            sources
        };
        Ok(Primitive { part, sources, elements, uv_set: layouts.bump.set, odd_uvs, draco })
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

/// glTF says that a primitive with no normals is flat, and that any tangents are to be ignored.
fn make_flat(part: &mut Part, is_morphed: bool) -> Split<3> {
    let (normals, Mesh { positions, triangles, .. }) =
        (part.mesh.corner_face_normals(), &part.mesh);
    let split = if is_morphed {
        // A morph target may crease any edge, so each corner gets a vertex of its own.
        let mut split = Split::new(positions.len(), triangles, &vec![normals[0]; normals.len()]);
        let mut used = vec![false; positions.len()];
        for (vertex, normal) in split.triangles.as_flattened_mut().iter_mut().zip(normals) {
            if std::mem::replace(&mut used[*vertex as usize], true) {
                split.sources.push(*vertex);
                split.values.push(normal);
                *vertex = split.sources.len() as u32 - 1;
            }
            split.values[*vertex as usize] = normal;
        }
        split
    } else {
        Split::new(positions.len(), triangles, &normals)
    };
    part.split(&split);
    part.mesh.normals.clone_from(&split.values);
    split
}

/// The elements that triangles use, which are then numbered to match. Many small primitives may
/// share one large accessor, and each is to take only its own share.
fn choose_vertices(triangles: &mut [[u32; 3]]) -> Vec<u32> {
    let corners = triangles.as_flattened_mut();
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
