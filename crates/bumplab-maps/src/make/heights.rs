//! Height maps: from a grey image, from a photo, and from normals.

use height::{Depth, HeightField, range, stretch};
use nalgebra::{Vector2, Vector3};
use texture::{Grid, Normal, Rows, Texel, Wrap, resize};

use super::normals::{Sheet, SheetError};
use super::settings::NormalSettings;
use super::tile::tiled_heights;
use crate::image::{Channels, Image, Layout, Precision};
use crate::memory::NoRoom;
use crate::normals::NormalMap;
use crate::stream::Stream;

/// Heights with their scale.
pub struct HeightMap {
    /// Black is 0 and white is 1. NaN is a hole.
    pub heights: Grid<f32>,
    /// The distance from black to white.
    pub depth: Depth,
}

impl HeightMap {
    /// The heights that a grey image holds, at the default depth.
    pub fn of_greys(image: &Image) -> Result<Self, NoRoom> {
        Ok(Self { heights: image.heights()?, depth: Depth::default_for(image.width) })
    }

    /// A guess from a photo or a sprite, with the usual settings.
    pub fn of_photo(image: &Image) -> Result<Self, SheetError> {
        Ok(Self::of_sheet(&Sheet::new(image, true, NormalSettings::default())?)?)
    }

    /// The surface whose normals a sheet gives, from 0 to 1.
    pub fn of_sheet(sheet: &Sheet) -> Result<Self, NoRoom> {
        Ok(Self { heights: sheet.heights()?, depth: Depth::Texels(1.0) }.stretched())
    }

    /// The surface whose slopes fit a map's normals best, with a rule across and a rule down.
    pub fn of_normals(map: &NormalMap, wrap: [Wrap; 2]) -> Result<Self, NoRoom> {
        map.image.check_room(size_of::<f32>())?;
        let reader = map.reader();
        let heights = recover(&reader, wrap, reader.doubt());
        Ok(Self { heights, depth: Depth::Texels(1.0) }.stretched())
    }

    /// A shape of one colour on a clear ground, such as a logo, standing out at full height.
    /// `None` for any other image.
    pub fn of_outline(image: &Image) -> Result<Option<Self>, NoRoom> {
        if !image.hides_pixels() {
            return Ok(None);
        }
        let Self { heights, depth } = Self::of_greys(image)?;
        let [low, high] = range(heights.texels());
        let outline = || heights.map(|height| f32::from(!height.is_nan()));
        Ok((high - low < 0.01).then(|| Self { heights: outline(), depth }))
    }

    /// The same surface, with its lowest point at 0 and its highest at 1.
    pub fn stretched(mut self) -> Self {
        let width = self.heights.width();
        let texels = stretch(&mut self.heights) * self.depth.texels(width).unwrap_or_default();
        Self { depth: Depth::Share(texels / width as f32), ..self }
    }

    /// The surface made to repeat with no seam, as [`Image::tiled`] does it, from 0 to 1.
    pub fn tiled(self) -> Self {
        Self { heights: tiled_heights(self.heights), ..self }.stretched()
    }

    /// Makes white low and black high.
    pub fn invert(&mut self) {
        self.heights.texels_mut().iter_mut().for_each(|height| *height = 1.0 - *height);
    }

    /// Lays each hole as low as the lowest height, and no higher than `ceiling`.
    pub fn fill_holes(&mut self, ceiling: f32) {
        let heights = self.heights.texels_mut();
        if heights.iter().any(|height| height.is_nan()) {
            let floor = Some(range(heights)[0].min(ceiling)).filter(|floor| floor.is_finite());
            heights.iter_mut().filter(|h| h.is_nan()).for_each(|h| *h = floor.unwrap_or(0.0));
        }
    }

    /// The heights as an image, with the alpha of `outline` if that hides anything.
    pub fn stream<'a>(&'a self, precision: Precision, outline: Option<&'a Image>) -> Stream<'a> {
        let ([width, height], outline) =
            (self.heights.size(), outline.filter(|image| image.hides_pixels()));
        let channels = Channels::with(false, outline.is_some());
        Stream::of_rows(Layout { width, height, channels, precision }, move |y, row| {
            let heights = self.heights.row(y).iter().map(|height| height.max(0.0));
            match outline {
                None => row.iter_mut().zip(heights).for_each(|(slot, height)| *slot = height),
                Some(image) => {
                    let pixels = heights.zip(image.alphas(y)).map(<[f32; 2]>::from);
                    row.as_chunks_mut().0.iter_mut().zip(pixels).for_each(|(to, from)| *to = from);
                }
            }
        })
    }
}

