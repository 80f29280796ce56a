//! The extensions that a document uses, and which of them we know.

use serde_json::Value;

use super::document::Document;
use super::json::Fields;

pub const DRACO: &str = "KHR_draco_mesh_compression";
/// The second adds a filter and a denser stream to the first.
pub const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub const VARIANTS: &str = "KHR_materials_variants";
pub const VISIBILITY: &str = "KHR_node_visibility";

/// The others that we read, and those that bear only on what we never draw: lights, animations,
/// metadata and the finer points of a material.
const OTHERS_KNOWN: &str = "KHR_mesh_quantization KHR_texture_transform KHR_texture_basisu \
    EXT_texture_webp EXT_texture_avif MSFT_texture_dds KHR_lights_punctual EXT_lights_ies \
    EXT_lights_image_based KHR_animation_pointer KHR_xmp_json_ld KHR_materials_anisotropy \
    KHR_materials_clearcoat KHR_materials_diffuse_transmission KHR_materials_dispersion \
    KHR_materials_emissive_strength KHR_materials_ior KHR_materials_iridescence \
    KHR_materials_pbrSpecularGlossiness KHR_materials_sheen KHR_materials_specular \
    KHR_materials_transmission KHR_materials_unlit KHR_materials_volume";

/// The meshopt extension of a buffer or a buffer view, with its name.
pub fn meshopt_of(json: &Value) -> Option<(&'static str, &Value)> {
    MESHOPT.into_iter().find_map(|name| Some((name, json["extensions"].get(name)?)))
}

/// Whether a buffer is only a plain copy of compressed data, for programs that cannot decode those.
pub fn is_fallback(buffer: &Value) -> bool {
    meshopt_of(buffer).is_some_and(|(_, extension)| extension["fallback"] == true)
}

/// Takes a field out of an object, and keeps the order of the rest.
pub fn remove(json: &mut Value, key: &str) -> Option<Value> {
    json.as_object_mut()?.shift_remove(key)
}

/// Takes an extension off an object.
pub fn remove_extension(json: &mut Value, name: &str) {
    let Some(extensions) = json.get_mut("extensions") else { return };
    if remove(extensions, name).is_some() && extensions.as_object().is_some_and(|e| e.is_empty()) {
        remove(json, "extensions");
    }
}

/// Whether anything in the JSON has a field of this name.
fn has_field(json: &Value, name: &str) -> bool {
    match json {
        Value::Array(entries) => entries.iter().any(|entry| has_field(entry, name)),
        Value::Object(fields) => fields.iter().any(|(key, v)| key == name || has_field(v, name)),
        _ => false,
    }
}

impl Document {
    /// The extensions that the file cannot do without, and that we do not know.
    pub fn unknown_extensions(&self) -> Vec<String> {
        let known = || {
            [DRACO, INSTANCING, VARIANTS, VISIBILITY]
                .into_iter()
                .chain(MESHOPT)
                .chain(OTHERS_KNOWN.split(' '))
        };
        let required = self.json.list("extensionsRequired").iter().filter_map(Value::as_str);
        required.filter(|name| known().all(|own| own != *name)).map(String::from).collect()
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        self.json.list("extensionsUsed").iter().any(|used| used == name)
    }

    pub(super) fn require(&mut self, name: &str) {
        if self.json.list("extensionsRequired").iter().all(|required| required != name) {
            self.push("extensionsRequired", name.into());
        }
    }

    /// Stops declaring an extension, if no object has it any more.
    pub(super) fn retire(&mut self, name: &str) {
        if has_field(&self.json, name) {
            return;
        }
        for list in ["extensionsUsed", "extensionsRequired"] {
            let Some(Value::Array(names)) = self.json.get_mut(list) else { continue };
            names.retain(|declared| declared != name);
            if names.is_empty() {
                remove(&mut self.json, list);
            }
        }
    }
}
