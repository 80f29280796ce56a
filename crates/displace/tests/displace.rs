//! Displaced shapes against geometry.

use displace::{Displacement, Tessellation, displace, displace_each_vertex, displace_parts, slab};
use mesh::shapes::{cube, plane, sphere, torus};
use mesh::{Mesh, corners};
use nalgebra::{Matrix4, Vector3};
use proptest::prelude::*;
use texture::{Grid, Mips, Sampler, Wrap};

fn map(size: usize, height: impl Fn(usize, usize) -> f32 + Sync) -> Mips<f32> {
    Mips::new(
        &Grid::from_fn(size, size, height),
        Sampler { wrap: [Wrap::Clamp; 2], ..Sampler::default() },
    )
}

/// Its opposite edges differ, so each side of a seam reads another height.
fn ramp() -> Mips<f32> {
    map(64, |x, y| (x + 2 * y) as f32 / 189.0)
}

fn relief(heights: &Mips<f32>, depth: f32) -> Displacement<'_> {
    Displacement { heights, depth, midlevel: 1.0 }
}

#[test]
fn moving_each_vertex_by_itself_parts_the_faces_of_a_cube() {
    let mesh = displace_each_vertex(&cube(), relief(&map(1, |_, _| 0.0), 0.25), f32::INFINITY, 0.0);
    // Each of the six faces has sunk, and has four free edges.
    assert!(mesh.positions.iter().all(|p| p.coords.amin() == 0.75));
    assert_eq!(mesh.open_edges(), 24);
}

#[test]
fn on_a_sheet_the_watertight_displacement_is_the_plain_one() {
    // These triangles are smaller than the texels, so both read mip level 0.
    let sheet = Tessellation::new(&plane(), 0.1).apply(&plane());
    let heights = map(8, |x, y| (x * y % 5) as f32 / 4.0);
    let plain = displace_each_vertex(&sheet, relief(&heights, 0.3), f32::INFINITY, 0.0);
    let watertight = displace(&sheet, relief(&heights, 0.3), sheet.triangles.len());
    assert_eq!((plain.positions, plain.triangles), (watertight.positions, watertight.triangles));
}

#[test]
fn closed_shapes_stay_closed_within_the_budget() {
    for shape in [cube(), sphere(7), torus(5)] {
        let mesh = displace(&shape, relief(&ramp(), 0.1), 20_000);
        assert_eq!(mesh.open_edges(), 0);
        assert!((10_000..=20_000).contains(&mesh.triangles.len()), "{}", mesh.triangles.len());
    }
}

#[test]
fn a_seam_that_rounding_opened_is_closed() {
    let mut ball = sphere(8);
    for (position, uv) in ball.positions.iter_mut().zip(&ball.uvs) {
        position.x += uv.x * 1e-7;
    }
    assert_ne!(ball.open_edges(), 0);
    assert_eq!(displace(&ball, relief(&ramp(), 0.1), 5000).open_edges(), 0);
}

#[test]
fn parts_with_and_without_relief_stay_joined() {
    let [front, back] =
        [0..4, 4..12].map(|range| Mesh { triangles: cube().triangles[range].into(), ..cube() });
    let parts = displace_parts(&[(&front, Some(relief(&ramp(), 0.1))), (&back, None)], 5000);
    let mut whole = parts[0].mesh.clone();
    whole.append(&parts[1].mesh);
    assert_eq!(whole.open_edges(), 0);
}

#[test]
fn black_sinks_every_face_of_a_cube_by_the_depth_without_folding() {
    let mesh = displace(&cube(), relief(&map(1, |_, _| 0.0), 0.05), 60_000);
    assert!(mesh.positions.iter().all(|p| (p.coords.amax() - 0.95).abs() < 1e-5));
    // A fold would cover some of the smaller cube twice.
    assert!((mesh.area() - 6.0 * 1.9 * 1.9).abs() < 1e-3);
}

