//! Meshes, displacement and the ray cast.

use displace::{Displacement, displace};
use mesh::shapes;
use nalgebra::{Matrix4, Point3, Vector3};
use noise::{Field, Lattices};
use texture::{Grid, Mips, Sampler};
use truth::{BaseShape, Pinhole, Surface};

use crate::Bench;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    let heights =
        Grid::new(1000, 700, Lattices::new(Field::tiling(5, 8), 0.0).heights(1000, 700, |h| h));
    let heights = Mips::new(&heights, Sampler::default());
    let relief = Displacement { heights: &heights, depth: 0.04, midlevel: 1.0 };
    let torus = shapes::torus(500);
    bench.library("Gram-Schmidt frames, 1M triangles", || torus.with_frames())?;
    let needle = shapes::cube()
        .transformed(&Matrix4::new_nonuniform_scaling(&Vector3::new(300.0, 1.0, 0.01)));
    for (name, mesh) in
        [("a cube", shapes::cube()), ("a cube of thin triangles", needle), ("a 1M torus", torus)]
    {
        bench.library(&format!("Displacing {name}, up to 1M triangles"), || {
            displace(&mesh, relief, 1_000_000)
        })?;
    }
    let (ball, eye) = (
        Surface { shape: BaseShape::Sphere, heights: &heights, depth: 0.04 },
        Point3::new(0.0, 0.0, 3.0),
    );
    let camera = Pinhole { eye, target: Point3::origin(), focal_length: 2.5 };
    let seen = |ray| ball.cast(eye, ray).map_or(Vector3::zeros(), |hit| hit.normal);
    bench.library("The ray cast of a sphere, 512²", || camera.photograph([512; 2], 1, seen))?;

    genmap::normal_map().write_png(bench.path("small.png"))?;
    bench
        .small_job("displace", "displace cube --normal small.png --triangles 5000 -o small.stl")?;
    for (triangles, format) in
        [(300_000, "stl"), (300_000, "obj"), (300_000, "glb"), (3_000_000, "stl")]
    {
        let line = format!("displace sphere --triangles {triangles} -o ball.{format}");
        bench.command(&format!("`displace`, {triangles} triangles to {format}"), &line)?;
    }
    Ok(())
}
