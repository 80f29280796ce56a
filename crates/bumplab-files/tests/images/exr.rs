//! EXR: which layer and window are the picture, and what its alpha means.

use bumplab_files::images::{self, Cause, Error};
use bumplab_maps::{Channels, Image, Samples};
use texture::Rows;

use crate::fixtures::{case, distance, fixture, pattern, pixels};

fn read(name: &str) -> Image {
    images::read(&fixture(name)).unwrap()
}

/// The picture of `normal.png`, with its green flipped.
fn green_down() -> Vec<[f32; 4]> {
    pixels(&case("normal.png")).into_iter().map(|[r, g, b, a]| [r, 1.0 - g, b, a]).collect()
}

#[test]
fn blenders_combined_pass_is_the_picture() {
    let passes = case("passes.exr");
    assert_eq!(passes.channels, Channels::Rgba);
    assert!(distance(&pixels(&passes), &pixels(&case("height.png"))) < 0.01);
}

#[test]
fn the_obvious_layer_or_part_is_read_and_takes_no_alpha_from_another() {
    for name in ["layers/depth.exr", "layers/own-alpha.exr", "layers/parts.exr"] {
        assert_eq!(read(name).samples, read("rgb-float-half.exr").samples, "{name}");
    }
    assert!(distance(&pixels(&case("layers_normal.exr")), &green_down()) < 0.51);
}

#[test]
fn layers_of_which_none_is_obvious_are_listed() {
    for (name, other) in [("layers/unclear.exr", "height"), ("layers/unclear-parts.exr", "normal")]
    {
        match images::read(&fixture(name)) {
            Err(Error::Image { cause: Cause::Layers(names), .. }) => {
                assert_eq!(names, ["ao", other]);
            }
            outcome => panic!("{name}: {outcome:?}"),
        }
    }
}

#[test]
fn two_channels_are_red_and_green_with_a_blue_of_zero() {
    let normals = pixels(&case("normal.png"));
    let expected: Vec<_> = normals.iter().map(|&[r, g, ..]| [r, g, 0.0, 1.0]).collect();
    assert!(distance(&pixels(&case("rg_normal.exr")), &expected) < 0.51);
}

#[test]
fn the_display_window_is_the_picture_and_is_transparent_where_it_has_no_data() {
    let mut expected = green_down();
    let has_data = |i: usize| (8..56).contains(&(i % 64)) && (16..48).contains(&(i / 64));
    expected.iter_mut().enumerate().filter(|&(i, _)| !has_data(i)).for_each(|(_, p)| *p = [0.0; 4]);
    assert!(distance(&pixels(&case("window_normal.exr")), &expected) < 0.51);
}

#[test]
fn data_outside_the_display_window_is_left_out() {
    let (shown, stored) = (read("layers/overscan.exr"), read("rgb-float-half.exr"));
    let expected = |x: usize, y: usize| if x < 5 { stored.at(x + 2, y + 1) } else { [0.0; 4] };
    assert_eq!(pixels(&shown), (0..6 * 3).map(|i| expected(i % 6, i / 6)).collect::<Vec<_>>());
}

#[test]
fn premultiplied_normals_come_out_at_unit_length() {
    let pixels = pixels(&case("premult_normal.exr"));
    let rim: Vec<_> = pixels.iter().filter(|&&[.., alpha]| alpha > 0.0 && alpha < 1.0).collect();
    assert!(rim.len() > 100);
    for pixel in rim {
        let squared: f32 = pixel[..3].iter().map(|c| (2.0 * c - 1.0) * (2.0 * c - 1.0)).sum();
        assert!((squared - 1.0).abs() < 1e-4, "{pixel:?}");
    }
}

#[test]
fn gloss_in_another_programs_alpha_divides_nothing() {
    let glosses = pattern(Channels::Grey, [7, 5]).map(|gloss| f32::from(gloss) / 65535.0);
    let expected: Vec<_> = glosses.map(|gloss| [0.5, 0.5, 1.0, gloss]).collect();
    assert_eq!(pixels(&read("metadata/gloss.exr")), expected);
}

#[test]
fn our_own_alpha_stays_straight_although_the_pixels_could_be_premultiplied() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.exr");
    let samples = Samples::F32(vec![0.25, 0.5, 0.125, 0.75, 0.5, 0.0]);
    images::write(&path, &Image::new(3, 1, Channels::GreyAlpha, samples.clone())).unwrap();
    assert_eq!(images::read(&path).unwrap().samples, samples);
}
