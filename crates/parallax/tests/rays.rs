//! Rays into surfaces whose hits are known.

use std::array::from_fn;

use nalgebra::{Point2, Vector2, Vector3};
use parallax::{MOST_STEPS, fast, march, offset_uv, ray_travel, secant, self_shadow, step_count};
use proptest::prelude::*;

/// The height at which a ray from x = 0, which travels 1 along x, meets `surface(x)`.
fn hit(steps: f32, surface: impl Fn(f32) -> f32) -> f32 {
    march(Point2::origin(), Vector2::x(), 0.0, 1.0, steps, |uv| surface(uv.x))
}

/// Ramps and cliffs, with level stretches at the bottom, 0.1, and at the top, 0.9.
fn saw(uv: Point2<f32>) -> f32 {
    (3.0 * uv.x + uv.y).rem_euclid(1.0).clamp(0.1, 0.9)
}

/// Where a ray enters, its travel and its steps.
fn rays() -> impl Strategy<Value = (Point2<f32>, Vector2<f32>, f32)> {
    (prop::array::uniform4(-1.0f32..1.0), 1u8..=64)
        .prop_map(|([u, v, x, y], steps)| (Point2::new(u, v), Vector2::new(x, y), steps.into()))
}

#[test]
fn a_ray_runs_away_from_the_eye() {
    let travel = ray_travel(Vector3::new(0.6, 0.0, 0.8), 0.1);
    assert!((travel - Vector2::new(-0.075, 0.0)).amax() < 1e-7);
    assert_eq!(ray_travel(Vector3::y(), 0.1), Vector2::new(0.0, -2.0));
}

#[test]
fn white_is_not_moved_and_black_is_moved_all_the_way() {
    let (uv, travel) = (Point2::new(0.5, 0.5), Vector2::new(0.25, -0.5));
    assert_eq!([1.0, 0.0].map(|height| offset_uv(uv, travel, height)), [uv, uv + travel]);
}

#[test]
fn steps_follow_the_coarser_of_texels_and_pixels() {
    let cases = [(0.0, 0.0), (7.2, 30.0), (30.0, 12.0), (1e9, 1e9), (f32::NAN, f32::NAN)];
    assert_eq!(
        cases.map(|(texels, pixels)| step_count(texels, pixels)),
        [1.0, 8.0, 4.0, MOST_STEPS, 1.0]
    );
}

#[test]
fn the_secant_divides_a_step_as_its_gaps_do() {
    assert_eq!(secant(1.0, 0.25, 0.5, -0.75), 0.875);
}

#[test]
fn a_ridge_hides_the_floor_behind_it() {
    let ridge = |x: f32| if (0.4..0.5).contains(&x) { 0.9 } else { 0.0 };
    assert!((hit(32.0, ridge) - 0.6).abs() < 1.0 / 256.0);
}

#[test]
fn a_wall_shadows_the_floor_as_far_as_it_is_high() {
    // The light stands at 45° beyond a wall of height 0.5 that starts at x = 0.
    let wall = |uv: Point2<f32>| if uv.x > 0.0 { 0.5 } else { 0.0 };
    let travel = ray_travel(Vector3::new(1.0, 0.0, 1.0).normalize(), 1.0);
    let sun = |x: f32| self_shadow(Point2::new(x, 0.0), travel, 0.0, 1.0, 64.0, wall);
    assert_eq!([-0.1, -0.42, -0.51, -2.0].map(sun), [0.0, 0.0, 1.0, 1.0]);
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(256))]

    #[test]
    fn a_plane_is_met_exactly_in_any_number_of_steps(steps in 1u8..=64, near in 0.0f32..=1.0, far in 0.0f32..=1.0) {
        // h = near + (far − near)(1 − h)
        let expected = far / (1.0 + far - near);
        prop_assert!((hit(steps.into(), |x| near + (far - near) * x) - expected).abs() < 1e-4);
    }

    #[test]
    fn white_and_black_are_met_in_any_number_of_steps(steps in 1u8..=64) {
        prop_assert_eq!(hit(steps.into(), |_| 1.0), 1.0);
        prop_assert!(hit(steps.into(), |_| 0.0).abs() < 1e-6);
    }

    #[test]
    fn rays_in_step_hit_where_each_would_alone(rays in prop::array::uniform8(rays())) {
        let together = fast::march([0.1, 0.9], &rays.map(|(.., steps)| steps), |heights| {
            from_fn(|i| saw(offset_uv(rays[i].0, rays[i].1, heights[i])))
        });
        let alone = rays.map(|(uv, travel, steps)| march(uv, travel, 0.1, 0.9, steps, saw));
        prop_assert_eq!(together, alone);
    }

    #[test]
    fn rays_in_step_are_shadowed_as_each_would_be_alone(rays in prop::array::uniform8(rays())) {
        let starts = rays.map(|(uv, ..)| saw(uv));
        let together = fast::self_shadow(&starts, 0.9, &rays.map(|(.., steps)| steps), |heights| {
            from_fn(|i| saw(rays[i].0 + rays[i].1 * (starts[i] - heights[i])))
        });
        let alone = rays.map(|(uv, travel, steps)| self_shadow(uv, travel, saw(uv), 0.9, steps, saw));
        prop_assert_eq!(together, alone);
    }
}
