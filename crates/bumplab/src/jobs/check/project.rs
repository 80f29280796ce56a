//! What files are checked against.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bumplab_files::models::{self, is_gltf};
use bumplab_files::output::identity;
use bumplab_scene::ImageSource;
use rayon::prelude::*;
use texture::Green;

/// What is known of the place where the files are used. The default knows nothing.
#[derive(Default)]
pub struct Project<'a> {
    green: Option<Green>,
    ignores: Option<&'a (dyn Fn(&Path) -> bool + Sync)>,
    /// The most demanding kind of model that uses each map.
    users: HashMap<PathBuf, User>,
}

/// A kind of model that uses a map. glTF defines green to point up, and OBJ leaves it open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum User {
    Obj,
    Gltf,
}

impl User {
    pub fn of(model: &Path) -> Self {
        if is_gltf(model) { Self::Gltf } else { Self::Obj }
    }
}

impl<'a> Project<'a> {
    /// A project in which green has to point this way, if one is given.
    pub fn new(green: Option<Green>) -> Self {
        Self { green, ..Self::default() }
    }

    /// The project, with a test for the maps that are to be left out even where a model names them.
    pub fn ignoring(self, ignores: &'a (dyn Fn(&Path) -> bool + Sync)) -> Self {
        Self { ignores: Some(ignores), ..self }
    }

    /// The project, with its models. No repair of a map then makes it wrong for one of them.
    /// A model that cannot be read is passed over.
    pub fn with_models(mut self, paths: &[&Path]) -> Self {
        let maps_of = |path: &&Path| {
            let maps = models::read(path).map(|model| model.bump_maps).unwrap_or_default();
            let files = maps.iter().filter_map(|image| match &image.source {
                ImageSource::File(file) => Some((identity(file), User::of(path))),
                _ => None,
            });
            files.collect::<Vec<_>>()
        };
        for (map, user) in paths.par_iter().flat_map(maps_of).collect::<Vec<_>>() {
            let known = self.users.entry(map).or_insert(user);
            *known = user.max(*known);
        }
        self
    }

    pub(super) fn green(&self) -> Option<Green> {
        self.green
    }

    pub(super) fn ignores(&self, map: &Path) -> bool {
        self.ignores.is_some_and(|ignores| ignores(map))
    }

    pub(super) fn user_of(&self, map: &Path) -> Option<User> {
        if self.users.is_empty() { None } else { self.users.get(&identity(map)).copied() }
    }
}
