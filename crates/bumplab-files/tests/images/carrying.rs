//! A replacement keeps its original's metadata, as other programs' readers see it.

use std::fs::{self, File};

use bumplab_maps::{Channels, Image, Samples};
use exr::prelude::{FlatSamples, MetaData};
use tiff::decoder::{Decoder, DecodingResult, ifd::Value};
use tiff::tags::Tag;

use crate::fixtures::{fixture, flat_png, images_in};
use crate::replacing::{Input, one_grey_pixel};

/// The names and data of a PNG file's chunks.
fn chunks(png: &[u8]) -> Vec<(String, Vec<u8>)> {
    let (mut rest, mut chunks) = (&png[8..], Vec::new());
    while let Some((length, after)) = rest.split_first_chunk() {
        let (chunk, after) = after.split_at(4 + u32::from_be_bytes(*length) as usize);
        chunks.push((String::from_utf8_lossy(&chunk[..4]).into(), chunk[4..].to_vec()));
        rest = &after[4..];
    }
    chunks
}

fn ancillary(png: &[u8]) -> Vec<(String, Vec<u8>)> {
    chunks(png).into_iter().filter(|(name, _)| name.starts_with(char::is_lowercase)).collect()
}

#[test]
fn a_pngs_chunks_are_kept_while_they_are_true() {
    let everyday: [(&[u8; 4], &[u8], bool); 10] = [
        (b"gAMA", &[0, 1, 0x86, 0xa0], true),
        (b"sRGB", &[0], true),
        (b"pHYs", &[0, 0, 11, 19, 0, 0, 11, 19, 1], true),
        (b"tIME", &[7, 228, 1, 2, 3, 4, 5], true),
        (b"iTXt", b"XML:com.adobe.xmp\0\0\0\0\0<xmp/>", true),
        (b"eXIf", b"MM\0*\0\0\0\x08\0\0", true),
        (b"ownr", b"private and safe to copy", true),
        (b"iCCP", b"RGB profile\0\0", false),
        (b"sBIT", &[5, 6, 5], false),
        (b"bKGD", &[0, 1, 0, 2, 0, 3], false),
    ];
    for (name, data, suits_grey) in everyday {
        let original = flat_png(2, Some((name, data)));
        let input = Input::new("a.png", &original).rewritten();
        assert_eq!(ancillary(&input.bytes()), ancillary(&original));
        input.replace_with(&one_grey_pixel()).unwrap();
        assert_eq!(ancillary(&input.bytes()).len(), usize::from(suits_grey), "{name:?}");
    }
}

