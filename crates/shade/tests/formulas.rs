//! The shading formulas, on cases that can be done by hand.

use nalgebra::{Matrix2, Vector2, Vector3};
use proptest::prelude::*;
use shade::{
    Frame, blinn_phong, highlight, mapped_normal, stretched_normal, tangent_frame, to_local,
    to_tangent, to_world, uv_per_length,
};

fn close(a: Vector3<f32>, b: Vector3<f32>) -> bool {
    (a - b).amax() < 1e-5
}

fn directions() -> impl Strategy<Value = Vector3<f32>> {
    [-1.0f32..1.0, -1.0f32..1.0, 0.1f32..1.0].prop_map(|v| Vector3::from(v).normalize())
}

#[test]
fn on_a_wall_that_faces_x_red_follows_the_tangent() {
    let frame = tangent_frame(Vector3::x(), Vector3::y(), 1.0);
    assert_eq!(to_world(frame, Vector3::new(1.0, 2.0, 3.0)), Vector3::new(3.0, 1.0, 2.0));
    assert_eq!(to_tangent(frame, Vector3::new(3.0, 1.0, 2.0)), Vector3::new(1.0, 2.0, 3.0));
}

#[test]
fn mirroring_u_leaves_green_pointing_up() {
    assert_eq!(tangent_frame(Vector3::z(), -Vector3::x(), -1.0).bitangent, Vector3::y());
}

#[test]
fn a_mapped_normal_has_unit_length_although_the_frame_is_short() {
    let frame = tangent_frame(Vector3::x() * 0.9, Vector3::y() * 0.9, 1.0);
    assert!(close(mapped_normal(frame, Vector3::new(0.6, 0.0, 0.8)), Vector3::new(0.8, 0.6, 0.0)));
}

#[test]
fn to_local_undoes_a_short_skewed_frame_and_dot_products_do_not() {
    let frame = Frame {
        tangent: Vector3::new(0.5, 0.0, 0.25),
        bitangent: Vector3::new(0.25, 0.75, 0.0),
        normal: Vector3::new(0.0, 0.25, 0.5),
    };
    // T + 2 B + 3 N
    let (local, world) = (Vector3::new(1.0, 2.0, 3.0), Vector3::new(1.0, 2.25, 1.75));
    assert!(close(to_local(frame, world).unwrap(), local));
    assert!((to_tangent(frame, world).normalize() - local.normalize()).norm() > 0.1);
}

#[test]
fn a_frame_whose_axes_lie_in_one_plane_has_no_way_back() {
    assert_eq!(to_local(tangent_frame(Vector3::z(), Vector3::z(), 1.0), Vector3::x()), None);
}

#[test]
fn stretching_a_texture_to_twice_its_width_halves_its_slopes() {
    let per_length = uv_per_length(Vector2::new(2.0, 0.0), Vector2::new(0.0, 1.0));
    let normal = stretched_normal(Vector3::new(0.4, 0.4, 1.0), Vector2::new(1.0, 1.0), per_length);
    assert!(close(normal, Vector3::new(0.2, 0.4, 1.0)));
}

#[test]
fn under_shear_a_slope_along_u_stays_square_to_the_lines_of_v() {
    let along_v = Vector2::new(0.7, 1.0);
    let per_length = uv_per_length(Vector2::x(), along_v);
    let normal = stretched_normal(Vector3::new(0.5, 0.0, 1.0), Vector2::new(1.0, 1.0), per_length);
    assert!(normal.xy().dot(&along_v).abs() < 1e-6 && normal.x == 0.5);
    assert_eq!(uv_per_length(Vector2::x(), Vector2::x()), Matrix2::zeros());
}

#[test]
fn the_highlight_peaks_at_the_mirror_angle() {
    let (left, right) = (Vector3::new(-0.6, 0.0, 0.8), Vector3::new(0.6, 0.0, 0.8));
    assert!((highlight(Vector3::z(), left, right) - 0.8).abs() < 1e-4);
    // cos² of the half vector's tilt is 0.9, and 0.9¹⁶ is 0.1853.
    assert!((highlight(Vector3::z(), left, Vector3::z()) - 0.1853 * 0.8).abs() < 1e-4);
    assert_eq!(highlight(Vector3::z(), -left, right), 0.0);
}

#[test]
fn a_shadow_leaves_only_ambient_light() {
    let (colour, up) = (Vector3::new(1.0, 0.5, 0.0), Vector3::z());
    assert!(close(blinn_phong(colour, 0.25, up, up, up, 1.0), colour.add_scalar(0.25)));
    assert!(close(blinn_phong(colour, 0.25, up, up, up, 0.0), colour * 0.15));
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(256))]

    #[test]
    fn a_normal_baked_in_any_frame_is_read_back(
        normal in directions(), lean in -0.8f32..0.8, length in 0.3f32..1.0, world in directions(), mirrored: bool,
    ) {
        let tangent = normal.cross(&Vector3::x()).normalize() * 0.7 + normal * lean;
        let frame = tangent_frame(normal * length, tangent, if mirrored { -1.0 } else { 1.0 });
        prop_assert!(close(mapped_normal(frame, to_local(frame, world).unwrap().normalize()), world));
    }

    #[test]
    fn lighting_in_tangent_space_is_lighting_in_the_world(
        normal in directions(), texel in directions(), to_light in directions(), mirrored: bool,
    ) {
        let frame = tangent_frame(normal, normal.cross(&Vector3::x()).normalize(), if mirrored { -1.0 } else { 1.0 });
        let (hans, engines) = (texel.dot(&to_tangent(frame, to_light)), mapped_normal(frame, texel).dot(&to_light));
        prop_assert!((hans - engines).abs() < 1e-5);
    }
}
