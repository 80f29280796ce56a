//! TIFF reads rightly in every layout.

use std::fs;
use std::io::Cursor;

use bumplab_files::images;
use bumplab_maps::{Channels, Image, Samples};
use texture::Rows;
use tiff::encoder::TiffEncoder;
use tiff::tags::Tag;

use crate::fixtures::{case, decode, distance, fixture, images_in, pattern, pixels};

/// The pattern, as it reads from samples of the type that NumPy calls `kind`.
fn samples_of(kind: &str, channels: Channels) -> Samples {
    let values = pattern(channels, [19, 18]);
    match kind {
        "u1" | "i1" => Samples::U8(values.map(|v| (v >> 8) as u8).collect()),
        "u2" | "i2" => Samples::U16(values.collect()),
        "u4" => Samples::F32(values.map(|v| f32::from(v) / 65535.0).collect()),
        "i4" => Samples::F32(values.map(|v| f32::from(v) - 32768.0).collect()),
        _ => Samples::F32(values.map(|v| f32::from(v >> 8) / 64.0 - 1.0).collect()),
    }
}

#[test]
fn bands_samples_codecs_chunks_and_byte_orders_combine_freely() {
    let paths = images_in("layouts");
    assert!(paths.len() >= 46);
    for path in paths {
        let words: Vec<_> = path.file_stem().unwrap().to_str().unwrap().split('-').collect();
        let bands = words[0].split('.').next().unwrap();
        let channels = Channels::with(bands.starts_with("rgb"), bands.ends_with('a'));
        let expected = Image::new(19, 18, channels, samples_of(words[1], channels));
        let image = images::read(&path).unwrap();
        assert_eq!(image.layout(), expected.layout(), "{}", path.display());
        assert!(distance(&pixels(&image), &pixels(&expected)) < 1e-4, "{}", path.display());
    }
}

#[test]
fn palettes_ycbcr_fax_and_jpeg_read_as_libtiff_shows_them() {
    let paths = images_in("colours").into_iter().filter(|path| path.extension().unwrap() == "tif");
    let compare = |path: &std::path::PathBuf| {
        let [ours, theirs] = [path, &path.with_extension("png")].map(|p| images::read(p).unwrap());
        let name = path.file_name().unwrap().to_str().unwrap();
        // libtiff cuts Y, Cb and Cr down to whole levels before it converts them.
        let levels = if name.starts_with("jpeg") || name.starts_with("ycbcr") { 3.01 } else { 0.0 };
        let distance = distance(&pixels(&ours), &pixels(&theirs));
        assert!(distance <= levels, "{name}: {distance}");
    };
    assert_eq!(paths.inspect(compare).count(), 11);
}

#[test]
fn planar_tiles_that_overhang_the_picture_read_as_its_rows() {
    assert_eq!(pixels(&case("planar_tiles.tif")), pixels(&case("normal.png"))[..64 * 52]);
}

#[test]
fn an_unspecified_extra_sample_is_neither_colour_nor_alpha() {
    assert_eq!(case("extra_lzw_normal.tif").samples, case("normal.png").samples);
    assert_eq!(case("extra_grey_height.tif").samples, case("height.png").samples);
}

#[test]
fn the_first_three_of_four_grey_bands_are_rgb() {
    assert!(distance(&pixels(&case("four_bands.tif")), &pixels(&case("normal.png"))) < 0.51);
}

#[test]
fn a_flat_disc_with_associated_alpha_is_flat_out_to_its_rim() {
    let pixels = pixels(&case("assoc_height.tif"));
    let rim: Vec<_> = pixels.iter().filter(|[.., alpha]| (0.05..1.0).contains(alpha)).collect();
    assert!(rim.len() > 100);
    assert!(rim.iter().all(|[height, ..]| (height - 0.8).abs() < 1e-3));
}

#[test]
fn a_tile_that_a_sparse_file_leaves_out_is_zero() {
    assert_eq!(case("sparse.tif").samples, case("sparse_ref.png").samples);
}

#[test]
fn zstandard_strips_of_floats_hold_the_same_relief_as_the_png() {
    let [metres, unit] = ["zstd.tif", "height.png"].map(|name| pixels(&case(name)));
    let range = |all: &[[f32; 4]]| {
        all.iter().fold([f32::MAX, f32::MIN], |[low, high], p| [low.min(p[0]), high.max(p[0])])
    };
    // The file has the heights on a scale of its own.
    let ([low, high], [black, white]) = (range(&metres), range(&unit));
    for (ours, theirs) in metres.iter().zip(&unit) {
        let shares = [(ours[0] - low) / (high - low), (theirs[0] - black) / (white - black)];
        assert!((shares[0] - shares[1]).abs() < 1e-4);
    }
}

