//! The benchmarks of the `height` step and of `bumplab normal`.

use std::fs;

use anyhow::Result;
use bumplab_files::images;
use bumplab_maps::{Channels, Layout, Precision, Stream};
use encode::encode;
use height::{HeightField, Kernel, Photo, Scales, normal_from_slope};
use nalgebra::Vector2;
use rayon::prelude::*;
use texture::Wrap;

use crate::Bench;
use crate::bench::Measure;

/// The depth that the peers are given, in texels.
const DEPTH: f32 = 128.0;

pub fn run(bench: &Bench) -> Result<()> {
    bench.python("heights.py 4096 2 h16.png h8.png h16.tif h8.jpg h8.bmp")?;
    bench.python("heights.py 4096 3 smooth16.png")?;
    in_memory(bench)?;
    let usual = against_peers(bench, "16-bit", "h16.png")?;
    against_peers(bench, "smooth 16-bit", "smooth16.png")?;
    against_peers(bench, "8-bit", "h8.png")?;
    formats(bench)?;
    shapes(bench)?;
    outlines(bench)?;
    sixteen_times_the_pixels(bench, usual)
}

/// File to file, on the peers' own job: Sobel, with wrapped edges.
fn against_peers(bench: &Bench, kind: &str, file: &str) -> Result<Measure> {
    let job = format!("4096² {kind} PNG to PNG");
    let line = format!("normal {file} -o ours.png --kernel sobel --depth {DEPTH}px");
    let ours = bench.command(&format!("{job}: `normal`"), &line)?;
    for (peer, name) in [("libvips", "vips"), ("OpenCV", "opencv")] {
        let line = format!("{name}_normal.py {file} {name}.png {DEPTH}");
        let theirs = bench.peer(&format!("{job}: {peer}"), &line)?;
        bench.ratio(&format!("{job}, against {peer}"), ours, theirs, 2.0);
    }
    let memory = ours.mebibytes.unwrap_or(f64::NAN);
    bench.target(
        &format!("{job}, memory"),
        &format!("{memory:.0} MiB, at most 64"),
        memory <= 64.0,
    );
    let megabytes = |name| fs::metadata(bench.path(name)).map(|file| file.len() as f64 / 1e6);
    let (size, limit) = (megabytes("ours.png")?, megabytes("opencv.png")?);
    let figures = format!("{size:.2} MB, at most OpenCV's {limit:.2}");
    bench.target(&format!("{job}, file size"), &figures, size <= limit);
    Ok(ours)
}

fn formats(bench: &Bench) -> Result<()> {
    for (job, line) in [
        ("16-bit PNG to PNG, no options", "h16.png -o out.png"),
        ("16-bit PNG to 16-bit PNG", "h16.png -o out.png --bits 16"),
        ("16-bit TIFF to TIFF", "h16.tif -o out.tif"),
        ("BMP to TGA", "h8.bmp -o out.tga"),
        ("JPEG as a photo, to PNG", "h8.jpg -o out.png --from photo"),
        ("JPEG as a photo, `--tile`", "h8.jpg -o out.png --from photo --tile"),
        ("16-bit PNG to PNG, `--blur 8`", "h16.png -o out.png --blur 8"),
        ("16-bit PNG to PNG, `--cell 32`", "h16.png -o out.png --cell 32"),
    ] {
        bench.command(&format!("4096² {job}"), &format!("normal {line}"))?;
    }
    write(bench, "in.exr", [2048, 2048], Channels::Grey, &speckle)?;
    bench.command("2048² EXR to EXR", "normal in.exr -o out.exr")?;
    for (size, option) in [([4, 250_000], "--blur 100"), ([1024, 1024], "--cell 1x1")] {
        write(bench, "in.png", size, Channels::Grey, &speckle)?;
        let job = format!("{}×{}, `{option}`", size[0], size[1]);
        bench.command(&job, &format!("normal in.png -o out.png {option}"))?;
    }
    Ok(())
}

fn speckle(x: usize, y: usize) -> f32 {
    noise::integer_hash(x as u32, y as u32, 3)
}

/// Writes an image whose sample number x of row y is `sample(x, y)`.
fn write(
    bench: &Bench,
    name: &str,
    [width, height]: [usize; 2],
    channels: Channels,
    sample: &(dyn Fn(usize, usize) -> f32 + Sync),
) -> Result<()> {
    let precision = images::Format::of(name.as_ref())?.nearest(Precision::Eight);
    let layout = Layout { width, height, channels, precision };
    let fill = |y, row: &mut [f32]| row.iter_mut().enumerate().for_each(|(x, v)| *v = sample(x, y));
    Ok(images::write_stream(&bench.path(name), &Stream::of_rows(layout, fill))?)
}

