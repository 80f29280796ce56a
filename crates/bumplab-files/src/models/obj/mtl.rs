//! MTL material libraries.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumplab_maps::Name;
use bumplab_scene::{Alpha, ImageSource, Map, Material, Role, Texels};
use rustc_hash::{FxHashMap, FxHashSet};

use super::flaws::{Flaw, Flaws};
use super::map_line::MapLine;
use super::rename::BumpName;
use super::words::{
    first_word, lines, material_name, numbers, offset_in, plain_numbers, statement,
};
use crate::models::error::{Problem, Result, malformed, quoted, require};
use crate::models::finder::{Finder, ImageList};
use crate::models::linked::{folder_of, read_file, text};
use crate::models::model::Model;
use crate::models::uv_layout::{UvLayout, UvLayouts};
use crate::output::identity;

/// Any of these may name a normal map or a height map. The first is the likeliest to mean normals.
const BUMP_KEYWORDS: [&str; 5] = ["norm", "map_norm", "map_kn", "map_bump", "bump"];

/// The materials of one OBJ file.
#[derive(Default)]
pub struct Library {
    pub materials: Vec<(Arc<Material>, UvLayouts)>,
    pub bump_names: Vec<BumpName>,
    /// Its files, and what was missing or left out.
    model: Model,
    by_name: FxHashMap<String, usize>,
    images: ImageList<'static>,
    finder: Finder,
    files: FxHashSet<PathBuf>,
    lacks_a_file: bool,
    plain: Option<Arc<Material>>,
}

/// A material while its lines are read.
#[derive(Default)]
struct OpenMaterial {
    material: Material,
    /// All but its bump maps.
    maps: BTreeMap<Role, LaidMap>,
    /// Each with the place of its keyword in [`BUMP_KEYWORDS`].
    bumps: Vec<(usize, LaidMap)>,
    opacity: Option<f32>,
    roughness: Option<f32>,
}

/// A map, and how it lies on the UVs.
struct LaidMap {
    map: Map,
    layout: UvLayout,
}

impl Library {
    /// Reads the files of an `mtllib` line: one name with spaces in it, or several without.
    pub fn load(&mut self, folder: &Path, names: &str) -> Result<()> {
        let whole = names.trim_matches('"');
        let is_list = names.split_whitespace().all(|name| name.to_lowercase().ends_with(".mtl"));
        let list = if is_list { names.split_whitespace().collect() } else { vec![whole] };
        for name in list {
            let Some(path) = self.finder.find(folder, name) else {
                self.model.missing.push(format!("the material library {}", quoted(name)));
                self.lacks_a_file = true;
                continue;
            };
            if self.files.insert(identity(&path)) {
                let bytes =
                    read_file(&path).map_err(|error| malformed!("{}: {error}", path.display()))?;
                self.parse(&text(&bytes), &path).map_err(|problem| problem.at(path.display()))?;
                self.model.data_files.push(path);
            }
        }
        Ok(())
    }

    /// A model with all but its geometry.
    pub fn into_model(self) -> Model {
        let bump_maps = self.images.chosen(self.bump_names.iter().map(|name| name.image).collect());
        Model { bump_maps, images: self.images.images, ..self.model }
    }

    /// The material of a `usemtl` line. One that no library has is plain, and keeps its name.
    pub fn material(&mut self, name: &str) -> Option<usize> {
        // Blender writes these two for faces with no material.
        if !self.by_name.contains_key(name) && !["", "None", "(null)"].contains(&name) {
            if !self.lacks_a_file {
                self.model.missing.push(format!("the material {}", quoted(name)));
            }
            self.finish(OpenMaterial::new(name));
        }
        self.by_name.get(name).copied()
    }

    /// A material for the faces that name none: light grey, or white under vertex colours.
    pub fn plain(&mut self, is_coloured: bool) -> Arc<Material> {
        let colour = [if is_coloured { 1.0 } else { 0.6 }; 3].into();
        let plain = || Material { colour, ..OpenMaterial::new("").material }.into();
        self.plain.get_or_insert_with(plain).clone()
    }

