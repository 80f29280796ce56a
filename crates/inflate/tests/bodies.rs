//! Bodies whose shape is known, and the fast solver against the plain one.

use bumplab_testkit::seeded;
use inflate::{bevel, body, relaxed_body};
use proptest::prelude::*;
use texture::Grid;

/// The alpha of a shape with a smoothed edge. `inset(x, y)` is how far inside it a point lies.
fn shape([width, height]: [usize; 2], inset: impl Fn(f32, f32) -> f32 + Sync) -> Grid<f32> {
    Grid::from_fn(width, height, |x, y| {
        (inset(x as f32 + 0.5, y as f32 + 0.5) + 0.5).clamp(0.0, 1.0)
    })
}

#[track_caller]
fn assert_heights(heights: &Grid<f32>, within: f32, expected: impl Fn(f32, f32) -> Option<f32>) {
    for (x, y) in (0..heights.width()).flat_map(|x| (0..heights.height()).map(move |y| (x, y))) {
        let (found, expected) = (heights.get(x, y), expected(x as f32 + 0.5, y as f32 + 0.5));
        let is_near = expected.is_none_or(|expected| (found - expected).abs() <= within);
        assert!(is_near, "({x}, {y}) is {found}, not {expected:?}");
    }
}

#[test]
fn a_disc_becomes_a_ball() {
    for radius in [12.0, 300.0] {
        let middle = radius + 2.3;
        let from_middle = |x: f32, y: f32| libm::hypotf(x - middle, y - middle);
        let disc = shape([2 * radius as usize + 5; 2], |x, y| radius - from_middle(x, y));
        // On the outline a ball is upright, so a hair's error sideways is a large one in height.
        assert_heights(&body(&disc), 0.02 * radius.sqrt() + 0.1, |x, y| {
            let r = from_middle(x, y);
            ((r - radius).abs() > 2.0 + radius / 50.0)
                .then(|| (radius * radius - r * r).max(0.0).sqrt())
        });
    }
}

#[test]
fn a_bar_from_border_to_border_is_a_cylinder_with_open_ends() {
    for size in [[41, 1], [41, 7], [41, 5000]] {
        let bar = shape(size, |x, _| 15.5 - (x - 20.5).abs());
        assert_heights(&body(&bar), 0.1, |x, _| {
            Some((2.0 * (15.5 * 15.5 - (x - 20.5).powi(2))).max(0.0).sqrt())
        });
    }
}

#[test]
fn a_picture_with_no_outline_stays_on_the_ground() {
    for (size, alpha) in [([1, 1], 1.0), ([1, 1], 0.0), ([9, 4], 1.0), ([9, 4], 0.0)] {
        assert_heights(&body(&shape(size, |_, _| alpha - 0.5)), 0.0, |_, _| Some(0.0));
    }
}

#[test]
fn a_speck_beside_a_large_shape_gets_the_body_that_it_has_alone() {
    let speck = |x: f32, y: f32| 3.0 - libm::hypotf(x - 5.0, y - 5.0);
    let both = shape([600; 2], |x, y| speck(x, y).max(280.0 - libm::hypotf(x - 310.0, y - 310.0)));
    let (both, alone) = (body(&both), relaxed_body(&shape([10; 2], speck), 200));
    assert_heights(&alone, 0.02, |x, y| Some(both.get(x as usize, y as usize)));
}

#[test]
fn a_bevel_is_a_quarter_circle_and_then_exactly_flat() {
    for width in [4.0, 30.0] {
        let slab = bevel(&shape([200, 3], |x, _| x - 10.0), width);
        let rim = |x: f32| (width * width - (10.0 + width - x).powi(2)).max(0.0).sqrt();
        assert_heights(&slab, 0.15, |x, _| (x < 10.0 + width).then(|| rim(x)));
        assert_heights(&slab, 0.0, |x, _| (x > 11.0 + width).then_some(width));
    }
}

#[test]
fn a_stroke_too_thin_for_its_bevel_has_no_crease() {
    let stroke = bevel(&shape([25, 2], |x, _| 10.5 - (x - 12.5).abs()), 40.0);
    let drop = |texels: usize| stroke.get(12, 0) - stroke.get(12 + texels, 0);
    // A round top falls with the square of the distance, and a crease in proportion to it.
    assert!((drop(2) / drop(1) - 4.0).abs() < 0.2, "{} {}", drop(1), drop(2));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn multigrid_finds_what_relaxation_creeps_towards(
        (width, height) in (1..14_usize, 1..14_usize),
        alphas in prop::collection::vec(prop_oneof![4 => Just(1.0_f32), 1 => 0.0..1.0_f32], 169),
    ) {
        let alpha = Grid::from_fn(width, height, |x, y| if x + y == 0 { 0.0 } else { alphas[13 * y + x] });
        let plain = relaxed_body(&alpha, 3000);
        assert_heights(&body(&alpha), 0.02, |x, y| Some(plain.get(x as usize, y as usize)));
    }
}