/// One uncompressed strip, and tags that override those of 2 × 1 greys.
type Page<'a> = (&'a [u8], &'a [(Tag, &'a [u16])]);

fn tiff_of(pages: &[Page], no_data: Option<&str>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    for &(strip, tags) in pages {
        let mut page = encoder.image_directory().unwrap();
        let place = page.write_data(strip).unwrap() as u16;
        let usual: [(Tag, &[u16]); 6] = [
            (Tag::ImageWidth, &[2]),
            (Tag::ImageLength, &[1]),
            (Tag::BitsPerSample, &[8]),
            (Tag::PhotometricInterpretation, &[1]),
            (Tag::StripOffsets, &[place]),
            (Tag::StripByteCounts, &[strip.len() as u16]),
        ];
        usual.iter().chain(tags).for_each(|&(tag, values)| page.write_tag(tag, values).unwrap());
        no_data.into_iter().for_each(|text| page.write_tag(Tag::GdalNodata, text).unwrap());
        page.finish().unwrap();
    }
    file.into_inner()
}

fn samples(pages: &[Page], no_data: Option<&str>) -> Samples {
    decode(&tiff_of(pages, no_data), "a.tif").unwrap().samples
}

#[test]
fn a_strip_that_a_sparse_file_leaves_out_has_gdals_value_for_no_data() {
    let tags: [(Tag, &[u16]); 3] =
        [(Tag::StripOffsets, &[0]), (Tag::BitsPerSample, &[32]), (Tag::SampleFormat, &[3])];
    assert_eq!(samples(&[(&[], &tags)], Some("-9999")), Samples::F32(vec![-9999.0; 2]));
}

#[test]
fn samples_of_12_bits_span_black_to_white() {
    // 0xfff and 0x555, which is a third of it.
    let page: Page = (&[0xff, 0xf5, 0x55], &[(Tag::BitsPerSample, &[12])]);
    assert_eq!(samples(&[page], None), Samples::U16(vec![65535, 21845]));
}

#[test]
fn a_thumbnail_before_the_picture_is_passed_over() {
    let thumbnail: Page = (&[1, 2], &[(Tag::NewSubfileType, &[1])]);
    assert_eq!(samples(&[thumbnail, (&[3, 4], &[])], None), Samples::U8(vec![3, 4]));
}

#[test]
fn planes_of_subsampled_ycbcr_share_their_chroma() {
    // The first strip starts at byte 8. A Cr of 128 + 50 adds 70.1 to red and takes 35.7 from green.
    let tags: [(Tag, &[u16]); 6] = [
        (Tag::PhotometricInterpretation, &[6]),
        (Tag::SamplesPerPixel, &[3]),
        (Tag::PlanarConfiguration, &[2]),
        (Tag::ChromaSubsampling, &[2, 1]),
        (Tag::StripOffsets, &[8, 10, 11]),
        (Tag::StripByteCounts, &[2, 1, 1]),
    ];
    let expected = Samples::U8(vec![170, 64, 100, 190, 84, 120]);
    assert_eq!(samples(&[(&[100, 120, 128, 178], &tags)], None), expected);
}

#[test]
fn a_header_that_claims_more_than_the_file_can_hold_is_damaged() {
    let tags: [(Tag, &[u16]); 2] = [(Tag::ImageWidth, &[30000]), (Tag::ImageLength, &[30000])];
    let message = decode(&tiff_of(&[(&[1, 2], &tags)], None), "a.tif").unwrap_err().to_string();
    assert!(message.ends_with("lies past its end)"), "{message}");
}

#[test]
fn a_tiff_is_turned_as_its_orientation_says() {
    let turned = decode(&fs::read(fixture("metadata/turned.tif")).unwrap(), "a.tif").unwrap();
    let stored = images::read(&fixture("rgb-8-lzw.tif")).unwrap();
    // A quarter turn clockwise brings the bottom left corner to the top left.
    assert_eq!((turned.width, turned.at(0, 0)), (5, stored.at(0, 4)));
}
