//! The ray cast against surfaces that can be solved on paper.

use gfx::Canvas;
use nalgebra::{Point3, Vector3};
use texture::{Grid, Mips, Sampler};
use truth::{BaseShape, Pinhole, Surface, mean_error};

fn heights(height: impl Fn(f32) -> f32 + Sync) -> Mips<f32> {
    Mips::new(&Grid::from_fn(256, 256, |x, _| height((x as f32 + 0.5) / 256.0)), Sampler::default())
}

#[test]
fn a_ramp_is_hit_where_the_two_lines_cross() {
    // The ramp is z = (x - 1) / 4, and the ray z = x.
    let ramp = Surface { shape: BaseShape::Plane, heights: &heights(|u| u), depth: 0.5 };
    let hit =
        ramp.cast(Point3::new(1.0, 0.2, 1.0), Vector3::new(-1.0, 0.0, -1.0).normalize()).unwrap();
    assert!((hit.point - Point3::new(-1.0 / 3.0, 0.2, -1.0 / 3.0)).norm() < 1e-5);
    assert!((hit.normal - Vector3::new(-0.25, 0.0, 1.0).normalize()).norm() < 1e-4);
    assert!(ramp.cast(Point3::new(1.1, 0.0, 1.0), -Vector3::z()).is_none());
    assert!(ramp.cast(Point3::new(0.0, 0.0, 1.0), Vector3::x()).is_none());
}

#[test]
fn a_wall_hides_the_floor_behind_it() {
    let wall = heights(|u| (0.5..0.52).contains(&u).into());
    let surface = Surface { shape: BaseShape::Plane, heights: &wall, depth: 0.5 };
    let hit = surface
        .cast(Point3::new(-1.25, 0.0, 1.0), Vector3::new(1.0, 0.0, -1.0).normalize())
        .unwrap();
    assert!(hit.point.x.abs() < 0.005 && hit.normal.x < -0.99);
}

#[test]
fn a_black_sphere_is_a_smaller_sphere() {
    let ball = Surface { shape: BaseShape::Sphere, heights: &heights(|_| 0.0), depth: 0.4 };
    let eye = Point3::new(0.0, 0.0, 1.0 + 1e-3);
    let picture = Pinhole { eye, target: Point3::origin(), focal_length: 1.0 }.photograph(
        [200, 200],
        1,
        |ray| {
            ball.cast(eye, ray).map_or(Vector3::zeros(), |hit| {
                assert!((hit.point.coords - hit.normal * 0.6).norm() < 1e-4);
                Vector3::repeat(1.0)
            })
        },
    );
    // Its outline is at a sine of 0.6 from the axis, which is a tangent of 0.75.
    let covered = mean_error(&picture, &Canvas::new(200, 200, [0; 3])) / 255.0;
    assert!((covered - std::f64::consts::PI * 0.75 * 0.75 / 4.0).abs() < 0.003);
}
