//! The formulas against mathematics, and the pictures against the formulas.

use bumplab_testkit::{Difference, read_png, seeded, shared};
use gfx::{Canvas, Rgb, to_rgb};
use nalgebra::{UnitVector3, Vector2, Vector3};
use noise::*;
use proptest::prelude::*;

const BACKGROUND: Rgb = [26, 26, 38];
const SEEDED: Field = Field { hash: Hash::Integer(7), ..Field::SHADER };

fn on_disc(picture: &Canvas) -> usize {
    picture.pixels().iter().filter(|&&pixel| pixel != BACKGROUND).count()
}

#[test]
fn noise_passes_through_its_corners_and_is_level_there() {
    let corners = [0.1, 0.9, 0.4, 0.6];
    let at = |x, y| noise(corners, Vector2::new(x, y));
    for (value, corner) in [at(0., 0.), at(1., 0.), at(0., 1.), at(1., 1.)].into_iter().zip(corners)
    {
        assert!((value - corner).abs() < 1e-6);
    }
    assert!((at(0.001, 0.0) - 0.1).abs() < 1e-5);
    // The weight at a quarter is 5/32.
    assert!((at(0.25, 0.0) - 0.225).abs() < 1e-6);
}

#[test]
fn each_octave_counts_half_as_much_as_the_last() {
    let alone = |only| fbm(|octave| if octave == only { 1.0 } else { 0.0 });
    assert_eq!([0, 1, 2, 3, 4, 5].map(alone), [0.5, 0.25, 0.125, 0.0625, 0.03125, 0.0]);
}

#[test]
fn the_sine_hash_is_the_fraction_of_a_scaled_sine() {
    // sin(127.1) × 43758.5453 and sin(311.7) × 43758.5453, worked in double precision from the
    // nearest single-precision arguments.
    for (x, y, angle) in [(1.0, 0.0, 127.1_f32), (0.0, 1.0, 311.7)] {
        let exact = (libm::sin(f64::from(angle)) * 43_758.546_875).rem_euclid(1.0);
        assert!((f64::from(hash(x, y)) - exact).abs() < 0.005);
    }
}

#[test]
fn the_integer_hash_is_uniform_and_uncorrelated_however_far_out() {
    for start in [0, 2_560_000, u32::MAX - 200] {
        let at = |i: u32, dx: u32, dy: u32, seed| {
            integer_hash(start + i % 128 + dx, start + i / 128 + dy, seed) - 0.5
        };
        let mean = |term: &dyn Fn(u32) -> f32| (0..16_384).map(term).sum::<f32>() / 16_384.0;
        assert!(mean(&|i| at(i, 0, 0, 1)).abs() < 0.01);
        assert!((mean(&|i| at(i, 0, 0, 1) * at(i, 0, 0, 1)) - 1.0 / 12.0).abs() < 0.003);
        for (dx, dy, seed) in [(1, 0, 1), (0, 1, 1), (1, 1, 1), (0, 0, 2)] {
            assert!(mean(&|i| at(i, 0, 0, 1) * at(i, dx, dy, seed)).abs() < 0.003);
        }
    }
}

#[test]
fn a_ramp_tilts_the_normal_by_its_slope() {
    // Height grows by 10 for a unit of u, and the depth is a tenth: a slope of 45°.
    let normal = central_normal(-10.0 * STEP, 10.0 * STEP, 0.3, 0.3);
    assert!((*normal - Vector3::new(-1.0, 0.0, 1.0).normalize()).norm() < 1e-6);
}

#[test]
fn the_diamond_turns_a_diagonal_slope_of_45_degrees_into_a_wall() {
    let slope = UnitVector3::new_normalize(Vector3::new(0.5, 0.5, 0.5_f32.sqrt()));
    assert!(diamond_normal(slope).z.abs() < 1e-6);
    assert_eq!(diamond_normal(Vector3::z_axis()), Vector3::z_axis());
}

#[test]
fn the_highlight_is_the_64th_power_of_the_cosine_to_the_half_vector() {
    let to_light = UnitVector3::new_normalize(Vector3::new(0.96, 0.0, 0.28));
    let halfway = UnitVector3::new_normalize(Vector3::new(0.6, 0.0, 0.8));
    assert!((disc_specular(halfway, to_light) - 1.0).abs() < 1e-4);
    let flat = disc_specular(Vector3::z_axis(), to_light);
    assert!((flat / libm::powf(0.8, 64.0) - 1.0).abs() < 1e-4);
}

