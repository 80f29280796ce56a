//! Which materials read which images, and as what.

use bumplab_scene::{ImageSource, LinkedImage};
use serde_json::Value;

use super::document::Document;
use super::json::Fields;
use super::uri;
use crate::models::error::{Result, find_bytes};
use crate::models::finder::{Finder, ImageKey, ImageList};
use crate::models::linked::folder_of;

/// A place where a material names a texture.
pub struct Slot<'a> {
    /// The fields that lead to it from the material.
    pub path: Vec<&'a str>,
    pub json: &'a Value,
    pub texture: usize,
}

impl Slot<'_> {
    /// Whether it is for a normal map: the material's own, or an extension's such as a clear coat's.
    /// Microsoft's packed maps have the same name, but hold other things in their channels.
    pub fn is_for_normals(&self) -> bool {
        let name = self.path.last().copied().unwrap_or_default();
        (name == "normalTexture" || name.ends_with("NormalTexture"))
            && !self.path.iter().any(|field| field.starts_with("MSFT_packing"))
    }
}

/// The slots of a material and of its extensions, known or not.
pub fn slots(material: &Value) -> Vec<Slot<'_>> {
    fn search<'a>(json: &'a Value, path: &mut Vec<&'a str>, found: &mut Vec<Slot<'a>>) {
        if let Ok(Some(texture)) = json.whole("index") {
            found.push(Slot { path: path.clone(), json, texture });
        }
        for (key, value) in json.as_object().into_iter().flatten() {
            if value.is_object() && key != "extras" {
                path.push(key);
                search(value, path, found);
                path.pop();
            }
        }
    }
    let mut found = Vec::new();
    search(material, &mut Vec::new(), &mut found);
    // A material's own slots lie less deep than those of its extensions.
    found.sort_by_key(|slot| slot.path.len());
    found
}

/// The entries of `images` that a texture names: its own, and then those in newer formats, each
/// with the name of its extension.
pub fn sources(texture: &Value) -> Result<Vec<(Option<&str>, usize)>> {
    let extensions = texture["extensions"].as_object().into_iter().flatten();
    let mut sources = Vec::new();
    for (name, holder) in [(None, texture)]
        .into_iter()
        .chain(extensions.map(|(name, json)| (Some(name.as_str()), json)))
    {
        sources.extend(holder.whole("source")?.map(|entry| (name, entry)));
    }
    Ok(sources)
}

/// A document's images.
pub struct Images<'a> {
    pub list: ImageList<'a>,
    /// The number in `list` of each entry of the file's `images`.
    pub of_entry: Vec<usize>,
}

impl Document {
    pub(super) fn images(&self) -> Result<Images<'_>> {
        let (mut list, mut finder) = (ImageList::default(), Finder::default());
        let of_entry = self.each("images", |index, json| {
            let embedded = |bytes| {
                let own = Some(json.text("name")).filter(|name| !name.is_empty());
                let name = own.map_or_else(|| format!("image {index}"), String::from);
                LinkedImage { name, source: ImageSource::Embedded(bytes) }
            };
            let uri = json.text("uri");
            match json.whole("bufferView")? {
                Some(view) => list.number(ImageKey::BufferView(view), || {
                    let (bytes, _) = self.view(view)?;
                    find_bytes(bytes.len()).map(|()| embedded(bytes.to_vec()))
                }),
                None if uri::is_data(uri) => {
                    list.number(ImageKey::DataUri(uri), || uri::data(uri).map(embedded))
                }
                None => list
                    .named(&uri::decoded(uri), uri::file(&mut finder, folder_of(&self.path), uri)),
            }
        })?;
        Ok(Images { list, of_entry })
    }

    /// The entries of `images` that any material reads as a normal map.
    pub(super) fn normal_map_entries(&self) -> Result<Vec<usize>> {
        let mut entries = Vec::new();
        self.each("materials", |_, material| {
            for slot in slots(material).into_iter().filter(Slot::is_for_normals) {
                for (_, entry) in sources(self.entry("textures", slot.texture)?)? {
                    self.entry("images", entry)?;
                    entries.push(entry);
                }
            }
            Ok(())
        })?;
        Ok(entries)
    }
}
