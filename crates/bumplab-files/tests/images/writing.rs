//! What is written reads back exactly.

use std::fs;
use std::path::Path;

use bumplab_files::images::{self, Format};
use bumplab_maps::{Channels, Image, Sample, Samples};

use crate::fixtures::images_in;

/// Tall enough to be written in several bands, the last of them short.
fn images_of_every_layout() -> Vec<Image> {
    let (width, height) = (701, 403);
    let all = [Channels::Grey, Channels::GreyAlpha, Channels::Rgb, Channels::Rgba];
    let of_each_precision = |channels: Channels| {
        let values = || (0..width * height * channels.count()).map(|i| i * 31 + i / 1000);
        [
            Samples::U8(values().map(|value| value as u8).collect()),
            Samples::U16(values().map(|value| value as u16).collect()),
            Samples::F32(values().map(|value| (value % 300) as f32 / 100.0 - 1.0).collect()),
        ]
        .map(|samples| Image::new(width, height, channels, samples))
    };
    all.into_iter().flat_map(of_each_precision).collect()
}

#[test]
fn every_format_gives_back_the_nearest_samples_that_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    for image in images_of_every_layout() {
        for name in ["a.png", "a.TGA", "a.tif", "a.exr"] {
            let path = folder.path().join(name);
            images::write(&path, &image).unwrap();
            let back = images::read(&path).unwrap();
            let precision = Format::of(&path).unwrap().nearest(image.precision());
            assert_eq!(back.layout(), bumplab_maps::Layout { precision, ..image.layout() });
            let round = |value: f32| match back.samples {
                Samples::U8(_) => u8::from_unit(value).to_unit(),
                Samples::U16(_) => u16::from_unit(value).to_unit(),
                Samples::F32(_) => value,
            };
            let expected = image.to_grid(|rgba| rgba.map(round)).unwrap();
            assert!(back.to_grid(|rgba| rgba).unwrap() == expected, "{name} {:?}", image.layout());
        }
    }
}

#[test]
fn a_png_in_memory_is_the_png_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    for image in images_of_every_layout() {
        images::write(&path, &image).unwrap();
        let stream = bumplab_maps::Stream::of_image(&image, Format::Png.nearest(image.precision()));
        assert!(images::to_png(&stream, &path).unwrap() == fs::read(&path).unwrap());
    }
}

#[test]
fn a_lossy_or_unknown_format_is_refused() {
    let image = Image::new(1, 1, Channels::Grey, Samples::U8(vec![0]));
    let message = images::write(Path::new("a.jpg"), &image).unwrap_err().to_string();
    assert!(message.starts_with("a.jpg names no format"), "{message}");
}

#[test]
fn a_file_of_the_first_release_is_read_and_written_again_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    let paths = images_in("0.1.0");
    assert_eq!(paths.len(), 4);
    for old in paths {
        let new = folder.path().join(old.file_name().unwrap());
        images::write(&new, &images::read(&old).unwrap()).unwrap();
        assert!(fs::read(new).unwrap() == fs::read(&old).unwrap(), "{}", old.display());
    }
}
