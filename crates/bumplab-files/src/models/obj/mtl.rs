//! MTL material libraries.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use texture::{Sampler, Wrap};

use super::statements::{first_word, line_number, lines, numbers};
use crate::models::error::{Problem, Result, malformed, quoted, require};
use crate::models::linked::text;
use crate::models::linked::{find, folder_of, read_file};
use crate::models::model::Model;
use crate::models::uv_layout::{UvLayout, UvLayouts};
use bumplab_scene::{Alpha, ImageSource, LinkedImage, Map, Material, Role, Texels};

/// The materials of one OBJ file.
#[derive(Default)]
pub struct Library {
    /// Its images, and what was missing or left out.
    pub model: Model,
    pub materials: Vec<(Arc<Material>, UvLayouts)>,
    by_name: FxHashMap<String, usize>,
    images: FxHashMap<(PathBuf, String), Arc<LinkedImage>>,
    files: FxHashSet<PathBuf>,
    lacks_a_file: bool,
    plain: Option<Arc<Material>>,
}

/// A material while its lines are read.
#[derive(Default)]
struct OpenMaterial {
    material: Material,
    /// `map_Kd`, `norm`, `bump` and `map_Ke`.
    maps: [Option<MapLine>; 4],
    opacity: Option<f32>,
    roughness: Option<f32>,
}

