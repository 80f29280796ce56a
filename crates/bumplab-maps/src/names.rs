//! What the name of a texture says about it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::ops::Range;
use std::path::Path;

use texture::Green;

use crate::role::{Role, VOCABULARIES, Vocabulary};

/// Words that tell one download of a material from another.
const EDITIONS: &str = "1k 2k 4k 8k 16k jpg png exr";
/// Words that belong to the role before them, as in `nor_gl` and `HeightMap`.
const AFTER: &str = "map gl ogl opengl dx directx";
/// Words that belong to the role after them, as in `Base_Color`.
const BEFORE: &str = "base ambient mixed";
/// Words that put the normals after them in another space than the surface's, as in `world_normal`.
const OTHER_SPACES: &str = "worldspace objectspace bent";
/// The spellings of each green. Those at the same place in the two lists answer to each other.
const UP: [&str; 4] = ["GL", "OpenGL", "OGL", "NormalGL"];
const DOWN: [&str; 4] = ["DX", "DirectX", "DX", "NormalDX"];

fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// The name of a texture's file, taken apart: `wall_disp_2k.png` is the height of `wall_2k`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The part that the name gives the texture, if it gives one.
    pub role: Option<Role>,
    /// Whether the word for the role can mean nothing else. `ao` cannot, but `metal` can.
    pub certain: bool,
    /// The convention that the name gives, as `NormalDX` and `nor_gl` do.
    pub green: Option<Green>,
    /// Whether it says that its normals are in the axes of the world or of the object.
    pub says_object_space: bool,
    stem: OsString,
    /// Where the role is named in the stem.
    place: Range<usize>,
    /// Where green is named.
    green_place: Range<usize>,
}

impl Name {
    /// Reads the last part of a path.
    pub fn of(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_owned();
        let text = stem.to_str().unwrap_or_default();
        let words = words(text);
        let word = |i: usize| words.get(i).map_or("", |place| &text[place.clone()]);
        // The last such word counts: `metallic_paint_height` is a height map.
        let last_of = |list: fn(&Vocabulary) -> &str| {
            let has = |i| VOCABULARIES.iter().find(|known| among(list(known), word(i)));
            let role_of = |i| has(i).map(|known| (i, known.role));
            (0..words.len()).rev().find_map(role_of)
        };
        let ends_name = |&(i, _): &(usize, Role)| {
            i > 0 && words[i].end == text.len() && text[..words[i].start].ends_with('_')
        };
        let certain = last_of(|known| known.words);
        let found = certain
            .or_else(|| last_of(|known| known.letters).filter(ends_name))
            .or(last_of(|known| known.hints));
        let place = found.map_or(0..0, |(i, _)| {
            let first = if i > 0 && among(BEFORE, word(i - 1)) { i - 1 } else { i };
            let extra = (i + 1..words.len()).take_while(|&next| among(AFTER, word(next))).count();
            words[first].start..words[i + extra].end
        });
        // A word may have been split at a capital, as `OpenGL` is.
        let spans =
            |i: usize| [i.saturating_sub(1), i].map(|first| words[first].start..words[i].end);
        let green = (0..words.len()).rev().flat_map(spans).find_map(|span| {
            let spelt = text[span.clone()].to_lowercase().replace("direct_x", "directx");
            let says = |list: [&str; 4]| among(&list.join(" "), &spelt);
            Some((says(UP).then_some(Green::Up).or(says(DOWN).then_some(Green::Down))?, span))
        });
        let says_object_space = found.is_some_and(|(at, role)| {
            let pair = |i: usize| format!("{}{}", word(i), word(i + 1));
            let is_space = |i| among(OTHER_SPACES, word(i)) || among(OTHER_SPACES, &pair(i));
            let is_plain = at > 0 && among("world ws os", word(at - 1));
            // Alone, "object" is as likely to be the name of the thing.
            let is_plain = is_plain || at > 1 && among("object", word(at - 1));
            let is_converted = among("tangent", word(words.len() - 1));
            role == Role::Normal
                && !is_converted
                && (is_plain || (at.saturating_sub(2)..words.len()).any(is_space))
        });
        Self {
            role: found.map(|(_, role)| if says_object_space { Role::Other } else { role }),
            certain: certain.is_some(),
            green: green.as_ref().map(|&(green, _)| green),
            green_place: green.map_or(0..0, |(_, span)| span),
            says_object_space,
            stem,
            place,
        }
    }

    /// The stems that the same map may have with the other green, the likeliest first:
    /// `wall_NormalDX` gives `wall_NormalGL`. There are none if the name gives no green.
    pub fn with_other_green(&self) -> Vec<String> {
        let Some(green) = self.green else { return Vec::new() };
        let (text, Range { start, end }) = (self.stem.to_string_lossy(), self.green_place.clone());
        let (own, others) = if green == Green::Up { (UP, DOWN) } else { (DOWN, UP) };
        let old = &text[start..end];
        let answers = (0..own.len()).filter(|&i| own[i].eq_ignore_ascii_case(old));
        let in_old_case =
            |word: &str| match (old.contains(char::is_lowercase), old.contains(char::is_uppercase))
            {
                (true, false) => word.to_lowercase(),
                (false, true) => word.to_uppercase(),
                _ => word.to_owned(),
            };
        let words = answers.chain(0..3).flat_map(|i| [in_old_case(others[i]), others[i].into()]);
        words.map(|word| format!("{}{word}{}", &text[..start], &text[end..])).collect()
    }

