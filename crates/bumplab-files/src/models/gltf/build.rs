//! A new document, from a mesh or from parts.

use std::sync::Arc;

use mesh::Mesh;
use nalgebra::Vector3;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use texture::Filter;

use super::accessor::Component;
use super::append::Column;
use super::document::{Document, NEAREST, WRAPS, flip_v};
use crate::models::error::{Problem, find_bytes};
use crate::models::linked::{bytes_of, is_png_or_jpeg, length_of, media_type};
use bumplab_scene::{Alpha, Instance, LinkedImage, Map, Material, Part, Role, linked_images};

impl Document {
    /// A scene of one mesh with no material.
    pub fn of_mesh(mesh: &Mesh) -> Self {
        let mut document = Self::empty();
        let primitives = (!mesh.triangles.is_empty()).then(|| document.push_primitive(mesh));
        primitives.into_iter().for_each(|primitive| document.push_object("", vec![primitive]));
        document
    }

    /// Parts whose instances all stand at the origin, as an OBJ file's do. Their normal maps must
    /// be green-up. A map is embedded if it is a linked PNG or JPEG, and else left out.
    pub fn of_parts(parts: &[Part], instances: &[Instance]) -> Result<Self, Problem> {
        let images = linked_images(
            parts,
            &[[Role::Colour, Role::Normal].as_slice(), &Role::FINISH].concat(),
        );
        let images = images.iter().map(|image| length_of(image) + 4);
        let meshes = parts
            .iter()
            .map(|part| 72 * part.mesh.positions.len() + 12 * part.mesh.triangles.len());
        let sizes: Vec<usize> = images.chain(meshes).collect();
        let (mut document, mut builder) = (Self::empty(), Materials::default());
        document.reserve(if parts.is_empty() { 0 } else { sizes.iter().sum() })?;
        // Each is put together apart before it goes into the buffer.
        find_bytes(sizes.into_iter().max().unwrap_or(0))?;
        for instance in instances {
            let primitives = parts[instance.parts.clone()].iter().map(|part| {
                let mut primitive = document.push_primitive(&part.mesh);
                if !part.colour_uvs.is_empty() {
                    let uvs = Column::floats(part.colour_uvs.iter().copied().map(flip_v));
                    let set = if part.mesh.uvs.is_empty() { "TEXCOORD_0" } else { "TEXCOORD_1" };
                    primitive["attributes"][set] = document.push_column(uvs);
                }
                let with_alphas =
                    part.colours.iter().zip(&part.alphas).map(|(rgb, &a)| rgb.push(a));
                if !part.colours.is_empty() {
                    let colours = match part.alphas.is_empty() {
                        true => Column::floats(part.colours.iter().copied()),
                        false => Column::floats(with_alphas),
                    };
                    primitive["attributes"]["COLOR_0"] = document.push_column(colours);
                }
                primitive["material"] = builder.material(&mut document, part).into();
                primitive
            });
            let primitives = primitives.collect();
            document.push_object(&instance.name, primitives);
        }
        Ok(document)
    }

    /// A document that was just made, with all its nodes at `origin`.
    pub fn moved_to(mut self, origin: Vector3<f64>) -> Self {
        let nodes = self.json.get_mut("nodes").and_then(Value::as_array_mut).into_iter().flatten();
        for node in nodes.filter(|_| origin != Vector3::zeros()) {
            node["translation"] = json!(origin.as_slice());
        }
        self
    }

    fn empty() -> Self {
        let json = json!({"asset": {"version": "2.0", "generator": "bumplab"}});
        Self { json, ..Self::default() }
    }

    fn push_primitive(&mut self, mesh: &Mesh) -> Value {
        let positions =
            Column::floats(mesh.positions.iter().copied()).with_bounds(Component::F32, 3);
        let mut attributes = json!({"POSITION": self.push_column(positions)});
        if !mesh.normals.is_empty() {
            attributes["NORMAL"] = self.push_column(Column::floats(mesh.normals.iter().copied()));
        }
        if !mesh.uvs.is_empty() {
            attributes["TEXCOORD_0"] =
                self.push_column(Column::floats(mesh.uvs.iter().copied().map(flip_v)));
        }
        if !mesh.tangents.is_empty() {
            attributes["TANGENT"] = self.push_column(Column::floats(mesh.tangents.iter().copied()));
        }
        let indices = self.push_column(Column::indices(&mesh.triangles, mesh.positions.len()));
        json!({"attributes": attributes, "indices": indices})
    }

    fn push_object(&mut self, name: &str, primitives: Vec<Value>) {
        let mesh = self.push("meshes", json!({"name": name, "primitives": primitives}));
        let node = self.push("nodes", json!({"name": name, "mesh": mesh}));
        match self.json.pointer_mut("/scenes/0/nodes").and_then(Value::as_array_mut) {
            Some(nodes) => nodes.push(node.into()),
            None => self.json["scene"] = self.push("scenes", json!({"nodes": [node]})).into(),
        }
    }
}

