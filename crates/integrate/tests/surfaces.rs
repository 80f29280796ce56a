//! Surfaces with known slopes, turned into normals and back.

use std::f32::consts::TAU;

use integrate::{
    DetectedGreen, detect_green, divergence_at, heights, relax, relaxed_heights, remove_slant,
    slope, tiling,
};
use libm::{cosf, expf, sinf};
use nalgebra::Vector3;
use proptest::prelude::*;
use texture::Wrap::{Clamp, Repeat};
use texture::{Green, Grid, Wrap};

/// The height at any point of the plane.
type HeightFn<'a> = &'a (dyn Fn(f32, f32) -> f32 + Sync);

/// The green-up normals of a height in texels, at the texels' centres.
fn normals_of(width: usize, height: usize, h: HeightFn) -> Grid<Vector3<f32>> {
    Grid::from_fn(width, height, |x, y| {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        Vector3::new(h(x - 0.5, y) - h(x + 0.5, y), h(x, y + 0.5) - h(x, y - 0.5), 1.0).normalize()
    })
}

fn in_bytes(normals: &Grid<Vector3<f32>>) -> Grid<Vector3<f32>> {
    normals.map(|normal| normal.map(|c| ((c + 1.0) * 127.5).round() / 127.5 - 1.0))
}

/// The greatest error of `found`, as a share of the true surface's range.
fn error(found: &Grid<f32>, h: HeightFn) -> f32 {
    let truth =
        Grid::from_fn(found.width(), found.height(), |x, y| h(x as f32 + 0.5, y as f32 + 0.5));
    let span = |heights: &[f32]| {
        let [low, high] = height::range(heights);
        high - low
    };
    let errors: Vec<f32> = found.texels().iter().zip(truth.texels()).map(|(a, b)| a - b).collect();
    assert!(errors.iter().all(|error| error.is_finite()));
    span(&errors) / span(truth.texels())
}

fn noise(x: usize, y: usize, seed: u64) -> f32 {
    let mut bits = (x as u64) << 40 ^ (y as u64) << 20 ^ seed;
    for _ in 0..3 {
        bits = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    (bits >> 40) as f32 / (1 << 23) as f32 - 1.0
}

fn random_normals(width: usize, height: usize, seed: u64) -> Grid<Vector3<f32>> {
    Grid::from_fn(width, height, |x, y| Vector3::new(noise(x, y, seed), noise(x, y, seed + 1), 1.0))
}

fn largest_difference(a: &Grid<f32>, b: &Grid<f32>) -> f32 {
    let differences = a.texels().iter().zip(b.texels()).map(|(a, b)| (a - b).abs());
    differences.max_by(f32::total_cmp).unwrap()
}

fn bump(x: f32, y: f32) -> f32 {
    4.0 * expf(-((x - 16.0).powi(2) + (y - 16.0).powi(2)) / 50.0)
}

fn wraps() -> impl Strategy<Value = Wrap> {
    prop_oneof![Just(Repeat), Just(Clamp)]
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(96))]

    /// The sum of squared errors is least where its derivative by every height is 0.
    #[test]
    fn no_change_of_one_height_fits_the_slopes_better(
        width in 1usize..70, height in 1usize..70, wrap in [wraps(), wraps()], seed in 0u64..1000,
    ) {
        let map = random_normals(width, height, seed);
        let found = heights(&map, wrap);
        let mut derivatives = vec![0.0; width * height];
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            for (axis, next) in [[x + 1, y], [x, y + 1]].into_iter().enumerate() {
                if next[axis] < [width, height][axis] || wrap[axis] == Repeat {
                    let (u, v) = (next[0] % width, next[1] % height);
                    let wanted = (slope(map.get(x, y)) + slope(map.get(u, v)))[axis] / 2.0;
                    let miss = found.get(u, v) - found.get(x, y) - wanted;
                    derivatives[v * width + u] += miss;
                    derivatives[y * width + x] -= miss;
                }
            }
        }
        prop_assert!(derivatives.iter().all(|d| d.abs() < 1e-4));
    }

    /// The two methods share no arithmetic after the divergence, so they round differently.
    #[test]
    fn relaxation_ends_within_a_ten_thousandth_of_a_texel_of_the_fast_heights(
        width in 1usize..13, height in 1usize..13, wrap in [wraps(), wraps()], seed in 0u64..1000,
    ) {
        let map = random_normals(width, height, seed);
        prop_assert!(largest_difference(&relaxed_heights(&map, wrap, 800), &heights(&map, wrap)) < 1e-4);
    }

    /// These maps take several bands and strips, and are too large to relax from flat ground.
    #[test]
    fn a_plain_sweep_leaves_the_fast_heights_where_they_are(
        width in 1usize..600, height in 1usize..80, wrap in [wraps(), wraps()], seed in 0u64..1000,
    ) {
        let map = random_normals(width, height, seed);
        let fast = heights(&map, wrap);
        let mut swept = fast.clone();
        relax(&mut swept, &Grid::from_fn(width, height, |x, y| divergence_at(&map, wrap, x, y)), wrap);
        prop_assert!(largest_difference(&swept, &fast) < 1e-4);
    }

    #[test]
    fn normals_of_no_surface_show_no_green(side in 8usize..200, cell in 1usize..12, seed in 0u64..1000) {
        let map = Grid::from_fn(side, side, |x, y| {
            Vector3::new(noise(x / cell, y / cell, seed), noise(x / cell, y / cell, seed + 1), 2.0)
        });
        prop_assert_eq!(detect_green(&map), DetectedGreen::default());
    }

    #[test]
    fn a_sum_of_ridges_shows_no_green(side in 8usize..300, a in 3.0f32..64.0, b in 3.0f32..64.0) {
        let (a, b) = (a.round(), b.round());
        let ridges = |x: f32, y: f32| a / 6.0 * sinf(TAU * x / a) + b / 9.0 * cosf(TAU * y / b);
        prop_assert_eq!(detect_green(&in_bytes(&normals_of(side, side, &ridges))), DetectedGreen::default());
    }
}

