//! Rays against shapes whose answers are known, and the three searches against each other.

use mesh::{Mesh, corners, shapes};
use nalgebra::{Matrix4, Point3, Vector3};
use proptest::prelude::*;
use rays::fast::{Bvh, Side};
use rays::{Ray, Tree, first_hit, hit_triangle, nearest_on_triangle, slab};

fn vector(reach: f32) -> impl Strategy<Value = Vector3<f32>> {
    [-reach..reach, -reach..reach, -reach..reach].prop_map(Vector3::from)
}

#[test]
fn a_ray_meets_a_square_where_its_line_does_and_tells_front_from_back() {
    let (square, direction) = (shapes::plane(), Vector3::new(0.6, 0.0, -0.8));
    for (side, is_front) in [(1.0, true), (-1.0, false)] {
        let ray = Ray::endless(Point3::new(-0.7 * side, 0.25, 1.6 * side), direction * side);
        let hit = first_hit(&square, &ray).unwrap();
        let points = corners(&square.positions, square.triangles[hit.triangle]);
        let point: Vector3<f32> = (0..3).map(|k| points[k].coords * hit.weights[k]).sum();
        assert!((point - Vector3::new(0.5 * side, 0.25, 0.0)).norm() < 1e-6, "{point}");
        assert!((hit.distance - 2.0).abs() < 1e-6 && hit.is_front == is_front, "{hit:?}");
        assert_eq!(first_hit(&square, &Ray { length: 1.9, ..ray }), None);
        assert_eq!(first_hit(&square, &Ray { direction: -ray.direction, ..ray }), None);
    }
}

#[test]
fn a_ray_that_runs_backwards_enters_a_slab_by_its_high_side() {
    assert_eq!(slab(1.0, 3.0, 0.0, 2.0), [2.0, 6.0]);
    assert_eq!(slab(1.0, 3.0, 4.0, -2.0), [2.0, 6.0]);
}

#[test]
fn no_ray_that_is_aimed_at_an_edge_or_a_vertex_leaks_out_of_a_closed_mesh() {
    for (scale, centre) in [(1.0, [0.0; 3]), (0.013, [0.3, -0.1, 7.0]), (900.0, [1e3, 2e4, 5.0])] {
        let place = Matrix4::new_scaling(scale).append_translation(&centre.into());
        for ball in [shapes::sphere(40), shapes::cube()].map(|mesh| mesh.transformed(&place)) {
            let (plain, fast) = (Tree::new(&ball), Bvh::new(&ball));
            for (number, &triangle) in ball.triangles.iter().enumerate() {
                let [a, b, c] = corners(&ball.positions, triangle);
                let inside = Point3::from(centre) + (c - a) * 0.1 * (number % 3) as f32;
                for target in [a, a + (b - a) * 0.5, b + (c - b) * 0.37, c + (a - c) * 0.81] {
                    let ray = Ray::endless(inside, (target - inside).normalize());
                    assert!(plain.first_hit(&ball, &ray).0.is_some_and(|hit| !hit.is_front));
                    assert!(
                        fast.are_blocked(&[ray])[0] && fast.first_hit(&ray, Side::Back).is_some()
                    );
                }
            }
        }
    }
}

#[test]
fn a_tree_of_a_hundred_times_the_triangles_takes_under_three_times_the_tests() {
    let ray = Ray::endless(Point3::new(0.31, 0.17, 3.0), -Vector3::z());
    let [few, many] = [10, 100].map(shapes::sphere).map(|m| Tree::new(&m).first_hit(&m, &ray).1);
    assert!(many < 3 * few && many < 100, "{few} and {many}");
}

#[test]
fn no_triangles_equal_triangles_and_ever_smaller_ones_make_a_tree_too() {
    let ray = Ray::endless(Point3::new(0.0, 0.0, 1e9), -Vector3::z());
    let nothing = Bvh::new(&Mesh::default());
    assert!(!nothing.are_blocked(&[ray])[0] && nothing.nearest(ray.origin, &|_| true).is_none());
    for shrink in [1.0, 0.995_f32] {
        let mut stack = Mesh::default();
        for layer in 0..3000 {
            let lift =
                Matrix4::new_translation(&Vector3::z()).append_scaling(1e6 * shrink.powi(layer));
            stack.append(&shapes::plane().transformed(&lift));
        }
        assert_eq!(Bvh::new(&stack).first_hit(&ray, Side::Either).map(|hit| hit.triangle), Some(0));
    }
}

#[test]
fn both_trees_find_what_trying_every_triangle_finds() {
    let torus = shapes::torus(24);
    let (plain, fast) = (Tree::new(&torus), Bvh::new(&torus));
    let ray = (vector(2.5), vector(1.5), 0.0..6.0_f32).prop_map(|(from, to, length)| Ray {
        origin: from.into(),
        direction: (to - from).normalize(),
        length,
    });
    proptest!(bumplab_testkit::seeded(40), |(rays in prop::collection::vec(ray, 0..=32))| {
        let (hits, blocked) = (fast.first_hits(&rays, Side::Either, None), fast.are_blocked(&rays));
        let exits = fast.first_hits(&rays, Side::Back, Some(&|ray, triangle| (ray + triangle) % 2 == 0));
        for (number, ray) in rays.iter().enumerate() {
            let expected = first_hit(&torus, ray);
            prop_assert_eq!(plain.first_hit(&torus, ray).0, expected);
            prop_assert_eq!((hits[number], blocked[number]), (expected, expected.is_some()));
            let counted = (number % 2..torus.triangles.len()).step_by(2);
            let backs = counted.filter_map(|t| hit_triangle(&torus, t, ray)).filter(|hit| !hit.is_front);
            prop_assert_eq!(exits[number], backs.min_by(|a, b| a.distance.total_cmp(&b.distance)));
        }
    });
}

#[test]
fn the_nearest_point_of_a_cube_is_the_point_held_within_its_sides() {
    let cube = shapes::cube();
    let tree = Bvh::new(&cube);
    proptest!(bumplab_testkit::seeded(500), |(point in vector(3.0))| {
        prop_assume!(point.amax() > 1.0);
        let (found, expected) = (tree.nearest(point.into(), &|_| true).unwrap(), point.map(|c| c.clamp(-1.0, 1.0)));
        let points = corners(&cube.positions, cube.triangles[found.triangle]);
        let place: Vector3<f32> = (0..3).map(|k| points[k].coords * found.weights[k]).sum();
        prop_assert!((place - expected).norm() < 2e-3 && (found.distance - (point - expected).norm()).abs() < 1e-5);
    });
}

#[test]
fn the_tree_finds_the_nearest_of_all_triangles() {
    let torus = shapes::torus(24);
    let tree = Bvh::new(&torus);
    proptest!(bumplab_testkit::seeded(500), |(point in vector(2.5))| {
        let square = |&triangle| nearest_on_triangle(point.into(), corners(&torus.positions, triangle)).1;
        let least = torus.triangles.iter().map(square).fold(f32::MAX, f32::min).sqrt();
        prop_assert!((tree.nearest(point.into(), &|_| true).unwrap().distance - least).abs() < 1e-6);
    });
}