/// The surface under some normals, in texel widths. `doubt` is the slope that their rounding alone
/// could have added.
pub(super) fn recover(normals: &dyn Rows<Vector3<f32>>, wrap: [Wrap; 2], doubt: f32) -> Grid<f32> {
    let mut heights = integrate::heights(normals, wrap);
    integrate::remove_slant(&mut heights, wrap, doubt);
    heights
}

/// Packed normals, as the vectors that they stand for.
struct Unpacked<'a>(&'a Grid<Normal>);

impl Rows<Vector3<f32>> for Unpacked<'_> {
    fn size(&self) -> [usize; 2] {
        self.0.size()
    }

    fn read(&self, x: usize, y: usize, run: &mut [Vector3<f32>]) {
        let pairs = run.iter_mut().zip(&self.0.row(y)[x..]);
        gfx::vectorised(
            #[inline(always)]
            || pairs.for_each(|(slot, normal)| *slot = normal.value()),
        );
    }
}

/// The small bumps of a model's normal map, about a mean of 1, which lies on the surface. Its broad
/// slopes are no bumps: in a baked atlas they make up for the mesh's own normals, and run on from
/// one island into the next.
pub fn fine_detail(normals: &Grid<Normal>, wrap: [Wrap; 2]) -> HeightMap {
    /// Most maps were once bytes, whose rounding can add this slope.
    const DOUBT: f32 = 0.75 * 2.0 / 255.0;
    let (size @ [width, height], normals) = (normals.size(), Unpacked(normals));
    let whole = recover(&normals, integrate::tiling(&normals, DOUBT), DOUBT);
    let cell = (width / 128).max(8);
    let broad = resize(&resize(&whole, size.map(|side| side.div_ceil(cell)), wrap), size, wrap);
    // Anything taller than half a cell is a spike, from the junk between islands.
    let tallest = cell as f32 / 2.0;
    let bump = |x, y| (whole.get(x, y) - broad.get(x, y)).clamp(-tallest, tallest);
    let detail =
        HeightMap { heights: Grid::from_fn(width, height, bump), depth: Depth::Texels(1.0) };
    let HeightMap { heights, depth } = detail.stretched();
    let mean =
        heights.texels().iter().map(|&h| f64::from(h)).sum::<f64>() / (width * height) as f64;
    HeightMap { heights: heights.map(|height| height + (1.0 - mean as f32)), depth }
}

/// The depth at which `heights` have most nearly the slopes of `normals`, by least squares.
/// `None` if the two do not seem to describe one surface.
pub fn fitted_depth(heights: &Grid<f32>, normals: &Grid<Normal>) -> Option<Depth> {
    // Broad shapes are what parallax shows, and what the two maps are surest to share.
    let width = heights.width().min(normals.width()).min(256);
    let (size, wrap) =
        ([width, (heights.height() * width).div_ceil(heights.width())], [Wrap::Clamp; 2]);
    let (heights, normals) = (resize(heights, size, wrap), resize(normals, size, wrap));
    let at_unit_depth = HeightField::new(&heights, 1.0, wrap).map_slopes(|slope| slope);
    let (mut both, mut of_heights, mut of_normals) = (0.0, 0.0, 0.0);
    for (unit, normal) in at_unit_depth.texels().iter().zip(normals.texels()) {
        let (unit, normal) = (unit.cast::<f64>(), normal.value().cast::<f64>());
        let slope = -Vector2::new(normal.x, normal.y) / normal.z.max(0.1);
        both += unit.dot(&slope);
        of_heights += unit.norm_squared();
        of_normals += slope.norm_squared();
    }
    let correlation = both / (of_heights * of_normals).sqrt();
    (correlation > 0.5).then(|| Depth::Share((both / of_heights) as f32 / width as f32))
}
