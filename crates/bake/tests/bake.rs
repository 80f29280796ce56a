//! The plain baker against mathematics, and the fast one against the plain.

use bake::fast::cover;
use bake::{Reach, Search, Target, dither, hard_edges, normal_map, pad, stored_normal};
use mesh::shapes;
use nalgebra::{Matrix4, Vector3};
use shade::{mapped_normal, tangent_frame};

#[test]
fn a_square_through_a_ball_gets_the_balls_normals_with_green_up() {
    let map = normal_map(&shapes::plane(), &Target::new(shapes::sphere(100)), 2.0, [32, 16]);
    for (x, y) in (0..32).flat_map(|x| (0..16).map(move |y| (x, y))) {
        let (right, up) = ((x as f32 + 0.5) / 16.0 - 1.0, 1.0 - (y as f32 + 0.5) / 8.0);
        let rest = 1.0 - right * right - up * up;
        if rest.abs() > 0.05 {
            let expected = (rest > 0.0).then(|| Vector3::new(right, up, rest.sqrt()));
            assert_eq!(map.get(x, y).is_some(), expected.is_some());
            assert!(
                expected.zip(map.get(x, y)).is_none_or(|(a, b)| (a - b).norm() < 2e-3),
                "{x} {y}"
            );
        }
    }
}

#[test]
fn a_renderer_gets_the_normal_back_from_a_short_skewed_and_mirrored_frame() {
    let frame = tangent_frame(Vector3::new(0.1, 0.2, 0.8), Vector3::new(0.7, 0.3, 0.2), -1.0);
    let normal = Vector3::new(-0.36, 0.48, 0.8);
    assert!((mapped_normal(frame, stored_normal(frame, normal)) - normal).norm() < 1e-6);
    assert_eq!(stored_normal(frame, -normal).z, 0.0);
}

#[test]
fn the_fast_loop_gives_the_plain_map_on_a_smooth_convex_mesh() {
    let mut ball = shapes::sphere(6);
    ball.uvs.iter_mut().for_each(|uv| uv.x /= 2.0);
    let egg = Matrix4::new_nonuniform_scaling(&Vector3::new(1.1, 0.9, 1.0));
    let (coarse, fine) = (Target::new(ball), Target::new(shapes::sphere(40).transformed(&egg)));
    let plain = normal_map(&coarse.mesh, &fine, 0.4, [61, 37]);
    let triangles: Vec<usize> = (0..coarse.mesh.triangles.len()).collect();
    let search = Search::new(&coarse, &fine, Reach::Given(0.4));
    let fast = cover(&coarse.mesh, &triangles, [61, 37], 1, &search, &|_| ());
    for (plain, fast) in plain.texels().iter().zip(fast.values.chunks(4)) {
        assert_eq!(plain.is_some(), fast[3] == 1.0);
        assert!(
            plain
                .is_none_or(|plain| (plain - Vector3::from_column_slice(&fast[..3])).norm() < 1e-5)
        );
    }
    assert_eq!((fast.used as usize, fast.missed), (plain.texels().iter().flatten().count(), 0.0));
}

#[test]
fn padding_copies_the_nearest_texel_and_does_not_wrap() {
    let mut texels = *b"a....b......";
    pad(texels.iter().map(|&texel| texel != b'.').collect(), 6, |from, to| {
        texels[to] = texels[from];
    });
    assert_eq!(&texels, b"aaabbbaaabbb");
}

#[test]
fn dithered_levels_keep_their_mean_in_every_square_of_eight() {
    for sixty_fourths in 0..64 {
        let level = 130.0 + sixty_fourths as f32 / 64.0;
        let sum: f32 = (0..64).map(|i| (level + dither(3 + i % 8, 5 + i / 8)).round()).sum();
        assert_eq!(sum / 64.0, level);
    }
}

#[test]
fn a_cube_has_twelve_hard_edges_and_a_sphere_none() {
    for (mesh, count) in [(shapes::cube(), 12), (shapes::sphere(8), 0)] {
        assert_eq!(hard_edges(&mesh, &mesh.weld(), 0.99).len(), count);
    }
}