#[test]
fn smooth_surfaces_come_back_whether_they_tile_or_not() {
    let (width, height) = (601, 256);
    let (u, v) = (TAU / width as f32, TAU / height as f32);
    let waves = |x: f32, y: f32| 9.0 * sinf(2.0 * u * x + v * y) + 5.0 * cosf(u * x - 3.0 * v * y);
    let surfaces: [(HeightFn, [Wrap; 2]); 5] = [
        (&waves, [Repeat, Repeat]),
        (&|x, y| waves(x * 0.7, y), [Clamp, Repeat]),
        (&|x, y| waves(x * 0.7, y * 1.3) + x * y / 9000.0, [Clamp, Clamp]),
        (&|x, y| waves(x, y) + 0.02 * y, [Repeat, Clamp]),
        (&|x, y| 0.1 * x - 0.3 * y, [Clamp, Clamp]),
    ];
    for (surface, wrap) in surfaces {
        let map = normals_of(width, height, surface);
        assert_eq!(tiling(&map, 1e-4), wrap);
        assert!(error(&heights(&map, wrap), surface) < 2e-3, "{wrap:?}");
    }
}

#[test]
fn rough_ground_tiles_only_if_its_large_shapes_meet() {
    let ground = |x: f32, y: f32| {
        let grit = 0.4 * noise((x + 256.0) as usize % 256, (y + 256.0) as usize % 256, 1);
        grit + 5.0 * sinf(TAU * x / 256.0 + 2.0 * sinf(TAU * y / 128.0))
    };
    assert_eq!(tiling(&normals_of(256, 256, &ground), 0.006), [Repeat, Repeat]);
    assert_eq!(tiling(&normals_of(150, 256, &ground), 0.006), [Clamp, Repeat]);
}

#[test]
fn a_fold_along_the_edge_is_no_seam() {
    let pillow = |x: f32, y: f32| 8.0 * sinf(TAU * x / 128.0) * (2.0 + sinf(TAU * y / 64.0));
    assert_eq!(tiling(&normals_of(64, 64, &pillow), 1e-4), [Repeat, Repeat]);
}

#[test]
fn half_a_level_of_bias_leaves_no_slant_and_a_real_ramp_stays() {
    let surface = |x: f32, y: f32| bump(x, y) + 0.05 * y;
    let map = normals_of(400, 32, &|x, y| surface(x, y) + x / 255.0);
    let mut found = heights(&map, [Clamp; 2]);
    assert!(error(&found, &surface) > 0.2);
    remove_slant(&mut found, [Clamp; 2], 0.006);
    assert!(error(&found, &surface) < 0.03);
}

/// The green that is found, and whether red and green are swapped.
fn reading(map: &Grid<Vector3<f32>>) -> (Option<Green>, bool) {
    let DetectedGreen { green, swapped, .. } = detect_green(map);
    (green, swapped)
}

#[test]
fn only_the_right_green_closes_the_loops() {
    let hill = |x: f32, y: f32| 60.0 * sinf(x / 400.0) * sinf(y / 300.0);
    for up in [normals_of(32, 32, &bump), normals_of(1024, 1024, &hill)].map(|map| in_bytes(&map)) {
        for green in [Green::Up, Green::Down] {
            let stored = up.map(|normal| green.orient(normal));
            assert_eq!(reading(&stored), (Some(green), false));
        }
    }
}

#[test]
fn swapped_red_and_green_are_found() {
    let rough = |x: f32, y: f32| sinf(x / 3.0 + sinf(y / 5.0)) + sinf(y / 4.0 + sinf(x / 7.0));
    for green in [Green::Up, Green::Down] {
        let swapped = normals_of(128, 128, &rough).map(|normal| green.orient(normal).yxz());
        assert_eq!(reading(&swapped), (Some(green), true));
    }
}

#[test]
fn the_labs_domes_are_green_down() {
    let domes = Grid::from_fn(genmap::SIZE, genmap::SIZE, |x, y| *genmap::normal_at(x, y));
    assert_eq!(reading(&in_bytes(&domes)), (Some(Green::Down), false));
}

#[test]
fn detail_of_one_green_on_shapes_of_the_other_gives_no_answer() {
    let shapes = normals_of(256, 256, &|x, y| 4.0 * sinf(x / 14.0) * sinf(y / 11.0));
    let pores = normals_of(256, 256, &|x, y| 0.2 * sinf(x / 0.9 + sinf(y / 7.0)) * sinf(y / 0.8));
    let mixed = Grid::from_fn(256, 256, |x, y| {
        (shapes.get(x, y) + Green::Down.orient(pores.get(x, y)) - Vector3::z()).normalize()
    });
    assert_eq!(detect_green(&mixed), DetectedGreen { scales_disagree: true, ..Default::default() });
}

#[test]
fn flat_and_empty_maps_have_no_green_and_no_relief() {
    for (width, height) in [(0, 0), (1, 1), (40, 3)] {
        let flat = Grid::from_fn(width, height, |_, _| Vector3::z());
        assert_eq!(detect_green(&flat), DetectedGreen::default());
        assert!(heights(&flat, [Repeat, Clamp]).texels().iter().all(|&height| height == 0.0));
    }
}
