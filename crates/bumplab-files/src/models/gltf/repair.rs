//! Changing a document in place: its tangents, and the images in its slots for normal maps.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use bumplab_scene::{ImageSource, Method};
use serde_json::{Value, json};

use super::document::{Container, Document, MAGIC};
use super::extensions::remove_extension;
use super::json::Fields;
use super::textures::{slots, sources};
use super::uri;
use crate::extension::extension;
use crate::models::change::{NewImage, Repairs, TangentRepair};
use crate::models::error::{Result, Unrepairable, find_bytes};
use crate::models::finder::Finder;
use crate::models::linked::folder_of;

/// The model's own file with its new bytes, unless nothing changes.
pub fn repaired(bytes: Vec<u8>, path: &Path, repairs: Repairs) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let container = if bytes.starts_with(MAGIC) { Container::Glb } else { Container::Gltf };
    let is_indented = bytes.trim_ascii().contains(&b'\n');
    let mut document = Document::parse(bytes, path).map_err(|error| error.problem)?;
    if let Some(name) = document.unknown_extensions().pop() {
        return Err(Unrepairable::UnknownExtension(name).into());
    } else if document.lost_letters {
        return Err(Unrepairable::NotUtf8.into());
    }
    document.is_in_place = true;
    let mut is_changed = !repairs.images.is_empty();
    document.replace_normal_maps(repairs.images.into_iter().collect())?;
    if let Some(which) = repairs.tangents {
        is_changed |= document.edit(Method::MikkTSpace, which == TangentRepair::All)?.triangles > 0;
    }
    if !is_changed {
        return Ok(Vec::new());
    }
    Ok(vec![(path.to_owned(), document.bytes_in_place(container, is_indented)?)])
}

/// The textures that name one entry of `images`.
#[derive(Default)]
struct Readers {
    /// Those of normal maps, each with the extension by which it does so.
    normal: Vec<(usize, Option<String>)>,
    /// Whether any other texture is in use.
    has_other_role: bool,
}

impl Document {
    /// `new` is by the images' numbers in the model.
    fn replace_normal_maps(&mut self, new: BTreeMap<usize, NewImage>) -> Result<()> {
        let images = self.images()?;
        let is_embedded =
            |number: usize| matches!(images.list.images[number].source, ImageSource::Embedded(_));
        let mut entries = BTreeMap::<usize, (bool, BTreeSet<usize>)>::new();
        for entry in self.normal_map_entries()? {
            let number = images.of_entry[entry];
            entries.entry(number).or_insert((is_embedded(number), BTreeSet::new())).1.insert(entry);
        }
        drop(images);
        entries.retain(|number, _| new.contains_key(number));
        let mut readers =
            self.separate_roles(&entries.values().flat_map(|all| &all.1).copied().collect())?;

        let mut finder = Finder::default();
        for (number, new) in new {
            let (is_embedded, entries) =
                entries.remove(&number).ok_or(Unrepairable::NotABumpMap(number))?;
            let mut own = Vec::new();
            for entry in entries {
                let Readers { normal, has_other_role } = readers.remove(&entry).unwrap_or_default();
                let copy = has_other_role.then(|| self.json["images"][entry].clone());
                let entry = copy.map_or(entry, |copy| self.push("images", copy));
                let media_type = match &new {
                    NewImage::Png(_) if is_embedded => Some("image/png"),
                    _ => self.rename(entry, &new, &mut finder)?,
                };
                self.point_at(entry, normal, media_type)?;
                own.push(entry);
            }
            if let NewImage::Png(bytes) = new {
                self.embed(&own, &bytes)?;
            }
        }
        Ok(())
    }

