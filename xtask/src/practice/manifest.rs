//! The manifests of packages that stand outside the workspace, and so can inherit nothing from it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value};

use crate::checkout::root;

/// The manifest of a package that is its own workspace.
pub fn manifest(name: &str, dependencies: Table) -> Table {
    toml::toml! {
        dependencies = dependencies
        [package]
        name = name
        edition = "2024"
        [workspace]
    }
}

/// The dependencies of one of the workspace's manifests, spelt out. The workspace's own crates are
/// looked for in the folder `crates`.
pub fn dependencies(own: &Table, crates: &str) -> Result<Table> {
    let workspace = read_manifest(&root())?;
    let spell_out = |(name, own): (&String, &Value)| {
        let mut source = workspace["workspace"]["dependencies"].get(name).unwrap_or(own).clone();
        if let Some(Value::String(path)) = source.get_mut("path") {
            *path = format!("{crates}/{name}");
        }
        (name.clone(), source)
    };
    let all = own.get("dependencies").and_then(Value::as_table).into_iter().flatten();
    Ok(all.map(spell_out).collect())
}

pub fn read_manifest(folder: &Path) -> Result<Table> {
    let path = folder.join("Cargo.toml");
    let read = || Ok::<_, anyhow::Error>(fs::read_to_string(&path)?.parse()?);
    read().with_context(|| format!("cannot read {}", path.display()))
}
