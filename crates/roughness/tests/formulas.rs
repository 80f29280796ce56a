//! The reflectance, the studio and the tone mapper, against their specifications and integrals.

use std::f32::consts::{PI, TAU};

use nalgebra::Vector3;
use proptest::prelude::*;
use roughness::studio::{LAMPS, blurred_share, diffuse_share, room_light};
use roughness::{Surface, distribution, neutral_tone, reflectance, roughness_map, spread};
use texture::{Grid, Wrap};

const UP: Vector3<f32> = Vector3::new(0.0, 0.0, 1.0);

fn direction(cosine: f32, turn: f32) -> Vector3<f32> {
    let ((sin, cos), sine) = (libm::sincosf(turn * TAU), (1.0 - cosine * cosine).sqrt());
    Vector3::new(sine * cos, sine * sin, cosine)
}

/// The integral over all directions whose z is at least `lowest`.
fn integral(lowest: f32, integrand: impl Fn(Vector3<f32>) -> f32) -> f32 {
    const STEPS: usize = 300;
    let share = |step: usize| (step as f32 + 0.5) / STEPS as f32;
    let directions = (0..STEPS * STEPS)
        .map(|i| direction(1.0 - (1.0 - lowest) * share(i / STEPS), share(i % STEPS)));
    let sum: f64 = directions.map(|direction| f64::from(integrand(direction))).sum();
    sum as f32 / (STEPS * STEPS) as f32 * TAU * (1.0 - lowest)
}

fn grey(colour: f32, roughness: f32, metallic: f32) -> Surface {
    Surface { colour: Vector3::repeat(colour), roughness, metallic }
}

/// What a surface sends back where the light is 1 from all sides.
fn furnace(surface: Surface, cos_eye: f32) -> f32 {
    integral(0.0, |light| reflectance(surface, UP, light, direction(cos_eye, 0.0)).x * light.z)
}

/// Appendix B of glTF 2.0 for one channel, in its own terms and in double precision.
fn specified([base, roughness, metallic]: [f64; 3], l: Vector3<f64>, v: Vector3<f64>) -> f64 {
    let (h, pi) = ((l + v).normalize(), std::f64::consts::PI);
    let (a2, power) = (libm::pow(roughness, 4.0), libm::pow(1.0 - v.dot(&h).abs(), 5.0));
    let d = a2 / (pi * libm::pow(h.z * h.z * (a2 - 1.0) + 1.0, 2.0));
    let root = |cosine: f64| (a2 + (1.0 - a2) * cosine * cosine).sqrt();
    let g = 2.0 * l.z * v.z / (v.z * root(l.z) + l.z * root(v.z));
    let (specular, fresnel) = (d * g / (4.0 * v.z * l.z), 0.04 + 0.96 * power);
    let dielectric = (1.0 - fresnel) * base / pi + fresnel * specular;
    (1.0 - metallic) * dielectric + metallic * (base + (1.0 - base) * power) * specular
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(1024))]

    #[test]
    fn the_reflectance_is_that_of_the_gltf_specification(
        material in [0.0..=1.0_f32, 0.15..=1.0, 0.0..=1.0],
        [light, eye] in [0.02..=1.0_f32, 0.02..=1.0],
        turn in 0.0..1.0_f32,
    ) {
        let (light, eye) = (direction(light, turn), direction(eye, 0.0));
        let ours = reflectance(grey(material[0], material[1], material[2]), UP, light, eye).y;
        let expected = specified(material.map(f64::from), light.cast(), eye.cast());
        prop_assert!((f64::from(ours) / expected - 1.0).abs() < 1e-3, "{ours}, not {expected}");
    }

    #[test]
    fn in_an_evenly_white_room_white_stays_white_and_nothing_is_brighter(
        [colour, roughness, metallic, cos_eye] in prop::array::uniform4(0.0..=1.0_f32),
    ) {
        let seen = |colour| room_light(grey(colour, roughness, metallic), cos_eye, 1.0, 1.0).x;
        prop_assert!((seen(1.0) - 1.0).abs() < 1e-5);
        prop_assert!((0.0..1.00001).contains(&seen(colour)));
    }
}

#[test]
fn the_facets_cover_the_surface_exactly_once() {
    for alpha in [0.3, 0.6, 1.0] {
        let cover = integral(-1.0, |facet| distribution(facet.z, alpha) * facet.z);
        assert!((cover - 1.0).abs() < 0.005, "{alpha}: {cover}");
    }
}

