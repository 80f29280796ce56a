//! JPEG. The `image` crate would fill the missing part of a cut file with grey and say nothing, so
//! this calls its decoder directly.

use image::metadata::Orientation;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::source::Source;
use super::{jpeg_scans, orientation};
use crate::images::error::Cause;
use bumplab_maps::memory::{check_room, zeroed};
use bumplab_maps::{Channels, Image, Samples};

fn failed(error: DecodeErrors) -> Cause {
    match error {
        DecodeErrors::Unsupported(what) => Cause::unsupported("JPEG", format!("{what:?}")),
        error => Cause::damaged("JPEG", error),
    }
}

/// A JPEG whose headers have been read.
pub struct Jpeg<'a> {
    decoder: JpegDecoder<ZCursor<&'a [u8]>>,
    /// Its columns and rows.
    pub size: [usize; 2],
    /// What its components are.
    pub space: ColorSpace,
}

impl<'a> Jpeg<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        // Cameras leave stray bytes between their headers, so only the pixels are read strictly.
        let options = DecoderOptions::default().set_max_width(1 << 16).set_max_height(1 << 16);
        let mut decoder =
            JpegDecoder::new_with_options(ZCursor::new(bytes), options.set_strict_mode(false));
        decoder.decode_headers().map_err(failed)?;
        let (Some(info), Some(space)) = (decoder.info(), decoder.input_colorspace()) else {
            return Err(Cause::damaged("JPEG", "it has no frame"));
        };
        // Despite its name, this field is the bits of a sample.
        if info.pixel_density != 8 {
            return Err(Cause::unsupported("JPEG", format!("{}-bit samples", info.pixel_density)));
        }
        Ok(Self { decoder, size: [info.width, info.height].map(usize::from), space })
    }

    /// Its samples, in the colour space `wanted`.
    pub fn decode(&mut self, wanted: ColorSpace, is_strict: bool) -> Result<Vec<u8>, Cause> {
        let Self { decoder, size, .. } = self;
        let options = decoder.options().set_strict_mode(is_strict);
        decoder.set_options(options.jpeg_set_out_colorspace(wanted));
        // A progressive file is held as 16-bit coefficients, twice over, until its last scan.
        let working = if decoder.buffers_all_coefficients() == Some(true) { 4 } else { 0 };
        check_room(*size, wanted.num_components() * (1 + working))?;
        let mut values = zeroed(*size, wanted.num_components())?;
        decoder.decode_into(&mut values).map_err(failed)?;
        Ok(values)
    }
}

pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes).map_err(Cause::Unreadable)?;
    let mut jpeg = Jpeg::open(&bytes)?;
    let (channels, space) = match jpeg.space {
        ColorSpace::Luma => (Channels::Grey, ColorSpace::Luma),
        _ => (Channels::Rgb, ColorSpace::RGB),
    };
    let turn = jpeg.decoder.exif().and_then(|exif| Orientation::from_exif_chunk(exif));
    let values = match jpeg.decode(space, true) {
        Err(cause @ Cause::Damaged { .. }) => without_end_marker(&bytes, space).ok_or(cause)?,
        decoded => decoded?,
    };
    let image = Image::new(jpeg.size[0], jpeg.size[1], channels, Samples::U8(values));
    orientation::apply(image, turn.map_or(1, Orientation::to_exif))
}

/// The samples of a file that lacks its end marker and nothing else. Such a file has all its scans,
/// and its picture does not depend on what follows its last byte, as that of a cut file does.
fn without_end_marker(bytes: &[u8], space: ColorSpace) -> Option<Vec<u8>> {
    if !jpeg_scans::stops_in_its_last_scan(bytes) {
        return None;
    }
    // A last 0xff is the first half of the marker.
    let bytes = bytes.strip_suffix(&[0xff]).unwrap_or(bytes);
    let followed_by = |filler: &[u8]| {
        let ended = [bytes, filler, &[0xff, 0xd9]].concat();
        Jpeg::open(&ended).and_then(|mut jpeg| jpeg.decode(space, filler.is_empty())).ok()
    };
    let values = followed_by(&[])?;
    let fillers = [[0x55; 64], [0xaa; 64], [0xfe; 64]];
    fillers.iter().all(|filler| followed_by(filler).as_ref() == Some(&values)).then_some(values)
}
