//! An input is replaced only if all that it held is kept.

use std::fs;
use std::path::{Path, PathBuf};

use bumplab_files::images::{self, Error, Format};
use bumplab_files::output::{self, Output};
use bumplab_maps::{Channels, Image, Samples, Stream};

use crate::fixtures::{distance, fixture, flat_png, images_in, pixels};

/// A file in a folder of its own.
pub struct Input {
    pub path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Input {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        Self { path, _folder: folder }
    }

    pub fn of(name: impl AsRef<Path>) -> Self {
        let path = fixture("").join(name);
        Self::new(path.file_name().unwrap().to_str().unwrap(), &fs::read(&path).unwrap())
    }

    pub fn read(&self) -> Image {
        images::read(&self.path).unwrap()
    }

    pub fn bytes(&self) -> Vec<u8> {
        fs::read(&self.path).unwrap()
    }

    fn output(&self) -> Output {
        Output { path: self.path.clone(), may_replace_input: true }
    }

    pub fn replace_with(&self, image: &Image) -> Result<(), Error> {
        let precision = Format::of(&self.path).unwrap().nearest(image.precision());
        images::write_output(&self.output(), &[&self.path], &Stream::of_image(image, precision))
    }

    /// Replaces it with its own picture.
    pub fn rewritten(self) -> Self {
        self.replace_with(&self.read()).unwrap();
        self
    }
}

fn lost<T>(outcome: Result<T, Error>) -> Vec<String> {
    match outcome {
        Err(Error::Output(output::Error::WouldLose { things, .. })) => things,
        outcome => outcome.map(|_| Vec::new()).unwrap(),
    }
}

pub fn one_grey_pixel() -> Image {
    Image::new(1, 1, Channels::Grey, Samples::U8(vec![7]))
}

#[test]
fn a_file_that_holds_more_than_we_give_back_is_refused_by_name_and_left_alone() {
    let jpeg = fs::read(fixture("orientation-1.jpg")).unwrap();
    let tiff = fs::read(fixture("rgb-8-lzw.tif")).unwrap();
    let files = [
        (Input::of("cases/layers_normal.exr"), "its other channels (Z, height.Y)"),
        (Input::of("layers/parts.exr"), "its other parts"),
        (Input::of("layers/overscan.exr"), "the pixels outside its display window"),
        (Input::of("cases/extra_plain_normal.tif"), "its extra channels"),
        (Input::of("cases/pages_normal.tif"), "its other pages"),
        (Input::of("cases/geo_normal.tif"), "its Photoshop layers"),
        (Input::of("grey-float-64.tif"), "its 64-bit floats"),
        (Input::of("grey-16-signed.tif"), "its signed numbers"),
        (Input::of("cases/water_normal.png"), "its animation"),
        (Input::new("a.png", &flat_png(2, Some((b"mkBT", b"layers")))), "its chunk mkBT"),
        (Input::new("a.png", &[&flat_png(2, None)[..], b"PK"].concat()), "the data after its end"),
        (Input::of("cases/grey16.tga"), "its 16-bit precision"),
        (Input::new("a.png", &jpeg), "its JPEG format"),
        (Input::new("a.png", &tiff), "its TIFF format"),
    ];
    for (input, thing) in files {
        let before = input.bytes();
        assert_eq!(lost(images::check_output(&input.output(), &[&input.path])), [thing]);
        assert_eq!(lost(input.replace_with(&input.read())), [thing]);
        assert!(input.bytes() == before, "{thing}");
    }
}

