//! Which file of a folder is which map of a material, by their names.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use texture::Green;

use crate::names::Name;
use crate::role::Role;

/// Where an image holds its occlusion, its roughness or its metal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// 0 is red, and 3 is alpha.
    pub index: usize,
    /// Whether it holds gloss, which is 1 less the roughness.
    pub is_inverted: bool,
}

impl Channel {
    /// The channel in which a file of this name packs a role among [`Role::ORM`], or holds it as
    /// gloss. `None` if the name says neither.
    pub fn named(path: &Path, role: Role) -> Option<Self> {
        let [before, word] = Name::of(path).up_to_role();
        let ending: String = (before + &word).chars().filter(char::is_ascii_alphabetic).collect();
        // The channels of the three roles, and whether the second is gloss.
        let (indices, is_gloss) = match word.trim_end_matches("map").trim_end_matches('_') {
            "orm" | "arm" => ([Some(0), Some(1), Some(2)], false),
            "rma" => ([Some(2), Some(0), Some(1)], false),
            _ if ending.ends_with("occlusionroughnessmetallic") => ([0, 1, 2].map(Some), false),
            _ if ending.ends_with("metallicroughness") => ([None, Some(1), Some(2)], false),
            _ if ending.ends_with("metallicsmoothness") => ([None, Some(3), Some(0)], true),
            "gloss" | "glossiness" | "smoothness" => ([None, Some(0), None], true),
            _ => return None,
        };
        let index = indices[Role::ORM.iter().position(|&other| other == role)?]?;
        Some(Self { index, is_inverted: is_gloss && role == Role::Roughness })
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = ["red", "green", "blue", "alpha"][self.index];
        write!(f, "{}its {name}", if self.is_inverted { "the inverse of " } else { "" })
    }
}

/// The files of one material.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FileSet {
    /// The best file for each role. A packed one has several.
    pub maps: BTreeMap<Role, PathBuf>,
    /// A map that is black where there is no surface.
    pub opacity: Option<PathBuf>,
    /// The material's other files.
    pub unused: Vec<PathBuf>,
}

/// Why some files are not one material.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetError {
    /// No name tells of a map.
    NoMaps,
    /// There are several materials. These are one file of each.
    Several(Vec<PathBuf>),
}

impl FileSet {
    /// Finds the material among the images of one folder, or else the one that `chosen` is part of.
    /// The names of one material's files are alike up to the word for their role.
    pub fn among(images: &[PathBuf], chosen: Option<&Path>) -> Result<Self, SetError> {
        let sets = sets(images);
        let (start, anchor) = match (chosen, Vec::from_iter(&sets).as_slice()) {
            (Some(path), _) => {
                let own = sets.keys().rfind(|start| (stem(path) + "_").starts_with(*start));
                // A name with no role is a colour map's, and the whole of it names the material.
                let own = own.filter(|_| Name::of(path).role.is_some());
                (own.cloned().unwrap_or_else(|| start_of(path)), path)
            }
            (None, []) => return Err(SetError::NoMaps),
            (None, [(start, path)]) => ((*start).clone(), path.as_path()),
            (None, _) => return Err(SetError::Several(sets.into_values().cloned().collect())),
        };
        // With the material's own name taken off, `metallic_paint_rough` is a roughness map.
        let short_name = |path: &Path| {
            let stem = stem(path) + "_";
            let longest = sets.keys().rfind(|other| stem.starts_with(*other));
            let own = path.file_stem()?.to_str()?.get(start.len()..).unwrap_or_default();
            (stem.starts_with(&start) && longest.is_none_or(|other| other.len() <= start.len()))
                .then(|| PathBuf::from(format!("x_{own}.png")))
        };
        let members: Vec<_> =
            images.iter().filter_map(|path| Some((path.as_path(), short_name(path)?))).collect();

        let material = Name::of(anchor).material();
        let best = |role| {
            let rated = members.iter().filter_map(|(path, short)| {
                let is_stranger = Name::of(path).material() != material;
                Some(((flaw(short, role)?, is_stranger, *path != anchor), *path))
            });
            Some((role, rated.min()?.1.to_owned()))
        };
        let roles = [Role::Colour, Role::Normal, Role::Height].into_iter().chain(Role::FINISH);
        let maps: BTreeMap<_, _> = roles.filter_map(best).collect();
        let is_opacity = |short: &Path| {
            let [_, word] = Name::of(short).up_to_role();
            word.starts_with("opacity") || word.starts_with("alpha")
        };
        let opacity = members.iter().find(|(_, short)| is_opacity(short)).map(|m| m.0.to_owned());
        let used: BTreeSet<_> = maps.values().chain(&opacity).map(PathBuf::as_path).collect();
        let unused = members.iter().map(|m| m.0).filter(|path| !used.contains(path));
        let unused = unused.map(Path::to_owned).collect();
        if maps.is_empty() { Err(SetError::NoMaps) } else { Ok(Self { maps, opacity, unused }) }
    }
}

/// How the names of each material start, with its first file. A preview may be called
/// `Metal053.png`, so a doubtful word counts only where there is no better one.
fn sets(images: &[PathBuf]) -> BTreeMap<String, &PathBuf> {
    let doubt = |path: &PathBuf| match Name::of(path) {
        Name { role: Some(Role::Colour | Role::Normal | Role::Height), certain, .. } => {
            Some(u8::from(!certain))
        }
        name => name.role.map(|_| 2),
    };
    let least = images.iter().filter_map(doubt).min();
    let clearest = images.iter().rev().filter(|path| least.is_some() && doubt(path) == least);
    clearest.map(|path| (start_of(path), path)).collect()
}

/// A text in lower case, with one kind of separator. It keeps its length.
fn plain(text: &str) -> String {
    text.to_ascii_lowercase().replace(['-', ' ', '.'], "_")
}

fn stem(path: &Path) -> String {
    plain(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn start_of(path: &Path) -> String {
    let name = Name::of(path);
    if name.role.is_some() { plain(&name.up_to_role()[0]) } else { stem(path) + "_" }
}

/// How far a name falls short of the best for a role, if it will do at all.
fn flaw(short: &Path, role: Role) -> Option<u8> {
    let name = Name::of(short);
    let is_packed = Role::ORM.iter().any(|&role| Channel::named(short, role).is_some());
    match Channel::named(short, role) {
        Some(channel) => Some(2 + u8::from(channel.is_inverted)),
        // `wall.png` is the colour of `wall_normal.png`.
        None if role == Role::Colour && short == Path::new("x_.png") => Some(2),
        None if is_packed || name.role != Some(role) => None,
        None => Some(u8::from(!name.certain || name.green == Some(Green::Down))),
    }
}