/// Adds each material and image to a document when a part first needs it.
#[derive(Default)]
struct Materials {
    images: FxHashMap<*const LinkedImage, Option<usize>>,
    made: FxHashMap<(*const Material, usize), usize>,
}

impl Materials {
    fn material(&mut self, document: &mut Document, part: &Part) -> usize {
        let (material, address) = (&part.material, Arc::as_ptr(&part.material));
        // glTF forbids maps on a primitive that has no UVs, so that gets a copy without them.
        let sets =
            usize::from(!part.mesh.uvs.is_empty()) + usize::from(!part.colour_uvs.is_empty());
        if let Some(&index) = self.made.get(&(address, sets)) {
            return index;
        }
        let mut json = json!({
            "name": material.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": material.colour.push(material.opacity).as_slice(),
                "metallicFactor": material.metallic,
                "roughnessFactor": material.roughness,
            },
            "doubleSided": material.double_sided,
        });
        match material.alpha {
            Alpha::Opaque => {}
            Alpha::Blend => json["alphaMode"] = "BLEND".into(),
            Alpha::Mask(cutoff) => {
                [json["alphaMode"], json["alphaCutoff"]] = [json!("MASK"), json!(cutoff)];
            }
        }
        let colour_set = sets.saturating_sub(1);
        let set_of = |role| {
            let place = [&part.mesh.uvs, &part.colour_uvs]
                .iter()
                .position(|uvs| *uvs == part.uvs_for(role));
            place.map(|place| place.min(colour_set))
        };
        let mut texture =
            |role| self.texture(document, material.maps.get(&role).filter(|_| sets > 0)?);
        if let Some(index) = texture(Role::Colour) {
            json["pbrMetallicRoughness"]["baseColorTexture"] =
                json!({"index": index, "texCoord": colour_set});
        }
        if let Some(index) = texture(Role::Normal) {
            json["normalTexture"] = json!({"index": index, "scale": material.normal_strength()});
        }
        if let Some((set, index)) =
            set_of(Role::Occlusion).and_then(|set| Some((set, texture(Role::Occlusion)?)))
        {
            let strength = material.maps[&Role::Occlusion].strength;
            json["occlusionTexture"] =
                json!({"index": index, "texCoord": set, "strength": strength});
        }
        // glTF has one image for both of these.
        let [rough, metal] =
            [Role::Roughness, Role::Metallic].map(|role| material.maps.get(&role)?.linked());
        let set = set_of(Role::Roughness)
            .filter(|_| rough.zip(metal).is_some_and(|(a, b)| Arc::ptr_eq(a, b)));
        if let Some((set, index)) = set.and_then(|set| Some((set, texture(Role::Roughness)?))) {
            json["pbrMetallicRoughness"]["metallicRoughnessTexture"] =
                json!({"index": index, "texCoord": set});
        } else if metal.is_some() {
            json["pbrMetallicRoughness"]["metallicFactor"] = 0.into();
        }
        let emission_map = texture(Role::Emission);
        if let Some(index) = emission_map {
            json["emissiveTexture"] = json!({"index": index, "texCoord": colour_set});
        }
        if emission_map.is_some() == material.maps.contains_key(&Role::Emission) {
            json["emissiveFactor"] = json!(material.emission.as_slice());
        }
        let index = document.push("materials", json);
        self.made.insert((address, sets), index);
        index
    }

    fn texture(&mut self, document: &mut Document, map: &Map) -> Option<usize> {
        let image = map.linked()?;
        let source = (*self
            .images
            .entry(Arc::as_ptr(image))
            .or_insert_with(|| push_image(document, image)))?;
        let [s, t] = map
            .sampler
            .wrap
            .map(|wrap| WRAPS.iter().find(|known| known.1 == wrap).map(|known| known.0));
        let mut sampler = json!({"wrapS": s, "wrapT": t});
        if map.sampler.filter == Filter::Nearest {
            sampler["magFilter"] = NEAREST.into();
        }
        let sampler = document.push("samplers", sampler);
        Some(document.push("textures", json!({"source": source, "sampler": sampler})))
    }
}

fn push_image(document: &mut Document, image: &LinkedImage) -> Option<usize> {
    let media_type = media_type(image).filter(|_| is_png_or_jpeg(image))?;
    let view = document.push_view(json!({}), &bytes_of(image).ok()?);
    // The rest of a path tells of the author's computer, not of the image.
    let name = image.name.rsplit(['/', '\\']).next();
    Some(document.push("images", json!({"name": name, "mimeType": media_type, "bufferView": view})))
}
