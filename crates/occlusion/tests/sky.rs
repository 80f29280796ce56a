//! Occlusion and curvature, against closed forms and a ray cast.

use std::f32::consts::TAU;

use nalgebra::Vector3;
use occlusion::{curvature, curvature_grey, fast, occlusion};
use proptest::prelude::*;
use proptest::sample::select;
use texture::{Grid, Wrap};

const TILING: [Wrap; 2] = [Wrap::Repeat; 2];

/// Grooves that run down the picture, with a crest in column 0 and a bottom in column 32.
fn grooves() -> Grid<f32> {
    Grid::from_fn(64, 8, |x, _| x.abs_diff(32) as f32 / 32.0)
}

#[test]
fn the_bottom_of_a_v_groove_gets_the_cosine_of_its_walls() {
    for slope in [0.1_f32, 0.5, 1.0, 2.0] {
        let open = occlusion(&grooves(), 32.0 * slope, TILING);
        let cosine = 1.0 / (1.0 + slope * slope).sqrt();
        assert!((open.get(32, 3) - cosine).abs() < 0.001, "{slope}: {}", open.get(32, 3));
        assert_eq!(open.get(0, 3), 1.0);
    }
}

#[test]
fn the_wall_of_a_v_groove_gets_the_mean_cosine_of_its_two_horizons() {
    let open = occlusion(&grooves(), 32.0, TILING);
    let errors = (1..32).map(|x| {
        // Its own wall rises at 45°. The far crest is x higher, and 64 − x away.
        let far = x as f32 / (64 - x) as f32;
        let exact = (0.5_f32.sqrt() + 1.0 / (1.0 + far * far).sqrt()) / 2.0;
        (open.get(x, 0) - exact).abs()
    });
    let mean = errors.sum::<f32>() / 31.0;
    assert!(mean < 0.005, "{mean}");
}

#[test]
fn hills_get_the_share_of_rays_that_escape_from_them() {
    const RAYS: usize = 2000;
    let hills = |x: f32, y: f32| {
        let wave = |across: f32, down: f32| libm::sinf((across * x + down * y) * TAU / 96.0);
        0.5 + 0.3 * wave(2.0, 1.0) * wave(-1.0, 2.0) + 0.2 * wave(3.0, -2.0)
    };
    let open = occlusion(&Grid::from_fn(96, 96, |x, y| hills(x as f32, y as f32)), 12.0, TILING);
    let errors = (0..40).map(|point| {
        let (x, y) = (point * 7 % 96, point * 31 % 96);
        let start = Vector3::new(x as f32, y as f32, 12.0 * hills(x as f32, y as f32));
        // Points spread evenly over a disc, and lifted onto the hemisphere, follow the cosine.
        let escapes = |ray: &usize| {
            let radius = ((*ray as f32 + 0.5) / RAYS as f32).sqrt();
            let (sin, cos) = libm::sincosf(*ray as f32 * 2.399_963);
            let along = Vector3::new(radius * cos, radius * sin, (1.0 - radius * radius).sqrt());
            let path = (1..).map(|step| start + along * (0.25 * step as f32));
            path.take_while(|at| at.z < 12.0).all(|at| at.z > 12.0 * hills(at.x, at.y))
        };
        (open.get(x, y) - (0..RAYS).filter(escapes).count() as f32 / RAYS as f32).abs()
    });
    let mean = errors.sum::<f32>() / 40.0;
    assert!(mean < 0.005, "{mean}");
}

#[test]
fn a_wall_shades_across_the_edge_only_where_the_map_tiles() {
    let wall = Grid::from_fn(64, 4, |x, _| f32::from(x == 0));
    assert!(occlusion(&wall, 2.0, TILING).get(63, 0) < 0.8);
    assert_eq!(occlusion(&wall, 2.0, [Wrap::Clamp; 2]).get(63, 0), 1.0);
}

#[test]
fn a_hole_is_open_and_hides_nothing() {
    let ground = Grid::from_fn(16, 16, |x, y| if x > 7 && y > 5 { f32::NAN } else { 0.3 });
    assert!(occlusion(&ground, 9.0, TILING).texels().iter().all(|&open| open > 0.99999));
    assert!(curvature(&ground, 9.0, TILING, 1).texels().iter().all(|&bend| bend == 0.0));
}

#[test]
fn a_ball_bends_by_one_over_its_radius_and_a_rod_by_half_of_that() {
    let round = |rod: f32| {
        Grid::from_fn(64, 64, |x, y| {
            let (x, y) = (x as f32 - 32.0, (y as f32 - 32.0) * (1.0 - rod));
            (2500.0 - x * x - y * y).sqrt()
        })
    };
    for (heights, depth, radius) in
        [(round(0.0), 1.0, 50.0), (round(0.0), -1.0, -50.0), (round(1.0), 1.0, 100.0)]
    {
        for spacing in [1, 3] {
            let bends = curvature(&heights, depth, [Wrap::Clamp; 2], spacing);
            for (x, y) in [(32, 32), (55, 12)] {
                assert!((bends.get(x, y) * radius - 1.0).abs() < 0.01, "{radius} at {x}, {y}");
            }
        }
    }
}

#[test]
fn flat_is_middle_grey_and_no_bend_passes_black_or_white() {
    let bends = [f32::NEG_INFINITY, -0.25, 0.0, 0.25, f32::INFINITY];
    assert_eq!(bends.map(|bend| curvature_grey(bend, 4.0)), [0.0, 0.25, 0.5, 0.75, 1.0]);
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(48))]

    #[test]
    fn the_fast_loop_gives_the_plain_ones_map(
        (width, height) in (0..80_usize, 0..40_usize),
        wrap in prop::array::uniform2(select(&[Wrap::Repeat, Wrap::Clamp, Wrap::Mirror][..])),
        depth in -20.0..20.0_f32,
    ) {
        let heights = Grid::from_fn(width, height, |x, y| match (x * 37 + y * y * 11 + x * y) % 53 {
            0 => f32::NAN,
            level => level as f32 / 52.0,
        });
        prop_assert_eq!(fast::occlusion(&heights, depth, wrap), occlusion(&heights, depth, wrap));
    }
}
