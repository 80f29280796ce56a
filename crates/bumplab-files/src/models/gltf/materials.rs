//! Materials, textures and images.

use std::collections::BTreeMap;
use std::sync::Arc;

use nalgebra::Matrix3;
use serde_json::Value;
use texture::{Filter, Sampler};

use super::document::{Document, NEAREST, WRAPS};
use super::json::Fields;
use super::uri;
use crate::models::error::Result;
use crate::models::linked::folder_of;
use crate::models::uv_layout::{UvLayout, UvLayouts};
use bumplab_scene::{Alpha, ImageSource, LinkedImage, Map, Material, Role, Texels};

/// The object that holds a material's colour, and the names of its factor and its texture there.
fn base_colour(material: &Value) -> (&Value, &'static str, &'static str) {
    match &material["extensions"]["KHR_materials_pbrSpecularGlossiness"] {
        Value::Null => (&material["pbrMetallicRoughness"], "baseColorFactor", "baseColorTexture"),
        older => (older, "diffuseFactor", "diffuseTexture"),
    }
}

/// Which UVs a material reads its maps with.
pub fn layouts(material: &Value) -> Result<UvLayouts> {
    let (holder, _, texture) = base_colour(material);
    Ok(UvLayouts::new(layout(&material["normalTexture"])?, layout(&holder[texture])?))
}

fn layout(texture: &Value) -> Result<Option<UvLayout>> {
    if texture.is_null() {
        return Ok(None);
    }
    let transform = &texture["extensions"]["KHR_texture_transform"];
    let ([u, v], [wide, high]) =
        (transform.numbers("offset", [0.0; 2])?, transform.numbers("scale", [1.0; 2])?);
    let (sin, cos) = libm::sincosf(transform.number("rotation", 0.0)?);
    Ok(Some(UvLayout {
        set: transform.whole("texCoord")?.or(texture.whole("texCoord")?).unwrap_or(0),
        transform: Matrix3::new(
            cos * wide,
            sin * high,
            u,
            -sin * wide,
            cos * high,
            v,
            0.0,
            0.0,
            1.0,
        ),
    }))
}

impl Document {
    /// `images` are the document's own.
    pub(super) fn material(&self, json: &Value, images: &[Arc<LinkedImage>]) -> Result<Material> {
        let (holder, factor, texture) = base_colour(json);
        let [red, green, blue, opacity] = holder.numbers(factor, [1.0; 4])?;
        let mut maps = BTreeMap::new();
        for (role, reference) in [
            (Role::Colour, &holder[texture]),
            (Role::Normal, &json["normalTexture"]),
            (Role::Emission, &json["emissiveTexture"]),
        ] {
            maps.extend(self.map(reference, images)?.map(|map| (role, map)));
        }
        Ok(Material {
            name: json.text("name").into(),
            maps,
            colour: [red, green, blue].into(),
            opacity,
            alpha: match json.text("alphaMode") {
                "MASK" => Alpha::Mask(json.number("alphaCutoff", 0.5)?),
                "BLEND" => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: json["doubleSided"] == true,
            roughness: holder.number("roughnessFactor", 1.0)?,
            metallic: holder.number("metallicFactor", 1.0)?,
            emission: json.numbers("emissiveFactor", [0.0; 3])?.into(),
            ..Material::default()
        })
    }

    fn map(&self, reference: &Value, images: &[Arc<LinkedImage>]) -> Result<Option<Map>> {
        let Some((_, texture)) = self.follow(reference, "index", "textures")? else {
            return Ok(None);
        };
        // An image in a newer format is named by an extension instead.
        let extensions = texture["extensions"].as_object().into_iter().flat_map(|all| all.values());
        let holder =
            [texture].into_iter().chain(extensions).find(|holder| !holder["source"].is_null());
        let Some((image, _)) = self.follow(holder.unwrap_or(texture), "source", "images")? else {
            return Ok(None);
        };
        let sampler =
            self.follow(texture, "sampler", "samplers")?.map_or(&Value::Null, |found| found.1);
        let wrap = |code| WRAPS.iter().find(|known| Some(known.0) == code).unwrap_or(&WRAPS[0]).1;
        let is_nearest = sampler.whole("magFilter")? == Some(NEAREST);
        Ok(Some(Map {
            texels: Texels::Linked(images[image].clone()),
            sampler: Sampler {
                wrap: [wrap(sampler.whole("wrapS")?), wrap(sampler.whole("wrapT")?)],
                filter: if is_nearest { Filter::Nearest } else { Filter::default() },
            },
            strength: reference.number("scale", 1.0)?,
        }))
    }

    pub(super) fn image(&self, index: usize, json: &Value) -> Result<LinkedImage> {
        let source = match json.whole("bufferView")? {
            Some(view) => ImageSource::Embedded(self.view(view)?.0.to_vec()),
            None => uri::image(folder_of(&self.path), json.text("uri"))?,
        };
        let name = match (&source, json.text("name")) {
            (ImageSource::Embedded(_), "") => format!("image {index}"),
            (ImageSource::Embedded(_), name) => name.into(),
            _ => uri::decoded(json.text("uri")),
        };
        Ok(LinkedImage { name, source })
    }
}
