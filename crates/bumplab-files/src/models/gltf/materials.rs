//! Materials, and the UVs that they read their maps with.

use std::collections::BTreeMap;
use std::iter::zip;
use std::sync::Arc;

use nalgebra::Matrix3;
use serde_json::Value;
use texture::{Filter, Sampler};

use super::document::{Document, NEAREST, WRAPS};
use super::extensions::VARIANTS;
use super::json::Fields;
use super::textures::{Slot, slots, sources};
use crate::models::error::Result;
use crate::models::uv_layout::{UvLayout, UvLayouts};
use bumplab_scene::{Alpha, LinkedImage, Map, Material, Role, Texels};

/// glTF's older model of a material.
const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";

/// The object that holds a material's colour, and the names of its factor and its texture there.
fn base_colour(material: &Value) -> (&Value, &'static str, &'static str) {
    match &material["extensions"][SPECULAR_GLOSSINESS] {
        Value::Null => (&material["pbrMetallicRoughness"], "baseColorFactor", "baseColorTexture"),
        older => (older, "diffuseFactor", "diffuseTexture"),
    }
}

/// Where a material names the texture of each role of [`Role::FINISH`].
fn finishes(material: &Value) -> [&Value; 4] {
    let both = &base_colour(material).0["metallicRoughnessTexture"];
    [&material["occlusionTexture"], both, both, &material["emissiveTexture"]]
}

/// A material's roughness and metal. Of the older model, only an even glossiness can be kept.
fn roughness_and_metallic(material: &Value) -> Result<[f32; 2]> {
    let (newer, older) =
        (&material["pbrMetallicRoughness"], &material["extensions"][SPECULAR_GLOSSINESS]);
    let factors = if older.is_null() {
        [newer.number("roughnessFactor", 1.0)?, newer.number("metallicFactor", 1.0)?]
    } else {
        let of_map = if older["specularGlossinessTexture"].is_null() { 1.0 } else { 0.5 };
        [1.0 - older.number("glossinessFactor", 1.0)? * of_map, 0.0]
    };
    Ok(factors.map(|factor| factor.clamp(0.0, 1.0)))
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
    /// Which UVs a primitive reads its maps with, and whether it has any normal map. Its bumps are
    /// laid out as the first of those is: its material's, that material's extensions', or a variant's.
    pub(super) fn layouts(&self, primitive: &Value) -> Result<(UvLayouts, bool)> {
        let material = |holder| {
            self.follow(holder, "material", "materials")
                .map(|found| found.map_or(&Value::Null, |found| found.1))
        };
        let own = material(primitive)?;
        let mut all = slots(own);
        let any_map = all.first().map_or(&Value::Null, |slot| slot.json);
        for mapping in primitive["extensions"][VARIANTS].list("mappings") {
            all.extend(slots(material(mapping)?));
        }
        let bump = layout(
            all.into_iter().find(Slot::is_for_normals).map_or(&Value::Null, |slot| slot.json),
        )?;
        let (holder, _, texture) = base_colour(own);
        let mut colour = layout(&holder[texture])?;
        if bump.is_none() && colour.is_none() {
            // Only a map's transform can tell the scale of quantised UVs.
            colour = layout(any_map)?.filter(|layout| layout.set == 0);
        }
        let [occlusion, roughness, metallic, emission] = finishes(own).map(layout);
        let finishes = [occlusion?, roughness?, metallic?, emission?];
        Ok((UvLayouts::new(bump, colour, finishes), bump.is_some()))
    }

    /// `images` has the image of each entry of the document's `images`.
    pub(super) fn material(&self, json: &Value, images: &[Arc<LinkedImage>]) -> Result<Material> {
        let (holder, factor, texture) = base_colour(json);
        let [red, green, blue, opacity] = holder.numbers(factor, [1.0; 4])?;
        let mut maps = BTreeMap::new();
        let references = [(Role::Colour, &holder[texture]), (Role::Normal, &json["normalTexture"])];
        for (role, reference) in references.into_iter().chain(zip(Role::FINISH, finishes(json))) {
            maps.extend(self.map(reference, images)?.map(|map| (role, map)));
        }
        if let Some(map) = maps.get_mut(&Role::Occlusion) {
            map.strength = json["occlusionTexture"].number("strength", 1.0)?.clamp(0.0, 1.0);
        }
        let [roughness, metallic] = roughness_and_metallic(json)?;
        let glow = &json["extensions"]["KHR_materials_emissive_strength"];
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
            roughness,
            metallic,
            emission: json.numbers("emissiveFactor", [0.0; 3])?.map(|c| c.clamp(0.0, 1.0)).into(),
            emission_strength: glow.number("emissiveStrength", 1.0)?.clamp(0.0, 1e6),
            ..Material::default()
        })
    }

    fn map(&self, reference: &Value, images: &[Arc<LinkedImage>]) -> Result<Option<Map>> {
        let Some((_, texture)) = self.follow(reference, "index", "textures")? else {
            return Ok(None);
        };
        let Some(&(_, image)) = sources(texture)?.first() else { return Ok(None) };
        self.entry("images", image)?;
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
}