#[test]
fn mip_levels_are_not_thrown_away() {
    use exr::prelude::{AnyChannel, AnyChannels, Blocks, Encoding, FlatSamples, Layer, Levels};
    use exr::prelude::{LayerAttributes, Vec2, WritableImage};
    let level_data = vec![FlatSamples::F32(vec![0.5; 4]), FlatSamples::F32(vec![0.25])];
    let levels = Levels::Mip { rounding_mode: exr::math::RoundingMode::Down, level_data };
    let channels = AnyChannels::sort([AnyChannel::new("Y", levels)].into_iter().collect());
    let encoding = Encoding { blocks: Blocks::Tiles(Vec2(2, 2)), ..Encoding::default() };
    let layer = Layer::new((2, 2), LayerAttributes::default(), encoding, channels);
    let input = Input::new("a.exr", &[]);
    exr::prelude::Image::from_layer(layer).write().to_file(&input.path).unwrap();
    assert_eq!(input.read().samples, Samples::F32(vec![0.5; 4]));
    assert_eq!(lost(input.replace_with(&input.read())), ["its mip levels"]);
}

#[test]
fn a_position_on_the_map_holds_only_at_the_same_size() {
    let input = Input::of("metadata/mapped.tif").rewritten();
    assert_eq!(lost(input.replace_with(&one_grey_pixel())), ["its position on the map"]);
}

#[test]
fn the_refusal_lists_all_that_would_be_lost() {
    let input = Input::of("cases/geo_normal.tif");
    let message = input.replace_with(&one_grey_pixel()).unwrap_err().to_string();
    let end = "geo_normal.tif would lose its Photoshop layers and its position on the map";
    assert!(message.ends_with(end), "{message}");
}

#[test]
fn only_an_input_is_protected_and_only_by_leave_is_it_replaced() {
    let (input, image) = (Input::of("cases/pages_normal.tif"), one_grey_pixel());
    let stream = Stream::of_image(&image, image.precision());
    let unasked = images::write_output(&Output::new(&input.path), &[&input.path], &stream);
    assert!(matches!(unasked, Err(Error::Output(output::Error::IsInput(_)))));

    let link = input.path.with_file_name("link.tif");
    fs::hard_link(&input.path, &link).unwrap();
    assert_eq!(lost(images::write_output(&input.output(), &[&link], &stream)), ["its other pages"]);

    images::write_output(&input.output(), &[&fixture("bilevel.tif")], &stream).unwrap();
    images::write(&link, &image).unwrap();
    assert_eq!(input.bytes(), fs::read(link).unwrap());
}

#[test]
fn an_ordinary_file_is_replaced_and_shows_the_same_picture() {
    let cases = ["window_normal.exr", "premult_normal.exr", "rg_normal.exr", "assoc_height.tif"];
    let paths = ["", "colours", "metadata", "0.1.0"].into_iter().flat_map(images_in);
    let paths = paths.chain(cases.map(|name| fixture("cases").join(name)));
    let refused = ["grey-float-64.tif", "grey-16-signed.tif"].map(fixture);
    for path in paths.filter(|path| Format::of(path).is_ok() && !refused.contains(path)) {
        let (before, after) = (images::read(&path).unwrap(), Input::of(&path).rewritten().read());
        assert_eq!(before.layout(), after.layout(), "{}", path.display());
        assert!(distance(&pixels(&before), &pixels(&after)) < 1e-4, "{}", path.display());
    }
}

#[test]
fn an_embedded_image_is_rewritten_under_the_same_rule() {
    let image = one_grey_pixel();
    let (stream, name) = (Stream::of_image(&image, image.precision()), Path::new("image 0"));
    let rewritten = |original: &[u8]| images::rewritten(original, name, &stream);
    let of_fixture = |name| rewritten(&fs::read(fixture(name)).unwrap());
    for name in ["orientation-1.jpg", "rgba-8.webp"] {
        assert_eq!(of_fixture(name).unwrap(), images::to_png(&stream, Path::new(name)).unwrap());
    }
    assert_eq!(lost(of_fixture("cases/water_normal.png")), ["its animation"]);
    assert_eq!(lost(of_fixture("metadata/animated.webp")), ["its other frames"]);
    let signed = rewritten(&flat_png(2, Some((b"tEXt", b"Author\0Ann")))).unwrap();
    assert!(signed.windows(14).any(|chunk| chunk == b"tEXtAuthor\0Ann"));
    assert_eq!(images::decode(&signed, name).unwrap().samples, image.samples);
}
