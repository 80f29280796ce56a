//! The files that the tests read, and what they hold.

use std::fs;
use std::path::{Path, PathBuf};

use bumplab_files::images::{self, Cause, Error};
use bumplab_maps::{Channels, Image};
use texture::Rows;

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/images/fixtures").join(name)
}

/// The images in one folder of fixtures.
pub fn images_in(folder: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(fixture(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = paths.filter(|path| images::is_image(path)).collect();
    paths.sort();
    paths
}

/// One of the files that were once misread. Most hold the picture of `normal.png` or `height.png`.
pub fn case(name: &str) -> Image {
    images::read(&fixture("cases").join(name)).unwrap()
}

pub fn decode(bytes: &[u8], name: &str) -> Result<Image, Cause> {
    images::decode(bytes, Path::new(name)).map_err(|error| match error {
        Error::Image { cause, .. } => cause,
        Error::Output(error) => panic!("{error}"),
    })
}

/// What most fixtures hold, at 16 bits.
pub fn pattern(channels: Channels, [width, height]: [usize; 2]) -> impl Iterator<Item = u16> {
    let count = channels.count();
    (0..width * height * count).map(move |i| {
        let (x, y, channel) = (i / count % width, i / count / width, i % count);
        (x * 4001 + y * 9001 + channel * 15013 + 300) as u16
    })
}

/// The red, green, blue and alpha of each pixel.
pub fn pixels(image: &Image) -> Vec<[f32; 4]> {
    (0..image.height).flat_map(|y| (0..image.width).map(move |x| image.at(x, y))).collect()
}

/// The largest difference between two runs of pixels, in levels of 255.
pub fn distance(a: &[[f32; 4]], b: &[[f32; 4]]) -> f32 {
    assert_eq!(a.len(), b.len());
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.map(|(a, b)| 255.0 * (a - b).abs()).max_by(f32::total_cmp).unwrap()
}

/// A PNG file that claims to be `side` pixels square, and holds four flat normals.
pub fn flat_png(side: u32, chunk: Option<(&[u8; 4], &[u8])>) -> Vec<u8> {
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
