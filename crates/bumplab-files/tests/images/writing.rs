//! What is written reads back exactly, and a failure loses nothing.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use bumplab_files::images::{self, Format};
use bumplab_files::output;
use bumplab_maps::{Channels, Image, Sample, Samples};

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
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/folder/a.txt");
    output::write(&path, "old").unwrap();
    let failure = output::write_with(&path, |file| {
        file.write_all(&[0; 100_000])?;
        Err(io::ErrorKind::StorageFull.into())
    });
    assert!(failure.unwrap_err().advice().unwrap().contains("free some space"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_permissions_and_the_links_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    output::write(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&file).unwrap(), b"new");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(output::write(&file, "newer").unwrap_err().to_string().contains("read-only"));
}
