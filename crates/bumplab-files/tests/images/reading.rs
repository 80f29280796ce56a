//! Every format reads as the program that wrote it meant, and damage is refused.

use std::fs;
use std::path::{Path, PathBuf};
use texture::Rows;

use bumplab_files::images::{self, Cause, Error};
use bumplab_maps::{Channels, Image, Sample, Samples};
use bumplab_testkit::{seeded, shared};
use proptest::prelude::*;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/images/fixtures").join(name)
}

fn image_fixtures() -> Vec<PathBuf> {
    let paths = fs::read_dir(fixture("")).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| images::is_image(path)).collect();
    paths.sort();
    paths
}

fn decode(bytes: &[u8], name: &str) -> Result<Image, Cause> {
    images::decode(bytes, Path::new(name)).map_err(|error| match error {
        Error::Image { cause, .. } => cause,
        Error::Output(error) => panic!("{error}"),
    })
}

/// What most fixtures hold, at 16 bits.
fn pattern(channels: Channels) -> impl Iterator<Item = u16> {
    let count = channels.count();
    (0..7 * 5 * count).map(move |i| {
        let (x, y, channel) = (i / count % 7, i / count / 7, i % count);
        (x * 4001 + y * 9001 + channel * 15013 + 300) as u16
    })
}

#[test]
fn each_format_keeps_its_own_channels_and_samples() {
    let mut checked = 0;
    for path in image_fixtures() {
        let words: Vec<_> = path.file_stem().unwrap().to_str().unwrap().split('-').collect();
        let channels = match words[0] {
            "grey" => Channels::Grey,
            "greyalpha" => Channels::GreyAlpha,
            "rgb" => Channels::Rgb,
            "rgba" => Channels::Rgba,
            _ => continue,
        };
        let bytes = pattern(channels).map(|value| (value >> 8) as u8);
        let samples = match words[1] {
            "8" => Samples::U8(bytes.collect()),
            "16" => Samples::U16(pattern(channels).collect()),
            _ => Samples::F32(bytes.map(|byte| f32::from(byte) / 64.0 - 1.0).collect()),
        };
        let expected = Image { path: path.clone(), ..Image::new(7, 5, channels, samples) };
        assert_eq!(images::read(&path).unwrap(), expected);
        checked += 1;
    }
    assert_eq!(checked, 19);
}

#[test]
fn a_one_bit_tiff_is_black_and_white() {
    let expected = pattern(Channels::Grey).map(|value| if value > 32767 { 255 } else { 0 });
    let image = images::read(&fixture("bilevel.tif")).unwrap();
    assert_eq!(image.samples, Samples::U8(expected.collect()));
}

#[test]
fn a_tga_whose_fourth_byte_is_padding_is_visible() {
    assert_eq!(images::read(&fixture("padded.tga")).unwrap().at(3, 2)[3], 1.0);
}

#[test]
fn an_exr_with_one_channel_named_y_is_grey() {
    for name in ["ramp-float.exr", "ramp-half.exr"] {
        let heights = images::read(&fixture(name)).unwrap().heights().unwrap();
        assert_eq!(heights.texels(), [0.0, 0.25, 0.5, 0.75].repeat(4));
        let normal = height::normals(&heights, 2.0, height::tiling(&heights)).get(1, 1);
        assert_eq!(gfx::to_rgb(encode::encode(normal)), [70, 128, 242]);
    }
}

