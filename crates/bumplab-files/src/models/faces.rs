//! Gathering the faces of a PLY or STL file, and passing over those that are damaged.

use std::path::Path;

use super::error::{Result, require, within_limit};
use super::model::Model;
use super::obj::{Contents, Corner, model_of};

/// The lists of a file so far.
#[derive(Default)]
pub struct Faces {
    pub contents: Contents,
    lost: usize,
}

impl Faces {
    /// Adds a face whose vertices are there already. One with under three corners has no area.
    pub fn push(&mut self, corners: impl Iterator<Item = Corner>) -> Result<()> {
        let Contents { positions, corners: all, faces, .. } = &mut self.contents;
        let first = all.len();
        all.extend(corners);
        let is_sound = all[first..].iter().all(|corner| {
            let position = positions.get(corner.position as usize);
            position.is_some_and(|position| position.iter().all(|x| x.is_finite()))
        });
        if is_sound && all.len() >= first + 3 {
            faces.push(first as u32..all.len() as u32);
        } else {
            self.lost += usize::from(!is_sound);
            all.truncate(first);
        }
        within_limit(all.len() - 2 * faces.len())
    }

    pub fn into_model(mut self, path: &Path) -> Result<Model> {
        require!(!self.contents.faces.is_empty(), "it has no faces");
        let damage = (self.lost > 0).then(|| {
            format!("faces whose corners are missing or not numbers are left out: {}", self.lost)
        });
        Ok(Model { damage, ..model_of(&mut self.contents, path)? })
    }
}