#[test]
fn a_palettes_background_becomes_its_colour_and_late_text_stays_late() {
    use png::chunk::{bKGD, tEXt};
    let mut original = Vec::new();
    let mut encoder = png::Encoder::new(&mut original, 1, 1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(vec![1, 2, 3, 4, 5, 6]);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(bKGD, &[1]).unwrap();
    writer.write_image_data(&[0]).unwrap();
    writer.write_chunk(tEXt, b"Author\0Ann").unwrap();
    writer.finish().unwrap();
    let mut chunks = chunks(&Input::new("a.png", &original).rewritten().bytes());
    chunks.dedup_by(|a, b| a.0 == b.0);
    let names: Vec<_> = chunks.iter().map(|(name, _)| name).collect();
    assert_eq!(names, ["IHDR", "bKGD", "IDAT", "tEXt", "IEND"]);
    assert_eq!(chunks[1].1, [0, 4, 0, 5, 0, 6]);
}

fn tiff(path: &std::path::Path) -> Decoder<File> {
    Decoder::new(File::open(path).unwrap()).unwrap()
}

#[test]
fn a_big_endian_tiffs_tags_keep_their_values() {
    let input = Input::of("metadata/mapped.tif").rewritten();
    let (mut old, mut new) = (tiff(&fixture("metadata/mapped.tif")), tiff(&input.path));
    for tag in [270, 282, 283, 296, 305, 700, 33550, 34675].map(Tag::from_u16_exhaustive) {
        assert_eq!(new.get_tag(tag).unwrap(), old.get_tag(tag).unwrap(), "{tag:?}");
    }
}

#[test]
fn a_turned_tiff_is_stored_upright_with_its_exif_tags() {
    let input = Input::of("metadata/turned.tif").rewritten();
    let mut new = tiff(&input.path);
    assert_eq!(new.find_tag(Tag::Orientation).unwrap(), None);
    assert_eq!(new.get_tag(Tag::XResolution).unwrap(), Value::Rational(300, 1));
    let place = new.get_tag(Tag::ExifDirectory).unwrap().into_ifd_pointer().unwrap();
    let exif = new.read_directory(place).unwrap();
    let taken =
        new.read_directory_tags(&exif).get_tag_ascii_string(Tag::from_u16_exhaustive(36867));
    assert_eq!(taken.unwrap(), "2020:01:02 03:04:05");
}

#[test]
fn associated_alpha_stays_associated_with_the_very_same_samples() {
    let input = Input::of("cases/assoc_height.tif").rewritten();
    let [old, new] = [fixture("cases/assoc_height.tif"), input.path.clone()].map(|path| {
        let DecodingResult::U16(samples) = tiff(&path).read_image().unwrap() else { panic!() };
        (tiff(&path).get_tag(Tag::ExtraSamples).unwrap(), samples)
    });
    assert!(old == new);
}

fn exr_channels(path: &std::path::Path) -> Vec<(String, FlatSamples)> {
    let image = exr::prelude::read_first_flat_layer_from_file(path).unwrap();
    let list = image.layer_data.channel_data.list.into_iter();
    list.map(|channel| (channel.name.to_string(), channel.sample_data)).collect()
}

#[test]
fn an_exr_keeps_its_halves_its_channels_names_and_its_attributes() {
    let (old, input) = (fixture("metadata/half.exr"), Input::of("metadata/half.exr").rewritten());
    assert_eq!(exr_channels(&input.path), exr_channels(&old));
    let [old, new] = [&old, &input.path].map(|path| {
        let header = MetaData::read_from_file(path, true).unwrap().headers.remove(0);
        (header.own_attributes, header.shared_attributes)
    });
    assert_eq!(new, old);
}

#[test]
fn a_premultiplied_exr_stays_so_when_its_green_is_flipped() {
    let input = Input::of("cases/premult_normal.exr");
    let Image { samples: Samples::F32(mut samples), .. } = input.read() else { panic!() };
    samples.chunks_exact_mut(4).for_each(|pixel| pixel[1] = 1.0 - pixel[1]);
    input.replace_with(&Image::new(64, 64, Channels::Rgba, Samples::F32(samples))).unwrap();
    let [old, new] = [fixture("cases/premult_normal.exr"), input.path.clone()].map(|path| {
        let channels = exr_channels(&path);
        [0, 2].map(|index| channels[index].1.values_as_f32().collect::<Vec<_>>())
    });
    let ([alphas, old_greens], [_, new_greens]) = (old, new);
    // alpha × (1 − green) = alpha − alpha × green
    assert!((0..64 * 64).all(|i| (alphas[i] - old_greens[i] - new_greens[i]).abs() < 1e-6));
}

#[test]
fn an_exr_with_gloss_in_alpha_stays_straight_whatever_its_new_pixels_are() {
    let input = Input::of("metadata/gloss.exr");
    let dark = Image::new(1, 1, Channels::Rgba, Samples::F32(vec![0.25, 0.25, 0.25, 0.5]));
    input.replace_with(&dark).unwrap();
    assert_eq!(input.rewritten().read().samples, dark.samples);
}

#[test]
fn a_tga_keeps_its_id_and_its_extension_area() {
    let old = fs::read(fixture("metadata/signed.tga")).unwrap();
    let new = Input::of("metadata/signed.tga").rewritten().bytes();
    assert_eq!((new[0], &new[18..22]), (4, &b"wall"[..]));
    let after_pixels = 22 + 7 * 5 * 3;
    assert_eq!(new[after_pixels..], old[after_pixels..]);
}

#[test]
fn a_tgas_padding_stays_zero() {
    let new = Input::of("padded.tga").rewritten().bytes();
    assert!(new[18..][..7 * 5 * 4].chunks(4).all(|pixel| pixel[3] == 0));
}

#[test]
fn a_file_of_our_own_is_replaced_by_the_same_bytes() {
    for path in images_in("0.1.0") {
        let is_same = Input::of(&path).rewritten().bytes() == fs::read(&path).unwrap();
        assert!(is_same, "{}", path.display());
    }
}
