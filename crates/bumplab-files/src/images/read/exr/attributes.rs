//! The attributes of a header as bytes, so that those of any type can be carried as they are.

use std::io;

use exr::meta::header::Header;
use exr::prelude::{Compression, SampleType};

use crate::images::metadata::exr::{ALPHA_ATTRIBUTE, Attribute};
use crate::images::read::source::{Source, next_array, next_bytes};

/// The attributes of a new file of ours, in their order.
const OURS: [&str; 10] = [
    "chunkCount",
    "channels",
    "compression",
    "lineOrder",
    "displayWindow",
    "pixelAspectRatio",
    "screenWindowCenter",
    "screenWindowWidth",
    "dataWindow",
    "type",
];

/// Those that say how the pixels are laid out, which a replacement says anew.
const LAYOUT: [&str; 9] = [
    "channels",
    "chunkCount",
    "compression",
    "dataWindow",
    "displayWindow",
    "dwaCompressionLevel",
    "lineOrder",
    "tiles",
    "type",
];

/// The attributes of the first header.
pub fn read(source: &mut dyn Source) -> io::Result<Vec<Attribute>> {
    let _magic_and_version: [u8; 8] = next_array(source)?;
    let mut attributes = Vec::new();
    loop {
        let name = text(source)?;
        if name.is_empty() {
            return Ok(attributes);
        }
        let (kind, length) = (text(source)?, u32::from_le_bytes(next_array(source)?));
        attributes.push(Attribute { name, kind, value: next_bytes(source, length.into())? });
    }
}

fn text(source: &mut dyn Source) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    source.read_until(0, &mut text)?;
    text.pop_if(|end| *end == 0).map(|_| text).ok_or(io::ErrorKind::UnexpectedEof.into())
}

/// Whether this is the header of a new file of ours. No file by OpenEXR's own library has it, since
/// that sorts attributes by the alphabet.
pub fn is_ours(attributes: &[Attribute], header: &Header) -> bool {
    attributes.iter().map(|a| &a.name[..]).eq(OURS.map(str::as_bytes))
        && header.channels.uniform_sample_type == Some(SampleType::F32)
        && header.compression == Compression::ZIP16
}

/// Whether an attribute is to be carried into a replacement.
pub fn is_descriptive(attribute: &Attribute) -> bool {
    attribute.name != ALPHA_ATTRIBUTE && LAYOUT.iter().all(|name| name.as_bytes() != attribute.name)
}
