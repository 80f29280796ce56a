//! The `render` benchmarks: textures, the rasteriser and the renderer, against Mesa llvmpipe.

use std::f32::consts::TAU;

use anyhow::Result;
use bumplab_files::images;
use bumplab_render::{Camera, Lens, Renderer, Shot, Technique};
use bumplab_scene::{Map, Material, Part, Role, Scene, Shading, Texels};
use gfx::{Canvas, Rgb, to_byte, to_rgb};
use mesh::shapes;
use nalgebra::{Matrix4, Point3, Vector3};
use noise::integer_hash;
use texture::{Grid, Mips, Normal, Sampler, Texel, Wrap, resize};

use crate::bench::Bench;
use crate::fan::fan;

pub fn run(bench: &Bench) -> Result<()> {
    against_llvmpipe(bench)?;
    textures(bench)?;
    triangles(bench)?;
    commands(bench)
}

/// The same torus, maps, camera and light on both sides, trilinear and in linear light.
fn against_llvmpipe(bench: &Bench) -> Result<()> {
    let material = eggbox(bench, 1024)?;
    let camera = Camera {
        eye: Point3::new(0.0, -2.1, 1.9),
        target: Point3::new(0.0, 0.0, -0.3),
        up: Vector3::z(),
        lens: Lens::Perspective { focal_length: 1.0 + 2.0_f32.sqrt() },
    };
    let to_light = Vector3::new(-0.4, -0.5, 0.75);
    let shot =
        Shot { to_light, samples: 1, backdrop: [0; 3], ..Shot::through(camera, [1920, 1080]) };
    for (job, technique, rings, must) in [
        ("normal mapping, 20k triangles", Technique::Normal, 71, 1.5),
        ("normal mapping, 1M triangles", Technique::Normal, 500, 2.5),
        ("parallax, 20k triangles", Technique::Parallax, 71, 3.0),
    ] {
        let scene = Scene { parts: vec![Part::new(shapes::torus(rings), material.clone())] };
        let renderer = Renderer::new(&scene, technique);
        let ours = bench.library(&format!("torus at 1080p, {job}"), || renderer.draw(&shot))?;
        let steps = if technique == Technique::Parallax { 32 } else { 0 };
        let peer = bench.peer("the same on llvmpipe", &format!("llvmpipe.py {rings} {steps}"))?;
        bench.ratio(job, ours, peer, must);
        // The peer's shader takes depth in UV, which is not the true surface: no match is due there.
        if technique == Technique::Normal {
            let theirs = images::read(&bench.path("peer.png"))?.colours()?;
            let theirs = Canvas::from_fn(theirs.width(), theirs.height(), |x, y| {
                let [rgb @ .., _] = theirs.get(x, y);
                rgb
            });
            let apart = truth::mean_error(&renderer.draw(&shot), &theirs);
            bench.target(
                "the two pictures",
                &format!("{apart:.2} levels apart, at most 1"),
                apart <= 1.0,
            );
        }
    }
    in_the_studio(bench, material, &shot)
}

/// The same torus in the light of `bumplab render`, which llvmpipe's shader does not have.
fn in_the_studio(bench: &Bench, material: Material, shot: &Shot) -> Result<()> {
    let plain = Material { shading: Shading::Studio, roughness: 0.5, ..material };
    let orm = Grid::from_fn(1024, 1024, |x, y| [255 - x as u8 / 2, y as u8, (x + y) as u8]);
    let (orm, mut full) =
        (Map::new(Texels::Orm(orm.into())), Material { metallic: 1.0, ..plain.clone() });
    full.maps.extend(Role::ORM.map(|role| (role, orm.clone())));
    for (job, material, technique) in [
        ("normal mapping", &plain, Technique::Normal),
        ("normal mapping, with occlusion, roughness and metal maps", &full, Technique::Normal),
        ("parallax, with those maps", &full, Technique::Parallax),
    ] {
        let scene = Scene { parts: vec![Part::new(shapes::torus(71), material.clone())] };
        let renderer = Renderer::new(&scene, technique);
        bench.library(&format!("torus at 1080p in the studio, {job}"), || renderer.draw(shot))?;
    }
    Ok(())
}