    /// Gives slots for normal maps their own copy of each texture that names one of the `entries`
    /// and has another role too. Tells which textures then name each entry.
    fn separate_roles(&mut self, entries: &BTreeSet<usize>) -> Result<BTreeMap<usize, Readers>> {
        let (mut normal_slots, mut other_textures) = (Vec::new(), BTreeSet::new());
        for (material, json) in self.json.list("materials").iter().enumerate() {
            for slot in slots(json) {
                if slot.is_for_normals() {
                    let path: Vec<String> = slot.path.into_iter().map(String::from).collect();
                    normal_slots.push((material, path, slot.texture));
                } else {
                    other_textures.insert(slot.texture);
                }
            }
        }
        let mut own_copies = BTreeMap::new();
        for (material, path, texture) in normal_slots {
            let json = self.entry("textures", texture)?.clone();
            if sources(&json)?.iter().any(|(_, entry)| entries.contains(entry)) {
                let is_shared = other_textures.contains(&texture);
                let copy = || if is_shared { self.push("textures", json) } else { texture };
                let own = *own_copies.entry(texture).or_insert_with(copy);
                let slot =
                    path.iter().fold(&mut self.json["materials"][material], |at, key| &mut at[key]);
                slot["index"] = own.into();
            }
        }

        let mut readers = BTreeMap::<usize, Readers>::new();
        for &texture in own_copies.values() {
            for (extension, entry) in sources(self.entry("textures", texture)?)? {
                readers
                    .entry(entry)
                    .or_default()
                    .normal
                    .push((texture, extension.map(String::from)));
            }
        }
        for texture in other_textures.into_iter().filter_map(|t| self.json["textures"].get(t)) {
            for (_, entry) in sources(texture)? {
                readers.entry(entry).or_default().has_other_role = true;
            }
        }
        Ok(readers)
    }

    /// Makes an entry of `images` name the file `new`. Tells its media type if that is one of
    /// glTF's own two, and else makes sure that the format stays the same.
    fn rename(
        &mut self,
        entry: usize,
        new: &NewImage,
        finder: &mut Finder,
    ) -> Result<Option<&'static str>> {
        let json = &mut self.json["images"][entry];
        let is_named = json["bufferView"].is_null() && !uri::is_data(json.text("uri"));
        let old =
            is_named.then(|| uri::file(finder, folder_of(&self.path), json.text("uri"))).flatten();
        let name = new.name_beside(old.as_deref())?.to_str().ok_or(Unrepairable::UnwritableName)?;
        json["uri"] = uri::with_file_name(json.text("uri"), name).into();
        match extension(Path::new(name)).as_str() {
            "png" => Ok(Some("image/png")),
            "jpg" | "jpeg" => Ok(Some("image/jpeg")),
            other if old.is_some_and(|old| extension(&old) == other) => Ok(None),
            _ => Err(Unrepairable::NoPlaceForFormat.into()),
        }
    }

    /// Makes `textures` name an entry of `images`. One of glTF's own `media_type`s belongs in the
    /// texture itself, and not in an extension for another format.
    fn point_at(
        &mut self,
        entry: usize,
        textures: Vec<(usize, Option<String>)>,
        media_type: Option<&str>,
    ) -> Result<()> {
        if let Some((old, new)) = self.json["images"][entry].get_mut("mimeType").zip(media_type) {
            *old = new.into();
        }
        for (texture, extension) in textures {
            let json = &mut self.json["textures"][texture];
            match extension {
                None => json["source"] = entry.into(),
                Some(name) if media_type.is_none() => {
                    json["extensions"][name]["source"] = entry.into();
                }
                Some(name) if json["source"].is_null() => {
                    json["source"] = entry.into();
                    remove_extension(json, &name);
                    self.retire(&name);
                }
                Some(_) => return Err(Unrepairable::NoPlaceForFormat.into()),
            }
        }
        Ok(())
    }

    /// Puts a PNG into `entries` of `images`, which all hold one image in the same way.
    fn embed(&mut self, entries: &[usize], png: &[u8]) -> Result<()> {
        let Some(old) = self.json["images"][entries[0]].whole("bufferView")? else {
            find_bytes(2 * png.len() * entries.len())?;
            for &entry in entries {
                self.json["images"][entry]["uri"] = uri::data_uri("image/png", png).into();
            }
            return Ok(());
        };
        self.reserve(png.len())?;
        let view =
            if uses_of_view(&self.json, old) == entries.len() && self.refill_view(old, png)? {
                old
            } else {
                self.push_view(json!({}), png)
            };
        for &entry in entries {
            let json = &mut self.json["images"][entry];
            (json["bufferView"], json["mimeType"]) = (view.into(), "image/png".into());
        }
        Ok(())
    }
}

/// How many objects in the JSON name a buffer view.
fn uses_of_view(json: &Value, view: usize) -> usize {
    let own = matches!(json.whole("bufferView"), Ok(Some(named)) if named == view);
    let within = json
        .as_array()
        .into_iter()
        .flatten()
        .chain(json.as_object().into_iter().flat_map(|fields| fields.values()));
    usize::from(own) + within.map(|value| uses_of_view(value, view)).sum::<usize>()
}
