//! A normal map made of a normal map: flipped, repaired, strengthened or resized.

use height::{HeightField, normal_from_slope};
use texture::Green;

use super::heights::recover;
use crate::finding::Repair;
use crate::image::{Channels, Image, Layout, Precision, Sample, Samples};
use crate::memory::NoRoom;
use crate::normals::{Curve, Encoding, NormalMap, Order, StoredNormal, terrace_step, to_samples};
use crate::stream::Stream;

/// What to do with a normal map.
#[derive(Clone, Copy, Debug)]
pub struct Conversion {
    /// Which way green points in the result.
    pub green: Green,
    /// The size of the result's samples.
    pub precision: Precision,
    /// Whether to store it in the standard encoding. All the changes below do that too.
    pub standardise: bool,
    /// Whether to give every normal length 1.
    pub normalise: bool,
    /// Whether to smooth away the terraces that an 8-bit height map left.
    pub smooth_terraces: bool,
    /// A new width and height.
    pub size: Option<[usize; 2]>,
    /// Multiplies the slopes.
    pub strength: Option<f32>,
    /// Whether pixels that hold no normal keep their colour. Otherwise they become flat, as they do
    /// in any case with a new size or smoothed terraces.
    pub keep_blanks: bool,
}

/// One thing that a conversion did to the vectors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// They were taken from these channels.
    Swizzled(Order),
    /// z was worked out from x and y.
    RebuiltZ,
    /// An sRGB curve was undone.
    UndidCurve,
    /// Each got length 1.
    Normalised,
    /// Terraces were smoothed away.
    SmoothedTerraces,
    /// Terraces were looked for, and there were none.
    FoundNoTerraces,
    /// They were filtered to this size.
    Resized([usize; 2]),
    /// Their slopes were multiplied by this.
    Strengthened(f32),
}

/// A converted map, ready to be written.
pub struct Converted {
    /// What was done to its vectors. It is empty for a flip of green or a change of precision.
    pub changes: Vec<Change>,
    map: NormalMap,
    layout: Layout,
    /// `None` where the samples are written as they are.
    vectors: Option<Conversion>,
}

impl Conversion {
    /// The conversion that leaves a map as it is.
    pub fn none(map: &NormalMap) -> Self {
        Self {
            green: map.green.green(),
            precision: map.image.precision(),
            standardise: false,
            normalise: false,
            smooth_terraces: false,
            size: None,
            strength: None,
            keep_blanks: false,
        }
    }

    /// The conversion that makes some repairs of green and of storage, and changes nothing else.
    pub fn repairing(map: &NormalMap, repairs: &[Repair]) -> Self {
        let mut conversion = Self { keep_blanks: true, ..Self::none(map) };
        for repair in repairs {
            match *repair {
                Repair::ToGreen(green) => conversion.green = green,
                _ => conversion.standardise = true,
            }
        }
        conversion.standardise |= !map.encoding.green_is_y();
        conversion
    }

    /// Whether it has to turn the samples into vectors.
    pub fn needs_vectors(&self, map: &NormalMap) -> bool {
        let loses_sign = map.encoding.curve == Curve::Signed && self.precision != Precision::Float;
        let reshapes = self.smooth_terraces || self.size.is_some() || self.strength.is_some();
        self.standardise || self.normalise || reshapes || loses_sign
    }

    /// Does all the work that needs the whole map.
    pub fn apply(self, mut map: NormalMap) -> Result<Converted, NoRoom> {
        let mut layout = Layout { precision: self.precision, ..map.image.layout() };
        let Encoding { order, curve, .. } = map.encoding;
        if !self.needs_vectors(&map) {
            if self.green != map.green.green() {
                invert_green(&mut map.image, curve);
            }
            return Ok(Converted { changes: Vec::new(), map, layout, vectors: None });
        }
        layout.channels = Channels::with(true, map.has_alpha());
        let repairs = [
            (order != Order::RGB && order != Order::RG, Change::Swizzled(order)),
            (order.z.is_none(), Change::RebuiltZ),
            (matches!(curve, Curve::SrgbEncoded | Curve::SrgbDecoded), Change::UndidCurve),
            (self.normalise, Change::Normalised),
        ];
        let mut changes: Vec<_> =
            repairs.into_iter().filter_map(|(applies, change)| applies.then_some(change)).collect();
        if self.smooth_terraces {
            let smoothed = without_terraces(&map)?;
            let found = smoothed.is_some();
            changes.push(if found { Change::SmoothedTerraces } else { Change::FoundNoTerraces });
            map = smoothed.unwrap_or(map);
        }
        if let Some(size @ [width, height]) = self.size {
            (map, layout) = (map.resized(1, size)?, Layout { width, height, ..layout });
            changes.push(Change::Resized(size));
        }
        changes.extend(self.strength.map(Change::Strengthened));
        Ok(Converted { changes, map, layout, vectors: Some(self) })
    }
}

impl Converted {
    /// Its pixels.
    pub fn stream(&self) -> Stream<'_> {
        let Some(conversion) = self.vectors else {
            return Stream::of_image(&self.map.image, self.layout.precision);
        };
        let needs_unit_length = conversion.normalise || conversion.size.is_some();
        let strength = conversion.strength.or(needs_unit_length.then_some(1.0));
        self.map.stream(self.layout, conversion.green, conversion.keep_blanks, move |_, row| {
            if let Some(strength) = strength {
                strengthen(row, strength);
            }
        })
    }
}

/// Inverts the green samples, and touches no others.
fn invert_green(image: &mut Image, curve: Curve) {
    fn each<S: Copy>(samples: &mut [S], channels: Channels, invert: impl Fn(S) -> S) {
        samples.chunks_exact_mut(channels.count()).for_each(|pixel| pixel[1] = invert(pixel[1]));
    }
    let white = if curve == Curve::Signed { 0.0 } else { 1.0 };
    match &mut image.samples {
        Samples::U8(samples) => each(samples, image.channels, |green| u8::MAX - green),
        Samples::U16(samples) => each(samples, image.channels, |green| u16::MAX - green),
        Samples::F32(samples) => each(samples, image.channels, |green| white - green),
    }
}

/// Multiplies the slopes, and gives every normal length 1.
fn strengthen(row: &mut [StoredNormal], strength: f32) {
    gfx::vectorised(
        #[inline(always)]
        || {
            for texel in row {
                texel.vector = blend::strengthened(texel.normal(), strength);
            }
        },
    );
}

/// Recovers the heights, smooths them as those of an 8-bit height map are, and takes their normals
/// again. `None` if there are no terraces.
fn without_terraces(map: &NormalMap) -> Result<Option<NormalMap>, NoRoom> {
    let reader = map.reader();
    let Some(step) = terrace_step(&reader) else { return Ok(None) };
    map.image.check_room(size_of::<f32>() + size_of::<[u16; 4]>())?;
    let wrap = reader.tiling();
    let heights = recover(&reader, wrap, reader.doubt());
    let field = HeightField { level: Some(step), ..HeightField::new(&heights, 1.0, wrap) };
    let mut pixels =
        field.map_slopes(|slope| to_samples(normal_from_slope(slope), 1.0).map(u16::from_unit));
    gfx::fill_rows(pixels.texels_mut(), heights.width(), |y, row| {
        let pairs = row.iter_mut().zip(reader.row(y));
        pairs.for_each(|(pixel, old)| pixel[3] = u16::from_unit(old.alpha));
    });
    Ok(Some(map.replaced_by(pixels)))
}
