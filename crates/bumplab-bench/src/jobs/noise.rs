//! The `noise` benchmarks, and those of `bumplab view`.

use noise::{Field, Lattices, disc};

use crate::Bench;

pub fn run(bench: &Bench) -> anyhow::Result<()> {
    for (width, height, time, must) in
        [(1920, 1080, 0.0, 10.0), (333, 777, 41.5, 2.0), (6000, 3400, 1e3, 10.0)]
    {
        let job = format!("The lit disc, {width}×{height}");
        let ours = bench.library(&job, || disc(Field::SHADER, time, width, height))?;
        let line = format!("lavapipe.py {width} {height} {time}");
        let peer = bench.peer(&format!("{job}: PNGine's shader on lavapipe"), &line)?;
        bench.ratio(&format!("{job}, against lavapipe"), ours, peer, must);
    }
    let tiling = Field::tiling(7, 8);
    bench.library("The lit disc, 1920×1080, integer hash", || disc(tiling, 1e6, 1920, 1080))?;
    bench.library("Noise heights, 4096²", || {
        Lattices::new(tiling, 0.0).heights(4096, 4096, |h| h)
    })?;

    bench.small_job("noise", "noise -o disc.png --size 64")?;
    bench.command("`noise`, 1920×1080", "noise -o disc.png --size 1920x1080")?;
    bench.command("`noise`, 200000×64", "noise -o disc.png --size 200000x64")?;
    for map in ["height", "normal"] {
        for size in [1024, 4096] {
            let line =
                format!("noise -o {map}{size}.png --map {map} --size {size} --seed 7 --tile");
            bench.command(&format!("`noise --map {map}`, {size}²"), &line)?;
        }
    }
    let film = |frames: u32| {
        let line = format!("noise -o orbit.png --frames {frames}");
        bench.command(&format!("`noise --frames {frames}`, 512²"), &line)
    };
    let (short, long) = (film(24)?.mebibytes.unwrap_or(0.0), film(240)?.mebibytes.unwrap_or(0.0));
    let figures = format!("{long:.0} MiB against {short:.0} MiB");
    bench.target("Ten times the frames in the same memory", &figures, long < 1.25 * short);

    bench.command("`noise --map height`, 64²", "noise -o height64.png --map height --size 64")?;
    bench.small_job("view", "view plane --height height64.png -o page.html")?;
    for size in [1024, 4096] {
        let line =
            format!("view torus --height height{size}.png --normal normal{size}.png -o page.html");
        bench.command(&format!("`view`, two maps of {size}²"), &line)?;
    }
    Ok(())
}
