//! From a file's bytes to an [`Image`]. The bytes decide the format, not the name.

mod exr;
mod jpeg;
mod jpeg_scans;
mod orientation;
mod others;
mod png;
mod png_chunks;
mod raw;
mod source;
mod tga;
mod tiff;

use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use bumplab_maps::Image;

use super::error::{Cause, Error};
use super::metadata::Original;
use crate::extension::extension;
use crate::guard::catching;
pub(super) use others::is_animated_webp;
use source::Source;

/// One format that we read.
struct Reader {
    name: &'static str,
    /// The extensions of its files, with spaces between.
    extensions: &'static str,
    /// Whether a file is of this format, by its first bytes and whether it has such an extension.
    claims: fn(&[u8], bool) -> bool,
    read: fn(&mut dyn Source, &Path) -> Result<Image, Cause>,
    /// Finds what `read` leaves behind. Only a format that we write has this.
    survey: Option<SurveyFn>,
}

type SurveyFn = fn(&mut dyn Source) -> Result<Original, Cause>;

/// Every format that we read. The first to claim a file reads it.
const READERS: [Reader; 8] = [
    Reader {
        name: "PNG",
        extensions: "png",
        claims: |start, _| start.starts_with(b"\x89PNG"),
        read: |source, _| png::read(source),
        survey: Some(png_chunks::survey),
    },
    // The signatures below are so short that a file of bare heights could spell them by chance.
    Reader {
        name: "RAW",
        extensions: "raw r16",
        claims: |_, is_named| is_named,
        read: raw::read,
        survey: None,
    },
    Reader {
        name: "JPEG",
        extensions: "jpg jpeg jpe jfif",
        claims: |start, _| start.starts_with(&[0xff, 0xd8, 0xff]),
        read: |source, _| jpeg::read(source),
        survey: None,
    },
    Reader {
        name: "TIFF",
        extensions: "tif tiff",
        claims: |start, _| {
            matches!(start, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
        },
        read: |source, _| tiff::read(source),
        survey: Some(tiff::survey),
    },
    Reader {
        name: "EXR",
        extensions: "exr",
        claims: |start, _| start.starts_with(&[0x76, 0x2f, 0x31, 0x01]),
        read: |source, _| exr::read(source),
        survey: Some(exr::survey),
    },
    Reader {
        name: "WebP",
        extensions: "webp",
        claims: |start, _| start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP"),
        read: |source, _| others::webp(source),
        survey: None,
    },
    Reader {
        name: "BMP",
        extensions: "bmp",
        claims: |start, _| start.starts_with(b"BM"),
        read: |source, _| others::bmp(source),
        survey: None,
    },
    // TGA has no signature, so a file that only looks like one and fails is simply unknown.
    Reader {
        name: "TGA",
        extensions: "tga",
        claims: |start, is_named| {
            is_named || matches!(start, [_, 0, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..])
        },
        read: |source, path| {
            tga::read(source)
                .map_err(|cause| if extension(path) == "tga" { cause } else { Cause::Unknown })
        },
        survey: Some(tga::survey),
    },
];

impl Reader {
    /// Runs one of its functions, whose panic is then one unreadable file.
    fn contained<T>(&self, decode: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
        catching(decode).map_err(|detail| Cause::Panicked { format: self.name, detail })?
    }

    fn has_extension_of(&self, path: &Path) -> bool {
        self.extensions.split(' ').any(|own| own == extension(path))
    }
}

/// Whether a file's extension is that of an image that we read.
pub fn is_image(path: &Path) -> bool {
    READERS.iter().any(|reader| reader.has_extension_of(path))
}

/// The name of a file's format, if its extension is that of an image that we do not read.
pub fn is_unreadable_image(path: &Path) -> Option<&'static str> {
    Some(match extension(path).as_str() {
        "astc" => "ASTC",
        "avif" => "AVIF",
        "basis" => "Basis Universal",
        "dds" => "DDS",
        "dpx" => "DPX",
        "gif" => "GIF",
        "hdr" | "rgbe" => "Radiance HDR",
        "heic" | "heif" => "HEIF",
        "jp2" | "j2k" | "jpx" => "JPEG 2000",
        "jxl" => "JPEG XL",
        "jxr" | "wdp" => "JPEG XR",
        "kra" => "Krita",
        "ktx" => "KTX",
        "ktx2" => "KTX2",
        "pam" | "pbm" | "pgm" | "pnm" | "ppm" => "Netpbm",
        "pcx" => "PCX",
        "pfm" => "PFM",
        "psb" | "psd" => "PSD",
        "pvr" => "PVR",
        "qoi" => "QOI",
        "sgi" => "SGI",
        "vtf" => "VTF",
        "xcf" => "XCF",
        _ => return None,
    })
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
    let image = reader_of(source, path)
        .and_then(|reader| reader.contained(|| (reader.read)(source, path)))
        .map_err(|cause| cause.of(path))?;
    if image.width == 0 || image.height == 0 {
        return Err(Cause::damaged("its header", "there are no pixels").of(path));
    }
    Ok(Image { path: path.to_owned(), ..image })
}

/// What a file is, apart from its picture.
pub(super) struct Survey {
    /// The name of its format.
    pub format: &'static str,
    /// What it holds, if we write that format.
    pub original: Option<Original>,
}

/// Finds what [`read`] leaves behind. Pixels are decoded only where they tell how alpha is stored.
pub(super) fn survey(path: &Path) -> Result<Survey, Error> {
    let file = File::open(path).map_err(|cause| Cause::Unreadable(cause).of(path))?;
    survey_source(&mut BufReader::new(file), path).map_err(|cause| cause.of(path))
}

/// Finds what [`decode`] leaves behind.
pub(super) fn survey_bytes(bytes: &[u8], name: &Path) -> Result<Survey, Error> {
    survey_source(&mut Cursor::new(bytes), name).map_err(|cause| cause.of(name))
}

fn survey_source(source: &mut dyn Source, path: &Path) -> Result<Survey, Cause> {
    let reader = reader_of(source, path)?;
    let original = reader.survey.map(|survey| reader.contained(|| survey(source)));
    Ok(Survey { format: reader.name, original: original.transpose()? })
}

fn reader_of(source: &mut dyn Source, path: &Path) -> Result<&'static Reader, Cause> {
    let start = source.fill_buf().map_err(Cause::Unreadable)?;
    if start.is_empty() {
        return Err(Cause::Empty);
    } else if start.starts_with(b"version https://git-lfs") {
        return Err(Cause::LfsPointer);
    }
    let claims = |reader: &&Reader| (reader.claims)(start, reader.has_extension_of(path));
    READERS.iter().find(claims).ok_or(Cause::Unknown)
}
