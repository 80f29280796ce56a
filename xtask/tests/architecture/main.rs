//! The rules of `crates/README.md`. This file has those about which crate may depend on which.

mod imports;
mod sources;

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use bumplab_course::STEPS;

/// Each package of the workspace, and what it is built from. Tests may use more.
fn dependencies() -> BTreeMap<String, BTreeSet<String>> {
    let output = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--format-version=1"])
        .output()
        .unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let name = |item: &serde_json::Value| item["name"].as_str().unwrap().to_owned();
    let entry = |package: &serde_json::Value| {
        let all = package["dependencies"].as_array().unwrap().iter();
        (name(package), all.filter(|dependency| dependency["kind"] != "dev").map(name).collect())
    };
    metadata["packages"].as_array().unwrap().iter().map(entry).collect()
}

fn steps() -> Vec<&'static str> {
    STEPS.iter().filter(|step| !step.numbers.is_empty()).map(|step| step.name).collect()
}

#[test]
fn a_step_depends_only_on_earlier_steps_and_on_mathematics() {
    const LIBRARIES: [&str; 8] =
        ["arrayvec", "bytemuck", "libm", "nalgebra", "rayon", "rustc-hash", "rustfft", "thiserror"];
    let (all, steps) = (dependencies(), steps());
    for (index, &step) in steps.iter().enumerate().skip(1) {
        for dependency in all[step].iter().map(String::as_str) {
            assert!(
                steps[..index].contains(&dependency) || LIBRARIES.contains(&dependency),
                "{step} depends on {dependency}"
            );
        }
    }
    let bare = all
        .keys()
        .map(String::as_str)
        .filter(|name| !name.starts_with("bumplab") && *name != "xtask");
    assert_eq!(
        bare.collect::<BTreeSet<_>>(),
        steps.into_iter().collect(),
        "a crate with a bare name is a step"
    );
}

#[test]
fn the_labs_crates_stay_narrow() {
    let all = dependencies();
    let of = |name: &str| all[name].iter().cloned().collect::<Vec<_>>().join(" ");
    assert_eq!(of("gfx"), "multiversion num-traits png rayon");
    assert_eq!(of("encode"), "nalgebra");
    assert_eq!(of("genmap"), "encode gfx nalgebra");
    assert_eq!(of("tbn"), "nalgebra");
    assert_eq!(of("light"), "genmap gfx nalgebra");
    assert_eq!(of("sweep"), "genmap gfx light nalgebra");
    assert!(steps().iter().all(|&step| !all["bumplab-testkit"].contains(step)));
}

#[test]
fn the_truth_and_the_lab_keep_clear_of_what_they_must() {
    let all = dependencies();
    let reaches = |from: &str, to: &str| {
        let mut waiting = vec![from];
        while let Some(package) = waiting.pop() {
            waiting.extend(all.get(package).into_iter().flatten().map(String::as_str));
            if package == to {
                return true;
            }
        }
        false
    };
    assert!(reaches("xtask", "png"));
    for heavy in ["bumplab-files", "bumplab-bake", "bumplab-bench", "clap", "image", "exr", "tiff"]
    {
        assert!(!reaches("xtask", heavy), "the lab would compile {heavy}");
    }
    assert!(!reaches("truth", "raster") && !reaches("truth", "parallax"));
}

#[test]
fn a_step_uses_each_of_its_dependencies() {
    let all = dependencies();
    // Those of `gfx` are spelt out above. One of them only turns a feature on.
    for step in steps().into_iter().skip(1) {
        let source: String = sources::of(step).into_iter().map(|(_, text)| text).collect();
        for dependency in &all[step] {
            assert!(
                source.contains(&format!("{}::", dependency.replace('-', "_"))),
                "{step} never uses {dependency}"
            );
        }
    }
}

#[test]
fn plumbing_depends_only_on_what_lies_below_it() {
    // Each may use the steps, and the crates that stand with it here.
    let allowed = [
        ("bumplab-maps", ""),
        ("bumplab-scene", "maps"),
        ("bumplab-files", "maps scene"),
        ("bumplab-bake", "maps scene"),
        ("bumplab-render", "scene"),
        ("bumplab-viewer", "scene render"),
        ("bumplab-practice", ""),
        ("bumplab-course", "scene render viewer practice"),
        ("bumplab", "maps scene files bake render viewer course"),
        ("bumplab-testkit", ""),
        ("bumplab-bench", "maps scene files render"),
    ];
    for (name, dependencies) in
        dependencies().iter().filter(|(name, _)| name.starts_with("bumplab"))
    {
        let (_, below) =
            allowed.iter().find(|(known, _)| known == name).expect("a crate has a layer");
        for used in dependencies.iter().filter_map(|dependency| dependency.strip_prefix("bumplab"))
        {
            assert!(
                below.split(' ').any(|below| used == format!("-{below}")),
                "{name} uses bumplab{used}"
            );
        }
    }
}

#[test]
fn only_the_files_crate_has_codecs() {
    for (name, dependencies) in dependencies() {
        // The lab writes its own PNG files, and tests read them.
        let may = ["bumplab-files", "gfx", "bumplab-testkit"].contains(&name.as_str());
        let codecs = ["png", "image", "exr", "tiff", "zune-jpeg"];
        assert!(
            may || codecs.iter().all(|codec| !dependencies.contains(*codec)),
            "{name} has a codec"
        );
    }
}
