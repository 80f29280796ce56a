//! `bumplab normal`: its results here, and its handling of files in `files`.

mod files;

use std::f32::consts::TAU;
use texture::Rows;

use bumplab_files::images;
use bumplab_maps::{Channels, Image, Precision, Sample, Samples};
use bumplab_testkit::shared;
use nalgebra::{Vector2, Vector3};
use texture::Grid;

use crate::sandbox::Sandbox;

const FLAT: [u8; 3] = [128, 128, 255];

fn pixels<T>(width: usize, height: usize, pixel: impl Fn(usize, usize) -> T) -> Vec<T> {
    (0..width * height).map(|i| pixel(i % width, i / width)).collect()
}

fn grey_8(width: usize, height: usize, level: impl Fn(usize, usize) -> u8) -> Image {
    Image::new(width, height, Channels::Grey, Samples::U8(pixels(width, height, level)))
}

fn grey_16(width: usize, rows: usize, height: impl Fn(f32, f32) -> f32) -> Image {
    let values = pixels(width, rows, |x, y| u16::from_unit(height(x as f32, y as f32)));
    Image::new(width, rows, Channels::Grey, Samples::U16(values))
}

fn rgba_8(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 4]) -> Image {
    let values = pixels(width, height, pixel).into_flattened();
    Image::new(width, height, Channels::Rgba, Samples::U8(values))
}

/// A byte with no pattern.
fn speckle(x: usize, y: usize) -> u8 {
    (noise::integer_hash(x as u32, y as u32, 9) * 255.0) as u8
}

/// The result for an image, and the line that was printed.
fn convert(image: &Image, options: &str) -> (Image, String) {
    let sandbox = Sandbox::new();
    images::write(&sandbox.path("in.tif"), image).unwrap();
    let outcome = sandbox.ok(&format!("normal in.tif -o out.tif {options}"));
    (images::read(&sandbox.path("out.tif")).unwrap(), outcome.stdout)
}

fn colours(image: &Image, options: &str) -> Grid<[u8; 3]> {
    crate::pictures::rgb8(&convert(image, options).0)
}

#[track_caller]
fn assert_all_near(colours: &[[u8; 3]], expected: [u8; 3], levels: u8) {
    for (i, colour) in colours.iter().enumerate() {
        let near = colour.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= levels);
        assert!(near, "pixel {i} is {colour:?}, not {expected:?}");
    }
}

#[test]
fn a_gentle_16_bit_ramp_has_no_bands() {
    let ramp = grey_16(256, 4, |x, _| (32768.0 + 16.0 * x) / 65535.0);
    for kernel in ["central", "sobel", "scharr"] {
        let map = colours(&ramp, &format!("--depth 2048px --kernel {kernel}"));
        assert_all_near(map.texels(), [70, 128, 242], 0);
    }
}

#[test]
fn a_gentle_8_bit_ramp_has_no_terraces_even_if_saved_at_16_bits() {
    // A slope of 0.02 is (125, 128, 255). Untreated, each step is (107, 128, 253).
    let narrow = grey_8(4096, 4, |x, _| (x / 16) as u8);
    let wide = grey_16(4096, 4, |x, _| (x / 16.0).floor() / 255.0);
    assert_all_near(&colours(&narrow, "").row(0)[16..4080], [125, 128, 255], 1);
    assert_eq!(colours(&wide, ""), colours(&narrow, ""));
}

#[test]
fn a_share_of_the_width_gives_the_same_tilt_at_any_size() {
    for size in [64, 256] {
        let ramp = grey_16(size, size, |x, _| (x + 0.5) / size as f32);
        assert_all_near(colours(&ramp, "--depth 5%").texels(), [121, 128, 255], 0);
    }
}

#[test]
fn a_constant_image_is_exactly_flat() {
    let all =
        [grey_8(1, 1, |_, _| 7), grey_16(9, 5, |_, _| 0.3), rgba_8(9, 5, |_, _| [200, 9, 9, 99])];
    for image in all {
        for options in ["", "--blur 2 --to-green down --invert"] {
            assert_all_near(colours(&image, options).texels(), FLAT, 0);
        }
    }
}

#[test]
fn a_tiling_map_has_no_seam() {
    let wave =
        |shift: f32| grey_16(16, 16, move |x, _| 0.5 + 0.5 * libm::sinf(TAU * (x + shift) / 16.0));
    let (plain, rolled) = (colours(&wave(0.0), "--depth 4px"), colours(&wave(8.0), "--depth 4px"));
    assert_eq!(plain.get(0, 5), [50, 128, 229]);
    assert_eq!(rolled, Grid::from_fn(16, 16, |x, y| plain.get((x + 8) % 16, y)));
}