fn shapes(bench: &Bench) -> Result<()> {
    write(bench, "small.png", [256, 256], Channels::Rgb, &speckle)?;
    bench.small_job("normal", "normal small.png -o out.png")?;
    for (job, size, flat) in [
        ("4093×2039 noise", [4093, 2039], false),
        ("4093×2039 flat", [4093, 2039], true),
        ("200000×40 noise", [200_000, 40], false),
        ("40×200000 noise", [40, 200_000], false),
    ] {
        write(bench, "in.png", size, Channels::Grey, &|x, y| {
            if flat { 0.5 } else { speckle(x, y) }
        })?;
        bench.command(job, "normal in.png -o out.png")?;
    }
    for sprite in 0..1000 {
        let sample = |x: usize, y: usize| match x % 4 {
            3 => f32::from((x / 4).abs_diff(32) + y.abs_diff(32) < 30),
            _ => speckle(x, y + 64 * sprite),
        };
        write(bench, &format!("sprites/{sprite}.png"), [64, 64], Channels::Rgba, &sample)?;
    }
    let seconds =
        bench.command("1,000 sprites of 64²", "normal sprites -o normals --force")?.seconds;
    bench.target("1,000 sprites of 64²", &format!("{seconds:.2} s, under 1"), seconds < 1.0);
    Ok(())
}

fn outlines(bench: &Bench) -> Result<()> {
    let disc = |side: usize| {
        let sample = |x: usize, y: usize| {
            let square = |place: usize| place.abs_diff(side / 2).pow(2);
            if x % 4 == 3 { f32::from(square(x / 4) + square(y) < side * side / 5) } else { 0.8 }
        };
        write(bench, "disc.png", [side; 2], Channels::Rgba, &sample)?;
        bench.command(&format!("A {side}² outline, inflated"), "normal disc.png -o out.png")
    };
    let (small, large) = (disc(1024)?, disc(2048)?);
    let times = large.seconds / small.seconds;
    let figures = format!("{times:.1} times as long, about 4");
    bench.target("A 2048² outline against 1024²", &figures, times < 5.0);
    Ok(())
}

fn sixteen_times_the_pixels(bench: &Bench, usual: Measure) -> Result<()> {
    bench.python("heights.py 16384 2 huge16.png")?;
    let line = format!("normal huge16.png -o out.png --kernel sobel --depth {DEPTH}px");
    let huge = bench.command("16384² 16-bit PNG to PNG", &line)?;
    let (times, memory) = (huge.seconds / usual.seconds, huge.mebibytes.unwrap_or(f64::NAN));
    bench.target(
        "16384² against 4096²",
        &format!("{times:.1} times as long, about 16"),
        times < 20.0,
    );
    bench.target("16384², memory", &format!("{memory:.0} MiB, under 700"), memory < 700.0);
    Ok(())
}

#[inline(always)]
fn colour(slope: Vector2<f32>) -> gfx::Rgb {
    gfx::to_rgb(encode(normal_from_slope(slope)))
}

fn in_memory(bench: &Bench) -> Result<()> {
    let (wide, narrow) =
        (images::read(&bench.path("h16.png"))?, images::read(&bench.path("h8.png"))?);
    let (heights, bytes) = (wide.brightness(), narrow.brightness());
    let colours = |surface: HeightField| surface.map_slopes(colour);
    let sobel = HeightField {
        kernel: Kernel::Sobel,
        ..HeightField::new(&heights, DEPTH, [Wrap::Repeat; 2])
    };
    // Both sides fill memory that they have touched before, or this would time the system's paging.
    let (width, rows) = (wide.width, sobel.band_rows());
    let mut picture = vec![[1; 3]; width * wide.height];
    let ours = bench.library("4096² 16-bit in memory", || {
        picture.par_chunks_mut(width * rows).enumerate().for_each(|(i, band)| {
            sobel.fill(i * rows..(i + 1) * rows, band, width, colour);
        });
    })?;
    bench.library("4096² 16-bit into new memory", || colours(sobel))?;
    let peer = bench
        .peer("4096² 16-bit in memory: OpenCV", &format!("opencv_normal.py h16.png - {DEPTH}"))?;
    bench.ratio("4096² in memory, against OpenCV", ours, peer, 2.0);
    let smoothed = HeightField { heights: &bytes, level: narrow.coarse_level(), ..sobel };
    bench.library("4096² 8-bit in memory, terraces smoothed", || colours(smoothed))?;
    bench.library("4096² photo in memory", || {
        let photo = Photo::new(bytes, narrow.tiling(), Scales::default());
        colours(HeightField::new(&photo, 40.96, narrow.tiling()))
    })?;
    Ok(())
}
