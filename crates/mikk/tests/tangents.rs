//! Our tangents against mathematics and against the reference implementation.

mod oracle;

use std::f32::consts::TAU;

use mesh::{Mesh, Split, shapes};
use mikk::{Quad, corner_tangents, tangents};
use nalgebra::{Matrix4, Point2, Point3, Vector3, Vector4};
use oracle::{assert_agrees, degrees};
use proptest::collection::vec;
use proptest::prelude::*;

/// A mesh in the plane z = 0, from x, y, u and v.
fn flat(vertices: &[[f32; 4]], triangles: &[[u32; 3]]) -> Mesh {
    Mesh {
        positions: vertices.iter().map(|&[x, y, ..]| Point3::new(x, y, 0.0)).collect(),
        normals: vec![Vector3::z(); vertices.len()],
        uvs: vertices.iter().map(|&[.., u, v]| Point2::new(u, v)).collect(),
        tangents: Vec::new(),
        triangles: triangles.to_vec(),
    }
}

/// A low cone of `count` triangles around vertex 0, with its texture laid on from above.
fn fan(count: u32) -> Mesh {
    let rim =
        (0..count).map(|k| libm::sincosf(TAU * k as f32 / count as f32)).map(|(y, x)| [x, y, x, y]);
    let triangles: Vec<_> = (0..count).map(|k| [0, 1 + k, 1 + (k + 1) % count]).collect();
    let mut fan = flat(&[[0.0; 4]].into_iter().chain(rim).collect::<Vec<_>>(), &triangles);
    fan.positions[0].z = 0.3;
    fan.with_smooth_normals()
}

#[test]
fn the_shapes_agree_with_the_reference() {
    let shapes = [
        shapes::plane(),
        shapes::cube(),
        shapes::sphere(3),
        shapes::sphere(32),
        shapes::torus(4),
        shapes::torus(48),
        fan(500),
    ];
    for shape in shapes {
        assert_eq!(assert_agrees(&shape, &[]).0, 3 * shape.triangles.len());
        assert!(tangents(&shape, &[]) == corner_tangents(&shape, &[]));
        assert_agrees(&shape.with_flat_normals(), &[]);
    }
}

#[test]
fn a_mirror_in_the_uvs_splits_its_vertices() {
    let vertices: Vec<_> = [-1.0_f32, 0.0, 1.0]
        .into_iter()
        .flat_map(|x| [0.0, 1.0].map(|y| [x, y, x.abs(), y]))
        .collect();
    let mesh = flat(&vertices, &[[0, 2, 3], [0, 3, 1], [2, 4, 5], [2, 5, 3]]);
    let tangents = corner_tangents(&mesh, &[]);
    for (half, sign) in tangents.chunks(6).zip([-1.0, 1.0]) {
        assert!(
            half.iter().all(|tangent| (tangent - Vector4::new(sign, 0.0, 0.0, sign)).norm() < 1e-6)
        );
    }
    assert_eq!(Split::new(6, &mesh.triangles, &tangents).sources.len(), 8);
}

#[test]
fn triangles_with_no_direction_still_get_valid_tangents() {
    let one_uv = [[0.0, 0.0, 0.5, 0.5], [1.0, 0.0, 0.5, 0.5], [0.0, 1.0, 0.5, 0.5]];
    let uvs_in_line = [[0.0, 0.0, 0.0, 0.0], [1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 1.0, 1.0]];
    let in_line = [[0.0, 0.0, 0.0, 0.0], [1.0, 0.0, 1.0, 0.0], [2.0, 0.0, 0.0, 1.0]];
    let collapsed = [[0.0, 0.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 1.0, 0.0, 1.0]];
    for vertices in [one_uv, uvs_in_line, in_line, collapsed] {
        assert_agrees(&flat(&vertices, &[[0, 1, 2]]), &[]);
    }
    assert!(corner_tangents(&Mesh::default(), &[]).is_empty());
}

/// Two triangles share an edge, and the second is folded back over the first. Both have w = +1.
#[test]
fn exactly_opposite_tangents_do_not_cancel() {
    let vertices = [[0., 0., 0., 0.], [1., 0., 1., 0.], [0., 1., 0., 1.], [1., 0., -1., 0.]];
    let mesh = flat(&vertices, &[[0, 1, 2], [0, 2, 3]]);
    let expected = [[Vector4::new(1.0, 0.0, 0.0, 1.0); 3], [Vector4::new(-1.0, 0.0, 0.0, 1.0); 3]];
    for found in [tangents(&mesh, &[]), corner_tangents(&mesh, &[])] {
        assert!(found.iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).norm() < 1e-6));
    }
}

#[test]
fn any_size_of_model_gets_valid_tangents() {
    for scale in [1e-30, 1e-12, 1e-6, 1e6, 1e12, 1e30] {
        let torus = shapes::torus(6);
        let positions = torus.transformed(&Matrix4::new_scaling(scale)).positions;
        assert_agrees(&Mesh { positions, ..torus }, &[]);
    }
}

#[test]
fn cutting_a_triangle_in_two_changes_no_tangent_of_the_corner_that_is_cut() {
    let vertices = [
        [0.0, 0.0, 0.0, 0.0],
        [1.0, 0.0, 1.0, 0.0],
        [0.0, 1.0, 0.0, 1.0],
        [-1.0, 0.0, -1.0, 0.8],
        [0.5, 0.5, 0.5, 0.5],
    ];
    let whole = flat(&vertices, &[[0, 1, 2], [0, 2, 3]]);
    let cut = flat(&vertices, &[[0, 1, 4], [0, 4, 2], [0, 2, 3]]);
    assert!(degrees(corner_tangents(&whole, &[])[0], corner_tangents(&cut, &[])[0]) < 1e-4);
    assert!(degrees(whole.corner_frames()[0], cut.corner_frames()[0]) > 5.0);
}