#[test]
fn edges_can_be_made_to_wrap_or_not() {
    let ramp = grey_16(16, 16, |x, _| x / 16.0);
    assert!(convert(&ramp, "").1.contains("edges wrap top to bottom"));
    assert!(convert(&ramp, "--edges clamp").1.contains("edges do not wrap"));
    // Wrapped, the left column stands at the foot of a cliff, and leans right.
    assert!(colours(&ramp, "--edges wrap").get(0, 0)[0] > 200);
}

#[test]
fn white_stands_out_unless_inverted_and_green_goes_either_way() {
    let inside = |x, y| (4..12).contains(&x) && (4..12).contains(&y);
    let square = grey_8(16, 16, |x, y| if inside(x, y) { 255 } else { 0 });
    let pit = grey_8(16, 16, |x, y| if inside(x, y) { 0 } else { 255 });
    let map = colours(&square, "");
    // A rise of 2 px over 2 px is 45°.
    assert_eq!([map.get(4, 8), map.get(8, 4)], [[37, 128, 218], [128, 218, 218]]);
    assert_eq!(colours(&pit, "--invert"), map);
    assert_eq!(colours(&square, "--to-green down").get(8, 4), [128, 37, 218]);
}

#[test]
fn a_sprite_keeps_its_alpha_and_hidden_colour_is_not_height() {
    let visible = |x, y| (2..6).contains(&x) && (2..6).contains(&y);
    let sprite = |hidden, shown: fn(usize, usize) -> [u8; 4]| {
        rgba_8(8, 8, move |x, y| if visible(x, y) { shown(x, y) } else { [hidden, 9, hidden, 0] })
    };
    let plain = sprite(0, |_, _| [128, 128, 128, 255]);
    assert_all_near(colours(&plain, "--bevel 0").texels(), FLAT, 0);
    let painted = |x, y| [speckle(x, y), 90, 20, 1 + speckle(y, x) / 2];
    for options in ["", "--blur 2", "--from height --kernel sobel"] {
        let [dark, light] = [0, 255].map(|hidden| convert(&sprite(hidden, painted), options).0);
        assert_eq!(dark.samples, light.samples);
        let alpha = |image: &Image| image.to_grid(|rgba| rgba[3]).unwrap();
        assert_eq!(alpha(&dark), alpha(&sprite(0, painted)));
    }
}

#[test]
fn the_frames_of_a_sheet_do_not_bleed() {
    let sheet = grey_8(16, 8, |x, _| if x < 8 { 0 } else { 255 });
    assert_all_near(colours(&sheet, "--cell 8x8 --blur 2").texels(), FLAT, 0);
}

#[test]
fn at_one_depth_each_frame_equals_that_frame_alone() {
    let pixel = |x, y| [speckle(x, y), (x + y) as u8, 40, 255];
    for options in ["--depth 20%", "--from height --depth 10% --blur 1.5"] {
        let sheet = colours(&rgba_8(60, 150, pixel), &format!("--cell 20x50 {options}"));
        let alone = colours(&rgba_8(20, 50, |x, y| pixel(x + 20, y + 100)), options);
        assert_eq!(Grid::from_fn(20, 50, |x, y| sheet.get(x + 20, y + 100)), alone);
    }
}

#[test]
fn grey_saved_as_colour_is_a_height_map() {
    let (map, line) = convert(&rgba_8(200, 9, |x, y| [speckle(x, y); 4].map(|v| v.max(1))), "");
    assert!(line.contains("height map, depth 2%"), "{line}");
    assert_eq!(
        crate::pictures::rgb8(&map),
        colours(&grey_8(200, 9, |x, y| speckle(x, y).max(1)), "")
    );
}

#[test]
fn a_normal_map_in_object_space_is_no_photo() {
    let globe = rgba_8(64, 64, |x, y| {
        let ((sin, cos), z) = (libm::sincosf(TAU * x as f32 / 64.0), (y as f32 + 0.5) / 32.0 - 1.0);
        let ring = (1.0 - z * z).sqrt();
        let [r, g, b] = gfx::to_rgb(encode::encode(Vector3::new(ring * cos, ring * sin, z)));
        [r, g, b, 255]
    });
    let sandbox = Sandbox::new();
    images::write(&sandbox.path("bake.png"), &globe).unwrap();
    assert!(sandbox.exits(1, "normal bake.png").stderr.contains("is a normal map already"));
}

