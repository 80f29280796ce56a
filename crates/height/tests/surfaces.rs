//! Normals of surfaces whose slopes are known.

use std::f32::consts::TAU;

use bumplab_testkit::seeded;
use height::{
    Depth, DepthError, HeightField, Kernel, Photo, Scales, normal_from_slope, normals, tiling,
};
use libm::{cosf, expf, sinf};
use nalgebra::Vector2;
use proptest::prelude::*;
use texture::Wrap::{Clamp, Repeat};
use texture::{Grid, Rows};

const KERNELS: [Kernel; 3] = [Kernel::Central, Kernel::Sobel, Kernel::Scharr];
const LEVEL: f32 = 1.0 / 255.0;

fn grid(width: usize, rows: usize, height: impl Fn(f32, f32) -> f32) -> Grid<f32> {
    let texels = (0..width * rows).map(|i| height((i % width) as f32, (i / width) as f32));
    Grid::new(width, rows, texels.collect())
}

fn rounded(heights: &Grid<f32>) -> Grid<f32> {
    heights.map(|height| (height * 255.0).round() / 255.0)
}

fn slopes(field: HeightField) -> Grid<Vector2<f32>> {
    field.map_slopes(|slope| slope)
}

/// From 0 to 1, with no pattern.
fn noise(x: f32, y: f32) -> f32 {
    (sinf(x * 12.9 + y * 78.2) * 437.585).rem_euclid(1.0)
}

#[test]
fn a_normal_leans_downhill_and_green_is_up_the_picture() {
    // White is high, so this falls to the right and towards the top.
    let normal = normals(&grid(3, 3, |x, y| (y - x) / 4.0), 4.0, [Clamp; 2]).get(1, 1);
    assert!(normal.iter().all(|part| (part - 1.0 / 3.0_f32.sqrt()).abs() < 1e-6), "{normal}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_plane_has_its_true_slope_up_to_every_border(
        (width, rows) in (2..600_usize, 2..40_usize),
        (across, up) in (-1.0..1.0_f32, -1.0..1.0_f32),
        kernel in proptest::sample::select(&KERNELS[..]),
        blur in prop_oneof![Just(0.0), 0.0..12.0_f32],
    ) {
        let plane = grid(width, rows, |x, y| (across * x - up * y) / 100.0);
        let field = HeightField { kernel, blur, ..HeightField::new(&plane, 100.0, [Clamp; 2]) };
        for slope in slopes(field).texels() {
            prop_assert!((slope - Vector2::new(across, up)).norm() < 1e-3, "{slope}");
        }
    }

    #[test]
    fn rolling_a_tiling_map_rolls_its_normals_exactly(
        (width, rows) in (1..600_usize, 1..50_usize),
        (right, down) in (0..600_usize, 0..50_usize),
        kernel in proptest::sample::select(&KERNELS[..]),
        blur in prop_oneof![Just(0.0), 0.0..4.0_f32],
        level in proptest::option::of(Just(LEVEL)),
    ) {
        fn roll<T: Copy + Send + Sync>(grid: &Grid<T>, right: usize, down: usize) -> Grid<T> {
            let (width, rows) = (grid.width(), grid.height());
            Grid::from_fn(width, rows, |x, y| grid.get((x + right) % width, (y + down) % rows))
        }
        let heights = rounded(&grid(width, rows, |x, y| noise(x, y) / 50.0));
        let slopes_of = |heights: &Grid<f32>| {
            slopes(HeightField { kernel, blur, level, ..HeightField::new(heights, 8.0, [Repeat; 2]) })
        };
        prop_assert!(slopes_of(&roll(&heights, right, down)) == roll(&slopes_of(&heights), right, down));
    }

    #[test]
    fn smoothing_moves_no_height_by_more_than_half_a_level(roughness in 0.0..0.05_f32) {
        let stored = rounded(&grid(40, 30, |x, y| x * y / 3000.0 + roughness * noise(x, y)));
        let field = HeightField { level: Some(LEVEL), ..HeightField::new(&stored, 1.0, [Clamp; 2]) };
        for (smoothed, stored) in field.smoothed_heights().texels().iter().zip(stored.texels()) {
            prop_assert!((smoothed - stored).abs() <= 0.5001 * LEVEL);
        }
    }
}

