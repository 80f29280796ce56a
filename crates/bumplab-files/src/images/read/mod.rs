//! From a file's bytes to an [`Image`]. The bytes decide the format, not the name.

mod exr;
mod jpeg;
mod orientation;
mod others;
mod png;
mod raw;
mod source;
mod tiff;

use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use bumplab_maps::Image;
use image::ImageFormat;

use super::error::{Cause, Error};
use crate::extension::extension;
use source::Source;

/// One format that we read.
struct Reader {
    /// The extensions of its files, with spaces between.
    extensions: &'static str,
    /// Whether a file is of this format, by its first bytes and whether it has such an extension.
    claims: fn(&[u8], bool) -> bool,
    read: fn(&mut dyn Source, &Path) -> Result<Image, Cause>,
}

/// Every format that we read. The first to claim a file reads it.
const READERS: [Reader; 8] = [
    Reader {
        extensions: "png",
        claims: |start, _| start.starts_with(b"\x89PNG"),
        read: |source, _| png::read(source),
    },
    // The signatures below are so short that a file of bare heights could spell them by chance.
    Reader { extensions: "raw r16", claims: |_, is_named| is_named, read: raw::read },
    Reader {
        extensions: "jpg jpeg jpe jfif",
        claims: |start, _| start.starts_with(&[0xff, 0xd8, 0xff]),
        read: |source, _| jpeg::read(source),
    },
    Reader {
        extensions: "tif tiff",
        claims: |start, _| {
            matches!(start, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
        },
        read: |source, _| tiff::read(source),
    },
    Reader {
        extensions: "exr",
        claims: |start, _| start.starts_with(&[0x76, 0x2f, 0x31, 0x01]),
        read: |source, _| exr::read(source),
    },
    Reader {
        extensions: "webp",
        claims: |start, _| start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP"),
        read: |source, _| others::read(source, ImageFormat::WebP, "WebP"),
    },
    Reader {
        extensions: "bmp",
        claims: |start, _| start.starts_with(b"BM"),
        read: |source, _| others::read(source, ImageFormat::Bmp, "BMP"),
    },
    // TGA has no signature, so a file that only looks like one and fails is simply unknown.
    Reader {
        extensions: "tga",
        claims: |start, is_named| {
            is_named || matches!(start, [_, 0, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..])
        },
        read: |source, path| {
            others::read(source, ImageFormat::Tga, "TGA")
                .map_err(|cause| if extension(path) == "tga" { cause } else { Cause::Unknown })
        },
    },
];

impl Reader {
    fn has_extension_of(&self, path: &Path) -> bool {
        self.extensions.split(' ').any(|own| own == extension(path))
    }
}

/// Whether a file's extension is that of an image that we read.
pub fn is_image(path: &Path) -> bool {
    READERS.iter().any(|reader| reader.has_extension_of(path))
}

/// Reads an image file.
pub fn read(path: &Path) -> Result<Image, Error> {
    let unreadable = |cause| Cause::Unreadable(cause).of(path);
    let mut file = File::open(path).map_err(unreadable)?;
    if file.metadata().is_ok_and(|about| about.is_file()) {
        return from_source(&mut BufReader::with_capacity(1 << 16, file), path);
    }
    // A pipe cannot be wound back, so it is read to its end first.
    let mut bytes = Vec::new();
    (&mut file).take(1 << 30).read_to_end(&mut bytes).map_err(unreadable)?;
    decode(&bytes, path)
}

/// Reads an image from memory. `name` stands in messages, and its extension tells TGA and RAW,
/// whose bytes carry no signature.
pub fn decode(bytes: &[u8], name: &Path) -> Result<Image, Error> {
    from_source(&mut Cursor::new(bytes), name)
}

fn from_source(source: &mut dyn Source, path: &Path) -> Result<Image, Error> {
    let image = by_format(source, path).map_err(|cause| cause.of(path))?;
    if image.width == 0 || image.height == 0 {
        return Err(Cause::damaged("its header", "there are no pixels").of(path));
    }
    Ok(Image { path: path.to_owned(), ..image })
}

fn by_format(source: &mut dyn Source, path: &Path) -> Result<Image, Cause> {
    let start = source.fill_buf().map_err(Cause::Unreadable)?;
    if start.is_empty() {
        return Err(Cause::Empty);
    } else if start.starts_with(b"version https://git-lfs") {
        return Err(Cause::LfsPointer);
    }
    let reader =
        READERS.iter().find(|reader| (reader.claims)(start, reader.has_extension_of(path)));
    (reader.ok_or(Cause::Unknown)?.read)(source, path)
}
