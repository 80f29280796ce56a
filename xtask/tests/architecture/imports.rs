//! No files of a crate import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};

use syn::{Item, UseTree};

use crate::sources;

/// The names that lead from a crate's root to a module or an item.
type ItemPath = Vec<String>;

/// Each path that a `use` tree names, after `prefix`.
fn flatten(tree: &UseTree, prefix: &[String]) -> Vec<ItemPath> {
    let then = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) if path.ident == "crate" => flatten(&path.tree, &[]),
        UseTree::Path(path) if path.ident == "super" => {
            flatten(&path.tree, &prefix[..prefix.len() - 1])
        }
        UseTree::Path(path) => flatten(&path.tree, &then(&path.ident)),
        UseTree::Name(name) => vec![then(&name.ident)],
        UseTree::Rename(rename) => vec![then(&rename.ident)],
        UseTree::Glob(_) => vec![prefix.to_vec()],
        UseTree::Group(group) => {
            group.items.iter().flat_map(|tree| flatten(tree, prefix)).collect()
        }
    }
}

/// Each module of a crate, with all that it imports.
fn imports(name: &str) -> BTreeMap<ItemPath, Vec<ItemPath>> {
    let module = |(path, text): (std::path::PathBuf, String)| {
        let names = path.with_extension("");
        let names = names.iter().map(|name| name.to_string_lossy().into_owned());
        let module: ItemPath = names.filter(|name| !["lib", "mod"].contains(&&**name)).collect();
        let uses = syn::parse_file(&text).unwrap().items.into_iter().flat_map(|item| match item {
            Item::Use(item) => flatten(&item.tree, &module),
            _ => Vec::new(),
        });
        (module.clone(), uses.collect())
    };
    sources::of(name).into_iter().map(module).collect()
}

/// The module that defines an item, following any that merely hands it on.
fn home<'a>(item: &'a [String], modules: &'a BTreeMap<ItemPath, Vec<ItemPath>>) -> &'a [String] {
    let depth =
        (0..=item.len()).rev().find(|&depth| modules.contains_key(&item[..depth])).unwrap_or(0);
    let imports = modules.get(&item[..depth]).into_iter().flatten();
    let handed_on =
        imports.into_iter().find(|path| path.last() == item.get(depth) && *path != item);
    handed_on.map_or(&item[..depth], |path| home(path, modules))
}

/// The modules that lie on a circle of imports, or lead to one.
fn circles(modules: &BTreeMap<ItemPath, Vec<ItemPath>>) -> Vec<String> {
    // A module is a part of those above it, and may use what they define.
    let needs = |module: &'_ ItemPath| -> BTreeSet<ItemPath> {
        let homes = modules[module].iter().map(|item| home(item, modules));
        homes.filter(|home| !module.starts_with(home)).map(<[_]>::to_vec).collect()
    };
    let mut left: BTreeMap<_, _> =
        modules.keys().map(|module| (module.clone(), needs(module))).collect();
    while let Some((done, _)) =
        left.iter().find(|(_, needs)| needs.iter().all(|n| !left.contains_key(n)))
    {
        left.remove(&done.clone());
    }
    left.keys().map(|module| module.join("::")).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let all = sources::crates().into_iter().map(|name| (circles(&imports(&name)), name));
    assert_eq!(all.filter(|(modules, _)| !modules.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn a_circle_is_seen_through_the_root_that_hands_its_names_on() {
    let path = |text: &str| -> ItemPath { text.split_whitespace().map(String::from).collect() };
    let root = (path(""), vec![path("a Apple"), path("b Bean")]);
    let modules = [root, (path("a"), vec![path("Bean")]), (path("b"), vec![path("Apple")])];
    assert_eq!(circles(&modules.into()), ["", "a", "b"]);
}
