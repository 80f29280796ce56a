//! The names of a bake's results.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bumplab_bake::MapKind;
use bumplab_files::output::Output;
use bumplab_scene::Material;

pub struct Names {
    folder: PathBuf,
    stem: OsString,
    /// What stands for each material in a name: nothing, if there is only one.
    materials: Vec<String>,
}

impl Names {
    /// The results are named after a `model`, less its `_low` or `_high`. They never take the name of
    /// one of the models among the `inputs`.
    pub fn new(
        model: &Path,
        folder: Option<&Path>,
        materials: &[Arc<Material>],
        inputs: &[PathBuf],
    ) -> Self {
        let mut stem = model.file_stem().unwrap_or_default().to_owned();
        if let Some((name, end)) = stem.to_str().and_then(|stem| stem.rsplit_once('_'))
            && !name.is_empty()
            && ["low", "high"].contains(&end.to_lowercase().as_str())
        {
            stem = name.into();
        }
        let folder = folder.or(model.parent()).unwrap_or("".as_ref()).to_owned();
        let materials = if materials.len() > 1 { words(materials) } else { vec![String::new()] };
        let mut names = Self { folder, stem, materials };
        while Output::new(names.model()).is_one_of(inputs) {
            names.stem.push("_baked");
        }
        names
    }

    pub fn model(&self) -> PathBuf {
        self.ending_in(".glb")
    }

    pub fn map(&self, material: usize, kind: MapKind) -> PathBuf {
        self.ending_in(&format!("{}_{}.png", self.materials[material], kind.word()))
    }

    fn ending_in(&self, end: &str) -> PathBuf {
        let mut name = self.stem.clone();
        name.push(end);
        self.folder.join(name)
    }
}

/// Each material's name as a word that is safe in a file's name, and unlike the others in any case.
fn words(materials: &[Arc<Material>]) -> Vec<String> {
    let mut taken = HashSet::new();
    let word = |material: &Arc<Material>| {
        let safe = |letter: char| if letter.is_alphanumeric() { letter } else { '-' };
        let name: String = material.name.chars().take(40).map(safe).collect();
        let name =
            Some(name.trim_matches('-')).filter(|name| !name.is_empty()).unwrap_or("material");
        let numbered = (2..).map(|number| format!("_{name}-{number}"));
        let mut choices = [format!("_{name}")].into_iter().chain(numbered);
        choices.find(|word| taken.insert(word.to_lowercase())).unwrap_or_default()
    };
    materials.iter().map(word).collect()
}