#[test]
fn the_midlevel_stays_on_the_surface() {
    let heights = map(1, |_, _| 0.75);
    let mesh =
        displace(&plane(), Displacement { heights: &heights, depth: 0.4, midlevel: 0.5 }, 100);
    assert!(mesh.positions.iter().all(|p| (p.z - 0.1).abs() < 1e-6));
}

#[test]
fn a_ramp_that_rises_to_the_top_of_the_image_tilts_the_normals_down() {
    let mesh =
        displace(&plane(), relief(&map(256, |_, y| 1.0 - (y as f32 + 0.5) / 256.0), 1.0), 5000);
    let inner = mesh.positions.iter().zip(&mesh.normals).filter(|(p, _)| p.y.abs() < 0.8);
    for (position, normal) in inner {
        assert!((position.z - (position.y - 1.0) / 2.0).abs() < 1e-4);
        assert!((normal - Vector3::new(0.0, -0.5, 1.0).normalize()).norm() < 1e-3);
    }
}

#[test]
fn detail_finer_than_the_triangles_is_averaged() {
    let stripes = map(243, |x, _| (x % 3 == 0).into());
    let mesh = displace(&plane(), relief(&stripes, 1.0), 600);
    assert!(mesh.positions.iter().all(|p| (p.z + 2.0 / 3.0).abs() < 0.08));
}

#[test]
fn a_smooth_mesh_under_flat_heights_keeps_its_smooth_normals() {
    let mesh = displace(&sphere(6), relief(&map(1, |_, _| 1.0), 0.1), 5000);
    assert!(
        mesh.positions.iter().zip(&mesh.normals).all(|(p, n)| p.coords.normalize().dot(n) > 0.9999)
    );
}

#[test]
fn a_slab_is_closed_and_faces_outwards() {
    let solid = slab(&displace(&plane(), relief(&map(1, |_, _| 0.5), 0.2), 500), 0.25);
    assert_eq!(solid.open_edges(), 0);
    let cone = |&t: &[u32; 3]| {
        let [a, b, c] = corners(&solid.positions, t).map(|p| p.coords);
        a.dot(&b.cross(&c)) / 6.0
    };
    assert!((solid.triangles.iter().map(cone).sum::<f32>() - 2.0 * 2.0 * 0.25).abs() < 1e-4);
}

#[test]
fn meshes_with_no_area_are_left_finite() {
    let point = plane().transformed(&Matrix4::new_scaling(0.0));
    let line = plane().transformed(&Matrix4::new_nonuniform_scaling(&Vector3::x()));
    for mesh in [Mesh::default(), point, line] {
        let mesh = displace(&mesh, relief(&ramp(), 0.1), 1000);
        assert!(mesh.triangles.len() <= 1000);
        assert!(mesh.positions.iter().all(|p| p.iter().all(|c| c.is_finite())));
    }
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(24))]

    #[test]
    fn triangles_of_any_size_and_shape_stay_joined(x in 0.01f32..30.0, y in 0.01f32..30.0, budget in 0usize..4000) {
        for shape in [cube(), sphere(4)] {
            let mut shape = shape.transformed(&Matrix4::new_nonuniform_scaling(&Vector3::new(x, y, 1.0)));
            shape.positions.iter_mut().for_each(|p| p.z *= 1.0 + p.x / x * 0.95);
            let mesh = displace(&shape, relief(&ramp(), 0.003), budget);
            prop_assert_eq!(mesh.open_edges(), 0);
            prop_assert!(mesh.triangles.len() <= budget.max(shape.triangles.len()));
        }
    }

    #[test]
    fn tessellation_keeps_the_surface_and_the_edge_limit(edge in 0.1f32..3.0) {
        let fine = Tessellation::new(&torus(4), edge).apply(&torus(4));
        prop_assert!((fine.area() / torus(4).area() - 1.0).abs() < 1e-5);
        for &triangle in &fine.triangles {
            let [a, b, c] = corners(&fine.positions, triangle);
            prop_assert!([a - b, b - c, c - a].iter().all(|side| side.norm() <= edge * 1.0001));
        }
    }
}
