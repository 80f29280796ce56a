//! `bumplab displace`, run as a user runs it.

use gfx::Canvas;
use mesh::Mesh;
use nalgebra::Point3;

use crate::sandbox::Sandbox;

/// A folder with `step.png`, which is black on the left and white on the right.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let step = Canvas::from_fn(64, 32, |x, _| [if x < 32 { 0 } else { 255 }; 3]);
    sandbox.write("step.png", step.to_png().unwrap());
    sandbox
}

/// Binary STL is 84 bytes, and then 50 for each triangle: a normal, three corners and two spare.
fn stl(sandbox: &Sandbox, name: &str) -> Mesh {
    let bytes = sandbox.read(name);
    let corners = bytes[84..].chunks(50).flat_map(|triangle| triangle[12..48].chunks(12));
    let positions: Vec<_> = corners
        .map(|corner| Point3::from(bytemuck::pod_read_unaligned::<[f32; 3]>(corner)))
        .collect();
    let triangles =
        (0..positions.len() as u32 / 3).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
    Mesh { positions, triangles, ..Mesh::default() }
}

#[test]
fn every_shape_is_a_watertight_solid() {
    let sandbox = sandbox();
    for shape in ["plane", "cube", "sphere", "torus"] {
        sandbox.ok(&format!("displace {shape} --height step.png --triangles 8000 -o solid.stl"));
        let solid = stl(&sandbox, "solid.stl");
        assert_eq!(solid.open_edges(), 0, "{shape}");
        assert!(
            (4000..9000).contains(&solid.triangles.len()),
            "{shape}: {}",
            solid.triangles.len()
        );
    }
}

#[test]
fn a_tile_has_the_size_that_was_asked_for() {
    let sandbox = sandbox();
    sandbox.ok("displace plane --height step.png --depth 5% --base 0.03 --scale 50 --triangles 5000 -o tile.stl");
    let tile = stl(&sandbox, "tile.stl");
    let (low, high) = tile.bounds().unwrap();
    assert!((low - Point3::new(-50.0, -25.0, -8.0)).norm() < 1e-3, "{low}");
    assert!((high - Point3::new(50.0, 25.0, 0.0)).norm() < 1e-3, "{high}");
    assert!(tile.positions.iter().all(|p| p.x > -5.0 || p.z < -4.99), "black is low");
}

#[test]
fn a_midlevel_of_zero_builds_outwards() {
    let sandbox = sandbox();
    sandbox.ok(
        "displace sphere --height step.png --depth 0.25u --midlevel 0 --triangles 5000 -o ball.stl",
    );
    let radii: Vec<_> =
        stl(&sandbox, "ball.stl").positions.iter().map(|p| p.coords.norm()).collect();
    assert!(radii.iter().all(|radius| (0.99..1.251).contains(radius)));
    assert!(radii.iter().any(|&radius| radius > 1.249));
}

#[test]
fn obj_and_glb_hold_the_same_closed_surface() {
    let sandbox = sandbox();
    for file in ["cube.obj", "cube.glb"] {
        sandbox.ok(&format!("displace cube --height step.png --triangles 3072 -o {file}"));
        sandbox.ok(&format!(
            "displace {file} --height step.png --depth 0.001u --triangles 1 -o again.stl"
        ));
        let again = stl(&sandbox, "again.stl");
        assert_eq!((again.triangles.len(), again.open_edges()), (3072, 0), "{file}");
    }
}

#[test]
fn bad_requests_leave_nothing_behind() {
    let sandbox = sandbox();
    let bare = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n";
    sandbox.write("bare.obj", bare);
    assert!(sandbox.exits(2, "displace cube -o cube.png").stderr.contains(".stl"));
    sandbox.exits(2, "displace cube --triangles 50000001 -o a.stl");
    sandbox.exits(2, "displace cube --base 0.1 -o a.stl");
    assert!(sandbox.exits(1, "displace bare.obj -o a.stl").stderr.contains("--height"));
    assert!(
        sandbox
            .run(&["displace", "bare.obj", "--height", "step.png", "-o", "bare.obj"])
            .stderr
            .contains("--force")
    );
    assert_eq!(sandbox.read("bare.obj"), bare.as_bytes());
    assert!(!sandbox.path("a.stl").exists());
}

#[test]
#[ignore = "needs the public files"]
fn in_public_files_spot_is_watertight() {
    let (sandbox, spot) =
        (sandbox(), bumplab_testkit::shared("data/models/spot/spot_quadrangulated.obj"));
    let outcome = sandbox.run(&[
        "displace",
        spot.to_str().unwrap(),
        "--height",
        "step.png",
        "-o",
        "spot.stl",
    ]);
    assert_eq!(outcome.code, Some(0), "{outcome:?}");
    assert_eq!(stl(&sandbox, "spot.stl").open_edges(), 0);
}
