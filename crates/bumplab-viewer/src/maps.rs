//! Maps in the formats that scripts/maps.js gives the GPU.

use bumplab_scene::{Relief, Texture};
use encode::encode;
use gfx::nearest;
use serde_json::{Value, json};
use texture::{Filter, Normal, Rows, Sampler, Texel, Wrap};

use crate::error::{LONGEST_SIDE, TooLarge};
use crate::packing::{Packed, pack};

/// One of a material's maps, on its way to the GPU.
#[derive(Clone, Copy)]
pub enum Upload<'a> {
    Colour(Texture<'a, [u8; 4]>),
    Normal(Texture<'a, Normal>),
    Height(Relief<'a>),
    Orm(Texture<'a, [u8; 3]>),
}

impl Upload<'_> {
    /// See [`Texture::key`].
    pub fn key(self) -> (usize, Sampler) {
        match self {
            Self::Colour(map) => map.key(),
            Self::Normal(map) => map.key(),
            Self::Height(relief) => relief.heights.key(),
            Self::Orm(map) => map.key(),
        }
    }

    /// `MapUse` of scripts/page.js, for the page's map with this `number`.
    pub fn usage(self, number: usize) -> Value {
        let (_, sampler) = self.key();
        let wrap = sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 0,
            Wrap::Clamp => 1,
            Wrap::Mirror => 2,
        });
        json!({"map": number, "wrap": wrap, "nearest": sampler.filter == Filter::Nearest})
    }

    /// `MapData` of scripts/page.js without its texels, and those.
    pub fn packed(self) -> Result<(Value, Packed), TooLarge> {
        let (role, size @ [width, height], range) = match self {
            Self::Colour(map) => ("colour", map.grid.size(), [0.0, 1.0]),
            Self::Normal(map) => ("normal", map.grid.size(), [0.0, 1.0]),
            Self::Height(relief) => ("height", relief.heights.grid.size(), relief.range()),
            Self::Orm(map) => ("orm", map.grid.size(), [0.0, 1.0]),
        };
        if width.max(height) > LONGEST_SIDE {
            let role = if role == "orm" { "roughness, metallic or occlusion" } else { role };
            return Err(TooLarge::Side { role, size });
        }
        let texels = match self {
            Self::Colour(map) => pack(map.grid.texels()),
            Self::Normal(map) => pack(map.grid.map(ten_bits).texels()),
            Self::Height(relief) => heights(relief.heights.grid.texels()),
            Self::Orm(map) => pack(map.grid.map(|[r, g, b]| [r, g, b, 255]).texels()),
        };
        Ok((json!({"role": role, "width": width, "height": height, "range": range}), texels?))
    }
}

/// WebGPU's `rgb10a2unorm`.
#[inline]
fn ten_bits(normal: Normal) -> u32 {
    let levels = encode(normal.value()).map(|level| nearest(level * (1023.0 / 255.0), 1023.0));
    levels.x | levels.y << 10 | levels.z << 20
}

/// In 16 bits where that loses nothing, and otherwise as floats.
fn heights(heights: &[f32]) -> Result<Packed, TooLarge> {
    let exact = |&height: &f32| {
        let level = nearest(height * 65535.0, 65535.0) as u16;
        (f32::from(level) / 65535.0 == height).then_some(level)
    };
    let levels: Option<Vec<u16>> = heights.iter().map(exact).collect();
    levels.map_or_else(|| pack(heights), |levels| pack(&levels))
}