/// Eight by eight rippled bumps, 4% deep, also saved as colour.png, normals.png and heights.png.
fn eggbox(bench: &Bench, side: usize) -> Result<Material> {
    let wave = |texel: usize, waves: f32| libm::sinf(texel as f32 / side as f32 * waves * TAU);
    let heights = Grid::from_fn(side, side, |x, y| {
        0.5 + 0.47 * wave(x, 8.0) * wave(y, 8.0) + 0.03 * wave(x, 40.0) * wave(y, 40.0)
    });
    let colour =
        heights.map(|h| to_rgb(Vector3::new(0.4 + 0.5 * h, 0.3 + 0.3 * h, 0.35 - 0.1 * h) * 255.0));
    let normals = height::normals(&heights, 0.04 * side as f32, [Wrap::Repeat; 2]);
    let save = |name: &str, texels: Grid<Rgb>| {
        images::write_canvas(
            &bench.path(name),
            &Canvas::from_pixels(side, side, texels.into_texels()),
        )
    };
    save("colour.png", colour.clone())?;
    save("normals.png", normals.map(|normal| to_rgb(encode::encode(normal))))?;
    save("heights.png", heights.map(|height| [to_byte(height * 255.0); 3]))?;
    let depth = 0.04 * mesh::texture_width([&shapes::torus(71)]).unwrap_or(1.0);
    Ok(Material { depth, gloss: 0.4, ..Material::white() }
        .with(Role::Colour, Map::new(colour))
        .with(Role::Normal, Map::new(normals.map(Normal::pack)))
        .with(Role::Height, Map::new(heights)))
}

fn textures(bench: &Bench) -> Result<()> {
    for [width, height] in [[64, 64], [1024, 1024], [4001, 2603]] {
        let heights = Grid::from_fn(width, height, |x, y| (x * 31 % 17 + y * 13 % 7) as f32 / 22.0);
        let normals = height::normals(&heights, 1.0, [Wrap::Repeat; 2]).map(Normal::pack);
        let size = format!("{width}×{height}");
        bench.library(&format!("mip chain of {size} normals"), || {
            Mips::new(&normals, Sampler::default())
        })?;
        bench.library(&format!("{size} heights resized to 1500×1500"), || {
            resize(&heights, [1500; 2], [Wrap::Clamp; 2])
        })?;
    }
    Ok(())
}

/// Meshes that are hard for a rasteriser in different ways.
fn triangles(bench: &Bench) -> Result<()> {
    let material = Material { double_sided: true, ..eggbox(bench, 256)? };
    let part = |mesh| Part::new(mesh, material.clone());
    let scattered = |number: u32| {
        let random = |axis| integer_hash(number, axis, 1) * 2.0 - 1.0;
        let place = Matrix4::new_translation(&Vector3::new(random(0), random(1), random(2)));
        part(shapes::cube().transformed(&place.prepend_scaling(0.03)))
    };
    let floor = shapes::plane().transformed(&Matrix4::new_scaling(1e4));
    for (job, parts) in [
        ("two huge triangles, clipped", vec![part(floor)]),
        ("a fan of 20,000 thin triangles", vec![part(fan(20_000).with_frames())]),
        ("4M triangles, most under a pixel", vec![part(shapes::sphere(1000))]),
        ("10,000 parts", (0..10_000).map(scattered).collect()),
    ] {
        let scene = Scene { parts };
        let camera = Camera {
            eye: Point3::new(0.5, -2.0, 2.2),
            target: Point3::origin(),
            up: Vector3::z(),
            lens: Shot::LENS,
        };
        let shot = Shot { samples: 1, ..Shot::through(camera, [1920, 1080]) };
        let renderer = Renderer::new(&scene, Technique::Normal);
        bench.library(&format!("1080p, {job}"), || renderer.draw(&shot))?;
    }
    Ok(())
}

fn commands(bench: &Bench) -> Result<()> {
    let time = |line: &str| {
        bench.command(&format!("`bumplab render {line}`"), &format!("render {line} -o out.png"))
    };
    bench.small_job("render", "render cube --size 64 -o out.png")?;
    time("sphere")?;
    time("sphere --gloss 0.15")?;
    time("sphere --metallic 1 --roughness 0.3")?;
    time("torus --technique all")?;
    time("plane --shadows --size 320x240 --frames 24")?;
    time("torus --size 3840x2160")?;
    for side in [1024, 4096] {
        eggbox(bench, side)?;
        let both = "--color colour.png --normal normals.png";
        let finished = format!("{both} --roughness heights.png --occlusion heights.png");
        for maps in [both, "--height heights.png", &format!("{both} --gloss 0.15"), &finished] {
            bench.command(
                &format!("`bumplab render sphere {maps}`, {side}²"),
                &format!("render sphere {maps} -o out.png"),
            )?;
        }
    }
    Ok(())
}