#[test]
fn a_hole_is_flat_and_the_slope_beside_it_is_true() {
    let is_hole = |x: f32, y: f32| (x - 15.0).powi(2) + (y - 15.0).powi(2) < 30.0;
    let plane = grid(30, 30, |x, y| if is_hole(x, y) { f32::NAN } else { (x + 2.0 * y) / 128.0 });
    for (kernel, blur) in KERNELS.into_iter().zip([0.0, 0.0, 3.0]) {
        let field = HeightField::new(&plane, 64.0, [Clamp; 2]);
        let slopes = slopes(HeightField { kernel, blur, level: Some(LEVEL), ..field });
        for (slope, height) in slopes.texels().iter().zip(plane.texels()) {
            let expected = if height.is_nan() { Vector2::zeros() } else { Vector2::new(0.5, -1.0) };
            assert!((slope - expected).norm() < 1e-5, "{kernel:?}: {slope}");
        }
    }
}

#[test]
fn a_blur_turns_a_cliff_into_the_slope_of_a_gaussian() {
    let cliff = grid(400, 1, |x, _| f32::from(x >= 200.0));
    for sigma in [3.0, 7.5, 30.0] {
        let slopes =
            slopes(HeightField { blur: sigma, ..HeightField::new(&cliff, 1.0, [Clamp; 2]) });
        let peak = 1.0 / (sigma * TAU.sqrt());
        for (x, slope) in slopes.texels().iter().enumerate() {
            let gaussian = peak * expf(-((x as f32 - 199.5) / sigma).powi(2) / 2.0);
            assert!((slope.x - gaussian).abs() < 0.12 * peak, "{sigma} at {x}: {slope}");
        }
    }
}

#[test]
fn smoothed_8_bit_heights_have_under_a_third_of_the_error_of_plain_sobel() {
    // A strip of a map 4096 wide, at the default depth.
    for waves in [1.0, 3.0, 8.0] {
        let (turn, depth) = (waves * TAU / 4096.0, 0.02 * 4096.0);
        let stored = rounded(&grid(4096, 256, |x, y| 0.5 + 0.5 * sinf(turn * x) * cosf(turn * y)));
        let error = |kernel, level| {
            let field =
                HeightField { kernel, level, ..HeightField::new(&stored, depth, [Repeat, Clamp]) };
            let normals = field.normals();
            let errors = normals.texels().iter().enumerate().map(|(i, normal)| {
                let (u, v) = (turn * (i % 4096) as f32, turn * (i / 4096) as f32);
                let slope = Vector2::new(cosf(u) * cosf(v), sinf(u) * sinf(v)) * turn * depth / 2.0;
                f64::from((normal - normal_from_slope(slope)).norm())
            });
            errors.sum::<f64>()
        };
        let share = error(Kernel::default(), Some(LEVEL)) / error(Kernel::Sobel, None);
        assert!(share < 1.0 / 3.0, "{waves} waves: {share}");
    }
}

#[test]
fn smoothing_leaves_no_marks_where_terraces_meet_a_border() {
    // Untreated, each step is a slope of 0.5.
    let stored = rounded(&grid(700, 200, |x, y| (x / 9.3 - y / 6.1) * LEVEL + 0.5));
    let field = HeightField { level: Some(LEVEL), ..HeightField::new(&stored, 255.0, [Clamp; 2]) };
    // A corner texel has no line through it to be smoothed along, so the end rows are left out.
    for slope in &slopes(field).texels()[700 * 4..700 * 196] {
        assert!((slope - Vector2::new(1.0 / 9.3, 1.0 / 6.1)).norm() < 0.15, "{slope}");
    }
}

#[test]
fn smoothing_keeps_a_real_edge_and_the_flat_ground_beside_it() {
    for levels in [4.0, 9.0, 100.0, 255.0] {
        let step = grid(100, 100, |x, y| f32::from(x > 50.0 && y > 30.0) * levels / 255.0);
        let field = HeightField { level: Some(LEVEL), ..HeightField::new(&step, 1.0, [Clamp; 2]) };
        assert!(field.smoothed_heights() == step, "a step of {levels} levels");
    }
}

