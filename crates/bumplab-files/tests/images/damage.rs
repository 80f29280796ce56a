//! A damaged file is refused or read, and never brings a decoder down.

use std::fs;
use std::path::{Path, PathBuf};

use bumplab_files::images::{self, Cause, Error};
use bumplab_files::output::Output;
use bumplab_testkit::seeded;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::fixtures::{fixture, flat_png, images_in};

/// The fixtures that are small enough for a random byte to be one that matters.
fn small_files() -> Vec<PathBuf> {
    let all = ["", "colours", "layers", "layouts", "metadata"].into_iter().flat_map(images_in);
    let cases = ["no_eoi.jpg", "sparse.tif", "grey16.tga"].map(|name| fixture("cases").join(name));
    all.filter(|path| path.metadata().unwrap().len() < 2500).chain(cases).collect()
}

#[test]
fn a_cut_file_is_refused_unless_all_its_pixels_are_there() {
    let files = small_files().into_iter().map(|path| (fs::read(&path).unwrap(), path));
    for (bytes, path) in files.chain([(flat_png(2, None), "flat.png".into())]) {
        let whole = images::decode(&bytes, &path).ok();
        for length in 0..bytes.len() {
            if let Ok(cut) = images::decode(&bytes[..length], &path) {
                assert!(Some(cut) == whole, "{} cut to {length} bytes", path.display());
            }
        }
    }
}

fn damaged_files() -> impl Strategy<Value = (PathBuf, Vec<(Index, u8)>)> {
    (select(small_files()), proptest::collection::vec(any::<(Index, u8)>(), 1..4))
}

fn damage(path: &Path, changes: Vec<(Index, u8)>) -> Vec<u8> {
    let mut bytes = fs::read(path).unwrap();
    for (place, byte) in changes {
        *place.get_mut(&mut bytes) = byte;
    }
    bytes
}

fn is_panic(error: &Error) -> bool {
    matches!(error, Error::Image { cause: Cause::Panicked { .. }, .. })
}

proptest! {
    #![proptest_config(seeded(12000))]

    #[test]
    fn a_damaged_file_gives_advice_or_an_image_and_never_a_panic((path, changes) in damaged_files()) {
        match images::decode(&damage(&path, changes), &path) {
            Ok(image) => prop_assert!(image.width > 0 && image.height > 0),
            Err(error) => prop_assert!(error.advice().is_some() && !is_panic(&error), "{error}"),
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn asking_to_replace_a_damaged_file_never_panics((path, changes) in damaged_files()) {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join(path.file_name().unwrap());
        fs::write(&copy, damage(&path, changes)).unwrap();
        let output = Output { path: copy.clone(), may_replace_input: true };
        if let Err(error) = images::check_output(&output, &[&copy]) {
            prop_assert!(!is_panic(&error), "{error}");
        }
    }
}
