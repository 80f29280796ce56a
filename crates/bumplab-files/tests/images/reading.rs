//! Every format reads as the program that wrote it meant.

use std::fs;
use std::path::Path;
use texture::Rows;

use bumplab_files::images::{self, Cause};
use bumplab_maps::{Channels, Image, Sample, Samples};
use bumplab_testkit::shared;

use crate::fixtures::{case, decode, fixture, flat_png, images_in, pattern};

#[test]
fn each_format_keeps_its_own_channels_and_samples() {
    let mut checked = 0;
    for path in images_in("") {
        let words: Vec<_> = path.file_stem().unwrap().to_str().unwrap().split('-').collect();
        let channels = match words[0] {
            "grey" => Channels::Grey,
            "greyalpha" => Channels::GreyAlpha,
            "rgb" => Channels::Rgb,
            "rgba" => Channels::Rgba,
            _ => continue,
        };
        let bytes = pattern(channels, [7, 5]).map(|value| (value >> 8) as u8);
        let samples = match words[1] {
            "8" => Samples::U8(bytes.collect()),
            "16" => Samples::U16(pattern(channels, [7, 5]).collect()),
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
    let expected = pattern(Channels::Grey, [7, 5]).map(|value| if value > 32767 { 255 } else { 0 });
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
    for path in images_in("") {
        let mislabelled = decode(&fs::read(&path).unwrap(), "wrong.png").unwrap();
        assert_eq!(mislabelled.samples, images::read(&path).unwrap().samples);
    }
    assert!(matches!(decode(b"", "a.png"), Err(Cause::Empty)));
    assert!(matches!(decode(b"<html>Not found</html>", "a.png"), Err(Cause::Unknown)));
    let pointer = b"version https://git-lfs.github.com/spec/v1\n";
    assert!(matches!(decode(pointer, "a.png"), Err(Cause::LfsPointer)));
}

#[test]
fn a_tga_of_16_bit_greys_keeps_them_all() {
    assert_eq!(case("grey16.tga").samples, case("height.png").samples);
}

#[test]
fn a_jpeg_that_lacks_only_its_end_marker_reads_as_the_whole_file() {
    let mut wholes: Vec<_> = images_in("")
        .into_iter()
        .filter(|p| p.extension().unwrap() == "jpg")
        .map(|p| fs::read(p).unwrap())
        .collect();
    wholes.push([&fs::read(fixture("cases/no_eoi.jpg")).unwrap()[..], &[0xff, 0xd9]].concat());
    assert_eq!(wholes.len(), 11);
    for (i, whole) in wholes.iter().enumerate() {
        for missing in [1, 2] {
            let read = decode(&whole[..whole.len() - missing], "a.jpg");
            assert!(read.ok() == Some(decode(whole, "a.jpg").unwrap()), "file {i} less {missing}");
        }
    }
}

#[test]
fn a_12_bit_jpeg_is_refused_as_that_and_not_as_damaged() {
    let message = images::read(&fixture("cases/twelve.jpg")).unwrap_err().to_string();
    assert!(message.ends_with("JPEG that bumplab cannot read (12-bit samples)"), "{message}");
}

#[test]
fn an_image_that_we_cannot_read_is_known_by_its_extension() {
    let names = ["wall.DDS", "wall.ktx2", "wall.psb", "wall.png", "wall.txt", "dds"];
    let formats = names.map(|name| images::is_unreadable_image(Path::new(name)));
    assert_eq!(formats, [Some("DDS"), Some("KTX2"), Some("PSD"), None, None, None]);
}
