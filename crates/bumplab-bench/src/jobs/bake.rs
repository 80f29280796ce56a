//! Casting rays, and `bake` beside Blender, on a ring with three sizes of ripple.

use std::f32::consts::TAU;

use anyhow::Result;
use bumplab_files::models::{MeshFormat, write_mesh};
use bumplab_files::{images, output};
use bumplab_maps::Encoding;
use mesh::{Mesh, shapes};
use nalgebra::{Point2, Point3, Vector3};
use rayon::prelude::*;
use rays::Ray;
use rays::fast::{Bvh, PACKET, Side};
use texture::Rows;

use crate::Bench;

pub fn run(bench: &Bench) -> Result<()> {
    let fine = ring(500, 1.0);
    library(bench, &fine)?;
    for (name, mesh) in [
        ("coarse.obj", &ring(22, 0.0)),
        ("small.obj", &ring(50, 1.0)),
        ("1M.obj", &fine),
        ("1M.stl", &fine),
        ("1M.glb", &fine),
        ("5M.obj", &ring(1118, 1.0)),
    ] {
        let format = MeshFormat::of(name.as_ref()).expect("it is a mesh's name");
        output::write_with(&bench.path(name), |file| write_mesh(mesh, format, file))?;
    }
    let bake = |job: &str, arguments: &str| {
        bench.command(job, &format!("bake {arguments} -o out --force"))
    };
    for (job, fine, ours, peer, must, mebibytes) in [
        ("normals, 5M triangles", "5M", "--samples 1 --bits 16", "NORMAL 2048 1 1", 4.0, 900.0),
        ("the same, 1M with 4 samples", "1M", "--bits 16", "NORMAL 2048 2 1", 8.0, 300.0),
        (
            "occlusion, 1M at 512²",
            "1M",
            "--size 512 --samples 1 --maps occlusion",
            "AO 512 1 64",
            5.0,
            300.0,
        ),
        ("normals, 1M triangles", "1M", "--samples 1 --bits 16", "NORMAL 2048 1 1", 4.0, 300.0),
    ] {
        let ours = bake(&format!("bake {job}"), &format!("{fine}.obj --onto coarse.obj {ours}"))?;
        let peer = bench.peer(
            &format!("Blender: {job}"),
            &format!("blender_bake.py {fine}.obj coarse.obj peer.png {peer}"),
        )?;
        bench.ratio(&format!("bake {job}, against Blender"), ours, peer, must);
        let peak = ours.mebibytes.unwrap_or_default();
        bench.target(
            &format!("bake {job}, memory"),
            &format!("{peak:.0} MiB, at most {mebibytes}"),
            peak <= mebibytes,
        );
    }
    let degrees = degrees_apart(bench, ["out/coarse_normal.png", "peer.png"])?;
    bench.target(
        "The last map, against Blender's",
        &format!("{degrees:.4}° apart, at most 0.02°"),
        degrees <= 0.02,
    );

    bake("bake 10k triangles at 256²", "small.obj --onto coarse.obj --size 256")?;
    bake("bake 10k triangles at 6400²", "small.obj --onto coarse.obj --size 6400 --samples 1")?;
    for format in ["stl", "glb"] {
        bake(
            &format!("bake 1M triangles of {format}"),
            &format!("1M.{format} --onto coarse.obj --samples 1"),
        )?;
    }
    bake("simplify, unwrap and bake 1M triangles", "1M.obj")?;
    let maps = "object-normal,height,occlusion,bent-normal,curvature,thickness,color";
    bake("bake all maps at 512²", &format!("1M.obj --onto coarse.obj --size 512 --maps {maps}"))?;
    bench.command(
        "convert --mesh, 512²",
        "convert out/coarse_object-normal.png --mesh coarse.obj -o t.png",
    )?;
    Ok(())
}

/// A ring of 4 × rings² triangles. With ripples it has only positions, as a sculpt has.
fn ring(rings: usize, ripples: f32) -> Mesh {
    const WAVES: [[f32; 4]; 3] =
        [[0.025, 12.0, 6.0, 0.0], [0.008, 40.0, 17.0, 1.0], [0.0015, 97.0, 41.0, 2.0]];
    let Mesh { uvs, triangles, .. } = shapes::torus(rings);
    let uvs: Vec<_> = uvs.iter().map(|uv| Point2::new(uv.x / 4.0, uv.y / 2.0)).collect();
    let place = |uv: &Point2<f32>| {
        let [u, v] = [uv.x, uv.y].map(|share| share.fract() * TAU);
        let wave = |[height, m, n, phase]: [f32; 4]| {
            height * libm::sinf(m * u + phase) * libm::sinf(n * v)
        };
        let tube = 0.4 + ripples * WAVES.into_iter().map(wave).sum::<f32>();
        let out = 1.0 + tube * libm::cosf(v);
        Point3::new(out * libm::cosf(u), out * libm::sinf(u), tube * libm::sinf(v))
    };
    let bare =
        Mesh { positions: uvs.par_iter().map(place).collect(), triangles, ..Mesh::default() };
    if ripples > 0.0 { bare } else { Mesh { uvs, ..bare.with_smooth_normals() } }
}

fn library(bench: &Bench, fine: &Mesh) -> Result<()> {
    bench.library("a tree of 1M triangles", || Bvh::new(fine))?;
    let tree = Bvh::new(fine);
    let ray = |i: usize| {
        let [x, y] = [i % 2048, i / 2048].map(|pixel| pixel as f32 / 700.0 - 1.46);
        Ray::endless(Point3::new(x, y, 1.0), -Vector3::z())
    };
    let rays: Vec<Ray> = (0..2048 * 2048).map(ray).collect();
    bench.library("2048² parallel rays at it", || {
        let hits = |packet| tree.first_hits(packet, Side::Front, None).iter().flatten().count();
        rays.par_chunks(PACKET).map(hits).sum::<usize>()
    })?;
    Ok(())
}

/// The mean angle between two normal maps.
fn degrees_apart(bench: &Bench, names: [&str; 2]) -> Result<f64> {
    let [a, b] = names.map(|name| images::read(&bench.path(name)));
    let (a, b) = (a?, b?);
    let angle = |i: usize| {
        let [a, b] =
            [&a, &b].map(|map| Encoding::STANDARD.decode(map.at(i % map.width, i / map.width)));
        f64::from(mikk::degrees_between(a, b))
    };
    Ok((0..a.width * a.height).map(angle).sum::<f64>() / (a.width * a.height) as f64)
}