#[test]
fn the_light_starts_on_the_right_and_is_below_a_quarter_of_an_orbit_later() {
    let towards = |x: f32, y: f32| Vector3::new(x, y, 1.0).normalize();
    assert!((*orbit(0.0) - towards(0.5, 0.0)).norm() < 1e-6);
    assert!((*orbit(std::f64::consts::PI) - towards(0.0, 0.5)).norm() < 1e-6);
}

#[test]
fn the_disc_is_round_at_any_aspect() {
    let area = std::f64::consts::PI * 40.0 * 40.0;
    for width in [100, 131, 20_000] {
        let covered = on_disc(&disc(Field::SHADER, 0.0, width, 100));
        assert!((covered as f64 / area - 1.0).abs() < 0.01, "{covered} pixels at width {width}");
    }
    assert_eq!(on_disc(&disc(Field::SHADER, 0.0, 1, 1)), 1);
}

#[test]
fn a_tiling_field_comes_back_exactly_after_a_million_seconds() {
    // By then it has drifted 20,000 units in u and 10,000 in v.
    let heights = |time| Lattices::new(Field::tiling(3, 8), time).heights(100, 70, |height| height);
    assert_eq!(heights(1e6), heights(0.0));
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_the_disc_is_the_picture_that_the_shader_draws() {
    for time in [0, 3] {
        let file = std::fs::read(shared(&format!("reference/pngine-512-t{time}.png"))).unwrap();
        let picture = disc(Field::SHADER, f64::from(time), 512, 512);
        let wrong = Difference::between(picture.pixels(), &read_png(&file).unwrap().1).beyond(2);
        let share = 1.0 - wrong as f64 / on_disc(&picture) as f64;
        println!("time {time}: {:.2}% of the disc is within 2 levels", share * 100.0);
        assert!(share >= 0.995);
    }
}

fn fields() -> impl Strategy<Value = Field> {
    let hashes = prop_oneof![Just(Hash::Sine), any::<u32>().prop_map(Hash::Integer)];
    (hashes, 1..12_u32, any::<bool>()).prop_map(|(hash, cells, tile)| Field { hash, cells, tile })
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn lattices_give_the_plain_heights_of_their_field(
        field in fields(), time in -1e7..1e7, width in 1..140_usize, height in 1..140_usize,
    ) {
        let heights = Lattices::new(field, time).heights(width, height, |height| height);
        for (index, found) in heights.into_iter().enumerate() {
            let u = ((index % width) as f64 + 0.5) / width as f64 + 0.02 * time;
            let v = ((index / width) as f64 + 0.5) / height as f64 + 0.01 * time;
            prop_assert!((found - field.height(u, v)).abs() < 2e-5);
        }
    }

    #[test]
    fn a_tiling_field_repeats(field in fields(), u in -3.0..3.0, v in -3.0..3.0) {
        let field = Field { tile: true, ..field };
        prop_assert!((field.height(u, v) - field.height(u + 1.0, v - 2.0)).abs() < 1e-6);
        prop_assert!((field.height(-1e-9, v) - field.height(1e-9, v)).abs() < 1e-5);
        prop_assert!((field.height(u, -1e-9) - field.height(u, 1e-9)).abs() < 1e-5);
    }

    #[test]
    fn a_pixel_of_the_disc_is_the_formulas_applied_to_five_heights(
        time in 0.0..1e6, x in 60..140_usize, y in 35..115_usize,
    ) {
        let (u, v) = ((x as f64 + 0.5) / 200.0 + 0.02 * time, (y as f64 + 0.5) / 150.0 + 0.01 * time);
        let at = |across: f64, down: f64| SEEDED.height(u + 0.005 * across, v + 0.005 * down);
        let normal = diamond_normal(central_normal(at(-1., 0.), at(1., 0.), at(0., -1.), at(0., 1.)));
        let (diffuse, specular) = (disc_diffuse(normal, orbit(time)), disc_specular(normal, orbit(time)));
        let expected = to_rgb(disc_colour(at(0., 0.), diffuse, specular) * 255.0);
        let found = disc_pixel(SEEDED, time, [200, 150], [x, y]);
        prop_assert!(Difference::between(&[found], &[expected]).max() <= 1);
    }

    /// The fast loop holds positions in single precision, which can tip a colour over to the next level.
    #[test]
    fn the_fast_disc_is_within_one_level_of_the_plain_pixels(
        field in fields(), time in 0.0..1e6, width in 1..140_usize, height in 1..80_usize,
    ) {
        let plain = Canvas::from_fn(width, height, |x, y| disc_pixel(field, time, [width, height], [x, y]));
        prop_assert!(Difference::between(disc(field, time, width, height).pixels(), plain.pixels()).max() <= 1);
    }
}