    fn parse(&mut self, text: &str, path: &Path) -> Result<()> {
        let (mut open, mut flaws) = (None, Flaws::default());
        for line in lines(text) {
            let (keyword, rest) = statement(line);
            let keyword = keyword.to_ascii_lowercase();
            if keyword == "newmtl" {
                open.take().into_iter().for_each(|done| self.finish(done));
                let name = &material_name(rest);
                if name.contains(char::REPLACEMENT_CHARACTER) && self.by_name.contains_key(name) {
                    return Err(Problem::NotUtf8(path.to_owned()));
                }
                open = Some(OpenMaterial::new(name));
            } else if let Some(open) = &mut open {
                if keyword.starts_with("map_")
                    || ["norm", "bump", "disp", "decal", "refl"].contains(&&*keyword)
                {
                    self.read_map(open, &keyword, MapLine::parse(rest), (path, text))?;
                } else if open.read(&keyword, rest).is_err() {
                    let cause = open.read(&keyword, &plain_numbers(rest)).err();
                    let flaw = if cause.is_some() { Flaw::MaterialLine } else { Flaw::Spelling };
                    flaws.add(flaw, offset_in(text, line), cause);
                }
            }
        }
        open.into_iter().for_each(|done| self.finish(done));
        let name = path.file_name().unwrap_or_default().display();
        self.model.notes.extend(flaws.notes(text).map(|note| format!("in {name}, {note}")));
        Ok(())
    }

    /// Takes in a line that is a part of the `text` of the library at `path`.
    fn read_map(
        &mut self,
        open: &mut OpenMaterial,
        keyword: &str,
        line: Option<MapLine>,
        (path, text): (&Path, &str),
    ) -> Result<()> {
        // `map_aat` is a switch, and names no file.
        let Some(MapLine { name, layout, sampler, strength }) =
            line.filter(|_| keyword != "map_aat")
        else {
            return Ok(());
        };
        let file = self.finder.find(folder_of(path), name);
        let image = self.images.named(name, file.clone())?;
        let texels = Texels::Linked(self.images.images[image].clone());
        let laid = LaidMap { map: Map { texels, sampler, strength }, layout };
        if let Some(rank) = BUMP_KEYWORDS.iter().position(|known| *known == keyword) {
            let last_part = name.rsplit(['/', '\\']).next().unwrap_or(name);
            let start = offset_in(text, last_part);
            let (library, place) = (path.to_owned(), start..start + last_part.len());
            self.bump_names.push(BumpName { library, place, image, file });
            open.bumps.push((rank, laid));
        } else if let Some(role) = role_of(keyword, name) {
            open.maps.insert(role, laid);
        } else {
            self.note(format!("its {} maps are left out", quoted(keyword)));
        }
        Ok(())
    }

    fn note(&mut self, note: String) {
        if !self.model.notes.contains(&note) {
            self.model.notes.push(note);
        }
    }