#[test]
fn each_axis_tiles_only_if_its_seam_would_not_show() {
    let wave = |t: f32| sinf(t * TAU / 64.0 + 1.0);
    let of = |height: &dyn Fn(f32, f32) -> f32| tiling(&grid(64, 64, height));
    assert_eq!(of(&|x, y| wave(x) * wave(y)), [Repeat, Repeat]);
    assert_eq!(of(&|x, y| wave(x) + y / 64.0), [Repeat, Clamp]);
    assert_eq!(of(&|x, y| wave(0.8 * x) + wave(y) + 0.05 * noise(x, y)), [Clamp, Repeat]);
    assert_eq!(of(&|x, _| f32::from(x >= 32.0)), [Clamp, Repeat], "one cliff");
    let chequers = |x: f32, y: f32| ((x / 16.0).floor() + (y / 16.0).floor()) % 2.0;
    assert_eq!(of(&chequers), [Repeat, Repeat]);
    let bowl = |x: f32, y: f32| (x - 31.5).powi(2) + (y - 31.5).powi(2);
    assert_eq!(of(&bowl), [Clamp, Clamp], "the heights meet, but the slopes do not");
}

/// The slopes that are guessed from a photo 384 texels square, at a depth of 1%.
fn guess(brightness: impl Fn(f32, f32) -> f32) -> Grid<Vector2<f32>> {
    let photo = Photo::new(grid(384, 384, brightness), [Clamp; 2], Scales::default());
    slopes(HeightField::new(&photo, 3.84, [Clamp; 2]))
}

#[test]
fn uneven_lighting_adds_little_slope_to_a_photo() {
    let lamp = |x: f32, y: f32| 0.3 + 0.4 * x / 384.0 + 0.2 * y / 384.0;
    assert!(guess(lamp).texels().iter().all(|slope| slope.norm() < 0.03));
}

#[test]
fn a_broad_patch_of_a_photo_is_deeper_than_a_narrow_one_of_the_same_contrast() {
    let depth = |wavelength: f32| {
        let stripes = grid(384, 384, |x, _| 0.5 + 0.1 * sinf(x * TAU / wavelength));
        let photo = Photo::new(stripes, [Repeat; 2], Scales::default());
        (0..384).map(|x| photo.at(x, 0)).fold(0.0, f32::max)
    };
    assert!(depth(64.0) > 1.5 * depth(16.0) && depth(16.0) > 1.5 * depth(4.0));
}

#[test]
fn a_photo_of_one_colour_is_exactly_flat_even_beside_its_holes() {
    let holed = grid(51, 37, |x, y| if x < 20.0 && y > 9.0 { f32::NAN } else { 0.37 });
    let photo = Photo::new(holed, [Clamp; 2], Scales::default());
    let slopes = slopes(HeightField::new(&photo, 100.0, [Clamp; 2]));
    assert!(slopes.texels().iter().all(|slope| *slope == Vector2::zeros()));
    assert!(photo.at(0, 36).is_nan() && photo.at(20, 36) == 0.0);
}

#[test]
fn a_depth_is_read_and_written_with_its_unit() {
    for (text, depth) in
        [("2%", Depth::Share(0.02)), ("8px", Depth::Texels(8.0)), ("0.8u", Depth::Units(0.8))]
    {
        assert_eq!((text.parse(), depth.to_string()), (Ok(depth), text.into()));
    }
    assert_eq!(" 8 PX".parse(), Ok(Depth::Texels(8.0)));
    assert_eq!(Depth::Share(1.0 / 3.0).to_string(), "33.33%");
    assert_eq!("8".parse::<Depth>(), Err(DepthError::Malformed));
    for text in ["-1%", "nanpx", "1e9u"] {
        assert_eq!(text.parse::<Depth>(), Err(DepthError::OutOfRange));
    }
}

#[test]
fn the_default_depth_is_2_percent_and_at_least_2_texels() {
    let texels = |width| Depth::default_for(width).texels(width).unwrap();
    assert_eq!([texels(16), texels(100), texels(1000)], [2.0, 2.0, 20.0]);
    assert_eq!(Depth::Texels(8.0).units(400, 2.0), Depth::Share(0.02).units(400, 2.0));
}
