//! Recovering heights, and the commands that read normal maps: `check`, `convert`, `height`, `blend`.

use anyhow::Result;
use bumplab_files::images;
use bumplab_maps::{Channels, Image, Samples};
use gfx::to_rgb;
use nalgebra::Vector3;
use noise::{Field, Lattices};
use texture::Rows;
use texture::{Grid, Wrap};

use crate::Bench;

const USUAL: [usize; 2] = [4096, 4096];

pub fn run(bench: &Bench) -> Result<()> {
    let rock = rock(USUAL, 1);
    library(bench, &rock)?;
    for format in ["png", "tga", "tif"] {
        save(bench, &format!("rock.{format}"), &rock)?;
    }
    drop(rock);
    save(bench, "flat.png", &Grid::from_fn(USUAL[0], USUAL[1], |_, _| [128, 128, 255]))?;
    for (name, size) in
        [("small", [128; 2]), ("1k", [1024; 2]), ("odd", [3001, 1999]), ("large", [12288; 2])]
    {
        // Every size is cut from the same ground, so only the number of pixels differs.
        let tile = self::rock(size.map(|side| side.min(USUAL[0])), 2);
        let tiled =
            Grid::from_fn(size[0], size[1], |x, y| tile.get(x % tile.width(), y % tile.height()));
        save(bench, &format!("{name}.png"), &tiled)?;
    }
    for seed in 0..1000 {
        save(bench, &format!("sprites/{seed}_normal.png"), &self::rock([64, 64], seed))?;
    }
    check(bench)?;
    height(bench)?;
    convert_and_blend(bench)
}

/// The 8-bit normal map of noise that tiles, with a coarse bump every 32 texels or so.
fn rock([width, height]: [usize; 2], seed: u32) -> Grid<[u8; 3]> {
    let field = Field::tiling(seed, width as u32 / 32);
    let heights = Grid::new(width, height, Lattices::new(field, 0.0).heights(width, height, |h| h));
    height::HeightField::new(&heights, 12.0, [Wrap::Repeat; 2])
        .map_slopes(|slope| to_rgb(encode::encode(height::normal_from_slope(slope))))
}

fn save(bench: &Bench, name: &str, map: &Grid<[u8; 3]>) -> Result<()> {
    let samples = Samples::U8(map.texels().concat());
    Ok(images::write(
        &bench.path(name),
        &Image::new(map.width(), map.height(), Channels::Rgb, samples),
    )?)
}

/// Bytes, which is what the peer starts from too.
struct Bytes<'a>(&'a Grid<[u8; 3]>);

impl Rows<Vector3<f32>> for Bytes<'_> {
    fn size(&self) -> [usize; 2] {
        [self.0.width(), self.0.height()]
    }

    fn read(&self, x: usize, y: usize, normals: &mut [Vector3<f32>]) {
        let pixels = &self.0.row(y)[x..];
        for (normal, &[r, g, b]) in normals.iter_mut().zip(pixels) {
            let centred = |level| (f32::from(level) - 127.5) * (1.0 / 127.5);
            *normal = Vector3::new(centred(r), centred(g), centred(b));
        }
    }
}

fn library(bench: &Bench, rock: &Grid<[u8; 3]>) -> Result<()> {
    save(bench, "solve.png", rock)?;
    for (wrap, edges) in [(Wrap::Repeat, "wrap"), (Wrap::Clamp, "clamp")] {
        let job = format!("solve 4096² in memory, {edges}");
        let ours = bench.library(&job, || integrate::heights(&Bytes(rock), [wrap; 2]))?;
        let peer =
            bench.peer(&format!("SciPy: {job}"), &format!("scipy_height.py {edges} solve.png"))?;
        bench.ratio(&format!("{job}, against SciPy"), ours, peer, 2.0);
    }
    bench.library("judge green, 4096² in memory", || integrate::detect_green(&Bytes(rock)))?;
    let normals = Grid::from_fn(2048, 2048, |x, y| Bytes(rock).at(x, y).normalize());
    bench.library("reorient 2048² in memory", || {
        Grid::from_fn(2048, 2048, |x, y| {
            blend::reoriented(normals.get(x, y), normals.get(x, 2047 - y))
        })
    })?;
    Ok(())
}

fn check(bench: &Bench) -> Result<()> {
    for file in ["rock.png", "flat.png", "rock.tga", "rock.tif"] {
        // In a new process too, since new memory costs more than some formats' decoding.
        let decode =
            bench.stage(&format!("decode 4096² {file}"), &format!("check {file}"), "read")?;
        let ours = bench.command(&format!("check 4096² {file}"), &format!("check {file}"))?;
        let times = ours.seconds / decode.seconds;
        bench.target(
            &format!("check {file}, against decoding it"),
            &format!("{times:.2} times as long, at most 2"),
            times <= 2.0,
        );
    }
    bench.command("check 128²", "check small.png")?;
    bench.command("check 12288²", "check large.png")?;
    bench.command("check 1,000 sprites of 64²", "check sprites")?;
    std::fs::copy(bench.path("rock.png"), bench.path("fixed.png"))?;
    for (size, files) in [("4096²", "fixed.png"), ("1,000 sprites of 64²", "sprites")] {
        let [down, up] = ["down", "up"].map(|green| format!("check {files} --fix --green {green}"));
        bench.in_turn(&format!("check --fix {size}, flipping green"), &[&down, &up])?;
    }
    Ok(())
}

fn height(bench: &Bench) -> Result<()> {
    for (size, file, edges) in [
        ("4096²", "rock", "wrap"),
        ("4096²", "rock", "clamp"),
        ("3001×1999", "odd", "clamp"),
        ("1024²", "1k", "wrap"),
    ] {
        let job = format!("height {size}, {edges}");
        let ours = bench.command(&job, &format!("height {file}.png --edges {edges} -o out.png"))?;
        let peer = bench.peer(
            &format!("SciPy: {job}"),
            &format!("scipy_height.py {edges} {file}.png peer.png"),
        )?;
        bench.ratio(&format!("{job}, against SciPy"), ours, peer, 2.0);
        if let Some((ours, peer)) = ours.mebibytes.zip(peer.mebibytes) {
            bench.target(
                &format!("{job}, memory"),
                &format!("{ours:.0} MiB, under SciPy's {peer:.0}"),
                ours < peer,
            );
        }
    }
    bench.command("height 4096², flat", "height flat.png -o out.png")?;
    bench.command("height 128²", "height small.png -o out.png")?;
    bench.command("height 12288²", "height large.png -o out.png")?;
    bench.command("height 1,000 sprites of 64²", "height sprites -o heights --force")?;
    Ok(())
}

fn convert_and_blend(bench: &Bench) -> Result<()> {
    for (job, line) in [
        ("convert 128², flip", "convert small.png --flip-green"),
        ("convert 4096², flip", "convert rock.png --to-green down"),
        ("convert 4096², strength", "convert rock.png --strength 2"),
        ("convert 4096² to 1000²", "convert rock.png --size 1000"),
        ("convert 12288² to 4096²", "convert large.png --size 4096"),
        ("blend 128²", "blend small.png small.png"),
        ("blend 4096² on 4096²", "blend rock.png rock.tga"),
        ("blend 1024², repeated 5 times, on 4096²", "blend rock.png 1k.png --repeat 5"),
    ] {
        bench.command(job, &format!("{line} -o out.png"))?;
    }
    bench.command(
        "convert 1,000 sprites of 64²",
        "convert sprites --to-green down -o flipped --force",
    )?;
    Ok(())
}