    fn finish(&mut self, open: OpenMaterial) {
        let OpenMaterial { mut material, maps, bumps, opacity, roughness } = open;
        let mut bumps = self.usable(bumps).into_iter();
        let bump = bumps.next();
        material.other_bumps = bumps.map(|laid| laid.map).collect();
        let layout = |role| maps.get(&role).map(|laid| laid.layout);
        let bump_layout = bump.as_ref().map(|laid| laid.layout);
        let layouts = UvLayouts::new(bump_layout, layout(Role::Colour), Role::FINISH.map(layout));
        material.roughness = roughness.unwrap_or(material.roughness);
        material.opacity = opacity.unwrap_or(material.opacity);
        material.alpha = if material.opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque };
        // Beside a map, exporters write whatever colour the map replaced: often grey or black.
        if maps.get(&Role::Colour).is_some_and(LaidMap::is_found) {
            material.colour.fill(1.0);
        }
        if maps.contains_key(&Role::Emission) {
            material.emission.fill(1.0);
        }
        material.maps.extend(bump.map(|laid| (Role::Normal, laid.map)));
        let at_full_strength =
            |(role, laid): (_, LaidMap)| (role, Map { strength: 1.0, ..laid.map });
        material.maps.extend(maps.into_iter().map(at_full_strength));
        self.by_name.entry(material.name.clone()).or_insert(self.materials.len());
        self.materials.push((material.into(), layouts));
    }

    /// A material's bump maps, each image once, with the likeliest normal map first. Of two lines
    /// with one keyword, the later is the likelier.
    fn usable(&mut self, mut bumps: Vec<(usize, LaidMap)>) -> Vec<LaidMap> {
        bumps.reverse();
        bumps.sort_by_key(|(rank, laid)| (!laid.is_found(), *rank));
        let (mut usable, mut seen) = (Vec::<LaidMap>::new(), FxHashSet::default());
        for (_, laid) in
            bumps.into_iter().filter(|(_, laid)| seen.insert(laid.map.texels.address()))
        {
            // A part has one set of UVs for its bumps.
            if usable.first().is_none_or(|first| first.layout == laid.layout) {
                usable.push(laid);
            } else {
                self.note("a second bump map with another scale or offset is left out".into());
            }
        }
        usable
    }
}

/// The role of a map that is no bump map. Blender writes roughness as `map_Ns` and metal as
/// `map_refl`, which mean other things to other programs, so there the file's name must agree.
fn role_of(keyword: &str, file: &str) -> Option<Role> {
    let if_named = |role| Name::of(Path::new(file)).role.filter(|&named| named == role);
    match keyword {
        "map_kd" => Some(Role::Colour),
        "map_ke" => Some(Role::Emission),
        "map_pr" => Some(Role::Roughness),
        "map_pm" => Some(Role::Metallic),
        "map_ao" => Some(Role::Occlusion),
        "map_ns" => if_named(Role::Roughness),
        "map_refl" | "refl" => if_named(Role::Metallic),
        "map_ka" => if_named(Role::Occlusion),
        _ => None,
    }
}

impl LaidMap {
    fn is_found(&self) -> bool {
        self.map.linked().is_some_and(|image| image.source != ImageSource::Missing)
    }
}

impl OpenMaterial {
    fn new(name: &str) -> Self {
        // OBJ has no way to say that a back is hidden, so programs show both sides.
        let material = Material { name: name.into(), double_sided: true, ..Material::white() };
        Self { material, ..Self::default() }
    }

    /// Takes in a line of numbers. If it fails, the material is as it was.
    fn read(&mut self, keyword: &str, rest: &str) -> Result<()> {
        // One number stands for grey.
        let colour = || {
            let (colour, count) = numbers::<3, f32>(rest, 1)?;
            require!(colour.iter().all(|value| value.is_finite()), "a number is not finite");
            Ok(if count == 3 { colour } else { [colour[0]; 3] })
        };
        let share = |value: f32| value.clamp(0.0, 1.0);
        let material = &mut self.material;
        match keyword {
            _ if matches!(first_word(rest).0, "" | "spectral" | "xyz" | "-halo") => {}
            "kd" => material.colour = colour()?.map(share).into(),
            "ke" => material.emission = colour()?.map(share).into(),
            "d" => self.opacity = Some(share(colour()?[0])),
            // Exporters disagree on whether `Tr 1` is clear or solid, and nobody means invisible.
            "tr" => {
                material.opacity =
                    Some(1.0 - share(colour()?[0])).filter(|&d| d > 0.0).unwrap_or(1.0);
            }
            // The inverse of what Blender's exporter does.
            "ns" => material.roughness = 1.0 - share(colour()?[0] / 1000.0).sqrt(),
            "pr" => self.roughness = Some(share(colour()?[0])),
            "pm" => material.metallic = share(colour()?[0]),
            _ => {}
        }
        Ok(())
    }
}
