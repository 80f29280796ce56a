//! What the tests of the commands that read normal maps share.

use bumplab_files::images;
use bumplab_maps::{Content, Image};
use serde_json::Value;

pub use crate::pictures::*;
use crate::sandbox::Sandbox;

/// The public materials that have a normal map: that map, which is green-up, and its height map.
pub fn materials() -> [[Image; 2]; 4] {
    let paths = [
        ["Rock058/normal", "Rock058/displacement"],
        ["Rock053/normal", "Rock053/displacement"],
        ["Metal053C/normal", "Metal053C/displacement"],
        ["Bricks102/Bricks102_1K-JPG_NormalGL", "Bricks102/Bricks102_1K-JPG_Displacement"],
    ];
    let read = |name| images::read(&bumplab_testkit::shared(&format!("data/materials/{name}.jpg")));
    paths.map(|pair| pair.map(|name| read(name).unwrap()))
}

pub fn save(sandbox: &Sandbox, name: &str, image: &Image) {
    images::write(&sandbox.path(name), image).unwrap();
}

pub fn load(sandbox: &Sandbox, name: &str) -> Image {
    images::read(&sandbox.path(name)).unwrap()
}

/// What `check --json` says of one file, after checking that its exit code agrees.
pub fn report(sandbox: &Sandbox, arguments: &str) -> Value {
    let line = format!("check --json {arguments}");
    let outcome = sandbox.run(&line.split(' ').collect::<Vec<_>>());
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(outcome.code, Some(i32::from(!faults(&report).is_empty())), "{report}");
    report
}

pub fn faults(report: &Value) -> Vec<&str> {
    report["faults"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| fault["code"].as_str().unwrap())
        .collect()
}

/// A sandbox with copies of some files that are hard to judge or to rewrite, or of a folder of them.
pub fn cases(names: &[&str]) -> Sandbox {
    let crates = bumplab_testkit::workspace().join("crates");
    let folders = ["bumplab/tests/cli/cases", "bumplab-files/tests/images/fixtures/cases"];
    let sandbox = Sandbox::new();
    for name in names {
        let source = folders.iter().map(|f| crates.join(f).join(name)).find(|path| path.exists());
        sandbox.copy(&source.unwrap(), name);
    }
    sandbox
}

/// Whether a map's red and green have changed places, which has no certain repair.
pub fn is_turned(map: &Image) -> bool {
    matches!(Content::of(map), Content::Normals(storage) if storage.encoding.order.may_be_turned())
}
