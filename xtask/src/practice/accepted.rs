//! The steps as they were last accepted. The real crates may hold an experiment, so exercises are
//! cut from these, built on these and judged by these.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bumplab_practice::EXERCISES;
use bumplab_practice::key::{self, SourceFile};
use toml::Table;

use super::manifest::{dependencies, manifest, read_manifest};
use super::paths::rust_files;
use crate::checkout::{root, target};

/// One step's crate, from the answer key.
pub struct AcceptedCrate {
    pub manifest: Table,
    pub sources: Vec<SourceFile>,
}

impl AcceptedCrate {
    pub fn read(step: &str) -> Result<Self> {
        let read = || {
            let mut sources = key::unpack(&fs::read_to_string(root().join(key::path(step)))?);
            let manifest = sources.iter().position(|file| file.path == "Cargo.toml");
            let manifest = sources.remove(manifest.context("it has no manifest")?).text.parse()?;
            Ok(Self { manifest, sources })
        };
        read().map_err(|error: anyhow::Error| {
            anyhow::anyhow!(
                "cannot read the answer key {}: {error}\n  help: `cargo xtask review --accept` \
                makes it from crates/{step}",
                key::path(step)
            )
        })
    }
}

/// Lays every accepted step out as a package, beside a `bumplab-practice` that is built on them,
/// and gives the folder that holds them all.
pub fn write_packages() -> Result<PathBuf> {
    let crates = target().join("accepted");
    for &(step, _) in EXERCISES {
        let AcceptedCrate { manifest, mut sources } = AcceptedCrate::read(step)?;
        // A step includes its lesson as its documentation, which no check needs.
        sources.push(SourceFile { path: "README.md".into(), text: String::new() });
        write_package(step, &manifest, &sources, &crates)?;
    }

    let exercises = root().join("crates/bumplab-practice");
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path)?;
        Ok(SourceFile { path: path.strip_prefix(&exercises)?.display().to_string(), text })
    };
    let sources: Result<Vec<_>> =
        rust_files(&exercises.join("src"))?.into_iter().map(read).collect();
    write_package("bumplab-practice", &read_manifest(&exercises)?, &sources?, &crates)?;
    Ok(crates)
}

/// `own` is the manifest that the package has within the workspace.
fn write_package(name: &str, own: &Table, files: &[SourceFile], crates: &Path) -> Result<()> {
    let folder = crates.join(name);
    let mut manifest = manifest(name, dependencies(own, "..")?);
    manifest.extend(own.get("features").map(|features| ("features".into(), features.clone())));
    update(&folder.join("Cargo.toml"), &manifest.to_string())?;
    files.iter().try_for_each(|file| update(&folder.join(&file.path), &file.text))?;
    let mut stale = rust_files(&folder.join("src"))?;
    stale.retain(|path| files.iter().all(|file| folder.join(&file.path) != *path));
    Ok(stale.iter().try_for_each(fs::remove_file)?)
}

/// Writes a file only if it differs, since Cargo would build it again, and in one move, since
/// another check may be reading it.
fn update(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(text.as_bytes())?;
    file.persist(path)?;
    Ok(())
}
