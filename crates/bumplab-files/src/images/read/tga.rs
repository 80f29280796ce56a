//! TGA: what stands before and after the pixels, which the `image` crate decodes.

use std::io::{self, Read, SeekFrom};

use bumplab_maps::memory::zeroed;
use bumplab_maps::{Channels, Image, Samples};
use image::codecs::tga::TgaDecoder;

use super::others;
use super::source::{Source, next_array, next_bytes};
use crate::images::alpha::{self, Alpha};
use crate::images::error::Cause;
use crate::images::metadata::tga::{Fields, HEADER, SIGNATURE};
use crate::images::metadata::{Metadata, Original};

/// The bytes of the extension area, and the places in it that we look at.
const EXTENSION: u64 = 495;
const COLOUR_TABLE: std::ops::Range<usize> = 482..486;
const THUMBNAIL_AND_ROW_TABLE: std::ops::Range<usize> = 486..494;
const KIND_OF_ALPHA: usize = 494;
const PREMULTIPLIED: u8 = 4;

/// All of a file but its pixels.
struct Frame {
    header: [u8; HEADER],
    fields: Fields,
    has_developer_area: bool,
}

impl Frame {
    fn read(source: &mut dyn Source) -> Result<Self, Cause> {
        Self::parse(source).map_err(|error| Cause::damaged("TGA", error))
    }

    fn parse(source: &mut dyn Source) -> io::Result<Self> {
        let header: [u8; HEADER] = next_array(source)?;
        let id = next_bytes(source, header[0].into())?;
        let mut fields = Fields { id, ..Fields::default() };
        fields.origin.copy_from_slice(&header[8..12]);
        let mut has_developer_area = false;
        if source.seek(SeekFrom::End(-(8 + SIGNATURE.len() as i64))).is_ok() {
            let extension = u32::from_le_bytes(next_array(source)?);
            let developer_area = u32::from_le_bytes(next_array(source)?);
            fields.has_footer = &next_array(source)? == SIGNATURE;
            has_developer_area = fields.has_footer && developer_area != 0;
            if fields.has_footer && extension != 0 {
                source.seek(SeekFrom::Start(extension.into()))?;
                // The area starts with its own size. A footer that points elsewhere points at nothing.
                let area = next_bytes(source, EXTENSION).ok();
                let size = (EXTENSION as u16).to_le_bytes();
                fields.extension = area.filter(|area| area.starts_with(&size)).unwrap_or_default();
            }
        }
        Ok(Self { header, fields, has_developer_area })
    }

    fn alpha_bits(&self) -> u8 {
        self.header[17] & 0x0f
    }

    /// Whether it has one grey of 16 bits. With 8 bits of alpha, the same depth is grey and alpha.
    fn is_deep_grey(&self) -> bool {
        matches!(self.header[2], 3 | 11) && self.header[16] == 16 && self.alpha_bits() == 0
    }

    fn pixels(&self, source: &mut dyn Source) -> Result<(Image, Alpha), Cause> {
        let mut header = self.header;
        if self.is_deep_grey() {
            // The decoder knows no such greys, but hands over their bytes if it takes one for alpha.
            header[17] |= 8;
        }
        source.seek(SeekFrom::Start(HEADER as u64)).map_err(Cause::Unreadable)?;
        let mut image = others::read(TgaDecoder::new(header.chain(source)), "TGA")?;
        if let (true, Samples::U8(bytes)) = (self.is_deep_grey(), &image.samples) {
            let mut greys = zeroed([image.width, image.height], 1)?;
            greys
                .iter_mut()
                .zip(bytes.as_chunks().0)
                .for_each(|(g, b)| *g = u16::from_le_bytes(*b));
            (image.channels, image.samples) = (Channels::Grey, Samples::U16(greys));
        }
        let mut alpha = alpha::fill_padding(&mut image);
        if alpha == Alpha::Straight
            && self.fields.extension.get(KIND_OF_ALPHA) == Some(&PREMULTIPLIED)
        {
            alpha = alpha::divide_out(&mut image);
        }
        Ok((image, alpha))
    }
}

pub fn read(source: &mut dyn Source) -> Result<Image, Cause> {
    Ok(Frame::read(source)?.pixels(source)?.0)
}

pub fn survey(source: &mut dyn Source) -> Result<Original, Cause> {
    let mut frame = Frame::read(source)?;
    let (image, alpha) = frame.pixels(source)?;
    let mut fields = std::mem::take(&mut frame.fields);
    let has_colour_table = fields.extension.get(COLOUR_TABLE).is_some_and(|place| place != [0; 4]);
    if let Some(places) = fields.extension.get_mut(THUMBNAIL_AND_ROW_TABLE) {
        places.fill(0);
    }
    let size = [image.width, image.height];
    let mut original = Original { alpha, ..Original::new(Metadata::Tga(fields), size) };
    original.loses(frame.is_deep_grey(), "its 16-bit precision");
    original.loses(frame.alpha_bits() == 1, "its 1-bit alpha");
    original.loses(has_colour_table, "its colour correction table");
    original.loses(frame.has_developer_area, "its developer area");
    Ok(original)
}
