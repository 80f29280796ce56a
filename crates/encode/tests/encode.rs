//! Colours and directions.

use encode::{component, decode, encode};
use nalgebra::Vector3;
use proptest::prelude::*;

#[test]
fn each_axis_has_its_own_channel() {
    assert_eq!(encode(Vector3::x()), Vector3::new(255.0, 127.5, 127.5));
    assert_eq!(encode(-Vector3::y()), Vector3::new(127.5, 0.0, 127.5));
    assert_eq!(gfx::to_rgb(encode(Vector3::z())), [128, 128, 255]);
}

#[test]
fn a_channel_from_black_to_white_is_a_component_from_minus_one_to_one() {
    assert_eq!([0.0, 0.5, 0.75, 1.0].map(component), [-1.0, 0.0, 0.5, 1.0]);
}

#[test]
fn only_the_exact_origin_is_read_as_flat() {
    assert_eq!(decode(Vector3::repeat(127.5)), Vector3::z_axis());
    assert!((*decode(Vector3::repeat(128.0)) - Vector3::repeat(1.0).normalize()).norm() < 1e-6);
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(4096))]

    #[test]
    fn a_trip_through_bytes_bends_a_normal_by_under_half_a_degree(v in [-1f32..1.0, -1f32..1.0, -1f32..1.0]) {
        let normal = Vector3::from(v).normalize();
        let back = decode(encode(normal).map(gfx::to_byte).cast());
        // So short a chord is as long as its arc.
        prop_assert!((*back - normal).norm().to_degrees() < 0.5);
    }

    #[test]
    fn every_colour_decodes_to_length_one(rgb: [u8; 3]) {
        prop_assert!((decode(Vector3::from(rgb).cast()).norm() - 1.0).abs() < 1e-6);
    }
}
