//! Reading, editing and writing models.

mod compressed;
mod dice;
mod edit;
mod fuzz;
mod gltf;
mod mtl;
mod obj;
#[path = "../../../mikk/tests/oracle/mod.rs"]
mod oracle;
mod real;
mod repair;
mod sample;
mod scans;
mod scenes;
mod write;

use std::fs;
use std::path::Path;

use bumplab_files::models::{self, Model};

/// A temporary folder with some files in it.
fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Reads a model that names no other file.
fn parse(name: &str, bytes: impl Into<Vec<u8>>) -> Result<Model, String> {
    models::parse(bytes.into(), Path::new(name)).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_near<const N: usize>(actual: impl Into<[f32; N]>, expected: [f32; N]) {
    let actual = actual.into();
    assert!(
        (0..N).all(|k| (actual[k] - expected[k]).abs() < 1e-6),
        "{actual:?} is not {expected:?}"
    );
}

#[track_caller]
fn assert_refused<T>(outcome: Result<T, String>, cause: &str) {
    let message = outcome.err().unwrap_or_else(|| panic!("no error about {cause:?}"));
    assert!(message.contains(cause), "{message:?} does not mention {cause:?}");
}