#[test]
fn the_bits_are_the_same_on_any_number_of_threads() {
    let mut mesh = shapes::torus(96);
    mesh.uvs.iter_mut().for_each(|uv| uv.x = (uv.x - 0.3).abs().min(0.5));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| corner_tangents(&mesh, &[]))
    };
    assert!(on(1) == on(2) && on(1) == on(7));
}

#[test]
fn the_hub_of_a_huge_fan_points_along_u() {
    let tangents = corner_tangents(&fan(200_000), &[]);
    assert!(tangents.iter().step_by(3).all(|&hub| degrees(hub, Vector4::x()) < 0.05));
}

const SIDE: u32 = 7;

/// A rough sheet of quads, each cut either way or kept whole. `flaws` mirror its texture, pinch
/// its UVs or its positions together, and make creases.
fn sheet(shifts: &[[f32; 5]], cells: &[u8], flaws: &[(u8, u32)]) -> (Mesh, Vec<Quad>) {
    let mut mesh = Mesh::default();
    for (index, [x, y, z, u, v]) in (0..).zip(shifts) {
        let (column, row) = ((index % SIDE) as f32, (index / SIDE) as f32);
        mesh.positions.push(Point3::new(column + x, row + y, 2.0 * z));
        mesh.uvs.push(Point2::new(column + u, row + v) / SIDE as f32);
    }
    let mut quads = Vec::new();
    for (cell, kind) in (0..).zip(cells) {
        let first = cell / (SIDE - 1) * SIDE + cell % (SIDE - 1);
        let vertices @ [a, b, c, d] = [first, first + 1, first + SIDE + 1, first + SIDE];
        if kind & 2 != 0 {
            quads.push(Quad { triangle: mesh.triangles.len() as u32, vertices });
        }
        mesh.triangles.extend(if kind & 1 == 0 {
            [[a, b, c], [a, c, d]]
        } else {
            [[a, b, d], [b, c, d]]
        });
    }
    let mut mesh = mesh.with_smooth_normals();
    for &(flaw, at) in flaws {
        let (here, next) = (at as usize, at as usize + 1);
        match flaw {
            0 => {
                let mirror = mesh.uvs[here].x;
                mesh.uvs.iter_mut().for_each(|uv| uv.x = (uv.x - mirror).abs());
            }
            1 => mesh.uvs[here] = mesh.uvs[next],
            2 => mesh.positions[here] = mesh.positions[next],
            _ => mesh.normals[here] = Vector3::z(),
        }
    }
    (mesh, quads)
}

fn sheets() -> impl Strategy<Value = (Mesh, Vec<Quad>)> {
    let shifts = vec(proptest::array::uniform5(-0.3_f32..0.3), (SIDE * SIDE) as usize);
    let cells = vec(0_u8..4, ((SIDE - 1) * (SIDE - 1)) as usize);
    let flaws = vec((0_u8..4, 0..SIDE * SIDE - 1), 0..8);
    (shifts, cells, flaws).prop_map(|(shifts, cells, flaws)| sheet(&shifts, &cells, &flaws))
}

/// Triangles thrown at a few vertices on a coarse lattice. Many are degenerate, collapsed or
/// opposite, and many edges have more than two.
fn soups() -> impl Strategy<Value = Mesh> {
    let vertices = vec(proptest::array::uniform4((0_u8..3).prop_map(f32::from)), 7);
    (vertices, vec(proptest::array::uniform3(0_u32..7), 0..24))
        .prop_map(|(vertices, triangles)| flat(&vertices, &triangles))
}

proptest! {
    #![proptest_config(bumplab_testkit::seeded(500))]

    #[test]
    fn the_fast_loop_gives_the_plain_loops_very_numbers((mesh, quads) in sheets()) {
        prop_assert_eq!(corner_tangents(&mesh, &[]), tangents(&mesh, &[]));
        prop_assert_eq!(corner_tangents(&mesh, &quads), tangents(&mesh, &quads));
    }

    /// Where a collapsed triangle borrows from a corner that has an opposite, the fast loop
    /// normalises that tangent a second time, which can change its last bit.
    #[test]
    fn the_fast_loop_follows_the_plain_one_through_the_small_print(mesh in soups()) {
        for (corner, (fast, plain)) in corner_tangents(&mesh, &[]).into_iter().zip(tangents(&mesh, &[])).enumerate() {
            let borrows = mesh::is_collapsed(&mesh.positions, mesh.triangles[corner / 3]);
            prop_assert!(fast == plain || borrows && (fast - plain).amax() < 2e-7, "corner {}", corner);
        }
    }

    #[test]
    fn random_triangles_agree_with_the_reference((mesh, _) in sheets()) {
        assert!(assert_agrees(&mesh, &[]).0 > 100);
    }

    #[test]
    fn random_quads_agree_with_the_reference((mesh, quads) in sheets()) {
        assert!(assert_agrees(&mesh, &quads).0 > 100);
    }

    #[test]
    fn sharing_vertices_or_not_makes_no_difference((mesh, _) in sheets()) {
        let triangles = (0..mesh.triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
        let apart = Split::<1> { sources: mesh.triangles.concat(), values: Vec::new(), triangles }.apply(&mesh);
        prop_assert_eq!(corner_tangents(&apart, &[]), corner_tangents(&mesh, &[]));
    }
}
