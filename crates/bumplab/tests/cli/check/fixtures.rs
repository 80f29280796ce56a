//! What the tests of the commands that read normal maps share.

use bumplab_files::images;
use bumplab_maps::Image;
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