#[test]
fn white_metal_gains_no_energy_in_a_white_furnace() {
    for roughness in [0.35, 0.5, 0.75, 1.0] {
        for cos_eye in [0.1, 0.5, 0.9] {
            let returned = furnace(grey(1.0, roughness, 1.0), cos_eye);
            assert!((0.3..=1.0).contains(&returned), "{roughness}, {cos_eye}: {returned}");
        }
    }
    // At a roughness of 1, the integral has a closed form.
    let exact = 1.0 - libm::logf(2.0);
    assert!((furnace(grey(1.0, 1.0, 1.0), 1.0) - exact).abs() < 1e-3);
}

/// The specification says that its dielectric does gain at a glancing angle. The room's does not.
#[test]
fn a_white_dielectric_gains_no_energy_head_on_and_little_from_the_side() {
    for roughness in [0.35, 0.5, 1.0] {
        let returned = [1.0, 0.5].map(|cos_eye| furnace(grey(1.0, roughness, 0.0), cos_eye));
        assert!(returned[0] <= 1.001 && returned[1] < 1.04, "{roughness}: {returned:?}");
    }
}

#[test]
fn the_room_is_mirrored_as_brightly_as_the_reflectance_has_it() {
    for roughness in [0.35, 0.5, 0.75, 1.0] {
        for cos_eye in [0.3, 0.6, 0.9] {
            let black = grey(0.0, roughness, 0.0);
            let apart = room_light(black, cos_eye, 1.0, 1.0).x - furnace(black, cos_eye);
            assert!(apart.abs() < 0.02, "{roughness}, {cos_eye}: {apart}");
        }
    }
}

#[test]
fn a_lamps_shares_are_the_integrals_over_its_disc() {
    for lamp in LAMPS {
        assert!((lamp.direction.norm() - 1.0).abs() < 1e-3);
        for cosine in [-0.5, 0.2, 0.8, 0.95] {
            let axis = direction(cosine, 0.0);
            let matt = integral(lamp.rim, |light| light.dot(&axis).max(0.0) / PI);
            assert!((diffuse_share(lamp.rim, cosine) - matt).abs() < 0.02, "{lamp:?}, {cosine}");
            // Seen head-on, facets of this width send light along twice their own angle.
            let lobe = |light: Vector3<f32>| {
                distribution((light + axis).normalize().dot(&axis), 0.2) / 4.0
            };
            let apart = blurred_share(lamp.rim, cosine, 0.25) - integral(lamp.rim, lobe);
            assert!(apart.abs() < 0.002, "{lamp:?}, {cosine}: {apart}");
        }
    }
}

#[test]
fn the_tone_mapper_is_khronos_pbr_neutral() {
    // Worked out from the equations of its specification.
    for (light, expected) in [
        ([0.5, 0.08, 0.8], [0.46, 0.04, 0.76]),
        ([0.04, 0.3, 0.04], [0.01, 0.27, 0.01]),
        ([1.04, 1.04, 1.04], [0.88, 0.88, 0.88]),
        ([2.0, 0.0, 0.0], [0.961_081, 0.129_577, 0.129_577]),
    ] {
        let mapped = neutral_tone(light.into());
        assert!((mapped - Vector3::from(expected)).amax() < 1e-4, "{light:?}: {mapped}");
    }
}

#[test]
fn the_spread_of_gentle_normals_is_their_mean_squared_slope() {
    let normals = (0..8).map(|turn| direction(1.0 / 1.01_f32.sqrt(), turn as f32 / 8.0));
    let length = normals.sum::<Vector3<f32>>().norm() / 8.0;
    assert!((spread(length) - 0.1 * 0.1).abs() < 1e-4);
}

#[test]
fn a_roughness_map_gains_at_a_crease_and_not_at_a_hole_or_a_free_edge() {
    let roof = Grid::from_fn(8, 3, |x, y| match (x, y) {
        (1, 1) => Vector3::repeat(f32::NAN),
        _ => Vector3::new(if x < 4 { -0.6 } else { 0.6 }, 0.0, 0.8),
    });
    let [free, tiling] =
        [Wrap::Clamp, Wrap::Repeat].map(|wrap| roughness_map(&roof, [wrap; 2], |_, _| 0.5));
    // Three parts of one side and one of the other have the mean (0.3, 0, 0.8).
    let crease = (0.0625 + 2.0 / 0.73_f32.sqrt() - 2.0).sqrt().sqrt();
    for (x, &roughness) in free.row(1).iter().enumerate() {
        assert!((roughness - if x == 3 || x == 4 { crease } else { 0.5 }).abs() < 1e-4, "{x}");
    }
    assert!((tiling.get(7, 1) - crease).abs() < 1e-4);
}
