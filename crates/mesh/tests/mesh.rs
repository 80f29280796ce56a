//! Shapes and frames against geometry.

use std::f64::consts::PI;

use mesh::shapes::{cube, plane, sphere, torus};
use mesh::{Mesh, bitangent, corners, gram_schmidt, transform_normal, transform_tangent};
use nalgebra::{Matrix3, Matrix4, Point2, Point3, Vector3, Vector4};
use proptest::prelude::*;

fn facing_z(positions: &[[f32; 3]], uvs: &[[f32; 2]], triangles: &[[u32; 3]]) -> Mesh {
    Mesh {
        positions: positions.iter().map(|&p| Point3::from(p)).collect(),
        normals: vec![Vector3::z(); positions.len()],
        uvs: uvs.iter().map(|&uv| Point2::from(uv)).collect(),
        tangents: Vec::new(),
        triangles: triangles.to_vec(),
    }
}

/// Positive when the faces look outwards.
fn volume(mesh: &Mesh) -> f64 {
    let cone = |&triangle: &[u32; 3]| {
        let [a, b, c] = corners(&mesh.positions, triangle).map(|p| p.coords);
        f64::from(a.dot(&b.cross(&c))) / 6.0
    };
    mesh.triangles.iter().map(cone).sum()
}

#[test]
fn solids_are_closed_and_have_their_textbook_area_and_volume() {
    let solids = [
        (cube(), 24.0, 8.0),
        (sphere(64), 4.0 * PI, 4.0 / 3.0 * PI),
        (torus(64), 4.0 * PI * PI * 0.55, 2.0 * PI * PI * 0.55 * 0.55),
    ];
    for (solid, area, inside) in solids {
        assert_eq!(solid.open_edges(), 0);
        assert!((solid.area() / area - 1.0).abs() < 0.003);
        assert!((volume(&solid) / inside - 1.0).abs() < 0.003);
    }
    assert_eq!(plane().open_edges(), 4);
}

#[test]
fn the_plane_wears_its_texture_two_units_wide() {
    assert_eq!(mesh::texture_width([&plane()]), Some(2.0));
    assert_eq!(plane().tangents, vec![Vector4::new(1.0, 0.0, 0.0, 1.0); 4]);
}

#[test]
fn on_the_sphere_tangents_run_east_and_bitangents_north() {
    let sphere = sphere(32);
    for (&normal, &tangent) in sphere.normals.iter().zip(&sphere.tangents) {
        if normal.y.abs() < 0.99 {
            assert!(tangent.xyz().dot(&Vector3::y().cross(&normal).normalize()) > 0.998);
            assert!(bitangent(normal, tangent).y > 0.0);
        }
    }
}

#[test]
fn smooth_normals_agree_with_the_true_ones_across_seams() {
    for shape in [sphere(24), torus(24)] {
        let smooth = shape.clone().with_smooth_normals();
        assert!(smooth.normals.iter().zip(&shape.normals).all(|(a, b)| a.dot(b) > 0.9995));
    }
    let rounded = cube().with_smooth_normals();
    for (position, normal) in rounded.positions.iter().zip(&rounded.normals) {
        assert!((position.coords.normalize() - normal).norm() < 1e-6);
    }
    assert_eq!(rounded.with_flat_normals().normals, cube().normals);
}

#[test]
fn vertices_on_a_uv_mirror_are_split() {
    let positions =
        [[-1., 0., 0.], [0., 0., 0.], [1., 0., 0.], [-1., 1., 0.], [0., 1., 0.], [1., 1., 0.]];
    let uvs = positions.map(|[x, y, _]: [f32; 3]| [x.abs(), y]);
    let mesh =
        facing_z(&positions, &uvs, &[[0, 1, 4], [0, 4, 3], [1, 2, 5], [1, 5, 4]]).with_frames();
    assert_eq!(mesh.positions.len(), 8);
    for (index, &triangle) in mesh.triangles.iter().enumerate() {
        let side = if index < 2 { -1.0 } else { 1.0 };
        assert_eq!(corners(&mesh.tangents, triangle), [Vector4::new(side, 0.0, 0.0, side); 3]);
    }
}

#[test]
fn degenerate_triangles_still_get_a_unit_frame() {
    let (good, in_line) =
        ([[0., 0., 0.], [1., 0., 0.], [0., 1., 0.]], [[0., 0., 0.], [1., 0., 0.], [2., 0., 0.]]);
    for (positions, uvs) in [
        (good, [[0.5; 2]; 3]),
        (good, [[0., 0.], [0., 0.], [1., 1.]]),
        (in_line, [[0., 0.], [1., 0.], [0., 1.]]),
    ] {
        for tangent in facing_z(&positions, &uvs, &[[0, 1, 2]]).with_frames().tangents {
            assert_eq!((tangent.xyz().norm(), tangent.z, tangent.w.abs()), (1.0, 0.0, 1.0));
        }
    }
}

#[test]
fn uneven_scale_keeps_the_tangent_across_the_normal() {
    let model = Matrix3::from_diagonal(&Vector3::new(2.0, 1.0, 1.0));
    let normal = transform_normal(model, Vector3::new(1.0, 1.0, 0.0).normalize());
    let tangent = transform_tangent(model, Vector3::new(1.0, -1.0, 0.0).normalize().push(1.0));
    assert!((normal - Vector3::new(0.447, 0.894, 0.0)).norm() < 1e-3);
    assert!((tangent - Vector4::new(0.894, -0.447, 0.0, 1.0)).norm() < 1e-3);
}

#[test]
fn a_mirrored_mesh_has_the_frames_that_its_triangles_give() {
    let mirrored =
        cube().transformed(&Matrix4::new_nonuniform_scaling(&Vector3::new(-1.0, 1.0, 1.0)));
    assert_eq!(mirrored.tangents, mirrored.with_frames().tangents);
    assert!((volume(&mirrored) - 8.0).abs() < 1e-6);
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(256))]

    #[test]
    fn gram_schmidt_gives_a_unit_vector_across_the_normal(normal in [0.1f32..1.0, -1.0f32..1.0, -1.0f32..1.0], other in [-1.0f32..1.0, -1.0f32..1.0, -1.0f32..1.0]) {
        let normal = Vector3::from(normal).normalize();
        for tangent in [other.into(), normal * 3.0, Vector3::zeros()] {
            let across = gram_schmidt(normal, tangent);
            prop_assert!((across.norm() - 1.0).abs() < 1e-5 && across.dot(&normal).abs() < 1e-3);
            prop_assert!(across.dot(&tangent) > -1e-5);
        }
    }
}
