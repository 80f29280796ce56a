//! A fine model's shape, in the maps of a coarse one.

mod models;
mod names;
mod options;
mod results;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use bumplab_bake::{Baker, MapKind, Meshes, Reach, Settings, Tally};
use bumplab_maps::memory::{check_room, has_room};

use crate::error::{Error, Result};
use crate::observer::{Observer, Remark, timed};
use models::Placed;
use names::Names;
pub use options::{BakeOptions, BakeSummary, BakedMap, Distance};
use results::Results;

/// A share of the texels that is worth a warning, if they miss or overlap.
const NOTABLE: f64 = 0.01;
/// Mirrored halves and copies cover their map a few times over, and only tiling UVs more than this.
const MOST_UV_AREA: f32 = 32.0;

/// Bakes the model at `path` onto a coarse one. It writes a set of PNG maps for each coarse material,
/// and a GLB file of the coarse mesh that wears them.
pub fn bake(path: &Path, options: &BakeOptions, observer: &dyn Observer) -> Result<BakeSummary> {
    let BakeOptions { size, samples, rays, .. } = *options;
    let settings = Settings { maps: options.maps.clone(), size, samples, rays };
    let room =
        || check_room(size, settings.bytes_per_texel()).map_err(|_| Error::PictureTooLarge(size));
    room()?;
    let onto = options.onto.as_deref().unwrap_or(path);
    let (fine, coarse) = read(path, options, observer)?;
    let cage = options.cage.as_ref().map(|path| models::cage(path, observer)).transpose()?;
    let inputs: Vec<PathBuf> =
        [&fine, &coarse].into_iter().chain(&cage).flat_map(|m| m.files.clone()).collect();
    let (fine_triangles, coarse_triangles) = (fine.triangles(), coarse.triangles());
    let meshes = timed(observer, "trees", || {
        Meshes::new(fine.measured_from(coarse.origin), &coarse.objects)
    });
    meshes
        .turned_over
        .iter()
        .for_each(|name| observer.remark(Remark::TurnedOver(path.into(), name.clone())));
    let reach = match (cage.zip(options.cage.as_ref()), options.reach) {
        (Some((cage, path)), _) => meshes
            .cage(cage.measured_from(coarse.origin))
            .ok_or(Error::CageDiffers(path.clone()))?,
        (None, Some(Distance::Units(units))) => Reach::Given(units),
        (None, Some(Distance::Share(share))) => Reach::Given(share * meshes.size()),
        (None, None) => match options.onto.as_ref().and_then(|_| meshes.misfit()) {
            Some(how) => {
                return Err(Error::Misplaced { fine: path.into(), coarse: onto.into(), how });
            }
            None => Reach::Measured,
        },
    };
    let materials = 0..meshes.materials.len();
    if let Some(area) =
        materials.clone().map(|m| meshes.uv_area(m)).find(|&area| area > MOST_UV_AREA)
    {
        return Err(Error::UvsRepeat(onto.into(), area));
    }
    let names = Names::new(onto, options.folder.as_deref(), &meshes.materials, &inputs);
    let mut results = Results::new(names, &meshes.materials, settings.kinds(), &inputs, options)?;

    let baker = timed(observer, "measure", || Baker::new(&meshes, reach, &settings));
    let (done, total, mut tally) = (Mutex::new(0), materials.len() * size[1], Tally::default());
    let progress = |rows: usize| {
        let mut done = done.lock().expect("counting does not panic");
        *done += rows;
        observer.rows(*done, total);
    };
    progress(0);
    for material in materials.clone() {
        room()?;
        let baked = timed(observer, "cast", || baker.bake(material, &progress));
        tally += baked.tally;
        if materials.len() == 1 && tally.used > 0.0 && tally.missed == tally.used {
            return Err(Error::NothingHit(path.into()));
        }
        timed(observer, "write", || results.write_maps(material, &baked))?;
    }
    let (model, maps) = timed(observer, "pack", || results.write_model(coarse))?;

    let notable = |area: f64| Some(area / tally.used).filter(|&share| share > NOTABLE);
    let missed = notable(tally.missed).map(|share| Remark::RaysMiss(onto.into(), share));
    let overlap = notable(tally.overlapping).map(|share| Remark::UvsOverlap(onto.into(), share));
    missed.into_iter().chain(overlap).for_each(|remark| observer.remark(remark));
    let reach = options.cage.is_none().then(|| baker.longest_reach());
    Ok(BakeSummary {
        model,
        maps,
        fine_triangles,
        coarse_triangles,
        pairs: meshes.pairs.clone(),
        reach,
        tally,
    })
}

/// The fine model, and the coarse one with UVs and tangents.
fn read(path: &Path, options: &BakeOptions, observer: &dyn Observer) -> Result<(Placed, Placed)> {
    let given = options.onto.as_ref().map(|onto| models::coarse(onto, observer)).transpose()?;
    let fine = models::fine(path, options.maps.contains(&MapKind::Colour), observer)?;
    // A tree takes less than this for each triangle, and so does simplifying.
    let bytes = 160 * fine.triangles() + 1000 * given.as_ref().map_or(0, Placed::triangles);
    if !has_room(bytes) {
        return Err(Error::SceneTooLarge { shape: path.display().to_string(), bytes });
    }
    let mut coarse =
        given.map_or_else(|| models::simplify(&fine, path, options.triangles, observer), Ok)?;
    models::give_uvs(&mut coarse, options.onto.as_deref().unwrap_or(path), options.size, observer)?;
    Ok((fine, coarse))
}