#[test]
fn a_jpeg_is_turned_as_its_exif_orientation_says() {
    for line in fs::read_to_string(fixture("orientations.txt")).unwrap().lines() {
        let (name, numbers) = line.split_once(' ').unwrap();
        let numbers: Vec<usize> = numbers.split(' ').map(|n| n.parse().unwrap()).collect();
        let image = images::read(&fixture(name)).unwrap();
        assert_eq!(image.width, numbers[0], "{name}");
        for (i, &grey) in numbers[1..].iter().enumerate() {
            let (x, y) = (i % (image.width / 8) * 8 + 4, i / (image.width / 8) * 8 + 4);
            let ours = usize::from(u8::from_unit(image.at(x, y)[1]));
            assert!(ours.abs_diff(grey) <= 1, "{name}, block {i}: {ours} for {grey}");
        }
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_the_png_suite_reads_as_pypng_reads_it() {
    let table = fs::read_to_string(fixture("pngsuite.txt")).unwrap();
    let paths = fs::read_dir(shared("data/pngsuite")).unwrap().map(|entry| entry.unwrap().path());
    for path in paths.filter(|path| images::is_image(path)) {
        let pixels = images::read(&path).unwrap().to_grid(|rgba| rgba.map(u16::from_unit)).unwrap();
        let samples = pixels.texels().as_flattened().iter();
        let checksum = samples.fold(0_u64, |sum, &v| sum.wrapping_mul(31).wrapping_add(v.into()));
        let line = format!("{} {checksum}", path.file_name().unwrap().display());
        assert!(table.lines().any(|listed| listed == line), "{line}");
    }
}

/// A PNG file that claims to be `side` pixels square, and holds four flat normals.
fn flat_png(side: u32, chunk: Option<(&[u8; 4], &[u8])>) -> Vec<u8> {
    let mut pixels = Vec::new();
    let mut encoder = png::Encoder::new(&mut pixels, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[128, 128, 255].repeat(4)).unwrap();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().unwrap();
    if let Some((name, data)) = chunk {
        writer.write_chunk(png::chunk::ChunkType(*name), data).unwrap();
    }
    // The signature and the header take 33 bytes, and a chunk has 8 before its data and 4 after.
    writer.write_chunk(png::chunk::IDAT, &pixels[41..pixels.len() - 16]).unwrap();
    drop(writer);
    bytes
}

#[test]
fn gamma_and_srgb_chunks_do_not_change_data() {
    let (linear, usual) = (100_000_u32.to_be_bytes(), 45_455_u32.to_be_bytes());
    let chunks = [(b"gAMA", &linear[..]), (b"gAMA", &usual), (b"sRGB", &[0])];
    for chunk in chunks.map(Some).into_iter().chain([None]) {
        let image = decode(&flat_png(2, chunk), "flat.png").unwrap();
        assert_eq!(image.samples, Samples::U8([128, 128, 255].repeat(4)));
    }
}

#[test]
fn a_header_past_the_limit_is_refused_with_its_size() {
    let mut jpeg = fs::read(fixture("orientation-2.jpg")).unwrap();
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0xff);
    let mut tga = fs::read(fixture("grey-8.tga")).unwrap();
    tga[12..16].fill(0xff);
    for (bytes, name) in [(flat_png(65535, None), "a.png"), (jpeg, "a.jpg"), (tga, "a.tga")] {
        let message = decode(&bytes, name).unwrap_err().to_string();
        assert!(message.starts_with("is 65535x65535, past the limit"), "{name}: {message}");
    }
}

#[test]
fn a_raw_file_reads_in_either_byte_order_and_only_whole() {
    let heights: Vec<u16> = (0..9).map(|k| 1000 * k + 1).collect();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = heights.iter().copied().flat_map(order).collect();
        for name in ["land.raw", "LAND.R16"] {
            let image = decode(&bytes, name).unwrap();
            assert_eq!((image.width, image.samples), (3, Samples::U16(heights.clone())));
            assert!(decode(&bytes[..16], name).unwrap_err().to_string().contains("16 bytes"));
        }
    }
}

#[test]
fn a_raw_file_with_an_empty_low_byte_stays_little_endian() {
    let heights: Vec<u16> = (0..9).map(|k| 256 * k).collect();
    let bytes: Vec<u8> = heights.iter().flat_map(|height| height.to_le_bytes()).collect();
    assert_eq!(decode(&bytes, "land.raw").unwrap().samples, Samples::U16(heights));
}

#[test]
fn an_8_bit_raw_terrain_from_unity_reads_as_bytes() {
    let image = decode(&[7; 33 * 33], "terrain.raw").unwrap();
    assert_eq!((image.width, image.samples), (33, Samples::U8(vec![7; 33 * 33])));
}

#[test]
fn the_bytes_decide_the_format_and_not_the_name() {
    for path in image_fixtures() {
        let mislabelled = decode(&fs::read(&path).unwrap(), "wrong.png").unwrap();
        assert_eq!(mislabelled.samples, images::read(&path).unwrap().samples);
    }
    assert!(matches!(decode(b"", "a.png"), Err(Cause::Empty)));
    assert!(matches!(decode(b"<html>Not found</html>", "a.png"), Err(Cause::Unknown)));
    let pointer = b"version https://git-lfs.github.com/spec/v1\n";
    assert!(matches!(decode(pointer, "a.png"), Err(Cause::LfsPointer)));
}

#[test]
fn a_cut_file_is_refused_unless_all_its_pixels_are_there() {
    let files = image_fixtures().into_iter().map(|path| (fs::read(&path).unwrap(), path));
    for (bytes, path) in files.chain([(flat_png(2, None), "flat.png".into())]) {
        let whole = images::decode(&bytes, &path).unwrap();
        for length in 0..bytes.len() {
            if let Ok(cut) = images::decode(&bytes[..length], &path) {
                assert!(cut == whole, "{} cut to {length} bytes", path.display());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_file_gives_advice_or_an_image_and_never_a_panic(
        path in proptest::sample::select(image_fixtures()),
        changes in proptest::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = fs::read(&path).unwrap();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        match images::decode(&bytes, &path) {
            Ok(image) => prop_assert!(image.width > 0 && image.height > 0),
            Err(error) => prop_assert!(error.advice().is_some(), "{error}"),
        }
    }
}