struct MapLine {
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
            let Some(path) = find(folder, name) else {
                self.model.missing.push(format!("the material library {}", quoted(name)));
                self.lacks_a_file = true;
                continue;
            };
            if self.files.insert(path.clone()) {
                let bytes =
                    read_file(&path).map_err(|error| malformed!("{}: {error}", path.display()))?;
                self.parse(&text(&bytes), &path).map_err(|problem| problem.at(path.display()))?;
            }
        }
        Ok(())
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
        let (mut open, folder) = (None, folder_of(path));
        for line in lines(text) {
            let (keyword, rest) = first_word(line);
            let keyword = keyword.to_ascii_lowercase();
            if keyword == "newmtl" {
                open.take().into_iter().for_each(|done| self.finish(done));
                let name = rest.trim();
                if name.contains(char::REPLACEMENT_CHARACTER) && self.by_name.contains_key(name) {
                    return Err(Problem::NotUtf8(path.to_owned()));
                }
                open = Some(OpenMaterial::new(name));
            } else if let Some(open) = &mut open {
                self.read(open, &keyword, rest, folder).map_err(|problem| {
                    problem.at(format!(
                        "line {}",
                        line_number(&text[..line.as_ptr().addr() - text.as_ptr().addr()])
                    ))
                })?;
            }
        }
        open.into_iter().for_each(|done| self.finish(done));
        Ok(())
    }

    fn read(
        &mut self,
        open: &mut OpenMaterial,
        keyword: &str,
        rest: &str,
        folder: &Path,
    ) -> Result<()> {
        // One number stands for grey.
        let colour = || {
            let (colour, count) = numbers::<3>(rest, 1)?;
            require!(colour.iter().all(|value| value.is_finite()), "a number is not finite");
            Ok(if count == 3 { colour } else { [colour[0]; 3] })
        };
        let share = |value: f32| value.clamp(0.0, 1.0);
        let material = &mut open.material;
        match keyword {
            _ if matches!(first_word(rest).0, "" | "spectral" | "xyz" | "-halo") => {}
            "kd" => material.colour = colour()?.map(share).into(),
            "ke" => material.emission = colour()?.map(share).into(),
            "d" => open.opacity = Some(share(colour()?[0])),
            // Exporters disagree on whether `Tr 1` is clear or solid, and nobody means invisible.
            "tr" => {
                material.opacity =
                    Some(1.0 - share(colour()?[0])).filter(|&d| d > 0.0).unwrap_or(1.0);
            }
            // The inverse of what Blender's exporter does.
            "ns" => material.roughness = 1.0 - share(colour()?[0] / 1000.0).sqrt(),
            "pr" => open.roughness = Some(share(colour()?[0])),
            "pm" => material.metallic = share(colour()?[0]),
            "map_kd" => open.maps[0] = self.map(rest, folder)?,
            "norm" | "map_norm" | "map_kn" => open.maps[1] = self.map(rest, folder)?,
            "bump" | "map_bump" => open.maps[2] = self.map(rest, folder)?,
            "map_ke" => open.maps[3] = self.map(rest, folder)?,
            "map_aat" => {}
            _ if keyword.starts_with("map_") || ["disp", "decal", "refl"].contains(&keyword) => {
                self.map(rest, folder)?;
                let note = format!("its {} maps are left out", quoted(keyword));
                if !self.model.notes.contains(&note) {
                    self.model.notes.push(note);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Reads options and a file's name, in either order. The name may have spaces in it.
    fn map(&mut self, line: &str, folder: &Path) -> Result<Option<MapLine>> {
        let (mut layout, mut wrap, mut strength) = (UvLayout::default(), Wrap::Repeat, 1.0);
        let (mut rest, mut name) = (line.trim(), None::<std::ops::Range<usize>>);
        let line = rest;
        while !rest.is_empty() {
            let (word, after) = first_word(rest);
            rest = after;
            let mut take_numbers = |most: usize| {
                let next = || {
                    let (word, after) = first_word(rest);
                    word.parse::<f32>()
                        .ok()
                        .filter(|number| number.is_finite())
                        .inspect(|_| rest = after)
                };
                std::iter::from_fn(next).take(most).collect::<Vec<_>>()
            };
            match word {
                "-bm" => {
                    strength =
                        *take_numbers(1).first().ok_or_else(|| malformed!("-bm needs a number"))?;
                }
                "-s" | "-o" => {
                    for (axis, number) in take_numbers(3).into_iter().take(2).enumerate() {
                        layout.transform[(axis, if word == "-s" { axis } else { 2 })] = number;
                    }
                }
                "-t" | "-mm" | "-boost" | "-texres" => drop(take_numbers(3)),
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let value;
                    (value, rest) = first_word(rest);
                    if (word, value) == ("-clamp", "on") {
                        wrap = Wrap::Clamp;
                    }
                }
                "#" if name.is_some() => break,
                _ => {
                    let end = line.len() - rest.len();
                    name.get_or_insert(end - word.len()..end).end = end;
                }
            }
        }
        Ok(name.map(|name| {
            let texels = Texels::Linked(self.image(folder, line[name].trim_matches('"')));
            let sampler = Sampler { wrap: [wrap; 2], ..Sampler::default() };
            MapLine { map: Map { texels, sampler, strength }, layout }
        }))
    }

    fn image(&mut self, folder: &Path, name: &str) -> Arc<LinkedImage> {
        let image = self.images.entry((folder.into(), name.into())).or_insert_with(|| {
            let source = find(folder, name).map_or(ImageSource::Missing, ImageSource::File);
            let image = Arc::new(LinkedImage { name: name.into(), source });
            self.model.images.push(image.clone());
            image
        });
        image.clone()
    }

    fn finish(&mut self, OpenMaterial { mut material, maps, opacity, roughness }: OpenMaterial) {
        let [colour, normal, bump, emission] = maps;
        // Any bump keyword may name either kind of map. Its pixels tell, once they are read.
        let bump = normal.or(bump);
        let layout = |line: &Option<MapLine>| line.as_ref().map(|line| line.layout);
        let layouts = UvLayouts::new(layout(&bump), layout(&colour));
        material.roughness = roughness.unwrap_or(material.roughness);
        material.opacity = opacity.unwrap_or(material.opacity);
        material.alpha = if material.opacity < 1.0 { Alpha::Blend } else { Alpha::Opaque };
        // Beside a map, exporters write whatever colour the map replaced: often grey or black.
        let image = colour.as_ref().and_then(|line| line.map.linked());
        if image.is_some_and(|image| image.source != ImageSource::Missing) {
            material.colour.fill(1.0);
        }
        if emission.is_some() {
            material.emission.fill(1.0);
        }
        let lines = [(Role::Colour, colour), (Role::Normal, bump), (Role::Emission, emission)];
        material.maps.extend(lines.into_iter().filter_map(|(role, line)| Some((role, line?.map))));
        self.by_name.entry(material.name.clone()).or_insert(self.materials.len());
        self.materials.push((material.into(), layouts));
    }
}

impl OpenMaterial {
    fn new(name: &str) -> Self {
        // OBJ has no way to say that a back is hidden, so programs show both sides.
        let material = Material { name: name.into(), double_sided: true, ..Material::white() };
        Self { material, ..Self::default() }
    }
}
