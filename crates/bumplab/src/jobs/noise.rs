//! Bumps from nothing.

use std::path::Path;

use bumplab_files::images;
use bumplab_maps::memory::check_room;
use bumplab_maps::{Channels, Image, NormalSettings, Precision, Sample, Samples, Sheet};
use height::Depth;
use noise::{Field, Hash, Lattices, ORBIT_SECONDS};
use texture::{Green, Wrap};

use super::animation::animate;
use crate::error::{OutputKind, Result, nearest_precision};
use crate::observer::{Observer, timed};

/// The options of [`noise`](fn@noise).
#[derive(Clone, Copy, Debug)]
pub struct NoiseOptions {
    /// What to make of the noise.
    pub map: NoiseMap,
    /// Its columns and rows.
    pub size: [usize; 2],
    /// The moment, in seconds. The light circles, and the field drifts.
    pub time: f64,
    /// The seed of an integer hash. `None` is the sine hash of PNGine's shader.
    pub seed: Option<u32>,
    /// Whether the field repeats, so that a map has no seam.
    pub tile: bool,
}

/// What to make of the noise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoiseMap {
    /// A disc under a light.
    Lit,
    /// An animation of so many frames, in which the light goes once round the disc.
    Orbit(u32),
    /// A 16-bit height map.
    Height,
    /// The normal map of that height map, at a depth and with a way for green to point.
    Normal(Depth, Green),
}

impl NoiseMap {
    /// The depth at which the heights are as steep as the lit disc shows them.
    pub const DEPTH: Depth = Depth::Share(noise::DEPTH);
}

impl Default for NoiseOptions {
    fn default() -> Self {
        Self { map: NoiseMap::Lit, size: [512; 2], time: 0.0, seed: None, tile: false }
    }
}

/// Makes a lit disc of rock, or its height map or normal map.
pub fn noise(output: &Path, options: &NoiseOptions, observer: &dyn Observer) -> Result<()> {
    let NoiseOptions { map, size: size @ [width, height], time, seed, tile } = *options;
    let (kind, bytes_per_pixel) = match map {
        NoiseMap::Lit => (OutputKind::Image, 3),
        // Two frames, and one of them compressed twice over.
        NoiseMap::Orbit(_) => (OutputKind::Animation, 12),
        NoiseMap::Height => (OutputKind::Samples(Precision::Sixteen), 2),
        NoiseMap::Normal(..) => (OutputKind::Image, 2),
    };
    kind.check(output)?;
    check_room(size, bytes_per_pixel).map_err(|cause| cause.of(output))?;

    let field = Field { hash: seed.map_or(Hash::Sine, Hash::Integer), tile, ..Field::SHADER };
    let disc = |time| noise::disc(field, time, width, height);
    let heights = || {
        let draw = || Lattices::new(field, time).heights(width, height, u16::from_unit);
        Image::new(width, height, Channels::Grey, Samples::U16(timed(observer, "draw", draw)))
    };
    match map {
        NoiseMap::Lit => {
            let picture = timed(observer, "draw", || disc(time));
            timed(observer, "write", || images::write_canvas(output, &picture))?;
        }
        NoiseMap::Orbit(frames) => {
            animate(output, frames, &|share| disc(time + share * ORBIT_SECONDS), observer)?;
        }
        NoiseMap::Height => {
            let heights = heights();
            timed(observer, "write", || images::write(output, &heights))?;
        }
        NoiseMap::Normal(depth, green) => {
            let wrap = Some([if tile { Wrap::Repeat } else { Wrap::Clamp }; 2]);
            let settings = NormalSettings { depth: Some(depth), wrap, green, ..Default::default() };
            let (heights, precision) = (heights(), nearest_precision(output, Precision::Eight)?);
            let sheet = Sheet::new(&heights, false, settings)?;
            timed(observer, "write", || images::write_stream(output, &sheet.stream(precision)))?;
        }
    }
    Ok(())
}
