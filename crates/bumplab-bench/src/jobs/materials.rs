//! Occlusion, curvature and roughness maps, against rvt-py's sky-view factor.

use anyhow::Result;
use bumplab_files::images;
use occlusion::fast::occlusion;
use texture::{Grid, Wrap};

use crate::Bench;

const TILING: [Wrap; 2] = [Wrap::Repeat; 2];
/// As a share of the width.
const DEPTH: f32 = 0.02;

pub fn run(bench: &Bench) -> Result<()> {
    let ground = |side: usize| -> Result<Grid<f32>> {
        bench.python(&format!("heights.py {side} 2 ground16.png"))?;
        Ok(images::read(&bench.path("ground16.png"))?.to_grid(|[grey, ..]| grey)?)
    };
    let small = ground(1024)?;
    let ours =
        bench.library("occlusion of 1024²", || occlusion(&small, DEPTH * 1024.0, TILING))?;
    let peer = bench
        .peer("rvt-py, as far as 32 texels", &format!("rvt_sky.py ground16.png {DEPTH} 32"))?;
    bench.ratio("occlusion, against rvt-py", ours, peer, 10.0);

    let (large, depth) = (ground(4096)?, DEPTH * 4096.0);
    bench.library("occlusion of 4096²", || occlusion(&large, depth, TILING))?;
    let holed = large.map(|height| if height < 0.4 { f32::NAN } else { height });
    bench.library("the same with holes, not tiling", || {
        occlusion(&holed, depth, [Wrap::Clamp; 2])
    })?;
    for [width, height] in [[65_536, 16], [16, 65_536]] {
        let strip = Grid::new(width, height, small.texels().into());
        bench.library(&format!("occlusion of {width}×{height}"), || {
            occlusion(&strip, 20.0, TILING)
        })?;
    }
    bench.library("curvature of 4096²", || occlusion::curvature(&large, depth, TILING, 2))?;
    let normals = height::HeightField::new(&large, depth, TILING).normals();
    bench.library("roughness map of 4096²", || {
        roughness::roughness_map(&normals, TILING, |_, _| 0.5)
    })?;
    Ok(())
}
