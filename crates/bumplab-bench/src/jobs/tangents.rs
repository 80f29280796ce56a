//! The `tangents` benchmarks. The peer is meshoptimizer, behind the feature `peers`.

use std::fs::{self, File};
use std::io::BufWriter;

use anyhow::Result;
use bumplab_files::models::{MeshFormat, write_mesh};
use mesh::{Mesh, Split, shapes};
use nalgebra::{Point2, Vector3};
use noise::integer_hash;

use crate::bench::Bench;
use crate::fan::fan;

pub fn run(bench: &Bench) -> Result<()> {
    let (large, small) = (torus(1_000_000), asset(18_000));
    against_peer(bench, "1M-triangle torus", &large, 1.5)?;
    against_peer(bench, "18k-triangle asset", &small, 1.0)?;
    against_peer(bench, "1M-triangle asset", &asset(1_000_000), 1.5)?;
    against_peer(bench, "1M triangles in random order", &shuffled(large.clone()), 1.5)?;
    against_peer(bench, "1M triangles that share no vertex", &unshared(&large), 1.5)?;
    for (name, mesh) in [("cube", shapes::cube()), ("10M-triangle torus", torus(10_000_000))] {
        bench.library(&format!("MikkTSpace, {name}"), || mikk::corner_tangents(&mesh, &[]))?;
    }

    let [fan, usual] = [("fan", fan(20_000)), ("asset", asset(20_000))].map(|(name, mesh)| {
        bench.library(&format!("MikkTSpace, 20k-triangle {name}"), || {
            mikk::corner_tangents(&mesh, &[])
        })
    });
    let cost = fan?.seconds / usual?.seconds;
    bench.target(
        "A fan against another mesh",
        &format!("{cost:.2} times the time, at most 1.5"),
        cost <= 1.5,
    );
    let on_threads = |threads| -> Result<_> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok(pool.install(|| mikk::corner_tangents(&small, &[])))
    };
    let same = on_threads(1)? == on_threads(2)? && on_threads(1)? == on_threads(7)?;
    bench.target("Tangents on 1, 2 and 7 threads", "the same", same);

    for (name, mesh) in [("18k", &small), ("1M", &large)] {
        for (extension, format) in [("obj", MeshFormat::Obj), ("glb", MeshFormat::Glb)] {
            let file = format!("{name}.{extension}");
            write_mesh(mesh, format, &mut BufWriter::new(File::create(bench.path(&file))?))?;
            bench.command(
                &format!("`tangents` {file} → GLB"),
                &format!("tangents {file} -o out.glb"),
            )?;
        }
    }
    bench.command("`check` a 1M-triangle GLB with tangents", "check out.glb")?;
    let mut cube = Vec::new();
    write_mesh(&shapes::cube(), MeshFormat::Obj, &mut cube)?;
    fs::create_dir(bench.path("many"))?;
    for number in 0..1000 {
        fs::write(bench.path(&format!("many/{number}.obj")), &cube)?;
    }
    bench.small_job("tangents", "tangents many/0.obj -o cube.glb")?;
    bench.command("`tangents` 1,000 small OBJ files", "tangents many -o results --force")?;
    Ok(())
}

fn against_peer(bench: &Bench, name: &str, mesh: &Mesh, must: f64) -> Result<()> {
    let ours =
        bench.library(&format!("MikkTSpace, {name}"), || mikk::corner_tangents(mesh, &[]))?;
    #[cfg(feature = "peers")]
    {
        let positions: Vec<[f32; 3]> =
            mesh.positions.iter().map(|&position| position.into()).collect();
        let normals: Vec<[f32; 3]> = mesh.normals.iter().map(|&normal| normal.into()).collect();
        let uvs: Vec<[f32; 2]> = mesh.uvs.iter().map(|&uv| uv.into()).collect();
        let (indices, options) =
            (Some(mesh.triangles.as_flattened()), meshopt::TangentOptions::Compatible);
        let peer = bench.library(&format!("meshoptimizer, {name}"), || {
            meshopt::generate_tangents(indices, &positions, &normals, &uvs, options)
        })?;
        bench.ratio(&format!("Tangents, {name}"), ours, peer, must);
    }
    #[cfg(not(feature = "peers"))]
    let _ = (ours, must);
    Ok(())
}

/// The roundest torus with no more than this many triangles.
fn torus(triangles: usize) -> Mesh {
    Mesh { tangents: Vec::new(), ..shapes::torus((triangles / 4).isqrt()) }
}

/// A torus made as untidy as a modelled asset: uneven faces and UVs, edges that run either way,
/// a mirrored half, and seams between 64 islands.
fn asset(triangles: usize) -> Mesh {
    let mut mesh = torus(triangles);
    let step = 1.2 / (triangles as f32).sqrt();
    let jitter = |index: usize, axis| integer_hash(index as u32, axis, 19) - 0.5;
    for (index, (position, uv)) in mesh.positions.iter_mut().zip(&mut mesh.uvs).enumerate() {
        *position +=
            Vector3::new(jitter(index, 0), jitter(index, 1), jitter(index, 2)) * 4.0 * step;
        *uv = Point2::new(
            (uv.x - 2.0).abs() + jitter(index, 3) * step,
            uv.y + jitter(index, 4) * step,
        );
    }
    for (index, pair) in mesh.triangles.as_chunks_mut().0.iter_mut().enumerate() {
        if let [[a, b, c], [a2, c2, d]] = *pair
            && (a, c) == (a2, c2)
            && jitter(index, 5) > 0.0
        {
            *pair = [[a, b, d], [b, c, d]];
        }
    }
    let islands = mesh
        .triangles
        .iter()
        .flat_map(|triangle| [mesh.uvs[triangle[0] as usize].coords.map(|c| (4.0 * c).floor()); 3]);
    let split = Split::new(mesh.positions.len(), &mesh.triangles, &islands.collect::<Vec<_>>());
    let mut mesh = split.apply(&mesh.with_smooth_normals());
    mesh.uvs.iter_mut().zip(split.values).for_each(|(uv, island)| *uv += island / 64.0);
    mesh
}

fn shuffled(mut mesh: Mesh) -> Mesh {
    mesh.triangles.sort_by_cached_key(|&[a, b, _]| integer_hash(a, b, 19).to_bits());
    mesh
}

fn unshared(mesh: &Mesh) -> Mesh {
    let triangles =
        (0..mesh.triangles.len() as u32).map(|t| [3 * t, 3 * t + 1, 3 * t + 2]).collect();
    Split::<1> { sources: mesh.triangles.concat(), values: Vec::new(), triangles }.apply(mesh)
}