    /// For a frame of an animation, what all its frames are called: `walk_03` gives `walk_`.
    pub fn sequence(&self) -> Option<String> {
        let material = self.material();
        let shared = material.trim_end_matches(|c: char| c.is_ascii_digit());
        (shared.len() < material.len()).then(|| shared.into())
    }

    /// The role, if its word can mean nothing else.
    pub fn certain_role(&self) -> Option<Role> {
        self.role.filter(|_| self.certain)
    }

    /// How much a map of this name says of the shape, for making a map of the role `wanted`.
    /// 0 is nothing.
    fn worth(&self, wanted: Role) -> u8 {
        match (self.role, self.certain) {
            (Some(role), _) if role == wanted && wanted == Role::Height => 1,
            (Some(Role::Normal), _) if wanted == Role::Height => {
                4 - u8::from(self.green == Some(Green::Down))
            }
            (Some(Role::Height), true) => 4,
            // A bump map often holds only the fine part of the heights.
            (Some(Role::Height), false) => 3,
            (Some(Role::Colour) | None, _) => 2,
            // `metal.png` may be a picture of metal.
            (_, false) => 1,
            (_, true) => u8::from(wanted == Role::Height),
        }
    }

    /// What the textures of one material have in common: the name without its role.
    pub fn material(&self) -> String {
        let text = self.stem.to_string_lossy();
        let rest = format!("{}_{}", &text[..self.place.start], &text[self.place.end..]);
        let parts = rest.split(|c: char| !c.is_alphanumeric());
        let parts: Vec<_> =
            parts.filter(|part| !part.is_empty() && !among(EDITIONS, part)).collect();
        parts.join("_").to_lowercase()
    }

    /// The stem in lower case: what stands before the word for its role, and that word.
    pub(crate) fn up_to_role(&self) -> [String; 2] {
        let text = self.stem.to_string_lossy();
        [&text[..self.place.start], &text[self.place.clone()]].map(str::to_ascii_lowercase)
    }

    /// The name of a file in the same material that plays the part `word`, and ends in
    /// `extension`: `wall_height` gives `wall_normal.png`, and so does `wall`.
    pub fn with_role(&self, word: &str, extension: &str) -> OsString {
        let text = self.stem.to_str().unwrap_or_default();
        let old = &text[self.place.clone()];
        // A word such as "metal" or "rough" may as well be the name of the material.
        // So may a letter, unless it is an H or an N: `tile_d` often follows `tile_c`.
        let replaces = match self.role {
            Some(Role::Height | Role::Normal) => true,
            Some(Role::Colour) => self.certain,
            _ => false,
        };
        if !replaces || old.eq_ignore_ascii_case(word) {
            let mut name = self.stem.clone();
            name.push(format!("_{word}.{extension}"));
            return name;
        }
        let mut word = word.to_owned();
        if old.starts_with(char::is_uppercase) {
            let shouted = old.len() > 2 && !old.contains(char::is_lowercase);
            let capitals = if shouted { word.len() } else { 1 };
            word[..capitals].make_ascii_uppercase();
        }
        format!("{}{word}{}.{extension}", &text[..self.place.start], &text[self.place.end..]).into()
    }
}

/// How a file compares with the others of its material, as the source of a new map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rank {
    /// None is better.
    Best,
    /// The file with this number is better.
    Below(usize),
    /// By its name, neither it nor any other says anything of shape.
    Useless,
}

/// Ranks files by their names, as sources for a map of the role `wanted`. Those of one material lie
/// in one folder, and their names differ only in the word for their role.
pub fn rank_sources(paths: &[&Path], wanted: Role) -> Vec<Rank> {
    let names = paths.iter().map(|path| (path.parent(), Name::of(path)));
    let rated: Vec<_> =
        names.map(|(folder, name)| ((folder, name.material()), name.worth(wanted))).collect();
    let mut best = HashMap::new();
    for (number, (material, worth)) in rated.iter().enumerate() {
        let so_far = best.entry(material).or_insert((*worth, number));
        if *worth > so_far.0 {
            *so_far = (*worth, number);
        }
    }
    let rank = |(material, worth): &(_, u8)| match best[material] {
        (0, _) => Rank::Useless,
        (most, _) if most == *worth => Rank::Best,
        (_, number) => Rank::Below(number),
    };
    rated.iter().map(rank).collect()
}

/// The runs of letters in a name. A capital after a small letter starts a new one.
fn words(text: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        let carries_on =
            previous.is_alphabetic() && !(previous.is_lowercase() && letter.is_uppercase());
        match words.last_mut() {
            _ if !letter.is_alphabetic() => {}
            Some(word) if carries_on => word.end = at + letter.len_utf8(),
            _ => words.push(at..at + letter.len_utf8()),
        }
        previous = letter;
    }
    words
}