#[test]
fn heights_in_metres_get_a_warning_with_a_depth_that_suits_them() {
    let sandbox = Sandbox::new();
    let floats = Samples::F32(pixels(101, 4, |x, _| 200.0 + 5.0 * x as f32));
    let whole = grey_16(101, 4, |x, _| (200.0 + 5.0 * x) / 65535.0);
    for image in [whole, Image::new(101, 4, Channels::Grey, floats)] {
        images::write(&sandbox.path("land.tif"), &image).unwrap();
        let warning = sandbox.ok("normal land.tif -o a.png").stderr;
        let depth = warning.split(' ').skip_while(|word| *word != "--depth").nth(1).unwrap();
        assert_eq!(sandbox.ok(&format!("normal land.tif -o a.png --depth {depth}")).stderr, "");
        // A slope of 0.02.
        assert_all_near(&sandbox.picture("a.png").1, [125, 128, 255], 0);
    }
}

#[test]
fn float_heights_are_not_clamped_and_nan_is_a_flat_hole() {
    let height = |x, y| if (x, y) == (3, 3) { f32::NAN } else { 10.0 * x as f32 - 30.0 };
    let ramp = Image::new(8, 8, Channels::Grey, Samples::F32(pixels(8, 8, height)));
    let expected = Grid::from_fn(8, 8, |x, y| if (x, y) == (3, 3) { FLAT } else { [70, 128, 242] });
    assert_eq!(colours(&ramp, "--depth 0.05px"), expected);
}

#[test]
fn wide_outputs_never_pass_through_8_bits() {
    let ramp = Samples::F32(pixels(8, 8, |x, _| x as f32 / 1024.0));
    let ramp = Image::new(8, 8, Channels::Grey, ramp);
    for (bits, precision) in [(16, Precision::Sixteen), (32, Precision::Float)] {
        let map = convert(&ramp, &format!("--depth 1px --bits {bits}")).0;
        assert_eq!(map.precision(), precision);
        assert!((map.at(4, 4)[0] - (0.5 - 0.5 / 1024.0)).abs() < 1e-5);
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let photo = rgba_8(700, 333, |x, y| [speckle(x, y) / 40, (x / 5) as u8, 40, 255]);
    images::write(&sandbox.path("in.png"), &photo).unwrap();
    for (out, options) in [("a.png", ""), ("a.exr", "--from height"), ("a.tif", "--blur 3")] {
        let [one, two, seven] = [1, 2, 7].map(|threads| {
            sandbox.ok(&format!("normal in.png -o {out} --threads {threads} {options}"));
            sandbox.read(out)
        });
        assert!(one == two && one == seven, "{out}");
    }
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_our_normals_agree_with_published_ones_at_the_fitted_depth() {
    let bricks = "Bricks102/Bricks102_1K-JPG_";
    let pairs = [
        ["Rock058/displacement.jpg", "Rock058/normal.jpg"].map(String::from),
        [format!("{bricks}Displacement.jpg"), format!("{bricks}NormalGL.jpg")],
    ];
    for pair in pairs {
        let [heights, published] =
            pair.map(|name| images::read(&shared(&format!("data/materials/{name}"))).unwrap());
        let published = crate::pictures::normals(&published);
        let ours = |percent: f32| {
            crate::pictures::normals(&convert(&heights, &format!("--depth {percent}%")).0)
        };
        let sum = |map: &Grid<Vector3<f32>>, term: &dyn Fn(Vector3<f32>, Vector3<f32>) -> f32| {
            let terms = map.texels().iter().zip(published.texels()).map(|(a, b)| term(*a, *b));
            terms.map(f64::from).sum::<f64>() as f32
        };
        let slope = |normal: Vector3<f32>| -> Vector2<f32> { normal.xy() / normal.z.max(0.2) };
        let first = ours(2.0);
        let fit = sum(&first, &|a, b| slope(a).dot(&slope(b)))
            / sum(&first, &|a, _| slope(a).norm_squared());
        let fitted = ours(2.0 * fit);
        for axis in 0..2 {
            let spread =
                sum(&fitted, &|a, _| a[axis].powi(2)) * sum(&fitted, &|_, b| b[axis].powi(2));
            let correlation = sum(&fitted, &|a, b| a[axis] * b[axis]) / spread.sqrt();
            assert!(correlation > 0.9, "{}: {correlation}", heights.path.display());
        }
    }
}
